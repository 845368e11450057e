"""A route as a circuit through optional stops."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import permutations
from typing import Any, ClassVar

from msgspec.structs import replace

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snapshots.components.board import SPACES, in_order
from tabletop.puzzles.snapshots.components.cards import Attraction, Ticket
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.solver.result import ModelTooLargeError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model
from tabletop.solver.trip.model.base import TripModel
from tabletop.solver.trip.model.legs import Leg, leg_moves, useful_legs
from tabletop.solver.trip.trip import Itinerary, Trip

MOST_STOPS = 300
MOST_LEGS = 100_000

Flag = cp_model.IntVar


@dataclass(frozen=True)
class _Stop:
    """A space with the attraction played there, or the round trip made from it; or the start."""

    space: str
    card: Attraction | Ticket | None
    made: Flag


class RouteModel(TripModel):
    """The CP-SAT model of a route. It needs no horizon, so it can prove one impossible.

    It leaves out ways of wasting a ticket: forbid tickets freely, but to force one, or to speak
    of particular turns and spaces, use `TurnModel`.
    """

    # CP-SAT adds subtour cuts for a circuit only from this level on.
    _parameters: ClassVar[dict[str, Any]] = {"linearization_level": 2}

    def __init__(self, trip: Trip) -> None:
        if not trip.is_route:
            raise InputError("a route has every card at hand; use TurnModel for a plan")
        super().__init__(trip)
        self.played_in = {
            (card.name, state): self._flag()
            for card in trip.attractions
            for state in in_order(card.states)
        }
        """Whether each attraction is played in each of its states, by name and state."""
        self._stops = [_Stop(trip.start, None, self.model.new_constant(1))]
        self._outings: dict[tuple[str, str, str], Flag] = {}
        self._legs: list[tuple[int, int, Leg, Flag]] = []
        for ticket in trip.tickets:
            if ticket.round_trip:
                self._add_round_trip(ticket)
        self._add_attractions()
        self._add_circuit()
        self._count_turns_and_tickets()

    def _add_round_trip(self, ticket: Ticket) -> None:
        """A round trip is a stop at its origin, and plays one attraction that it reaches."""
        corners, start = self.trip.options.four_corners, self.trip.start
        wanted = {state for _, state in self.played_in}
        reach = {space: ticket.destinations(space, corners) & wanted for space in SPACES}
        # The start costs no detour, so another origin must reach something that it does not.
        stops = [
            _Stop(space, ticket, self._flag())
            for space in SPACES
            if reach[space] - (set() if space == start else {start} | reach[start])
        ]
        self._add_stops(stops)
        outings = []
        for name, state in self.played_in:
            if origins := [stop.made for stop in stops if state in reach[stop.space]]:
                outing = self._outings[ticket.name, name, state] = self._flag()
                self.model.add(outing <= sum(origins))
                outings.append(outing)
        self.model.add(self.used[ticket.name] == sum(stop.made for stop in stops))
        self.model.add(self.used[ticket.name] == sum(outings))

    def _add_attractions(self) -> None:
        for card in self.trip.attractions:
            for state in in_order(card.states):
                stop = _Stop(state, card, self._flag())
                self._add_stops([stop])
                outings = [self._outings.get((name, card.name, state), 0) for name in self.used]
                self.model.add(self.played_in[card.name, state] == stop.made + sum(outings))
            states = [self.played_in[card.name, state] for state in in_order(card.states)]
            self.model.add(self.played[card.name] == sum(states))

    def _add_stops(self, stops: list[_Stop]) -> None:
        self._stops += stops
        if len(self._stops) > MOST_STOPS:
            raise ModelTooLargeError(f"it has over {MOST_STOPS} possible stops")

    def _add_circuit(self) -> None:
        """Each arc takes one of its legs. The arc back to the start is free: the route ends."""
        between = useful_legs(self.trip.tickets, self.trip.options.four_corners)
        pairs = [
            (tail, head, between[origin.space, end.space])
            for (tail, origin), (head, end) in permutations(enumerate(self._stops), 2)
            if head and origin.card != end.card
        ]
        if sum(len(legs) for _, _, legs in pairs) > MOST_LEGS:
            raise ModelTooLargeError(f"it has over {MOST_LEGS:,} possible legs")
        arcs: list[Any] = []
        for node, stop in enumerate(self._stops[1:], 1):
            arcs += [(node, node, ~stop.made), (node, 0, self._flag())]
        for tail, head, legs in pairs:
            taken = [self._flag() for _ in legs]
            self._legs += [(tail, head, *choice) for choice in zip(legs, taken, strict=True)]
            arcs += [(tail, head, flag) for flag in taken]
        self.model.add_circuit(arcs or [(0, 0, self._flag())])

    def _count_turns_and_tickets(self) -> None:
        turns = [
            leg.turns + 1 if isinstance(self._stops[head].card, Ticket) else max(1, leg.turns)
            for _, head, leg, _ in self._legs
        ]
        flags = [flag for *_, flag in self._legs]
        self.model.add(self.turns == cp_model.LinearExpr.weighted_sum(flags, turns))
        rides = defaultdict(list)
        for _, _, leg, flag in self._legs:
            for text in leg.tickets:
                rides[text].append(flag)
        for text, copies in self._one_way_tickets().items():
            used = sum(self.used[ticket.name] for ticket in copies)
            self.model.add(cp_model.LinearExpr.sum(rides[text]) == used)

    def _one_way_tickets(self) -> dict[str, list[Ticket]]:
        copies = defaultdict(list)
        for ticket in self.trip.tickets:
            if not ticket.round_trip:
                copies[ticket.text].append(ticket)
        return copies

    def _moves(self, solver: cp_model.CpSolver) -> list[Move]:
        onward = {tail: (head, leg) for tail, head, leg, flag in self._legs if solver.value(flag)}
        unspent = {
            text: (ticket for ticket in copies if solver.value(self.used[ticket.name]))
            for text, copies in self._one_way_tickets().items()
        }
        outings = {key[0]: key[1:] for key, flag in self._outings.items() if solver.value(flag)}
        moves, node = [], 0
        while node in onward:
            origin = self._stops[node].space
            node, leg = onward[node]
            space, card = self._stops[node].space, self._stops[node].card
            assert card is not None
            tickets = [next(unspent[text]) for text in leg.tickets]
            way = leg_moves(origin, space, tickets, self.trip.options.four_corners)
            if isinstance(card, Ticket):
                visit, state = outings[card.name]
                moves += [*way, Move(ticket=card.name, to=state, visit=visit)]
            else:
                moves += [*way[:-1], replace(way[-1] if way else Move(stay=True), visit=card.name)]
        return moves

    def _without_solution(self, budget: Budget) -> Result[Itinerary]:
        reason = "no route meets the model's constraints"
        return budget.result(Status.IMPOSSIBLE, None, "cpsat", reason=reason)
