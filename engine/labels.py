"""Class labels: when two spellings are one class, and which class is the positive one."""

import re
import unicodedata
from collections.abc import Sequence

OPPOSITES = (
    ("1", "0"),
    ("true", "false"),
    ("yes", "no"),
    ("positive", "negative"),
    ("pos", "neg"),
    ("y", "n"),
    ("t", "f"),
    ("+", "-"),
    ("양성", "음성"),
    ("예", "아니오"),
    ("present", "absent"),
    ("malignant", "benign"),
    ("abnormal", "normal"),
    ("disease", "healthy"),
    ("diseased", "healthy"),
    ("ill", "well"),
    ("sick", "healthy"),
    ("case", "control"),
    ("spam", "ham"),
    ("+1", "-1"),
)
POSITIVE = {positive for positive, _ in OPPOSITES}
NEGATIVE = {negative for _, negative in OPPOSITES}

_WHOLE = re.compile(r"[+-]?\d{1,15}([.,]0{1,2}|\.0*|\.\d+e[+-]?\d\d?)", re.IGNORECASE)
_NEGATED = re.compile(r"(no|not|non)[ _-]")


def spelling(label: str) -> str:
    """The label as it is shown: trimmed, with composed accents, and `1.0` as `1`."""
    label = " ".join(unicodedata.normalize("NFC", label).replace("\0", "").split())
    if _WHOLE.fullmatch(label) and (number := float(label.replace(",", "."))).is_integer():
        return str(int(number))
    return label


def key(label: str) -> str:
    """What the spellings of one class have in common."""
    folded = spelling(unicodedata.normalize("NFKC", label)).casefold()
    return folded.removesuffix(".") or folded


def find(label: str, classes: Sequence[str]) -> int | None:
    if label in classes:
        return classes.index(label)
    return next((i for i, name in enumerate(classes) if key(name) == key(label)), None)


def _polarity(label: str) -> int:
    name = key(label)
    if name in NEGATIVE or _NEGATED.match(name):
        return -1
    last = re.split(r"[ _]|(?<=\w\w\w)(?=[+-]$)", name)[-1]  # "test positive", "disease+"
    if name in POSITIVE or last in ("positive", "present", "+", "양성", "있음"):
        return 1
    return -1 if last in ("negative", "absent", "-", "음성", "없음") else 0


def positive_by_name(classes: Sequence[str]) -> int | None:
    """The class that reads as a yes, or, of two, the one beside a no."""
    signs = [_polarity(name) for name in classes]
    if signs.count(1) == 1:
        return signs.index(1)
    if sorted(signs) == [-1, 0] and key(classes[signs.index(-1)]) not in ("f", "n"):
        return signs.index(0)
    return None


def opposite(label: str) -> str:
    """A name for the class that a file with a single class lacks."""
    for pair in OPPOSITES:
        if key(label) in pair:
            other = pair[1 - pair.index(key(label))]
            return other.upper() if label.isupper() else other.title() if label.istitle() else other
    return f"not {label}"


def unused(name: str, taken: Sequence[str]) -> str:
    candidates = (name if n == 1 else f"{name} {n}" for n in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate not in taken)
