"""Whether cases given a probability of p turn out positive p of the time."""

from engine import text
from engine.inference.formulas import PROPORTION_METHODS
from engine.metrics import Ref
from engine.report import Report
from engine.scores.curves import calibration

from ..theme import Theme
from .marks import DASHED, Dots, Frame, Line, Mark
from .plot import AlongProbabilities, Scene, model_line, scored


class Calibration(AlongProbabilities):
    title = "Calibration"
    square = True

    def scene(self, report: Report, colours: Theme, zoom: Frame | None) -> Scene:
        marks: list[Mark] = [Line([0, 1], [0, 1], colours.quiet, 1, DASHED)]
        for model, ranking in scored(report, probabilities=True):
            groups, settings = calibration(ranking), model.settings
            brier, loss = (
                text.rate(model.value(Ref("scores", key))) for key in ("brier", "log_loss")
            )
            observed = groups.positives / groups.cases
            line = model_line(
                report,
                model,
                colours,
                groups.predicted,
                observed,
                f"Brier {brier}, log loss {loss}",
            )
            if model is report.current and model.has_intervals:
                ends = PROPORTION_METHODS[settings.intervals](
                    groups.positives, groups.cases, settings.confidence
                )
                marks += [
                    Line([x, x], y, line.colour, 0.8)
                    for x, y in zip(groups.predicted, ends, strict=True)
                ]
            marks += [line, Dots(groups.predicted, observed, line.colour, 3)]
        title = f"Predicted probability of {report.current.positive_label}"
        return Scene(title, "Observed share", marks)
