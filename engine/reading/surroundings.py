"""The text around vectors, groups or tags. A matrix printed there is read in their place."""

from ..document import Choices
from ..errors import InputError
from .blocks import find_blocks
from .matrices import SQUARE, interpret
from .outcomes import four_counts
from .splitting import likely_separators, split


def holds_matrix(text: str) -> bool:
    for separator in likely_separators(text):
        try:
            cells = [[cell.strip() for cell in row] for row in split(text, separator)]
            found = (interpret(block, Choices()) for block in find_blocks(cells, separator, "."))
            listed = four_counts(cells, separator, Choices())
            if listed or any(each.likeness >= SQUARE for each in found):
                return True
        except InputError:
            continue
    return False
