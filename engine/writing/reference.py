"""The metric reference, from the metric records. It is both the F1 help and docs/metrics.md."""

from ..metrics import CLASS_METRICS, OVERALL_METRICS, SCORE_METRICS, Metric

GROUPS = (
    ("One class against the rest", CLASS_METRICS),
    ("The whole matrix", OVERALL_METRICS),
    ("From scores", SCORE_METRICS),
)
AVERAGING = """## Averages

| Average | How |
| --- | --- |
| Macro | The plain mean over the classes. Each class counts alike. |
| Weighted | The mean with each class weighed by its support. |
| Micro | The classes' TP, FP, FN and TN are added up first. Each case counts alike. |

An undefined value counts as 0 in an average, unless you choose to leave it out. A class that is
empty on both axes is in no average, and a class with no AUC is left out of the mean AUC."""


def _entry(metric: Metric) -> str:
    lines = [f"### {metric.name}", "", metric.meaning, "", f"- Formula: `{metric.formula}`"]
    lines += [f"- Also called: {', '.join(metric.aliases)}"] * bool(metric.aliases)
    lines += [f"- Undefined when {metric.undefined.format(c='the class')}."] * bool(
        metric.undefined
    )
    lines += [f"- Take care: {metric.misleads}"] * bool(metric.misleads)
    return "\n".join([*lines, f"- Key in JSON and CSV: `{metric.key}`"])


def reference() -> str:
    sections = [f"## {title}\n\n" + "\n\n".join(map(_entry, metrics)) for title, metrics in GROUPS]
    return "\n\n".join([sections[0], AVERAGING, *sections[1:]]) + "\n"
