"""The model's own lower bounds: the race of a sled that may play whatever cards it likes.

This relaxation is a shortest-path problem over space, dents and mat, which dynamic programming
solves from the finish backward. It shares no code with the search's bounds, so that each engine
checks the other.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tabletop.puzzles.snow_tails.components.cards import VALUES
from tabletop.puzzles.snow_tails.components.pieces import RUN_OUT_ROWS
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, WRECKING_DENTS, Mat
from tabletop.solver.runtime.arrays import Ints
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.sled.model.rides import GEARS, MATS, Ride, gear_of, rides_from
from tabletop.solver.sled.trial import TimeTrial

TURN_WEIGHT, ROW_WEIGHT = 1000, 10
NO_FINISH = 10**9

GEAR_NUMBERS = {gear: number for number, gear in enumerate(GEARS)}
_GEAR_OF_MAT = np.array([GEAR_NUMBERS[gear_of(mat)] for mat in MATS])
_MAT_NUMBERS = {mat: number for number, mat in enumerate(MATS)}
_DENTS = np.arange(WRECKING_DENTS)


def race_cost(turns: int, past_line: int, dents: int) -> int:
    """The objective as one number: fewest turns, then furthest past the line, then fewest dents."""
    return TURN_WEIGHT * turns + ROW_WEIGHT * (RUN_OUT_ROWS - past_line) + dents


class RideCosts(NamedTuple):
    """The rides from one space."""

    rides: list[Ride]
    least: Ints
    """By ride and the dents before it: the least cost of that turn and all later ones."""


@dataclass(frozen=True)
class Relaxation:
    """Costs to the finish that no real deck can beat."""

    trial: TimeTrial
    rides: dict[int, RideCosts]
    """For each space before the line that the sled has not passed."""
    to_go: Ints
    """By space, dents and mat."""

    @cached_property
    def least_cost(self) -> int:
        sleds = (race.sleds[0] for race in self.trial.starts)
        return min(int(self.to_go[s.space, s.dents, _MAT_NUMBERS[s.mat]]) for s in sleds)


def relax(trial: TimeTrial, budget: Budget) -> Relaxation | None:
    """None if the budget runs out. Each state of the table counts as one unit of work."""
    race = trial.starts[0]
    first = min(start.sleds[0].space or 0 for start in trial.starts)
    to_go = np.full((len(race.course.spaces), WRECKING_DENTS + 1, len(MATS)), NO_FINISH)
    for space in range(race.course.line, len(to_go)):
        for dents in range(trial.max_dents + 1):
            to_go[space, dents] = race_cost(0, race.course.past_line(space), dents)
    plays = _mats_after_each_play()
    costs = {}
    for space in reversed(range(first, race.course.line)):
        if budget.exhausted:
            return None
        rides = rides_from(race, space)
        costs[space] = RideCosts(rides, _settle(space, rides, plays, to_go))
        budget.spend(WRECKING_DENTS * len(MATS))
    return Relaxation(trial, costs, to_go)


def _settle(space: int, rides: Sequence[Ride], plays: Sequence[Ints], to_go: Ints) -> Ints:
    """Fill a space's part of `to_go`, and return `RideCosts.least`.

    A sled that stands or crashes may stay on the space, so this repeats until nothing changes.
    """
    gears, ends, new_dents, most_before = np.array(
        [(GEAR_NUMBERS[ride.gear], ride.end, *ride.damage) for ride in rides]
    ).T
    ride, mat = np.nonzero(gears[:, None] == _GEAR_OF_MAT)
    dents_after = np.minimum(new_dents[ride, None] + _DENTS, WRECKING_DENTS)
    survives = most_before[ride, None] >= _DENTS
    while True:
        later = to_go[ends[ride, None], dents_after, mat[:, None]]
        cost = np.where(survives, np.minimum(later + TURN_WEIGHT, NO_FINISH), NO_FINISH)
        by_mat = _least_by(mat, len(MATS), cost)
        best = np.array(
            [by_mat[plays[dents], dents].min(axis=1) for dents in range(WRECKING_DENTS)]
        )
        if np.array_equal(best, to_go[space, :WRECKING_DENTS]):
            return _least_by(ride, len(rides), cost)
        to_go[space, :WRECKING_DENTS] = best


def _least_by(groups: Ints, count: int, costs: Ints) -> Ints:
    least = np.full((count, WRECKING_DENTS), NO_FINISH)
    np.minimum.at(least, groups, costs)
    return least


@cache
def _mats_after_each_play() -> list[Ints]:
    """For each number of dents, the mats that a hand of that size can make of each mat."""

    def after(mat: Mat, most_cards: int) -> list[int]:
        return [
            _MAT_NUMBERS[mat._replace(**dict.fromkeys(targets, value))]
            for cards in range(1, most_cards + 1)
            for targets in combinations(Mat._fields, cards)
            for value in VALUES
        ]

    return [
        np.array([after(mat, HAND_SIZE - dents) for mat in MATS]) for dents in range(WRECKING_DENTS)
    ]
