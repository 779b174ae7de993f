"""Edits of the positive class, the direction and the threshold."""

from dataclasses import replace
from typing import Any

from ..data import Predictions
from ..document import Document, Model
from ..errors import InputError
from ..scores.rules import Rule, parse_threshold


def set_threshold(document: Document, threshold: float | Rule | None) -> Document:
    """Move the positive class's threshold. None goes back to the default."""
    model = document.model
    positive = model.data.classes[model.positive_index]
    thresholds = {name: kept for name, kept in model.thresholds.items() if name != positive}
    if threshold is not None:
        thresholds[positive] = threshold
    if isinstance(threshold, Rule) and threshold.kind == "cost":
        document = document.with_settings(costs=threshold.costs)
    return document.with_model(thresholds=thresholds)


def set_rule_for_all(document: Document, rule: Rule) -> Document:
    changed = document
    for index, model in enumerate(document.models):
        if has_scores(model) and (not model.pinned or index == document.current):
            changed = set_threshold(replace(changed, current=index), rule)
    return replace(changed, current=document.current)


def set_costs(document: Document, costs: tuple[float, float]) -> Document:
    """Change the costs. A threshold that was chosen by cost follows them."""
    model = document.model
    rule = model.thresholds.get(model.data.classes[model.positive_index])
    if isinstance(rule, Rule) and rule.kind == "cost":
        return set_threshold(document, Rule("cost", costs=costs))
    return document.with_settings(costs=costs)


def set_positive(document: Document, label: str) -> Document:
    """Call a class positive, in every model with the same classes, so that they stay comparable.

    Pinned scores are left alone, since their matrix would change.
    """
    classes = set(document.model.data.classes)
    chosen = replace(document.model, positive=label).positive

    def changed(model: Model) -> Model:
        frozen = model.pinned and has_scores(model) and model is not document.model
        if frozen or set(model.data.classes) != classes:
            return model
        own_scores = isinstance(model.data, Predictions) and any(
            score.of is not None for score in model.data.scores
        )
        lower = None if own_scores else model.lower_is_positive
        return replace(model, positive=chosen, lower_is_positive=lower)

    return replace(document, models=tuple(map(changed, document.models)))


def set_direction(document: Document, lower_is_positive: bool) -> Document:
    return document.with_model(lower_is_positive=lower_is_positive)


def configure(
    document: Document,
    positive: object = None,
    lower_is_positive: bool | None = None,
    threshold: float | str | None = None,
    **settings: Any,
) -> Document:
    """Set the same operating point in every model. Other keywords are the fields of `Settings`."""
    wanted = None if threshold is None else parse_threshold(str(threshold))
    changed = document.with_settings(**settings)
    for index in range(len(document.models)):
        changed = replace(changed, current=index)
        if positive is not None:
            changed = changed.with_model(positive=str(positive))
        if has_scores(changed.model):
            if lower_is_positive is not None:
                changed = set_direction(changed, lower_is_positive)
            if wanted is not None:
                changed = set_threshold(changed, wanted)
    if (wanted is not None or lower_is_positive) and not any(map(has_scores, changed.models)):
        raise InputError(
            "A threshold or a direction needs scores, and there are none. "
            "Name their column (--score)."
        )
    return replace(changed, current=document.current)


def has_scores(model: Model) -> bool:
    return (
        isinstance(model.data, Predictions)
        and model.data.score_for(model.positive_index) is not None
    )
