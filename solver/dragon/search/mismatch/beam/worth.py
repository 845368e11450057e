"""What a state of the beam is worth: an estimate of the logarithm of the ways to finish it.

A label on `n` unused edges, of which the frontier wants all but `m`, adds `ln n! - e ln m!`. With
`e` = 1/2 that counts the ways to serve the frontier and to pair off the rest. It is convex in `n`,
so it favors using up some labels early, which leaves tiles that fit each other more often.
"""

from functools import lru_cache
from math import lgamma
from typing import NamedTuple

import numpy as np

from tabletop.solver.runtime.arrays import Ints

_UNIT = 1_024
"""Scores are integers, in this fraction of a natural logarithm."""
_NOISE = 0.05
_PER_MISSING_EDGE = 2.5
_SOFTENING = 1.0
"""Added to both counts, since a mismatch can stand in for an edge that is lacking."""
_EXPONENT = 0.46
# The price of a mismatch with many joins left, and with few.
_EARLY_PENALTY, _LATE_PENALTY = 16.0, 5.0
_EARLY_JOINS, _LATE_JOINS = 240, 140
_GRADES = 10


class Prices(NamedTuple):
    worth: Ints
    penalty: int
    noise: int


class Tallies(NamedTuple):
    """How a label's two counts are packed into 16 bits. If they don't fit, all tallies are 0."""

    most_unused: int
    stride: int

    @classmethod
    def up_to(cls, unused: int, wanted: int) -> "Tallies":
        stride = wanted + 3
        return cls(unused, stride if (unused + 4) * stride < 1 << 16 else 0)

    @property
    def step(self) -> int:
        """What an open edge adds."""
        return min(1, self.stride)

    @property
    def idle(self) -> int:
        """A tally that is worth nothing, as are all that one piece can make of it."""
        return (self.most_unused + 2) * self.stride

    def prices(self, joins_left: int, absorbed: int) -> Prices:
        """`absorbed` of the unused edges will meet no tile: they are spare, or on a free rim."""
        early = min(1, max(0, (joins_left - _LATE_JOINS) / (_EARLY_JOINS - _LATE_JOINS)))
        paired = 1 - absorbed / max(1, 2 * joins_left + absorbed)
        return _prices(self, round(early * _GRADES) / _GRADES, round(paired * _GRADES) / _GRADES)


@lru_cache(maxsize=64)
def _prices(tallies: Tallies, early: float, paired: float) -> Prices:
    # Edges that need no partner can go in any order, which a larger exponent divides out.
    exponent = 1 - paired * (1 - _EXPONENT)
    logs = np.array([lgamma(n + 1 + _SOFTENING) for n in range(tallies.most_unused + 1)])
    unused, wanted = np.divmod(np.arange(len(logs) * tallies.stride), tallies.stride)
    left = unused - wanted
    worth = logs[unused] - exponent * logs[left.clip(0)] + _PER_MISSING_EDGE * left.clip(None, 0)
    # Pricing half of a domino that is used up wraps a tally round, so any 16 bits must be an index.
    padded = np.zeros(1 << 16, np.int32)
    padded[: len(worth)] = _UNIT * worth
    penalty = _LATE_PENALTY + early * (_EARLY_PENALTY - _LATE_PENALTY)
    return Prices(padded, int(_UNIT * penalty), int(_UNIT * _NOISE))
