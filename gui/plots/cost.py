"""The expected cost against the threshold, with the two costs to type."""

from collections.abc import Mapping

from PySide6.QtWidgets import QMenu, QWidget

from engine import edits, text
from engine.metrics import Tally
from engine.report import Report
from engine.scores.rules import expected_cost

from ..store import Selection, Store
from ..theme import Theme
from ..widgets.threshold import CostFields, choose_rule
from ..widgets.view import View, button, column, label, row
from .by_threshold import steps_along
from .marks import DASHED, PATTERNS, Dots, Frame, Label, Line, Mark
from .plot import AlongScores, Scene, padded


class CostControls(View):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.warning = label(style="warning", wraps=True)
        self.costs = CostFields(self._apply, self._refuse)
        line = row(
            label("A false positive costs"),
            self.costs.fp,
            label("and a false negative"),
            self.costs.fn,
            button("Go to the least", lambda: choose_rule(store, "cost"), "Go to the least cost"),
            None,
        )
        self.setLayout(column(line, self.warning, spacing=2))

    def _apply(self, costs: tuple[float, float]) -> None:
        self.store.attempt("Set the Costs", lambda d: edits.set_costs(d, costs))

    def _refuse(self, reason: str) -> None:
        self.warning.setText(reason)
        self.warning.setVisible(bool(reason))

    def refresh(self) -> None:
        self._refuse("")
        self.costs.show(self.store.shown.settings.costs)


class Cost(AlongScores):
    title = "Cost"

    def controls(self, store: Store, menus: Mapping[str, QMenu]) -> QWidget:
        return CostControls(store)

    def scene(self, report: Report, colours: Theme, zoom: Frame | None) -> Scene:
        cut, costs = report.current.cut, report.document.settings.costs
        assert cut is not None
        ranking = cut.ranking
        span, x, t = steps_along(ranking, zoom)
        cost = expected_cost(t, costs)
        yes, no = (
            costs[0] * ranking.negatives.total / ranking.total,
            costs[1] * ranking.positives.total / ranking.total,
        )
        lines = [
            Line(x, cost, colours.accent, name="With the threshold"),
            Line(span, [yes, yes], colours.error, 1.2, DASHED, "Always yes", text.rate(yes)),
            Line(span, [no, no], colours.quiet, 1.2, PATTERNS[3], "Always no", text.rate(no)),
        ]
        y = padded(0, 1.1 * max(yes, no, float(cost.max())))
        title = f"Cost per case (FP {text.count(costs[0])}, FN {text.count(costs[1])})"
        return Scene(f"Threshold on {cut.score.name}", title, lines, span, y)

    def overlay(
        self, report: Report, colours: Theme, scene: Scene, frame: Frame, selection: Selection
    ) -> list[Mark]:
        marks = super().overlay(report, colours, scene, frame, selection)
        if (x := self.threshold_x(report, scene)) is None:
            return marks
        cost = float(expected_cost(report.current.fourfold, report.document.settings.costs))
        return [
            *marks,
            Dots([x], [cost], colours.accent),
            Label(x, cost, text.rate(cost), colours.text, gap=8),
        ]

    def more_readout(self, report: Report, t: Tally, threshold: float) -> list[str]:
        return [
            f"Cost per case {text.rate(float(expected_cost(t, report.document.settings.costs)))}"
        ]
