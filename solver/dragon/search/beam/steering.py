"""Bonuses for laying some tiles early, so that the ending is left with tiles that go together.

They rest on a guess at each tile's chance to be among the last, which each pass makes for the next.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop.solver.dragon.search.beam.tables import BeamTables
from tabletop.solver.runtime.arrays import Floats

LAST_TILES = 14
"""How many tiles count as the last."""

# Tuned on hard `dense` sets, by the different states that reach 33 or 34 of 36 tiles for the work.
_PER_LONG_SIDE, _PER_REPEAT, _SMOOTHING, _DOUBT = 0.55, 0.065, 0.3, 0.03
_FADE, _FADE_POWER = 2.1, 2.1
_NOISE, _JITTER, _JITTERED_LEVELS = 0.35, 1.1, 4
_KEPT_CHANCES, _ALIKE_POWER = 0.3, 0.4


class Steering(NamedTuple):
    lasting: Floats
    """By tile. It makes up for what the counts of labels cannot see."""
    fading: Floats
    """By tile. It spends the labels that the ending will have few of."""
    fades: Floats
    """By level, how much `fading` counts."""
    jitter: Floats
    """By level and piece, noise on `fading` in the opening, which makes each pass a new search."""


class Pilot:
    """Gives each pass its steering, and learns from how it went."""

    def __init__(self, tables: BeamTables, random: np.random.Generator) -> None:
        self._tables, self._random = tables, random
        tiles, labels = len(tables.tiles), tables.labels[::2]
        self._no_guess = np.full(tiles, min(1, (LAST_TILES + tables.left_out) / tiles))
        self._chances: Floats = self._no_guess
        # Counting labels supposes that a tile could join itself, which flatters one with repeats.
        self._repeats = (labels[:, :, None] == tables.mates[labels][:, None]).sum(axis=(1, 2)) / 2
        self._worth = (labels[:, :, None] == labels[:, None]).sum(axis=2) ** -_ALIKE_POWER
        """By tile and side. A label is of less use to the ending if one tile has it many times."""
        self._worth /= self._worth.mean()
        # A large board needs less: there the bonuses would use up what the frontier still wants.
        early = (np.arange(tiles - tables.left_out, 0, -1) - LAST_TILES).clip(0) / (36 - LAST_TILES)
        self._fades = np.minimum(_FADE * early**_FADE_POWER, max(0.5, 90 / tiles))

    def steer(self) -> Steering:
        """The bonuses for the next pass."""
        tables, normal = self._tables, self._random.normal
        labels, tiles = tables.labels[::2], len(tables.tiles)
        chances = (1 - _DOUBT) * self._chances + _DOUBT * self._no_guess
        left = np.bincount(labels.ravel(), np.repeat(chances, 6), len(tables.mates))
        useful = np.bincount(labels.ravel(), (chances[:, None] * self._worth).ravel(), len(left))
        fading = normal(0, _NOISE, tiles) - np.log(2 + useful)[labels].sum(axis=1)
        lasting = _PER_REPEAT * self._repeats - _PER_LONG_SIDE * _long_side_luck(
            tables, chances, left
        )
        lasting = (lasting - lasting.mean()) * min(1, 50 / tiles)
        jitter = normal(0, _JITTER, (_JITTERED_LEVELS, 2 * tiles))
        return Steering(lasting, fading - fading.mean(), self._fades, jitter)

    def learn(self, chances: Floats) -> None:
        """Take in, for each tile, the share of a pass's states that left it among the last."""
        kept = 0 if self._chances is self._no_guess else _KEPT_CHANCES
        self._chances = kept * self._chances + (1 - kept) * chances


def _long_side_luck(tables: BeamTables, chances: Floats, left: NDArray[Any]) -> Floats:
    """For each tile, the log of how many more long sides fit its own than the labels suggest."""
    first, second = tables.labels[:, 0], tables.labels[:, 1]
    weights, kinds = np.repeat(chances, 2), len(left)
    shown = first * kinds + second
    wanted = tables.mates[second] * kinds + tables.mates[first]
    own = weights * ((wanted == shown) * 1 + (wanted == shown.reshape(-1, 2)[:, ::-1].ravel()))
    found = np.bincount(shown, weights, kinds**2)[wanted] - own
    expected = np.outer(left, left).ravel() * weights.sum() / left.sum() ** 2
    cushion = _SMOOTHING * max(expected.mean(), 1)
    luck = np.log((np.maximum(found, 0) + cushion) / (expected[wanted] + cushion))
    total: Floats = luck.reshape(-1, 2).sum(axis=1)
    return total
