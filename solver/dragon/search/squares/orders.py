"""Fill orders worth sampling: plain scans, and those that a model of the search rates best."""

from collections.abc import Iterator
from itertools import islice, product

import numpy as np

from tabletop.solver.dragon.search.backtrack.board import NONE
from tabletop.solver.dragon.search.squares.remainder import Remainder
from tabletop.solver.runtime.arrays import Floats

Order = tuple[int, ...]

_TINY = 1e-9
_FORESIGHT = 10
"""How many later steps a step's size is taken to weigh on, at the start."""


def plain(rest: Remainder) -> Iterator[Order]:
    """The model's greedy order; then rows, columns and a growing square, from each corner."""
    yield from islice(modeled(rest, 1), 1)
    for across, down in product((1, -1), repeat=2):
        xs, ys = (np.array(rest.places) * (across, down)).T
        xs, ys = xs - xs.min(), ys - ys.min()
        for keys in (xs, ys), (ys, xs), (np.minimum(xs, ys), ys >= xs, np.maximum(xs, ys)):
            yield tuple(np.lexsort(keys).tolist())


def modeled(rest: Remainder, width: int) -> Iterator[Order]:
    """The model's best order; then, in case it does not fit a word, ones with fewer open edges."""
    for most_open in range(64 // rest.label_bits, 0, -2):
        if not (order := _best_order(rest, width, most_open)):
            return
        yield order


def _best_order(rest: Remainder, width: int, most_open: int) -> Order | None:
    """A beam search for the order with the fewest partial layouts, if labels met by chance.

    That number depends only on which cells are filled, so orders that reach one set are merged.
    """
    cells = len(rest.slots)
    choices = np.log(rest.fits @ rest.copies[rest.kind] + _TINY)
    joins, touches = _joins(rest)
    rivals, pool = _pools(rest)
    bit = np.uint64(1) << np.arange(cells, dtype=np.uint64)
    degree = touches.sum(axis=0)
    filled, names = np.zeros((1, cells)), np.zeros(1, np.uint64)
    size, total, opened = np.zeros(1), np.zeros(1), np.zeros(1)
    paths = np.zeros((1, 0), np.int64)
    for step in range(cells):
        contacts = filled @ touches
        left = np.maximum(1 - filled @ rivals / pool, _TINY)
        sizes = size[:, None] + choices + filled @ joins + np.log(left)
        opens = opened[:, None] + degree - 2 * contacts
        may_start = (opened == 0)[:, None] | (contacts > 0)
        parent, cell = np.nonzero((filled == 0) & may_start & (opens <= most_open))
        if not len(parent):
            return None
        numbers = np.exp(sizes[parent, cell])
        scores = total[parent] + numbers * (1 + _FORESIGHT * (cells - step - 1) / cells)
        best = np.argsort(scores)[: 4 * width]
        firsts = np.unique(names[parent[best]] | bit[cell[best]], return_index=True)[1]
        best = best[np.sort(firsts)[:width]]
        parent, cell = parent[best], cell[best]
        filled, names = filled[parent], names[parent] | bit[cell]
        filled[np.arange(len(cell)), cell] = 1
        size, total, opened = (
            sizes[parent, cell],
            total[parent] + numbers[best],
            opens[parent, cell],
        )
        paths = np.column_stack((paths[parent], cell))
    return tuple(paths[0].tolist())


def _joins(rest: Remainder) -> tuple[Floats, Floats]:
    """[cell, cell]: the log of the chance that their pieces match, and 1 where they touch."""
    cells = len(rest.slots)
    weights = rest.fits * rest.copies[rest.kind]
    shares = weights / (weights.sum(axis=1, keepdims=True) + _TINY)
    codes = np.eye(rest.radix)
    joins, touches = np.zeros((cells, cells)), np.zeros((cells, cells))
    for side in range(4):
        cell = np.flatnonzero(rest.neighbor[:, side] != NONE)
        other = rest.neighbor[cell, side]
        wanted = shares[cell] @ codes[rest.wanted[:, side]]
        shown = shares[other] @ codes[rest.shown[:, side ^ 2]]
        joins[cell, other] = np.log((wanted * shown).sum(axis=1) + _TINY)
        touches[cell, other] = 1
    return joins, touches


def _pools(rest: Remainder) -> tuple[Floats, Floats]:
    """[cell, cell]: the chance that the first takes one of the second's tiles; and how many fit."""
    tiles = (rest.fits_kind * rest.copies).astype(float)
    pool = np.maximum(tiles.sum(axis=1), 1)
    common = tiles @ rest.fits_kind.T
    return common / pool[:, None], pool
