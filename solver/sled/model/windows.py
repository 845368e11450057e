"""What the horizon leaves of each turn, and the cuts that the relaxation gives. No rule is here."""

from collections.abc import Iterator

import numpy as np

from tabletop.solver.runtime.cpsat import cp_model
from tabletop.solver.sled.model.relaxation import TURN_WEIGHT, Relaxation
from tabletop.solver.sled.model.rides import Gear, Ride
from tabletop.solver.sled.model.variables import Flag, Turn

_NEAR_THE_BEST = 3 * TURN_WEIGHT
"""Further behind than this, a space gets no cuts for each gear. That keeps a long model small."""

Window = dict[int, list[Ride]]
"""For each space on which a turn may begin, the rides that can still finish in time."""


def windows(relaxation: Relaxation, horizon: int) -> Iterator[Window]:
    """A window for each turn. It leaves out no ride of any race that finishes in the horizon."""
    starts = relaxation.trial.starts
    fewest_dents = {race.sleds[0].space or 0: race.sleds[0].dents for race in starts}
    for turns_left in range(horizon, 0, -1):
        window: Window = {}
        reached: dict[int, int] = {}
        for space, dents in fewest_dents.items():
            rides, least = relaxation.rides[space]
            in_time = least[:, dents:].min(axis=1) // TURN_WEIGHT <= turns_left
            window[space] = [rides[index] for index in np.flatnonzero(in_time)]
            for ride in window[space]:
                if ride.end < starts[0].course.line:
                    total = dents + ride.damage.new_dents
                    reached[ride.end] = min(total, reached.get(ride.end, total))
        yield window
        fewest_dents = dict(sorted(reached.items()))


class CostCuts:
    """Redundant clauses with which each better plan that CP-SAT finds prunes its search.

    Each says: from this space, in this gear, with so many dents, the race costs at least so much.
    """

    def __init__(
        self, model: cp_model.CpModel, relaxation: Relaxation, cost: cp_model.IntVar, horizon: int
    ) -> None:
        self._model, self._relaxation, self._cost = model, relaxation, cost
        self._too_much = (horizon + 1) * TURN_WEIGHT
        self._at_least: dict[int, Flag] = {}
        self._by_gear: dict[int, dict[Gear, list[int]]] = {}

    def add(self, turn: Turn, window: Window) -> None:
        spent = (turn.number - 1) * TURN_WEIGHT
        for space, rides in window.items():
            elsewhere = ~turn.before.space[space]
            by_gear = {
                gear: [self._clamped(spent + cost) for cost in self._gear_costs(space)[gear]]
                for gear in dict.fromkeys(ride.gear for ride in rides)
            }
            in_any_gear = [min(costs) for costs in zip(*by_gear.values(), strict=True)]
            self._cut(turn, [elsewhere], in_any_gear, [self._clamped(0)] * len(in_any_gear))
            if min(in_any_gear, default=0) > self._relaxation.least_cost + _NEAR_THE_BEST:
                continue
            for gear, costs in by_gear.items():
                self._cut(turn, [elsewhere, ~turn.gear[gear]], costs, in_any_gear)

    def _cut(
        self, turn: Turn, unless: list[cp_model.LiteralT], costs: list[int], known: list[int]
    ) -> None:
        """A clause for each number of dents whose cost no other clause already gives."""
        previous = 0
        for dents, (cost, already) in enumerate(zip(costs, known, strict=True)):
            if cost > max(previous, already):
                fewer = [~turn.before.dented[dents - 1]] if dents else []
                self._model.add_bool_or(*unless, *fewer, *self._costs_at_least(cost))
            previous = cost

    def _clamped(self, cost: int) -> int:
        """Costs under the relaxation's least say nothing, and all past the horizon are alike."""
        return min(max(cost, self._relaxation.least_cost), self._too_much)

    def _costs_at_least(self, cost: int) -> list[Flag]:
        if cost == self._too_much:
            return []
        if cost not in self._at_least:
            flag = self._at_least[cost] = self._model.new_bool_var(f"cost>={cost}")
            self._model.add(self._cost >= cost).only_enforce_if(flag)
            self._model.add(self._cost < cost).only_enforce_if(~flag)
        return [self._at_least[cost]]

    def _gear_costs(self, space: int) -> dict[Gear, list[int]]:
        """The least cost from a space in each gear, with each number of dents or more."""
        if space not in self._by_gear:
            rides, least = self._relaxation.rides[space]
            rising = np.minimum.accumulate(least[:, ::-1], axis=1)[:, ::-1].tolist()
            costs: dict[Gear, list[int]] = {}
            for ride, row in zip(rides, rising, strict=True):
                costs[ride.gear] = list(map(min, row, costs.get(ride.gear, row)))
            self._by_gear[space] = costs
        return self._by_gear[space]
