"""The rule spelled out: the positive class, the direction, the threshold and how it is chosen."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QMargins, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QWidget

from engine import edits, text
from engine.errors import InputError
from engine.inference.of_scores import Stability, stability
from engine.scores.cut import Cut
from engine.scores.rules import TARGETS, Rule, parse_share, parse_threshold

from ..store import Store
from ..widgets.threshold import RULES, CostFields, choose_rule, step_threshold
from ..widgets.view import Field, View, button, column, elided, label, row, tooltip
from ..widgets.wrapping import Wrapping

STEPS: dict[int, int] = {
    Qt.Key.Key_Up: 1,
    Qt.Key.Key_Down: -1,
    Qt.Key.Key_PageUp: 10,
    Qt.Key.Key_PageDown: -10,
}


class _ThresholdField(Field):
    store: Store

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in STEPS:
            self.setModified(False)
            step_threshold(self.store, STEPS[event.key()])
        else:
            super().keyPressEvent(event)


class ThresholdBar(View):
    follows_unseen = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.remark, self.warning = (
            label(style="quiet", wraps=True),
            label(style="warning", wraps=True),
        )
        self.lead, self.condition = label("Positive class", "quiet"), label()
        self.positive = QComboBox(minimumContentsLength=5, maxVisibleItems=20)
        self.positive.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.positive.setAccessibleName("Positive class")
        self.positive.activated.connect(self._set_positive)
        self.direction = button("≥", lambda: store.ask("flip direction"), "Direction")
        self.direction.setToolTip("Whether higher or lower scores are positive")
        self.threshold = _ThresholdField("Threshold", self._type_threshold, self._refuse, 88)
        self.threshold.store = store
        self.threshold.setPlaceholderText("file's labels")
        self.threshold.setToolTip("Type a threshold. Up and Down visit every distinct score.")
        self.rule = QComboBox(placeholderText="Best threshold for…")
        self.rule.setAccessibleName("Best threshold for")
        self.rule.addItems(list(RULES.values()))
        self.rule.activated.connect(lambda index: choose_rule(store, list(RULES)[index]))
        self.target = Field("Target", self._type_target, self._refuse)
        self.costs = CostFields(self._type_costs, self._refuse, 40)
        self.cost_box = QWidget()
        self.cost_box.setLayout(
            row(label("FP", "quiet"), self.costs.fp, label("FN", "quiet"), self.costs.fn, spacing=4)
        )
        self.stability = button(
            "How stable?", lambda: store.ask("stability"), "How stable is this threshold"
        )
        self.stability.setToolTip(
            "Choose it again in resamples, and judge it on the cases left out"
        )
        self._of_scores = (self.condition, self.direction, self.threshold, self.rule)
        choosing = (self.rule, self.target, self.cost_box, self.stability)
        controls = Wrapping(
            row(self.lead, self.positive, *self._of_scores[:3], spacing=5),
            row(*choosing, spacing=5),
        )
        box = column(controls, self.remark, self.warning, margins=QMargins(6, 2, 2, 0), spacing=3)
        box.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(box)
        self._classes: tuple[str, ...] = ()
        self._stable: tuple[object, str] = (None, "")
        self._focus_next: Field | None = None
        by_key = Qt.FocusReason.TabFocusReason
        store.answer("threshold", lambda: self.threshold.setFocus(by_key))
        store.answer("positive class", lambda: self.positive.setFocus(by_key))
        store.answer("complete rule", self._complete_rule)
        store.answer("stability", self._resample)

    def refresh(self) -> None:
        report = self.store.shown
        data, cut = report.model.data, report.cut
        self.setMinimumHeight(self.height() * self.store.in_gesture)  # a dragged plot holds still
        if data.classes != self._classes:
            self._classes = data.classes
            self.positive.clear()
            self.positive.addItems([elided(self, name, 110) for name in data.classes])
        self.positive.setCurrentIndex(report.model.positive_index)
        self.positive.setToolTip(tooltip(f"The positive class: {report.positive_label}"))
        self.positive.setVisible(
            report.is_binary or bool(report.predictions and report.predictions.scores)
        )
        self.lead.setVisible(cut is None and not self.positive.isHidden())
        rule = cut.rule if cut else None
        for part in self._of_scores:
            part.setVisible(cut is not None)
        self.target.setVisible(rule is not None and rule.kind in TARGETS)
        self.cost_box.setVisible(rule is not None and rule.kind == "cost")
        self.stability.setVisible(rule is not None and not report.why_no_intervals)
        missed = rule and cut and not cut.reached and rule.description
        self._refuse(f"No threshold gives {missed}. This one comes closest." if missed else "")
        self.remark.setText(self._stable[1])
        self.remark.setVisible(self._stable[0] == self._question())
        if cut is not None:
            self._show_cut(cut)
        if self._focus_next is not None and self._focus_next.isVisible():  # the worker may be slow
            self._focus_next.setFocus()
            self._focus_next.selectAll()
            self._focus_next = None

    def _show_cut(self, cut: Cut) -> None:
        name = elided(self, cut.score.name, 110)
        self.condition.setText(f"if {name}")
        self.condition.setToolTip(tooltip(cut.score.name))
        self.direction.setText(cut.sign)
        self.threshold.show_value("" if cut.threshold is None else text.exact(cut.threshold))
        self.rule.setCurrentIndex(list(RULES).index(cut.rule.kind) if cut.rule else -1)
        if cut.rule:
            self.target.show_value(text.percent(cut.rule.target))
            self.costs.show(cut.rule.costs)

    def _refuse(self, reason: str) -> None:
        self.warning.setText(reason)
        self.warning.setVisible(bool(reason))

    def _set_positive(self, index: int) -> None:
        self.store.apply(
            "Change the Positive Class", lambda d: edits.set_positive(d, self._classes[index])
        )

    def _type_threshold(self, typed: str) -> None:
        try:
            threshold = parse_threshold(typed) if typed.strip() else None
        except InputError as problem:
            raise InputError(
                f"{text.quoted(typed)} is not a number. The threshold stays."
            ) from problem
        self.store.apply("Set the Threshold", lambda d: edits.set_threshold(d, threshold))

    def _type_target(self, typed: str) -> None:
        cut = self.store.shown.cut
        if cut and cut.rule:
            rule = replace(cut.rule, target=parse_share(typed, "The target"))
            self.store.apply("Set the Target", lambda d: edits.set_rule_for_all(d, rule))

    def _type_costs(self, costs: tuple[float, float]) -> None:
        rule = Rule("cost", costs=costs)
        self.store.apply("Set the Costs", lambda d: edits.set_rule_for_all(d, rule))

    def _question(self) -> object:
        report = self.store.shown
        return (report.cut and (report.cut.ranking, report.cut.rule), report.settings.confidence)

    def _complete_rule(self) -> None:
        """The focus goes to the rule's target or costs, once they are there."""
        chosen = self.store.document.model.thresholds.get(self.store.shown.positive_label)
        fields = {"cost": self.costs.fp} | dict.fromkeys(TARGETS, self.target)
        self._focus_next = fields.get(chosen.kind) if isinstance(chosen, Rule) else None
        if self._focus_next is not None:
            self.rule.setFocus()
        self.refresh()

    def _resample(self) -> None:
        cut, level = self.store.shown.cut, self.store.document.settings.confidence
        question = self._question()
        assert cut is not None and cut.rule is not None

        def show(found: Stability) -> None:
            words = (
                f"In {text.percent(level)} of {found.draws} resamples the best threshold was "
                f"from {text.exact(found.low)} to {text.exact(found.high)}. On the cases left "
                f"out, sensitivity averaged {text.rate(found.sensitivity)} and specificity "
                f"{text.rate(found.specificity)}."
            )
            self._stable = (question, words)
            self.refresh()

        self.stability.setFocus()
        job = partial(stability, cut.ranking, cut.rule, level)
        self.store.jobs.request("stability", "Resampling", job, show)
