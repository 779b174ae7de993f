"""The plots, in the order of their tabs."""

from ..preferences import Preferences
from .by_threshold import USUAL, ByThreshold, Cost
from .calibration import Calibration
from .decision import Decision
from .distribution import Distribution
from .heat_map import HeatMap
from .plot import Plot
from .precision_recall import PrecisionRecall
from .roc import Roc


def all_plots(preferences: Preferences) -> dict[str, Plot]:
    by_threshold = ByThreshold(lambda: preferences.get_list("curves", USUAL))
    plots = (
        Roc(),
        Distribution(),
        HeatMap(),
        PrecisionRecall(),
        by_threshold,
        Cost(),
        Calibration(),
        Decision(),
    )
    return {plot.title: plot for plot in plots}
