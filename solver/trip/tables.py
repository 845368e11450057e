"""The map and the tickets as arrays. A set of spaces is a word with a bit for each."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from tabletop.puzzles.snapshots.components.board import SPACES, distances
from tabletop.puzzles.snapshots.components.cards import Ticket
from tabletop.solver.runtime.arrays import Flags, Words

INDEX = {space: index for index, space in enumerate(SPACES)}
NO_ROAD = 99
"""The drives to or from Hawaii."""


def word_of(spaces: Iterable[str]) -> int:
    return sum(1 << INDEX[space] for space in spaces)


def words_of(flags: Flags) -> Words:
    """Each row of flags, one for each space, as a word."""
    words: Words = flags @ (1 << np.arange(len(SPACES), dtype=np.int64))
    return words


def flags_of(spaces: Iterable[str]) -> Flags:
    flags = np.zeros(len(SPACES), np.bool_)
    flags[[INDEX[space] for space in spaces]] = True
    return flags


@cache
def drives(four_corners: bool) -> Words:
    """The fewest drives between each pair of spaces."""
    rows = [distances(origin, four_corners) for origin in SPACES]
    return np.array([[row.get(space, NO_ROAD) for space in SPACES] for row in rows], np.int64)


def links(ticket: Ticket, four_corners: bool) -> Flags:
    """Whether the ticket goes from each space (a row) to each other."""
    return _links(replace(ticket, name=""), four_corners)


@lru_cache(maxsize=4096)
def _links(ticket: Ticket, four_corners: bool) -> Flags:
    return np.array([flags_of(ticket.destinations(origin, four_corners)) for origin in SPACES])


def joined(first: Words, second: Words) -> Words:
    """The fewest turns between spaces for a way of the first kind, then one of the second."""
    turns: Words = (first[:, :, None] + second[None]).min(axis=1).clip(max=NO_ROAD)
    return turns
