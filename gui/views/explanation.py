"""The selected number, explained, and the notes with their actions."""

from html import escape

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QFrame, QTextBrowser

from engine import text
from engine.explain import explain, interval_method
from engine.metrics import Ref
from engine.notes import Action, notes
from engine.report import ModelReport

from .. import theme
from ..store import Store
from ..widgets.view import View, column


class Explanation(View):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName("Explanation and notes")
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        self.page.anchorClicked.connect(self._act)
        self.setLayout(column(self.page))
        self.setFocusProxy(self.page)
        self._actions: list[Action] = []
        self._html = ""

    def refresh(self) -> None:
        report, ref, colours = self.store.shown, self.store.selection.ref, theme.current()

        def compose() -> tuple[str, list[Action]]:
            listed, actions = _notes(report)
            hint = "Select any number to see where it comes from."
            hint = (
                "Each number is explained here once there are counts." if report.is_empty else hint
            )
            parts = (
                [_explained(report, ref), listed]
                if ref
                else [listed, f'<p class="quiet">{hint}</p>']
            )
            style = f"p {{ margin: 0 0 5px 0 }} .quiet {{ color: {colours.quiet} }}"
            style += f"a {{ color: {colours.accent} }}"
            return f"<style>{style}</style>{''.join(parts)}", actions

        key = (report, ref, ref and report.interval(ref), colours)
        self.compute(key, compose, self._show, lambda words: self._show((escape(words), [])))

    def _show(self, content: tuple[str, list[Action]]) -> None:
        html, self._actions = content
        if html != self._html:
            self._html = html
            self.page.setHtml(html)

    def _act(self, link: QUrl) -> None:
        action = self._actions[int(link.fragment())]
        if isinstance(action.does, Ref):
            self.store.select_number(action.does)
        elif isinstance(action.does, str):
            self.store.asked.emit(action.does)
        else:
            self.store.apply(action.label, action.does)


def _explained(report: ModelReport, ref: Ref) -> str:
    found, interval = explain(report, ref), report.interval(ref)
    steps = dict.fromkeys(filter(None, (found.name, found.formula, found.worked)))
    equation = " = ".join(
        [*(escape(step) for step in steps if step != found.result), f"<b>{found.result}</b>"]
    )
    asides = [f"Also called {text.listed(found.aliases)}." if found.aliases else "", found.misleads]
    if interval:
        level = text.percent(report.settings.confidence)
        asides.insert(
            0, f"{level} interval {text.span(*interval)} ({interval_method(report, ref)})."
        )
    quiet = "".join(f'<p class="quiet">{escape(aside)}</p>' for aside in asides if aside)
    heading = f"<p><b>{escape(found.title)}</b></p>"
    return f"{heading}<p>{escape(found.sentence)}</p><p>{equation}</p>{quiet}"


def _notes(report: ModelReport) -> tuple[str, list[Action]]:
    paragraphs: list[str] = []
    actions: list[Action] = []
    for note in notes(report):
        numbered = enumerate(note.actions, len(actions))
        links = (
            f'<a href="#{i}">{action.label.replace(" ", "&nbsp;")}</a>' for i, action in numbered
        )
        paragraphs.append(f"<p>{escape(note.text)} {' · '.join(links)}</p>")
        actions += note.actions
    return "<p><b>Notes</b></p>" * bool(paragraphs) + "".join(paragraphs), actions
