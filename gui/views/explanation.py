"""The selected number, explained, and the notes with their actions."""

from html import escape
from itertools import count

from PySide6.QtCore import QUrl, Signal
from PySide6.QtWidgets import QFrame, QTextBrowser

from engine import text
from engine.explain import explain, interval_method
from engine.metrics import Ref
from engine.notes import Action, Note, notes, unmatched_classes
from engine.report import ModelReport

from .. import theme
from ..store import Store
from ..widgets.view import View, column


class Explanation(View):
    counted = Signal(int)  # the notes
    follows_unseen = True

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
        document = self.store.report.document

        def compose() -> tuple[str, list[Note]]:
            found = unmatched_classes(document) + notes(report)
            hint = (
                "Each number is explained here once there are counts."
                if report.is_empty
                else "Select any metric to see where it comes from."
            )
            parts = (
                [_explained(report, ref), _listed(found)]
                if ref
                else [_listed(found), f'<p class="quiet">{hint}</p>']
            )
            style = f"p {{ margin: 0 0 5px 0 }} .quiet {{ color: {colours.quiet} }}"
            style += f"a {{ color: {colours.accent} }}"
            return f"<style>{style}</style>{''.join(parts)}", found

        key = (self.store.report, ref, ref and report.interval(ref), colours)
        self.compute(key, compose, self._show, lambda words: self._show((escape(words), [])))

    def _show(self, content: tuple[str, list[Note]]) -> None:
        html, found = content
        self._actions = [action for note in found for action in note.actions]
        if html != self._html:
            self._html = html
            self.page.setHtml(html)
            self.counted.emit(len(found))

    def _act(self, link: QUrl) -> None:
        action = self._actions[int(link.fragment())]
        if isinstance(action.does, Ref):
            self.store.select_number(action.does)
        elif isinstance(action.does, str):
            self.store.ask(action.does)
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


def _unbroken(words: str) -> str:
    return words.replace(" ", "&nbsp;") if len(words) < 30 else words


def _listed(found: list[Note]) -> str:
    """Each link is to an action's place among those of all the notes."""
    paragraphs, places = [], count()
    for note in found:
        labels = (_unbroken(escape(action.label)) for action in note.actions)
        links = (f'<a href="#{next(places)}">{words}</a>' for words in labels)
        paragraphs.append(f"<p>{escape(note.text)} {' · '.join(links)}</p>")
    return "<p><b>Notes</b></p>" * bool(paragraphs) + "".join(paragraphs)
