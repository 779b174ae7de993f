"""The command line: report, compare and match. It needs no Qt and no display."""

import argparse
import json
import os
import sys
from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import BinaryIO

from . import cases, edits, labels, text
from .document import INTERVAL_METHODS, Choices, Document
from .errors import InputError
from .match import match
from .opening import is_saved, open_file
from .report import evaluate
from .scores.rules import parse_share
from .version import VERSION
from .writing.atomic import replacing
from .writing.formats import FORMATS, format_of, json_writer


def _parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    add = shared.add_argument_group("reading (each is guessed unless given)").add_argument
    add("--actual", metavar="COL", help="the column of actual classes")
    add("--predicted", metavar="COL", action="append", help="predicted classes; repeatable")
    add("--score", metavar="COL", action="append", dest="scores", help="scores; repeatable")
    add("--weight", metavar="COL", help='weights or counts; "" for none')
    add("--model", metavar="COL", help='the column that names each row\'s model; "" for none')
    add("--score-is", choices=("score", "confidence"), help="confidence in the predicted class?")
    add("--kind", choices=("matrix", "predictions"), help="what the file holds")
    add("--rows", choices=("actual", "predicted"), help="what a matrix's rows are")
    add("--values", choices=("counts", "row", "column", "all"), help="counts, or shares of what")
    add("--block", metavar="N", type=int, help="which of several matrices, from 1")
    add("--sheet", metavar="NAME")
    add("--encoding", metavar="NAME")
    add(
        "--separator", metavar="CHAR", type=lambda typed: "\t" if typed in ("tab", r"\t") else typed
    )
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark: . or ,")
    add = shared.add_argument_group("judging").add_argument
    add("--pick", metavar="NAME", help="only this model, of several in the file")
    add("--split", metavar="COL", help="a model for each value of this column")
    add("--positive", metavar="LABEL")
    add("--lower-is-positive", action="store_true", default=None)
    add(
        "--threshold",
        metavar="RULE",
        help="NUMBER, youden, f1, mcc, closest, sensitivity=X, specificity=X, precision=X "
        "or cost=FP:FN",
    )
    add("--prevalence", metavar="P", help="also give PPV, NPV and accuracy at this prevalence")
    add("--intervals", choices=INTERVAL_METHODS, help="the method for proportions (wilson)")
    add("--confidence", metavar="LEVEL", help="of the intervals (0.95)")
    add("--beta", type=float, help="of F-beta (2)")
    add("--exclude-undefined", action="store_true", default=None, help="leave 0/0 out of averages")

    parser = argparse.ArgumentParser(
        prog="fourfold",
        description="Judge a classifier or a diagnostic test. "
        "With no command, files open in the window.",
    )
    parser.add_argument("--version", action="version", version=f"Fourfold {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, count, purpose in (
        ("report", 1, "every metric of one model"),
        ("compare", "+", "models side by side, with tests"),
        ("match", 1, "which metric and convention gives a figure"),
    ):
        command = commands.add_parser(
            name, parents=[shared], help=purpose, description=purpose.capitalize() + "."
        )
        command.add_argument("files", metavar="FILE", nargs=count, help="- for standard input")
        if name == "match":
            command.add_argument("value", metavar="VALUE", help="such as 0.456 or 78%%")
            command.add_argument("--format", choices=("text", "json"))
        else:
            command.add_argument("--format", choices=FORMATS)
        command.add_argument(
            "-o", "--output", metavar="FILE", type=Path, help="the format follows its extension"
        )
    return parser


def run(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    try:
        document = _document(options)
        if options.command == "match":
            _emit(options, lambda file: file.write(_matches(document, options).encode()))
        else:
            name = options.format or (format_of(options.output) if options.output else "text")
            write = (
                json_writer(options.command == "compare") if name == "json" else FORMATS[name].write
            )
            if name == "xlsx" and not options.output and sys.stdout.isatty():
                raise InputError("A workbook cannot be shown here. Name a file with -o.")
            report = evaluate(document)
            _emit(options, lambda file: write(report, file))
    except InputError as problem:
        print(f"fourfold: {problem}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader, such as head, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _emit(options: argparse.Namespace, write: Callable[[BinaryIO], object]) -> None:
    if options.output is None:
        write(sys.stdout.buffer)
        sys.stdout.buffer.flush()
        return
    if options.output.exists() and any(
        Path(name).exists() and options.output.samefile(name) for name in options.files
    ):
        raise InputError(f"{options.output} is the input. Choose another name for the report.")
    with replacing(options.output) as file:
        write(file)


def _open(name: str, options: argparse.Namespace) -> Document:
    choices = {field.name: getattr(options, field.name) for field in fields(Choices)}
    try:
        if name == "-":
            return open_file(sys.stdin.buffer.read(), **choices)
        return open_file(Path(name).read_bytes() if Path(name).is_fifo() else name, **choices)
    except InputError as problem:
        raise InputError(f"{name}: {problem}") from problem


def _document(options: argparse.Namespace) -> Document:
    document = edits.combine(*(_open(name, options) for name in options.files))
    names = [model.name for model in document.models]
    if options.pick is not None:
        if (found := labels.find(options.pick, names)) is None:
            raise InputError(
                f"There is no model {text.quoted(options.pick)}. "
                f"There are {text.listed(names, 12)}."
            )
        document = replace(document, models=(document.models[found],), current=0)
    shares = {
        name: parse_share(typed, f"--{name}")
        for name in ("prevalence", "confidence")
        if (typed := getattr(options, name))
    }
    given = {name: getattr(options, name) for name in ("intervals", "beta", "exclude_undefined")}
    settings = shares | {name: value for name, value in given.items() if value is not None}
    document = edits.configure(
        document, options.positive, options.lower_is_positive, options.threshold, **settings
    )
    if options.split:
        groups = [
            group
            for model in document.models
            for group in cases.split(model, options.split, len(document.models) > 1)
        ]
        document = replace(document, models=tuple(groups), current=0)
    names = [model.name for model in document.models]
    if options.command != "compare" and len(names) > 1:
        if not is_saved(Path(options.files[0])) or options.split:
            raise InputError(
                f"There are {len(names)} models here: {text.listed(names, 12)}. "
                "Choose one (--score or --pick), or use fourfold compare."
            )
        document = replace(document, models=(document.model,), current=0)
    if options.command == "compare" and len(names) < 2:
        raise InputError(
            "There is only one model. Give more files, more --score columns, --model or --split."
        )
    return document


def _matches(document: Document, options: argparse.Namespace) -> str:
    result = match(document, options.value)
    if (options.format or (options.output and options.output.suffix[1:])) == "json":
        listed = [
            {
                "name": m.title,
                "scope": m.ref.scope,
                "metric": m.ref.key,
                "value": m.value,
                "how": m.how,
            }
            for m in result.found
        ]
        return json.dumps({"verdict": result.verdict, "matches": listed}, ensure_ascii=False) + "\n"
    lines = [result.verdict, *(f"  {m.title} = {m.value:.6g}, {m.how}" for m in result.found)]
    return "\n".join(lines) + "\n"
