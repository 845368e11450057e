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
_PER_LONG_SIDE, _SMOOTHING, _DOUBT = 0.55, 0.3, 0.03
_PER_REPEAT, _PER_SQUARED_REPEAT, _USUAL_REPEATS = 0.095, 0.005, 6
_FADE, _FADE_POWER = 2.1, 2.1
_NOISE, _JITTER, _JITTERED_LEVELS = 0.45, 1.3, 4


class Steering(NamedTuple):
    lasting: Floats
    """By tile. It makes up for what the counts of labels cannot see."""
    fading: Floats
    """By tile. It spends the labels that the ending will have few of."""
    fades: Floats
    """By level, how much `fading` counts."""
    jitter: Floats
    """By level and piece, noise on `fading` in the opening, which makes each pass a new search."""


def first_guess(tiles: int) -> Floats:
    return np.full(tiles, min(1, LAST_TILES / tiles))


def steer(tables: BeamTables, chances: Floats, random: np.random.Generator) -> Steering:
    """One pass's bonuses, for tiles with these chances to be left."""
    labels, tiles = tables.labels[::2], len(chances)
    chances = (1 - _DOUBT) * chances + _DOUBT * first_guess(tiles)
    left = np.bincount(labels.ravel(), np.repeat(chances, 6), len(tables.mates))
    fading = random.normal(0, _NOISE, tiles) - np.log(2 + left)[labels].sum(axis=1)
    # Counting labels supposes that a tile could join itself, which flatters one that repeats them.
    repeats = (labels[:, :, None] == tables.mates[labels][:, None, :]).sum(axis=(1, 2)) / 2
    lasting = _PER_REPEAT * repeats + _PER_SQUARED_REPEAT * (repeats - _USUAL_REPEATS).clip(0) ** 2
    lasting -= _PER_LONG_SIDE * _long_side_luck(tables, chances, left)
    # A large board needs less: there the bonuses would use up what the frontier still wants.
    early = (np.arange(tiles - tables.left_out, 0, -1) - LAST_TILES).clip(0) / (36 - LAST_TILES)
    fades = np.minimum(_FADE * early**_FADE_POWER, max(0.5, 90 / tiles))
    jitter = random.normal(0, _JITTER, (_JITTERED_LEVELS, 2 * tiles))
    lasting = (lasting - lasting.mean()) * min(1, 50 / tiles)
    return Steering(lasting, fading - fading.mean(), fades, jitter)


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
