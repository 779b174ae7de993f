"""The labels of several columns as one set of classes."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from .. import labels, text
from ..data import Array, tally
from ..errors import InputError
from ..numbers import is_number
from .columns import MISSING, NOT_AVAILABLE
from .sheet import Coded

ABSENT = -1
_WRAPPED = re.compile(r"\[(-?[\d.]+)\]|tensor\((-?[\d.]+)(?:, .*)?\)|b'(.+)'|[(\[]'([^']+)',?[)\]]")


@dataclass
class Classes:
    names: list[str]
    codes: list[Array]  # for each column; ABSENT where a label is missing
    remarks: list[str]


def natural_order(names: Sequence[str]) -> list[str]:
    """1, 2, 10; and -1 before 0."""
    try:
        return sorted(names, key=float) if not {"nan", "NaN"} & set(names) else sorted(names)
    except ValueError:
        from natsort import natsorted, ns

        return natsorted(names, alg=ns.IGNORECASE)


def unify(columns: Sequence[Coded], headings: Sequence[str]) -> Classes:
    """The first column is the actual class, and any others are predicted."""
    counts = [tally(column.codes, len(column.names)) for column in columns]
    used = [
        {name: count for name, count in zip(column.names, own, strict=True) if count}
        for column, own in zip(columns, counts, strict=True)
    ]
    remarks: list[str] = []
    bare = _unwrapped(used)
    keys = [{name: labels.key(bare[name]) for name in own} for own in used]
    _drop_missing(keys, remarks)
    _keep_letters_apart(keys)
    for own, heading in zip(keys[1:], headings[1:], strict=True):
        _translate(keys[0], own, (headings[0], heading), remarks)

    spellings: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for own, frequencies in zip(keys, used, strict=True):
        for name, key in own.items():
            if labels.key(bare[name]) == key.casefold():
                spellings[key][labels.spelling(bare[name])] += frequencies[name]
    shown = {key: max(found, key=found.__getitem__) for key, found in spellings.items()}
    if merged := [_merger(found, shown[key]) for key, found in spellings.items() if len(found) > 1]:
        remarks.append(f"Spellings were merged: {'; '.join(merged)}.")

    names = natural_order(list(shown.values()))
    place = {name: i for i, name in enumerate(names)}
    codes = []
    for column, own in zip(columns, keys, strict=True):
        lookup = [place[shown[own[name]]] if name in own else ABSENT for name in column.names]
        codes.append(recode(column.codes, lookup))
    if names and all(re.fullmatch(r"\d+:.+", name) for name in names):  # Weka numbers its classes
        short = [name.partition(":")[2] for name in names]
        names = short if len(set(short)) == len(short) else names
    return Classes(names, codes, remarks)


def _unwrapped(columns: Sequence[Collection[str]]) -> dict[str, str]:
    """Each label without the [1], tensor(1) or b'a' that Python put around all of a column's."""
    bare: dict[str, str] = {}
    for names in columns:
        found = {name: _WRAPPED.fullmatch(name) for name in names if name}
        bare |= {name: name for name in names}
        if all(found.values()):
            bare |= {name: next(filter(None, m.groups())) for name, m in found.items() if m}
    return bare


def _merger(spellings: Iterable[str], shown: str) -> str:
    others = (text.quoted(name) for name in spellings if name != shown)
    return f"{text.listed(others)} as {text.quoted(shown)}"


def recode(codes: Array, lookup: Sequence[int]) -> Array:
    kind = np.int8 if max(lookup, default=0) < 127 else np.int16
    if list(lookup) == list(range(len(lookup))):
        return codes.astype(kind, copy=False)
    return np.array(lookup, kind)[codes]


def _drop_missing(keys: list[dict[str, str]], remarks: list[str]) -> None:
    actual, predicted = set(keys[0].values()), {key for own in keys[1:] for key in own.values()}
    missing = set(filter(MISSING.fullmatch, actual | predicted))
    plain = (actual | predicted) - missing - NOT_AVAILABLE - {"-"}
    among_numbers = len(plain) > 1 and all(map(is_number, plain))
    marks = NOT_AVAILABLE | {"-"} if among_numbers else NOT_AVAILABLE
    for key in sorted(marks & (actual | predicted)):
        name = key.upper() if len(key) > 1 else text.quoted(key)
        if among_numbers:
            remarks.append(f"{name} is read as missing, since the classes are numbers.")
            missing.add(key)
        elif key in actual and key in predicted:
            remarks.append(f"{name} is read as a class, since it is both actual and predicted.")
        else:
            remarks.append(f"{name} is read as missing, since it is not both actual and predicted.")
            missing.add(key)
    for own in keys:
        for name in [name for name, key in own.items() if key in missing]:
            del own[name]


def _keep_letters_apart(keys: list[dict[str, str]]) -> None:
    """Where the classes are letters, a and A are two of them."""
    letters = {labels.spelling(name) for own in keys for name in own}
    if all(len(letter) == 1 for letter in letters) and len({c.casefold() for c in letters}) > 2:
        actual = set(map(labels.spelling, keys[0]))
        if any(c.swapcase() in actual - {c} for c in actual):
            for own in keys:
                own |= {name: labels.spelling(name) for name in own}


def _translate(
    actual: dict[str, str], predicted: dict[str, str], headings: tuple[str, str], remarks: list[str]
) -> None:
    """Match 1 and 0 with yes and no. Labels that share nothing else are a mistake."""
    ours, theirs = sorted(set(actual.values())), sorted(set(predicted.values()))
    if len(ours) == len(theirs) == 2 == len({*ours, *theirs}) - 1:
        remarks.append(
            f"{text.quoted(headings[0])} has {text.listed(ours)}, but {text.quoted(headings[1])} "
            f"has {text.listed(theirs)}. If these are two classes, spell them alike."
        )
    if not ours or not theirs or set(ours) & set(theirs):
        return
    if len(ours) == len(theirs) == 1 and labels.key(labels.opposite(ours[0])) == theirs[0]:
        return
    yes = labels.positive_by_name(ours) if len(ours) == 2 else None
    their_yes = labels.positive_by_name(theirs)
    readable = their_yes is not None or theirs[0] in labels.NEGATIVE
    if yes is None or len(theirs) > 2 or not readable:
        raise InputError(
            f"Columns {text.quoted(headings[0])} ({text.listed(ours, 3)}) and "
            f"{text.quoted(headings[1])} ({text.listed(theirs, 3)}) have no class in common. "
            "Spell the classes alike, or choose the second as a score (--score)."
        )
    meaning = {key: ours[yes if i == their_yes else 1 - yes] for i, key in enumerate(theirs)}
    predicted |= {name: meaning[key] for name, key in predicted.items()}
    pairs = text.listed(f"{key} as {to}" for key, to in meaning.items())
    remarks.append(f"In {text.quoted(headings[1])}, the labels are read thus: {pairs}.")
