"""Loopy belief propagation over the corners where tiles meet.

Going round a point of the board, from seam to seam, must come back to the start after 360 degrees,
or run from rim to rim in 180 (in 90, at the board's four corners). A chance fit seldom closes such
a loop at both of its ends, so this tells true seams from false where each alone is faint.
"""

from collections.abc import Callable

import numpy as np

from tabletop.solver.dragon.photo.geometry import Array

_DAMPING = 0.25
_TINY = 1e-30


def beliefs(
    costs: Array, sides: int, rim: int, rounds: int, checkpoint: Callable[[], None]
) -> Array:
    """Costs of the same form, which also say how well each seam agrees with the others."""
    count = len(costs) - 1
    edges = np.arange(count)
    following = edges - edges % sides + (edges + 1) % sides
    before = np.argsort(following)
    # The angle from a connection to the next is straight in the middle of a domino's long side.
    straight = ((sides == 6) & (edges % 3 == 0)).astype(float)
    right = 1 - straight
    odds, rim_odds = np.exp(-costs[:-1, :-1]), np.exp(-costs[-1, :-1])
    seam, on_rim = odds, rim_odds
    # `support[a, b]` is for the point where connection `a` ends and `b` begins.
    support, rim_end, rim_start = np.full((count, count), 0.1), np.ones(count), np.ones(count)
    scale, corner = np.ones(count), 0.1
    for _ in range(rounds):
        checkpoint()
        step = (seam / support).T[following]
        turn, run = right[:, None] * step, straight[:, None] * step
        twice = turn @ turn
        paths = (twice @ turn + turn @ run + run @ turn) * right + (twice + run) * straight
        ends, starts = on_rim / rim_end, on_rim / rim_start
        to_rim, from_rim = right * starts[following], right * ends
        paths += np.outer(to_rim, from_rim)
        corner *= (4 / (corner * (ends @ to_rim) + _TINY)) ** _DAMPING
        one_tile = straight + corner * right
        support = _damped(support, paths[:, before])
        rim_end = _damped(rim_end, one_tile * starts[following] + turn @ to_rim)
        rim_start = _damped(rim_start, (one_tile * ends + right * (ends @ turn))[before])
        seam, on_rim = odds * support * support.T, rim_odds * rim_end * rim_start
        for _ in range(8):
            rim_scale = rim / (scale @ on_rim)
            scale = np.sqrt(scale / (seam @ scale + rim_scale * on_rim))
        seam, on_rim = seam * np.outer(scale, scale), on_rim * scale * rim_scale
    chances = np.ones_like(costs)
    chances[:-1, :-1], chances[-1, :-1], chances[:-1, -1] = seam, on_rim, on_rim
    return np.asarray(-np.log(np.clip(np.nan_to_num(chances), 1e-13, 1)))


def _damped(old: Array, new: Array) -> Array:
    return np.asarray(old ** (1 - _DAMPING) * np.clip(new, 1e-8, 1e8) ** _DAMPING)
