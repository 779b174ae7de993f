"""One record a metric. Tables, explanations, exports and the reference iterate over them."""

from .averages import AVERAGES, Values, determined_by_shares, measure
from .of_scores import SCORE_METRICS
from .overall import OVERALL_METRICS
from .per_class import CLASS_METRICS
from .record import Metric, Ref
from .tally import Tally

METRICS = {metric.key: metric for metric in (*CLASS_METRICS, *OVERALL_METRICS, *SCORE_METRICS)}

__all__ = [
    "AVERAGES",
    "CLASS_METRICS",
    "METRICS",
    "OVERALL_METRICS",
    "SCORE_METRICS",
    "Metric",
    "Ref",
    "Tally",
    "Values",
    "determined_by_shares",
    "measure",
]
