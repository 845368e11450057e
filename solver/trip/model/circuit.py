"""A route as a circuit from the start through optional stops, which needs no horizon."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snapshots.components.board import in_order
from tabletop.puzzles.snapshots.components.cards import Attraction, Ticket
from tabletop.solver.result import ModelTooLargeError
from tabletop.solver.runtime.cpsat import cp_model
from tabletop.solver.trip.model.base import Flag, TripModel
from tabletop.solver.trip.trip import Trip

MOST_STOPS = 300


@dataclass(frozen=True, eq=False)
class Stop:
    """A card that is played, with its space if that is fixed; or with no card, the start."""

    space: str
    card: Attraction | Ticket | None
    made: Flag

    def __str__(self) -> str:
        return "@".join(filter(None, [self.card.name, self.space])) if self.card else "start"


class CircuitModel(TripModel):
    """The stops at attractions, and the circuit. A subclass adds the tickets and the arcs."""

    def __init__(self, trip: Trip) -> None:
        if not trip.is_route:
            raise InputError("a route has every card at hand; use TurnModel for a plan")
        super().__init__(trip)
        # CP-SAT adds subtour cuts for a circuit only from this level on.
        self.parameters["linearization_level"] = 2
        self.played_in = {
            (card.name, state): self._flag("played_in", card.name, state)
            for card in trip.attractions
            for state in in_order(card.states)
        }
        """Whether each attraction is played in each of its states, by name and state."""
        self._start = Stop(trip.start, None, self._flag("starts"))
        self.model.add(self._start.made == 1)
        self._stops = [self._start]
        self._arcs: list[tuple[Stop, Stop, Flag]] = []
        self._outings: dict[tuple[str, str, str], Flag] = {}
        """Whether a round trip plays an attraction, by ticket, attraction and state."""

    def _add_stop(self, space: str, card: Attraction | Ticket, made: Flag | None = None) -> Stop:
        if len(self._stops) >= MOST_STOPS:
            raise ModelTooLargeError(f"it has over {MOST_STOPS} possible stops")
        made = self._flag("stops", card.name, space) if made is None else made
        self._stops.append(Stop(space, card, made))
        return self._stops[-1]

    def _add_arc(self, tail: Stop, head: Stop, *way: str) -> Flag:
        flag = self._flag("goes", tail, "end" if head is self._start else head, *way)
        self._arcs.append((tail, head, flag))
        return flag

    def _trip_visit(self) -> None:
        """An attraction is played in one of its states: at a stop there, or on a round trip."""
        for card in self.trip.attractions:
            for state in in_order(card.states):
                ways = [self._outings.get((name, card.name, state), 0) for name in self.used]
                if self._map.places_of([state]):
                    ways.append(self._add_stop(state, card).made)
                self.model.add(self.played_in[card.name, state] == sum(ways))
            states = [self.played_in[card.name, state] for state in in_order(card.states)]
            self.model.add(self.played[card.name] == sum(states))

    def _close_circuit(self) -> None:
        """The stops that are made lie on one circuit. The others have a loop instead."""
        node = {stop: index for index, stop in enumerate(self._stops)}
        arcs: list[Any] = [(node[tail], node[head], flag) for tail, head, flag in self._arcs]
        self.model.add_circuit(arcs + [(node[stop], node[stop], ~stop.made) for stop in node])

    def _moment(self, name: str) -> Any:
        return self._ranks[name]

    @cached_property
    def _ranks(self) -> dict[str, cp_model.IntVar]:
        """Miller-Tucker-Zemlin numbers, which grow along the circuit, for each card."""
        names = [*self.played, *self.used]
        ranks = {name: self._count(len(names) - 1, "rank", name) for name in names}
        between = defaultdict(list)
        for tail, head, flag in self._arcs:
            if tail.card and head.card:
                between[tail.card.name, head.card.name].append(flag)
        for (first, second), flags in between.items():
            follows = self._flag("follows", first, second)
            self.model.add(follows == cp_model.LinearExpr.sum(flags))
            self.model.add(ranks[second] > ranks[first]).only_enforce_if(follows)
        for (ticket, name, _), flag in self._outings.items():
            self.model.add(ranks[name] == ranks[ticket]).only_enforce_if(flag)
        return ranks

    def _tour(self, solver: cp_model.CpSolver) -> list[tuple[Stop, Flag]]:
        """The stops after the start in order, and the start again, each with the arc into it."""
        onward = {tail: (head, flag) for tail, head, flag in self._arcs if solver.value(flag)}
        tour = [onward[self._start]]
        while tour[-1][0] is not self._start:
            tour.append(onward[tour[-1][0]])
        return tour

    def _outing(self, solver: cp_model.CpSolver, ticket: Ticket) -> tuple[str, str] | None:
        """The attraction that a round trip plays, and its state."""
        made = (key for key, flag in self._outings.items() if solver.value(flag))
        return next(((name, state) for by, name, state in made if by == ticket.name), None)

    def _decisions(self, solver: cp_model.CpSolver) -> Sequence[Flag]:
        outings = [flag for flag in self._outings.values() if solver.value(flag)]
        return [flag for _, flag in self._tour(solver)] + outings
