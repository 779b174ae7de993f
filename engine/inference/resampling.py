"""Resamples of a matrix's cells. The cost does not depend on the number of cases.

Each cell is drawn from a gamma distribution with its count as the shape: Rubin's Bayesian
bootstrap. Two extra cases are spread over the matrix, which for two classes is Jeffreys' half a
case a cell. Without them an empty cell stays empty in every draw, and 10 out of 10 looks certain.
"""

from dataclasses import replace

import numpy as np

from ..data import Array
from ..metrics import Tally
from ..metrics.tally import distances

SEED = 4
DRAWS = 2000
SEPARATE_CELLS = 2000  # smaller error cells than these are drawn pooled by row and by column


def _draw(rng: np.random.Generator, counts: Array, draws: int) -> Array:
    return rng.standard_gamma(counts[..., None], (*counts.shape, draws))


def resample_classes(t: Tally, draws: int = DRAWS) -> Tally:
    """Each class's own 2 x 2 table, on its own."""
    cells = np.array([t.tp, t.fn, t.fp, t.tn]) + 0.5
    tp, fn, fp, tn = _draw(np.random.default_rng(SEED), cells, draws)
    return replace(t, tp=tp, fn=fn, fp=fp, tn=tn)


def resample_matrix(matrix: Array, t: Tally, draws: int = DRAWS) -> Tally:
    rng, size = np.random.default_rng(SEED), len(matrix)
    occurring = t.actual > 0
    extra = occurring / occurring.sum()
    possible = t.present if t.present.sum() > 1 else np.ones(size, bool)
    errors = matrix + np.outer(extra, possible / (possible.sum() - 1))
    np.fill_diagonal(errors, 0)

    flat = errors.ravel()
    floor = np.partition(flat, -SEPARATE_CELLS)[-SEPARATE_CELLS] if size**2 > SEPARATE_CELLS else 0
    rows, columns = np.nonzero(errors > floor)
    cells = _draw(rng, errors[rows, columns], draws)
    errors[rows, columns] = 0
    fn, fp = np.zeros((2, size, draws))
    for row, column, cell in zip(rows, columns, cells, strict=True):
        fn[row] += cell
        fp[column] += cell
    apart = np.abs(rows - columns).astype(np.float64)
    steps, squared_steps = apart @ cells, apart**2 @ cells
    if floor:
        missed, called = (
            _draw(rng, errors.sum(axis=1), draws),
            _draw(rng, errors.sum(axis=0), draws),
        )
        fn += missed
        fp += called * (missed.sum(axis=0) / called.sum(axis=0))  # each error is one of each
        far, share = distances(size), missed.sum(axis=0) / errors.sum()
        steps += share * np.einsum("ij,ij->", errors, far)  # each at the pool's mean distance
        squared_steps += share * np.einsum("ij,ij,ij->", errors, far, far)

    tp = _draw(rng, t.tp + extra, draws)
    tn = np.maximum((tp + fn).sum(axis=0) - tp - fn - fp, 0)
    return replace(t, tp=tp, fn=fn, fp=fp, tn=tn, steps=steps, squared_steps=squared_steps)


def mean_of(drawn: Tally) -> Tally:
    """The table at the centre of the resamples."""
    sums = ("tp", "fn", "fp", "tn", "steps", "squared_steps")
    return replace(drawn, **{name: getattr(drawn, name).mean(axis=-1) for name in sums})


def without_bias(draws: Array, centre: float, confidence: float) -> Array:
    """The central interval, moved to undo the bias of a mean over many small classes.

    The draws are off from the value at their centre as the estimate is off from the truth, so they
    carry the bias twice. It does not shrink as classes are added, while the interval does.
    """
    ends = central(draws, confidence) - 2 * (draws.mean() - centre)
    return np.clip(ends, -1 if draws.min() < 0 else 0, 1)


def central(draws: Array, confidence: float) -> Array:
    """The central share of the draws, which lie along the last axis."""
    tail = int((1 - confidence) / 2 * draws.shape[-1] + 1e-9)
    return np.sort(draws, axis=-1)[..., [tail, -1 - tail]]
