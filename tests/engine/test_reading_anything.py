"""Whatever comes in, reading gives models or a problem, and raises nothing."""

import contextlib
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.reading import read
from engine.reading.pasted import cells_edit

WORDS = st.sampled_from(
    [
        *("", "", "0", "0", "1", "1", "2", "7", "50", "-1", "0.5", "0.25", "0,5", "1,234", "40%"),
        *("1e999", "inf", "nan", "NA", "²", "-", '"', "[", "]", "[0.2, 0.8]", "...", "a", "a", "b"),
        *("yes", "no", "All", "Total", "actual", "predicted", "score", "p0", "p1", "count", "y"),
        *("weight", "model", "Label", "Actual a", "pred_b", "TP", "FP", "FN", "TN", "a = b", "<--"),
    ]
)
HEADERS = st.sampled_from(
    [
        [],
        ["", "a", "b"],
        ["actual", "predicted", "score"],
        ["y", "p0", "p1"],
        ["y", "probs", "weight"],
        ["model", "actual", "predicted", "count"],
        ["TP", "FP", "FN", "TN"],
        ["model", "section", "name", "class a"],
    ]
)
JSON = st.recursive(
    WORDS | st.integers() | st.floats() | st.none() | st.booleans(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=4),
)


@st.composite
def tables(draw):
    header = draw(HEADERS)
    width = len(header) or draw(st.integers(1, 5))
    row = st.lists(WORDS, min_size=width, max_size=width) | st.lists(WORDS, max_size=6)
    separator = draw(st.sampled_from([",", ";", "\t", " ", "  ", "|", " & "]))
    end = " \\\\\n" if "&" in separator else "\n"
    return end.join(map(separator.join, [header, *draw(st.lists(row, max_size=7))]))


CODE = st.lists(
    st.sampled_from(
        [
            *("y_true = [", "\ny_pred = np.array([", "score <- c(", "{'a': ", "{0: ", "}", "\n"),
            *("[", "]", "]", "(", ")", "0", "1, ", "'a'", "'", "0.5 ", "#", "...", "> y\n[1] "),
            *("<table>", "</table>", "<tr>", "<td>", "<th rowspan=2>", "</thead>", "<![", "<!--"),
            *("actual  predicted\n", "a       b            5\n", "        a            7\n"),
        ]
    ),
    max_size=16,
).map("".join)


@settings(max_examples=600)
@given(st.text() | tables() | st.binary() | st.dictionaries(WORDS, JSON).map(json.dumps))
def test_any_input_gives_models_or_a_problem(source):
    reading = read(source)
    assert bool(reading.models) != bool(reading.problem)


@settings(max_examples=600)
@given(CODE)
def test_any_code_or_markup_gives_models_or_a_problem(source):
    reading = read(source)
    assert bool(reading.models) != bool(reading.problem)


@given(st.text() | tables())
def test_any_paste_into_the_grid_gives_an_edit_nothing_or_the_apps_own_error(pasted):
    with contextlib.suppress(InputError):
        cells_edit(pasted, (0, 0), 2, False)
