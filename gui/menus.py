"""Every command: its menu, its name, its keys and when it is available."""

import re
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QMainWindow, QMenu

from engine import cases, edits, text
from engine.document import INTERVAL_METHODS, SHOWN_AS
from engine.examples import examples
from engine.numbers import number, typed_count
from engine.scores.rules import parse_share
from engine.writing.tables import CLASS_KEYS, USUAL

from .commands import Commands
from .exports import MATRIX, Exports
from .files import Files
from .plots import by_threshold
from .store import Store
from .widgets.clipboard import STYLES
from .widgets.threshold import RULES, choose_rule, step_threshold
from .widgets.view import without_mnemonics


class Menus(Commands):
    def __init__(self, window: QMainWindow, store: Store, files: Files, exports: Exports) -> None:
        super().__init__(window, store)
        self.files, self.exports = files, exports
        self._file()
        self._edit()
        self._matrix()
        self._threshold()
        self._model()
        self._view()
        self._help()
        self._refresh()

    def _has_counts(self) -> bool:
        return not self.store.shown.is_empty

    def _has_scores(self) -> bool:
        return self.store.shown.cut is not None

    def _file(self) -> None:
        store, files, exports, menu = self.store, self.files, self.exports, self._menu("&File")
        self._add(menu, "new", "&New", files.new, "Ctrl+N")
        self._add(menu, "open", "&Open…", files.choose, "Ctrl+O")
        recent = self._menu("Open &Recent", menu)
        recent.aboutToShow.connect(lambda: self._list_recent(recent))
        self._add(
            menu, "reload", "Re&load", files.reload, "F5", lambda: store.shown.model.source.path
        )
        self._add(
            menu,
            "reading",
            "&How It Was Read…",
            files.show_reading,
            "Ctrl+I",
            lambda: store.shown.model.source.choices.kind,
        )
        menu.addSeparator()
        self._add(menu, "save", "&Save", files.save, "Ctrl+S")
        self._add(menu, "save as", "Save &As…", files.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        self._add(menu, "export", "&Export Report…", exports.report, "Ctrl+E")
        self._add(
            menu, "export pdf", "Export &PDF Report…", exports.pdf, "Ctrl+P", self._has_counts
        )
        self._add(menu, "export figure", "Export &Figure…", None, "Ctrl+Shift+E", self._has_counts)
        self._add(
            menu,
            "export matrix",
            "Export &Matrix Figure…",
            lambda: exports.figure(MATRIX),
            "",
            self._has_counts,
        )
        self._add(
            menu,
            "export rows",
            "Export Rows of the &Cell…",
            lambda: exports.rows(True),
            "Ctrl+R",
            lambda: store.shown.predictions,
        )
        self._add(
            menu,
            "export predictions",
            "Export Labelled Pre&dictions…",
            lambda: exports.rows(False),
            "",
            lambda: store.shown.predictions,
        )
        self._add(
            menu, "export cut-offs", "Export C&ut-offs…", exports.cutoffs, "", self._has_scores
        )
        menu.addSeparator()
        self._add(menu, "quit", "&Quit", self.window.close, "Ctrl+Q")

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for name in self.store.preferences.get_list("recent"):
            menu.addAction(
                without_mnemonics(name),
                partial(self.files.open, [Path(name)], False, False),
            )
        if menu.isEmpty():
            menu.addAction("No Files Yet").setEnabled(False)

    def _edit(self) -> None:
        store, menu = self.store, self._menu("&Edit")
        self._add(
            menu,
            "undo",
            "&Undo",
            store.undo,
            "Ctrl+Z",
            lambda: store.history.canUndo() or store.in_gesture,
        )
        self._add(menu, "redo", "&Redo", store.redo, "Ctrl+Shift+Z Ctrl+Y", store.history.canRedo)
        menu.aboutToShow.connect(
            lambda: self.actions["undo"].setText(f"&Undo {store.history.undoText()}")
        )
        menu.aboutToShow.connect(
            lambda: self.actions["redo"].setText(f"&Redo {store.history.redoText()}")
        )
        menu.addSeparator()
        self._add(menu, "copy", "&Copy\tCtrl+C")
        self._add(menu, "paste", "&Paste", self.files.paste, "Ctrl+V")
        self._add(
            menu,
            "paste model",
            "Paste as a &New Model",
            lambda: self.files.paste(True),
            "Ctrl+Shift+V",
        )
        self._add(menu, "clear cells", "C&lear Cells\tDel")
        menu.addSeparator()
        for style, title in STYLES.items():
            self._add(
                menu,
                f"copy {style}",
                title,
                None,
                "Ctrl+Shift+C" * (style == "table"),
                self._has_counts,
            )
        self._add(menu, "copy figure", "Copy &Figure", when=self._has_counts)
        self._add(
            menu,
            "copy matrix",
            "Copy Matri&x Figure",
            lambda: self.exports.copy_figure(MATRIX),
            when=self._has_counts,
        )
        self._add(
            menu,
            "copy methods",
            "Copy &Methods Paragraph",
            self.exports.copy_methods,
            when=self._has_counts,
        )

    def _matrix(self) -> None:
        store, menu = self.store, self._menu("&Matrix")
        self.classes = menu

        def first() -> int:
            return store.selection.classes[0]

        def size() -> int:
            return len(store.shown.classes)

        def move(by: int) -> None:
            to = first() + by
            if store.apply("Move a Class", lambda d: edits.move_class(d, first(), to)):
                store.select(cell=(to, to))

        self._edits(
            menu, "add class", "&Add a Class", lambda d: edits.resize(d, size() + 1), "Ctrl+L"
        )
        self._add(menu, "class count", "&Number of Classes", None, "Ctrl+K")
        self._add(menu, "rename class", "&Rename Class", None, "Shift+F2")
        self._edits(
            menu,
            "remove classes",
            "Remo&ve Selected Classes",
            lambda d: edits.remove_classes(d, store.selection.classes),
            "Ctrl+Shift+L",
            lambda: size() > 2,
        )
        self._edits(
            menu,
            "merge classes",
            "&Merge Selected Classes",
            lambda d: edits.merge_classes(d, store.selection.classes),
            "Ctrl+M",
            lambda: size() > len(store.selection.classes) > 1,
        )
        self._add(menu, "move up", "Move Class &Up", lambda: move(-1), "Alt+Up", first)
        self._add(
            menu,
            "move down",
            "Move Class &Down",
            lambda: move(1),
            "Alt+Down",
            lambda: first() < size() - 1,
        )
        menu.addSeparator()
        self._add(
            menu,
            "shade class",
            "&Shade Class Against the Rest",
            lambda: store.select(cls=first(), ref=None),
            "Ctrl+B",
        )
        self._add(menu, "find class", "&Find a Class", None, "Ctrl+F")
        menu.addSeparator()
        self._edits(
            menu, "transpose", "&Transpose: Rows Were Predicted", edits.transpose, "Ctrl+Shift+T"
        )
        self._switch(menu, "flipped_view", "F&lip the View Only")
        self._add(
            menu, "totals", "Supply the T&otals…", self._ask_totals, when=lambda: store.shown.shares
        )

    def _ask_totals(self) -> None:
        report = self.store.shown
        axis = "actual" if report.shares == "row" else "predicted"
        question = (
            f"How many cases are {axis} {text.listed(report.classes, 12)}? "
            "Give the totals in that order, with spaces between."
        )
        self._ask(
            "Supply the Totals",
            "How many cases are there in all?" if report.shares == "all" else question,
            "",
            lambda d, typed: edits.supply_totals(
                d, [typed_count(part) for part in re.split(r"[,;]?\s+|;", typed.strip())]
            ),
        )

    def _threshold(self) -> None:
        store, menu, scored = self.store, self._menu("&Threshold"), self._has_scores
        self._add(menu, "threshold", "&Type a Threshold", None, "Ctrl+G", scored)
        self._add(
            menu, "raise", "Next &Higher Score", lambda: step_threshold(store, 1), "Ctrl+]", scored
        )
        self._add(
            menu, "lower", "Next &Lower Score", lambda: step_threshold(store, -1), "Ctrl+[", scored
        )
        self._edits(
            menu,
            "reset threshold",
            "&Reset the Threshold",
            lambda d: edits.set_threshold(d, None),
            when=scored,
        )
        best = self._menu("&Best For", menu)
        for kind, title in RULES.items():
            self._add(best, f"best {kind}", title, partial(choose_rule, store, kind), when=scored)
        self._add(
            menu,
            "stability",
            "How &Stable Is It?",
            when=lambda: (
                store.shown.cut and store.shown.cut.rule and not store.shown.why_no_intervals
            ),
        )
        menu.addSeparator()
        self._add(
            menu,
            "positive class",
            "&Positive Class",
            when=lambda: store.shown.is_binary or scored(),
        )
        self._add(
            menu,
            "prevalence",
            "Another Pre&valence",
            when=lambda: self._has_counts() and (store.shown.is_binary or scored()),
        )
        self._edits(
            menu,
            "flip direction",
            "&Flip the Direction",
            lambda d: edits.set_direction(d, not (store.shown.cut and store.shown.cut.lower)),
            when=scored,
        )

    def _model(self) -> None:
        store, menu = self.store, self._menu("M&odel")
        self.models = menu

        def add_blank() -> None:
            store.apply("Add a Model", edits.add_blank_model)
            store.select(cell=(0, 0), cls=None, ref=None)
            store.asked.emit("grid")

        def turn(by: int) -> None:
            store.show_model((store.document.current + by) % len(store.document.models))

        def several() -> bool:
            return len(store.document.models) > 1

        self._add(menu, "new model", "&New Model", add_blank, "Ctrl+T")
        self._add(
            menu,
            "add file",
            "Add From a &File…",
            lambda: self.files.choose(add=True),
            "Ctrl+Shift+O",
        )
        self._edits(menu, "duplicate", "&Duplicate", edits.duplicate_model, "Ctrl+D")
        self._edits(
            menu, "pin", "&Pin as the Baseline", edits.pin, "Ctrl+Shift+P", self._has_counts
        )
        split = self._menu("&Split By", menu)
        split.aboutToShow.connect(lambda: self._list_columns(split))
        self._enabled[split.menuAction()] = lambda: (
            store.shown.predictions and store.shown.predictions.records
        )
        menu.addSeparator()
        self._add(
            menu,
            "rename model",
            "&Rename…",
            lambda: self._ask(
                "Rename Model", "The model's name", store.shown.name, edits.rename_model
            ),
        )
        self._edits(menu, "remove model", "Remo&ve", edits.remove_model, "Ctrl+W", several)
        self._add(menu, "next model", "Ne&xt Model", lambda: turn(1), "Ctrl+PgDown", several)
        self._add(menu, "previous model", "Previous &Model", lambda: turn(-1), "Ctrl+PgUp", several)

    def _list_columns(self, menu: QMenu) -> None:
        model, data = self.store.shown.model, self.store.shown.predictions
        menu.clear()
        scores = {score.name for score in data.scores} if data else set()

        def take(groups: list[Any]) -> None:
            if self.store.document.model is model:
                self.store.apply("Split", lambda d: edits.replace_model(d, groups))

        def split(name: str) -> None:
            several = len(self.store.document.models) > 1
            self.store.jobs.request(
                "split", "Splitting", lambda: cases.split(model, name, several), take, budget=0
            )

        for name in data.records.names if data and data.records else ():
            if name not in scores:
                menu.addAction(without_mnemonics(name), partial(split, name))

    def _view(self) -> None:
        store, menu = self.store, self._menu("&View")
        self._choices(self._menu("&Cells As", menu), "shown_as", SHOWN_AS)
        self.metrics = self._menu("&Metrics", menu)
        self._ticks(self.metrics, "columns", CLASS_KEYS, USUAL)
        self.metrics.addSeparator()

        def ask_beta() -> None:
            question = "In F-beta, how many times as much does recall count as precision?"
            self._ask(
                "Set β",
                question,
                text.exact(store.document.settings.beta),
                lambda d, typed: d.with_settings(beta=number(typed)),
            )

        def ask_level() -> None:
            now = text.percent(store.document.settings.confidence)
            self._ask(
                "Set the Level",
                "The confidence level of the intervals",
                now,
                lambda d, typed: d.with_settings(confidence=parse_share(typed, "The level")),
            )

        self._add(self.metrics, "beta", "β of F-beta…", ask_beta)
        self._switch(self.metrics, "exclude_undefined", "Leave 0/0 Out of Averages")
        self.curves = self._menu("C&urves by Threshold", menu)
        self._ticks(self.curves, "curves", by_threshold.OFFERED, by_threshold.USUAL)
        self.intervals = self._menu("&Intervals", menu)
        self._choices(self.intervals, "intervals", INTERVAL_METHODS)
        self.intervals.addSeparator()
        self._choices(self.intervals, "confidence", {0.9: "90%", 0.95: "95%", 0.99: "99%"})
        self._add(self.intervals, "level", "Another Level…", ask_level)
        self.intervals.addSeparator()
        self._switch(self.intervals, "roc_band", "Band on the ROC Curve", self._has_scores)

        def has_theme(look: str) -> bool:
            return store.preferences.get("theme", "system") == look

        looks = self._menu("&Theme", menu)
        for look, title in (("system", "As the System"), ("light", "Light"), ("dark", "Dark")):
            self._add(
                looks,
                f"theme {look}",
                title,
                checked=partial(has_theme, look),
            )
        menu.addSeparator()
        self._add(menu, "reset zoom", "Reset the &Zoom", None, "Ctrl+0")
        self._add(menu, "next pane", "Next &Pane", None, "F6")
        self._add(menu, "next plot", "Next P&lot", None, "F7")
        self._add(menu, "next table", "Next T&able", None, "F8")
        self._add(
            menu, "clear selection", "Clear the &Explanation", lambda: store.select_number(None)
        )
        self.examples = self._menu("E&xamples")
        for title in examples():
            self._add(self.examples, f"example {title}", title, partial(self.files.example, title))

    def _help(self) -> None:
        menu = self._menu("&Help")
        self._add(menu, "help", "&Metric Reference", None, "F1")
        self._add(menu, "shortcuts", "&Keyboard Shortcuts", None, "Ctrl+/")
        self._add(menu, "match", "&Why Is My Number Different?…", None, "Ctrl+J", self._has_counts)
        self._add(menu, "about", "&About Fourfold")
