"""Bonuses for laying some tiles early, so that the ending is left with tiles that go together.

They rest on a guess at each tile's chance to be among the last, which each pass makes for the next.
"""

from typing import NamedTuple

import numpy as np

from tabletop.solver.dragon.search.beam.tables import WHOLE, BeamTables
from tabletop.solver.runtime.arrays import Floats

LAST_TILES = 13
"""How many tiles count as the last."""

# Tuned on hard sets of 36 tiles, by the completions that a second of search can expect.
_PER_LONG_SIDE, _PER_CORNER, _SMOOTHING = 0.54, 0.18, 0.2
_PER_RARITY, _PER_ODDITY, _PER_PLAIN_TILE, _PER_DRAGON_END = 0.2, 0.02, 0.7, 0.2
_FADE, _FADE_POWER, _FADED_AT, _CUSHION, _FADING_SHARE = 1.5, 2.9, 14, 2.7, 0.25
_NOISE, _JITTER, _JITTERED_LEVELS = 0.7, 2.0, 4
_KEPT_CHANCES, _DOUBT = 0.25, 0.03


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
        # Counting labels supposes that a tile could join itself, which flatters a plain one most.
        self._hardness = _PER_PLAIN_TILE * (labels == labels[:, :1]).all(axis=1)
        if tables.segments.size:
            # A head or tail that is laid late has little choice of the dragon that it closes.
            ends = [sum(m & WHOLE > 0 for m in set(row)) for row in tables.segments.T[::2].tolist()]
            self._hardness += _PER_DRAGON_END * np.array(ends)
        # A large board needs less: there the bonuses would use up what the frontier still wants.
        early = (np.arange(tiles - tables.left_out, 0, -1) - _FADED_AT).clip(0) / (36 - _FADED_AT)
        self._fades = np.minimum(_FADE * early**_FADE_POWER, max(0.5, 90 / tiles))

    def steer(self) -> Steering:
        """The bonuses for the next pass."""
        tables, normal = self._tables, self._random.normal
        labels, tiles = tables.labels[::2], len(tables.tiles)
        chances = (1 - _DOUBT) * self._chances + _DOUBT * self._no_guess
        left = np.bincount(labels.ravel(), np.repeat(chances, 6), len(tables.mates))
        shares = left / left.sum()
        rarity = -np.log(shares + 0.08 / len(shares))[labels].sum(axis=1)
        rarity -= chances @ rarity / chances.sum()
        lasting = self._hardness + _PER_RARITY * rarity - _PER_ODDITY * rarity**2
        lasting -= _PER_LONG_SIDE * _long_side_luck(tables, chances, shares)
        lasting -= _PER_CORNER * _corner_luck(tables, chances, shares)
        lasting = (lasting - lasting.mean()) * min(1, 50 / tiles)
        fading = normal(0, _NOISE, tiles) - np.log(_CUSHION + left)[labels].sum(axis=1)
        fading += _FADING_SHARE * lasting
        jitter = normal(0, _JITTER, (_JITTERED_LEVELS, 2 * tiles))
        return Steering(lasting, fading - fading.mean(), self._fades, jitter)

    def learn(self, chances: Floats) -> None:
        """Take in, for each tile, the share of a pass's states that left it among the last."""
        kept = 0 if self._chances is self._no_guess else _KEPT_CHANCES
        self._chances = kept * self._chances + (1 - kept) * chances


def _long_side_luck(tables: BeamTables, chances: Floats, shares: Floats) -> Floats:
    """For each tile, the log of how many more long sides fit its own than the labels suggest."""
    first, second = tables.labels[:, 0], tables.labels[:, 1]
    weights, kinds = np.repeat(chances, 2), len(shares)
    shown = first * kinds + second
    wanted = tables.mates[second] * kinds + tables.mates[first]
    own = weights * ((wanted == shown) * 1 + (wanted == shown.reshape(-1, 2)[:, ::-1].ravel()))
    found = np.bincount(shown, weights, kinds**2)[wanted] - own
    expected = np.outer(shares, shares).ravel() * weights.sum()
    cushion = _SMOOTHING * max(expected.mean(), 1)
    luck = np.log((np.maximum(found, 0) + cushion) / (expected[wanted] + cushion))
    total: Floats = luck.reshape(-1, 2).sum(axis=1)
    return total


def _corner_luck(tables: BeamTables, chances: Floats, shares: Floats) -> Floats:
    """The same for its corners: each needs three more corners that match all round a point."""
    labels, mates, kinds = tables.labels[::2], tables.mates, len(shares)
    before, after = labels[:, [1, 2, 4, 5]], labels[:, [2, 3, 5, 0]]
    corners = np.bincount((before * kinds + after).ravel(), np.repeat(chances, 4), kinds**2)
    found, expected = (
        np.linalg.matrix_power(pairs[mates] + 0.016 / kinds**2, 3)
        for pairs in (corners.reshape(kinds, kinds) / corners.sum(), np.outer(shares, shares))
    )
    luck: Floats = np.log(found / expected)[after, mates[before]].sum(axis=1)
    return luck
