"""Numbers that are typed or pasted into the grid."""

import pytest

from engine.errors import InputError
from engine.numbers import number, typed_count
from engine.reading.arrays import from_matrix
from engine.reading.pasted import cells_edit


def pasted_into_zeros(pasted, corner, flipped=False):
    edit = cells_edit(pasted, corner, 3, flipped)
    return edit(from_matrix([[0] * 3] * 3)).model.data.cells().tolist()


def test_a_block_goes_to_the_cursor():
    assert pasted_into_zeros("1,200\t2\r\n\t4\r\n", (1, 1)) == [[0, 0, 0], [0, 1200, 2], [0, 0, 4]]


def test_a_block_follows_a_flipped_view():
    assert pasted_into_zeros("1\t2", (0, 0), flipped=True) == [[1, 0, 0], [2, 0, 0], [0, 0, 0]]


@pytest.mark.parametrize("corner", [(0, 0), (1, 1)])
@pytest.mark.parametrize(
    "pasted",
    [
        "\ta\tb\na\t1\t2\nb\t3\t4",
        "\t0\t1\n0\t50\t7\n1\t3\t40",
        "[[50 7]\n [3 40]]",
        "9,1\n30,60",
        "90 100\n30 600",
        "90%\t10%\n25%\t75%",
        "actual\tpredicted\n1\t0\n0\t0",
        "1\t0.9\n0\t0.2\n1\t0.6\n0\t0.4\n0\t0.1",
        "1\t0\n0\t0\n" * 4,
    ],
)
def test_a_whole_matrix_or_predictions_are_left_to_the_reader(pasted, corner):
    assert cells_edit(pasted, corner, 3, False) is None


@pytest.mark.parametrize(
    ("cell", "value"),
    [("1,234", 1234), ("1.234,5", 1234.5), ("0,5", 0.5), ("12 %", 0.12), ("−３", -3), ("1e3", 1e3)],
)
def test_numbers_are_read_as_people_write_them(cell, value):
    assert number(cell) == value


@pytest.mark.parametrize("typed", ["ten", "1_0", "inf", "nan", "1,2,3"])
def test_a_typed_count_must_be_a_finite_number(typed):
    with pytest.raises(InputError, match="not a number"):
        typed_count(typed)
