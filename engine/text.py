"""How numbers and lists are spelled for people, the same on screen and in every export."""

import math
from collections.abc import Iterable

UNDEFINED = "undefined"


def count(value: float) -> str:
    if math.isnan(value):
        return UNDEFINED
    if value == round(value) or abs(value) >= 1e9:
        return f"{value:,.0f}"
    return f"{value:.3g}" if abs(value) < 1 else f"{value:,.2f}".rstrip("0").rstrip(".")


def rate(value: float) -> str:
    if math.isnan(value):
        return UNDEFINED
    places = sum(abs(value) < bound for bound in (10, 100, 1000))
    value *= 1 + 1e-14  # halves round up as on paper: 63/80 is 0.788, though its float is lower
    return f"{round(value, places) + 0.0:,.{places}f}".replace("-", "−")


def signed(value: float) -> str:
    return ("+" if value >= 0.0005 else "") + rate(value)


def p_value(value: float) -> str:
    if math.isnan(value):
        return UNDEFINED
    return "< 0.0001" if value < 0.0001 else f"{value:.4f}"


def percent(value: float) -> str:
    return f"{100 * value:.4g}%"


def share(value: float) -> str:
    """A percentage for a column. A small one is never shown as none."""
    if 0 < value < 0.0001:
        return "< 0.01%"
    return f"{value:.{2 if 0 < value < 0.01 else 1}%}"


def exact(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def span(low: float, high: float) -> str:
    return f"{rate(low)}{' to ' if low < 0 else '–'}{rate(high)}"


def plural(number: float, noun: str) -> str:
    ending = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{count(number)} {noun}{ending}"


def quoted(value: str) -> str:
    return f"“{value if len(value) <= 40 else value[:39] + '…'}”"


def listed(names: Iterable[str], most: int = 6) -> str:
    names = list(names)
    if len(names) > most:
        return f"{', '.join(names[:most])} and {len(names) - most:,} more"
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
