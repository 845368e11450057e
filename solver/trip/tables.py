"""The map and the tickets as arrays. A set of spaces is a word with a bit for each."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from tabletop.puzzles.snapshots.components.board import SPACES
from tabletop.puzzles.snapshots.components.cards import Ticket
from tabletop.solver.runtime.arrays import Flags, Words
from tabletop.solver.trip.roads import INDEX, roads, word_of

__all__ = ["INDEX", "NO_ROAD", "drives", "flags_of", "joined", "links", "word_of", "words_of"]

NO_ROAD = 99
"""The drives between spaces that no road joins."""


def words_of(flags: Flags) -> Words:
    """Each row of flags, one for each space, as a word."""
    words: Words = flags @ (1 << np.arange(len(SPACES), dtype=np.int64))
    return words


def flags_of(spaces: Iterable[str]) -> Flags:
    flags = np.zeros(len(SPACES), np.bool_)
    flags[[INDEX[space] for space in spaces]] = True
    return flags


@lru_cache(maxsize=64)
def drives(four_corners: bool, avoid: frozenset[str] = frozenset()) -> Words:
    """The fewest drives between each pair of spaces."""
    touching = _flags(roads(four_corners, avoid).touching).astype(np.float32)
    fewest = np.full(touching.shape, NO_ROAD, np.int64)
    fresh, count = np.eye(len(SPACES), dtype=np.bool_), 0
    while fresh.any():
        fewest[fresh] = count
        fresh, count = (fresh @ touching > 0) & (fewest == NO_ROAD), count + 1
    return fewest


def links(ticket: Ticket, four_corners: bool, avoid: frozenset[str] = frozenset()) -> Flags:
    """Whether the ticket goes from each space (a row) to each other."""
    return _flags(roads(four_corners, avoid).links(ticket))


def _flags(words: tuple[int, ...]) -> Flags:
    flags: Flags = np.array(words, np.int64)[:, None] >> np.arange(len(SPACES)) & 1 == 1
    return flags


def joined(first: Words, second: Words) -> Words:
    """The fewest turns between spaces for a way of the first kind, then one of the second."""
    turns: Words = (first[:, :, None] + second[None]).min(axis=1).clip(max=NO_ROAD)
    return turns
