"""The Threshold menu."""

from functools import partial

from engine import edits
from engine.document import Document

from ..store import Store
from ..widgets.threshold import RULES, choose_rule, step_threshold
from .entries import Command, Entry, Menu, edit_command


def threshold_menu(store: Store) -> Menu:
    edit, scores = partial(edit_command, store, when=store.has_scores), store.has_scores

    def has_positive() -> bool:
        return store.shown.is_binary or scores()

    def has_prevalence() -> bool:
        return store.has_counts() and has_positive()

    def can_resample() -> bool:
        cut = store.shown.cut
        return bool(cut and cut.rule and not store.shown.why_no_intervals)

    def flip(document: Document) -> Document:
        return edits.set_direction(document, not (store.shown.cut and store.shown.cut.lower))

    rules = [
        Command(f"best {kind}", title, partial(choose_rule, store, kind), when=scores)
        for kind, title in RULES.items()
    ]
    entries: list[Entry] = [
        Command("threshold", "&Type a Threshold", None, "Ctrl+G", scores),
        Command("raise", "Next &Higher Score", lambda: step_threshold(store, 1), "Ctrl+]", scores),
        Command("lower", "Next &Lower Score", lambda: step_threshold(store, -1), "Ctrl+[", scores),
        edit("reset threshold", "&Reset the Threshold", lambda d: edits.set_threshold(d, None)),
        Menu("rules", "&Best For", rules, when=scores),
        Command("stability", "How &Stable Is It?", when=can_resample),
        None,
        Command("positive class", "&Positive Class", when=has_positive),
        Command("prevalence", "Another Pre&valence", when=has_prevalence),
        edit("flip direction", "&Flip the Direction", flip),
    ]
    return Menu("threshold", "&Threshold", entries)
