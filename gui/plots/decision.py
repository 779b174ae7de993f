"""Net benefit at each threshold probability, against treating all or none."""

import numpy as np

from engine import text
from engine.metrics import Tally
from engine.report import Report
from engine.scores.curves import net_benefit

from ..theme import Theme
from .marks import DASHED, Frame, Line
from .plot import UNIT, AlongProbabilities, Scene, model_line, scored


class Decision(AlongProbabilities):
    title = "Decision curve"

    def scene(self, report: Report, colours: Theme, zoom: Frame | None) -> Scene:
        low, high = zoom.x if zoom else UNIT
        x, lines = np.linspace(max(low, 0), min(high, 0.999), 800), []
        for model, ranking in scored(report, probabilities=True):
            benefit = net_benefit(ranking.at(x if ranking.sign > 0 else x - 1), x)
            lines.append(
                model_line(report, model, colours, x, benefit, "Model" * (len(report.models) == 1))
            )
        t = report.current.fourfold
        everyone = Tally(t.tp + t.fn, 0.0, t.fp + t.tn, 0.0)
        lines.append(Line(x, net_benefit(everyone, x), colours.error, 1.2, DASHED, "Treat all"))
        lines.append(Line([0, 1], [0, 0], colours.quiet, 1.2, name="Treat none"))
        top = float(net_benefit(everyone, 0.0)) or 1
        return Scene(
            "Threshold probability",
            "Net benefit",
            lines,
            UNIT,
            (-0.2 * top, 1.1 * top),
        )

    def more_readout(self, report: Report, t: Tally, threshold: float) -> list[str]:
        cut = report.current.cut
        assert cut is not None
        return [
            f"Net benefit {text.rate(float(net_benefit(t, self.to_score(cut.ranking, threshold))))}"
        ]
