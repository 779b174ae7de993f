"""Pure edits: each takes a Document and returns another, or raises InputError."""

from collections.abc import Callable

from ..document import Document
from .matrix import (
    confirm_orientation,
    merge_classes,
    move_class,
    remove_classes,
    rename_class,
    resize,
    set_cells,
    supply_totals,
    transpose,
)
from .models import (
    MAX_MODELS,
    add_blank_model,
    add_models,
    combine,
    duplicate_model,
    name_classes,
    next_model_name,
    pin,
    remove_model,
    rename_model,
    replace_model,
    replace_reading,
    with_data_of,
)
from .operating_point import (
    configure,
    has_scores,
    set_costs,
    set_direction,
    set_positive,
    set_rule_for_all,
    set_threshold,
)

Edit = Callable[[Document], Document]

__all__ = [
    "MAX_MODELS",
    "Edit",
    "add_blank_model",
    "add_models",
    "combine",
    "configure",
    "confirm_orientation",
    "duplicate_model",
    "has_scores",
    "merge_classes",
    "move_class",
    "name_classes",
    "next_model_name",
    "pin",
    "remove_classes",
    "remove_model",
    "rename_class",
    "rename_model",
    "replace_model",
    "replace_reading",
    "resize",
    "set_cells",
    "set_costs",
    "set_direction",
    "set_positive",
    "set_rule_for_all",
    "set_threshold",
    "supply_totals",
    "transpose",
    "with_data_of",
]
