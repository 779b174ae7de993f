"""Getting results out: the report, tables of rows, figures and the methods paragraph."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from PySide6.QtCore import QBuffer, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from engine import cases
from engine.explain import outcome_of
from engine.report import Report, evaluate
from engine.writing.atomic import replacing

from . import theme
from .dialogs.asking import ask_where
from .files import Files
from .plots import all_plots, figures
from .plots.figures import Figure
from .plots.plot import Plot, Scene
from .store import Store
from .widgets.clipboard import uses_decimal_comma

FIGURE_KINDS = [("PNG at 300 dpi", ".png"), ("SVG", ".svg"), ("PDF", ".pdf")]
MATRIX = "Confusion matrix"


class Exports:
    def __init__(self, store: Store, parent: QWidget, files: Files) -> None:
        self.store, self.parent, self.files = store, parent, files
        self.painting = 0  # PDFs that are between their two jobs

    def _latest(self) -> Callable[[], Report]:
        """The report of the document as it is now, even if the screen has not caught up."""
        self.store.commit()
        document, shown = self.store.document, self.store.report
        return lambda: evaluate(document, shown)

    def _write(self, path: Path, write: Callable[[BinaryIO], object]) -> None:
        def job() -> None:
            with replacing(path) as file:
                write(file)

        self.store.preferences.set("folder", str(path.parent))
        self.store.jobs.request(
            ("write", path),
            "Exporting",
            job,
            lambda _: self.store.tell(f"Exported {path.name}."),
            budget=0,
        )

    def report(self) -> None:
        from engine.writing.formats import FORMATS

        formats, report = list(FORMATS.values()), self._latest()

        def chosen(path: Path, kind: int) -> None:
            if kind < len(formats):
                self._write(path, lambda file: formats[kind].write(report(), file))
            else:
                self._write_pdf(path)

        kinds = [
            *((known.description, known.extension) for known in formats),
            ("PDF with figures", ".pdf"),
        ]
        ask_where(self.parent, "Export report", self.files.suggested("report"), kinds, chosen)

    def pdf(self) -> None:
        ask_where(
            self.parent,
            "Export PDF report",
            self.files.suggested("report"),
            [("PDF", ".pdf")],
            lambda path, _: self._write_pdf(path),
        )

    def _write_pdf(self, path: Path) -> None:
        from .plots import pdf_report

        latest, plots = self._latest(), all_plots(self.store.preferences)

        def prepare() -> tuple[Report, list[str], list[tuple[Plot, Scene]]]:
            report = latest()
            return (
                report,
                pdf_report.blocks(report),
                [
                    (p, p.scene(report, theme.PAPER, None))
                    for p in plots.values()
                    if p.applies(report)
                ],
            )

        def paint(prepared: tuple[Report, list[str], list[tuple[Plot, Scene]]]) -> None:
            report, html, scenes = prepared
            drawn = [figures.plot_figure(plot, report, scene) for plot, scene in scenes]
            if len(report.current.classes) <= figures.LARGEST_GRID:
                drawn.insert(0, figures.matrix_figure(report))
            drawn = (
                [f._replace(title=f"{f.title}: {report.current.name[:30]}") for f in drawn]
                if len(report.models) > 1
                else drawn
            )
            out = QBuffer()
            out.open(QBuffer.OpenModeFlag.WriteOnly)
            pages = pdf_report.write_pages(out, "Classification report", html, drawn)

            def finish() -> None:
                content = bytes(out.data().data())
                self._write(path, lambda file: file.write(content))

            self._in_steps(pages, finish)

        self.store.jobs.request(("write", path), "Exporting", prepare, paint, budget=0)

    def _in_steps(self, steps: Iterator[None], then: Callable[[], object]) -> None:
        """Widgets must paint on this thread, so they take turns with the event loop."""

        def step() -> None:
            ended = True
            try:
                if ended := next(steps, True) is not None:
                    then()
            finally:
                if ended:
                    self.painting -= 1
                else:
                    QTimer.singleShot(0, self.parent, step)

        self.painting += 1
        step()

    def _table(self, title: str, ending: str, write: Callable[[BinaryIO, bool], object]) -> None:
        kinds = [("CSV", ".csv"), ("CSV with semicolons and decimal commas", ".csv")]
        order = [1, 0] if uses_decimal_comma() else [0, 1]
        ask_where(
            self.parent,
            title,
            self.files.suggested(ending),
            [kinds[i] for i in order],
            lambda path, kind: self._write(path, lambda file: write(file, bool(order[kind]))),
        )

    def rows(self, of_cell: bool) -> None:
        from engine.writing.bulk import write_cases

        report, cell = self.store.shown, self.store.selection.cell

        def write(file: BinaryIO, decimal_comma: bool) -> None:
            write_cases(
                report, cases.behind(report, cell) if of_cell else None, file, decimal_comma
            )

        if not of_cell:
            self._table("Export predictions", "labelled", write)
            return
        which = " as ".join(report.classes[cls][:30] for cls in cell)
        which = outcome_of(report.positive, *cell) if report.is_binary else which
        self._table(f"Export rows: {which}", "-".join([*re.findall(r"\w+", which), "rows"]), write)

    def cutoffs(self) -> None:
        from engine.writing.bulk import write_cutoffs

        report = self.store.shown
        self._table(
            "Export cut-offs", "cut-offs", lambda file, comma: write_cutoffs(report, file, comma)
        )

    def copy_methods(self) -> None:
        from engine.writing.methods import methods

        def copy(paragraph: str) -> None:
            QGuiApplication.clipboard().setText(paragraph)
            self.store.tell("Copied the methods paragraph.")

        report = self._latest()
        self.store.jobs.request("copy", "Writing the methods", lambda: methods(report()), copy)

    def _with_figure(self, title: str, use: Callable[[Figure], object]) -> None:
        report = self.store.report
        if title == MATRIX and len(report.current.classes) <= figures.LARGEST_GRID:
            use(figures.matrix_figure(report))
            return
        plot = all_plots(self.store.preferences)["Heat map" if title == MATRIX else title]
        self.store.jobs.request(
            "figure",
            "Drawing",
            lambda: plot.scene(report, theme.PAPER, None),
            lambda scene: use(figures.plot_figure(plot, report, scene)),
        )

    def copy_figure(self, title: str) -> None:
        def copy(figure: Figure) -> None:
            QGuiApplication.clipboard().setImage(figures.as_image(figure))
            self.store.tell(f"Copied the figure: {figure.title}")

        self._with_figure(title, copy)

    def figure(self, title: str) -> None:
        def chosen(path: Path, kind: int) -> None:
            def write(figure: Figure) -> None:
                encode = figures.encoder(figure, FIGURE_KINDS[kind][1])
                self._write(path, lambda file: file.write(encode()))

            self._with_figure(title, write)

        ask_where(
            self.parent,
            f"Export figure: {title}",
            self.files.suggested(title.lower().replace(" ", "-")),
            FIGURE_KINDS,
            chosen,
        )
