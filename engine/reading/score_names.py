"""The class in a score column's name, as in "prob_cat", "p0", "P (status=cat)" or "cat_prob"."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from .. import labels
from . import words

_WORDS = "|".join(
    sorted(words.SCORE | words.PREDICTED | {"y", "class", "of", "is"}, key=len, reverse=True)
)
_BEFORE = rf"((?:[\W_]*(?:{_WORDS})(?![^\W\d_]))+)[\s_.:(\[]*(?:[^=]*=)?"
_AFTER = rf"((?:[\s_.]+(?:{_WORDS}))+)"
_PREFIX, _SUFFIX = re.compile(_BEFORE, re.I), re.compile(_AFTER, re.I)
_PREFIXED, _SUFFIXED = re.compile(rf"{_BEFORE}(.+?)", re.I), re.compile(rf"(.+?){_AFTER}", re.I)
_EDGE = re.compile(r"(?<=[\W_])|(?=[\W_])|(?<=\D)(?=\d)")


class Parts(NamedTuple):
    stem: str  # the score words, which the columns of one model share
    before: str
    rest: str  # it may be a class
    after: str

    @property
    def pattern(self) -> "Parts":
        return self._replace(rest="")


def column_key(label: str) -> str:
    """Column names often have _ or . where the class has a space or a hyphen."""
    return re.sub(r"(?<=\w)[\s_.-]+(?=\w)", " ", labels.key(label))


def shared_stem(names: Sequence[str]) -> str:
    """The whole words with which all the names start."""
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return re.sub(r"[^\W_]*$", "", "".join(letters[0] for letters in alike))


def differing(names: Sequence[str]) -> list[str]:
    """The names without the words that they share at either end."""
    start, end = shared_stem(names), shared_stem([name[::-1] for name in names])[::-1]
    return [name.removeprefix(start).removesuffix(end) for name in names]


def parts_of(names: Sequence[str], classes: Collection[str]) -> list[Parts]:
    """A class may itself hold score words, as "P wave" does, so the classes' keys decide.

    Where they allow two cuts, the one that more names share wins. A name with no known class
    is cut as the others are, or else after all its score words.
    """
    cuts = [[cut for cut in _cuts(name) if column_key(cut.rest) in classes] for name in names]
    usual = Counter(cut.pattern for own in cuts for cut in own)
    known = [max(own, key=lambda cut: usual[cut.pattern], default=None) for own in cuts]
    patterns = Counter(parts.pattern for parts in known if parts and parts.stem)

    def alike(name: str) -> Iterator[Parts]:
        for pattern, _ in patterns.most_common():
            rest = name.removeprefix(pattern.before).removesuffix(pattern.after)
            if rest and pattern.before + rest + pattern.after == name and _is_cut(name, pattern):
                yield pattern._replace(rest=rest)

    return [
        parts or next(alike(name), None) or by_words(name)
        for name, parts in zip(names, known, strict=True)
    ]


def by_words(name: str) -> Parts:
    if (found := _PREFIXED.fullmatch(name)) and found[2] not in ")]":
        return _closed(found[1], name[: found.start(2)], found[2])
    if found := _SUFFIXED.fullmatch(name):
        return Parts(found[2].casefold(), "", found[1], found[2])
    return Parts("", "", name, "")


def _is_cut(name: str, pattern: Parts) -> bool:
    return not pattern.before or bool(_EDGE.match(name, len(pattern.before)))


def _closed(stem: str, before: str, rest: str) -> Parts:
    closes = rest.count(")") + rest.count("]") > rest.count("(") + rest.count("[")
    after = rest[-1] * (closes and rest.endswith((")", "]")))
    return Parts(stem.casefold(), before, rest.removesuffix(after), after)


def _cuts(name: str) -> list[Parts]:
    """Every way to take score words from one end, with the longest rest first."""
    cuts = [Parts("", "", name, "")]
    for at in {edge.start() for edge in _EDGE.finditer(name[:200])} - {0, len(name)}:
        start, end = name[:at], name[at:]
        if not re.match(r"[\s_.:)\]]", end) and (found := _PREFIX.fullmatch(start)):
            cuts.append(_closed(found[1], start, end))
        if _SUFFIX.fullmatch(end):
            cuts.append(Parts(end.casefold(), "", start, end))
    return sorted(cuts, key=lambda cut: (-len(cut.rest), cut))
