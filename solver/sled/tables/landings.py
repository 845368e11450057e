"""Where a lone sled can land from each space, for each setting of its mat.

A *mat* is a number for the two dogs and the brake. A *gear* is a speed with a drift, which
several mats share. A *play* puts one value on some of the left dog (bit 0 of its *targets*), the
right dog (bit 1) and the brake (bit 2). A *landing* is one outcome of a move, packed in an int.
"""

from collections.abc import Iterator, Set
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from tabletop.puzzles.snow_tails.components.cards import VALUES, Cards
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.rules.moves import WRECKING_DENTS, Mat, Move
from tabletop.solver.runtime.arrays import Ints
from tabletop.solver.runtime.jit import lean_helper, lean_kernel

MATS = tuple(Mat(*values) for values in product(VALUES, repeat=3))
MAT_NUMBERS = {mat: number for number, mat in enumerate(MATS)}

# A landing's fields. The sled survives if its dents and the FATAL count stay under five: past
# the line, only the saplings on the way there can wreck it.
DENTS_MASK = 7
BONUS_BIT = 8
FATAL_SHIFT = 4
SPACE_SHIFT = 7

_NO_LIMIT = 99


def _gear(mat: Mat) -> tuple[int, int]:
    """Speed, and drifts to the right (negative: to the left)."""
    left, right, brake = mat
    speed = max(0, left + right - brake)
    return speed, max(-speed, min(speed, right - left))


def play_of(value: int, targets: int, discard: Cards = ()) -> Move:
    left, right, brake = (value if targets >> bit & 1 else None for bit in range(3))
    return Move(left, right, brake, discard=discard)


GEARS = tuple(sorted({_gear(mat) for mat in MATS}))
GEAR_OF = np.array([GEARS.index(_gear(mat)) for mat in MATS], np.int32)


def _mats_after() -> Ints:
    mat, value, targets = np.indices((len(MATS), len(VALUES), 8))
    after = np.zeros_like(mat)
    for bit, weight in enumerate((25, 5, 1)):
        after += weight * np.where(targets >> bit & 1, value, mat // weight % 5)
    return np.array(after, np.int32)


class Landings(NamedTuple):
    """The landings of a space and gear are `packed[first[row]:first[row + 1]]`."""

    first: Ints
    """By row: `space * gears + gear`."""
    packed: Ints
    gears: int
    gear_of: Ints
    after: Ints
    """The next mat, by mat, value less one and targets."""
    line: int
    past_line: Ints


def build_landings(course: Course, place: int, felled: Set[int] = frozenset()) -> Landings:
    """The table for a sled whose bonus is `place`."""
    spaces = course.spaces
    limits = [section.piece.limit for section in course.sections]
    track = np.array(
        [
            (
                *(-1 if ahead is None else ahead for ahead in space.ahead),
                space.section,
                _NO_LIMIT if limits[space.section] is None else limits[space.section],
                space.sapling and number not in felled,
            )
            for number, space in enumerate(spaces)
        ],
        np.int32,
    )
    paths = np.array(list(_paths(place)), np.int32)
    first = np.zeros(course.line * len(GEARS) + 1, np.int32)
    packed = np.empty(course.line * len(paths), np.int32)
    _fill(track, course.line, paths, len(GEARS), first, packed)
    past_line = np.array([course.past_line(number) for number in range(len(spaces))], np.int32)
    packed = packed[: first[-1]].copy()
    return Landings(first, packed, len(GEARS), GEAR_OF, _mats_after(), course.line, past_line)


def _paths(place: int) -> Iterator[tuple[int, int, int, int, int]]:
    """Gear, steps, steps before the bonus, the drifts' column in the track, a bit a drift."""
    for gear, (speed, drift) in enumerate(GEARS):
        for drifts in combinations(range(speed), abs(drift)):
            yield gear, speed, speed, 1 if drift < 0 else 2, sum(1 << step for step in drifts)
        if speed and not drift:
            yield gear, speed + place, speed, 0, 0


_SECTION, _LIMIT, _SAPLING = 3, 4, 5


@lean_helper
def _land(track: Ints, line: int, space: int, path: Ints) -> int:
    """The landing at the end of a path; -1 if it is no legal move or wrecks any sled."""
    speed, before_bonus = path[1], path[2]
    dents = saplings = 0
    for step in range(speed):
        ahead = track[space, path[3] if path[4] >> step & 1 else 0]
        if ahead < 0:
            if step < before_bonus < speed:
                return -1
            dents += 1
            break
        if track[ahead, _SECTION] != track[space, _SECTION]:
            dents += max(0, speed - track[ahead, _LIMIT])
        saplings += track[ahead, _SAPLING]
        space = ahead
    dents = min(WRECKING_DENTS, dents + saplings)
    fatal = dents if space < line else saplings
    if fatal >= WRECKING_DENTS:
        return -1
    bonus = BONUS_BIT if before_bonus < speed else 0
    return space << SPACE_SHIFT | fatal << FATAL_SHIFT | bonus | dents


@lean_kernel
def _fill(track: Ints, line: int, paths: Ints, gears: int, first: Ints, packed: Ints) -> None:
    size = 0
    for space in range(line):
        for number in range(len(paths)):
            row = space * gears + paths[number, 0]
            landing = _land(track, line, space, paths[number])
            is_new = landing >= 0
            for earlier in range(first[row], size):
                is_new &= packed[earlier] != landing
            if is_new:
                packed[size] = landing
                size += 1
            first[row + 1] = size
