"""The plots, in the order of their tabs."""

from ..preferences import Preferences
from .by_threshold import USUAL, ByThreshold
from .calibration import Calibration
from .cost import Cost
from .decision import Decision
from .heat_map import HeatMap
from .plot import Plot
from .precision_recall import PrecisionRecall
from .roc import Roc


def tabbed_plots(preferences: Preferences) -> list[Plot]:
    by_threshold = ByThreshold(lambda: preferences.get_list("curves", USUAL))
    return [Roc(), HeatMap(), PrecisionRecall(), by_threshold, Cost(), Calibration(), Decision()]


def all_plots(preferences: Preferences) -> dict[str, Plot]:
    """By title, with those that stand beside another."""
    pairs = ((plot, plot.beside) for plot in tabbed_plots(preferences))
    return {plot.title: plot for pair in pairs for plot in pair if plot}
