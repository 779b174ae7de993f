"""How sure the numbers that come from scores are: the areas, the curve and the best threshold."""

from .areas import auc_interval, average_precision_interval, class_area_intervals
from .band import roc_band
from .best_threshold import Stability, stability

__all__ = [
    "Stability",
    "auc_interval",
    "average_precision_interval",
    "class_area_intervals",
    "roc_band",
    "stability",
]
