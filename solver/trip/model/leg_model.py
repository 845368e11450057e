"""The routes that waste nothing, as a circuit whose arcs are whole legs with their tickets."""

from collections import defaultdict
from itertools import permutations

from msgspec.structs import replace

from tabletop.puzzles.snapshots.components.cards import Attraction, Ticket
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.solver.result import ModelTooLargeError
from tabletop.solver.runtime.cpsat import cp_model
from tabletop.solver.trip.model.circuit import CircuitModel, Stop
from tabletop.solver.trip.model.legs import Leg, leg_moves, legs_to_any, useful_legs
from tabletop.solver.trip.refereed import RefereedTrip
from tabletop.solver.trip.trip import Trip

MOST_LEGS = 100_000


class LegModel(CircuitModel):
    """It holds a best route and has a tight relaxation, so it is the engine's own.

    It is not for side constraints, which may ask for a route that wastes a ticket.
    """

    def __init__(
        self, trip: Trip, *, every_sequence: bool = False, most_legs: int = MOST_LEGS
    ) -> None:
        """With `every_sequence`, it holds a best route for each sequence of attractions."""
        super().__init__(trip)
        self._legs: dict[int, Leg] = {}
        """By the index of each arc's variable."""
        self._copies = defaultdict(list)
        for ticket in trip.tickets:
            if ticket.round_trip:
                self._add_round_trip(ticket, every_sequence or trip.conditions.in_order)
            else:
                self._copies[ticket.text].append(ticket)
        self._trip_visit()
        between = useful_legs(trip.tickets, self._map)
        self._trip_end(between)
        self._trip_drive(between, most_legs)
        self._trip_ticket()
        self._trip_in_order()
        self._built(RefereedTrip(trip))

    def _add_round_trip(self, ticket: Ticket, order_matters: bool) -> None:
        """A round trip is a stop at its origin, and plays one attraction that it reaches."""
        start, wanted = self.trip.start, {state for _, state in self.played_in}
        reach = {
            s: wanted.intersection(self._map.destinations(ticket, s)) for s in self._map.places
        }
        # The start costs no detour, so another origin must reach something that it does not.
        covered = set() if order_matters else {start} | reach[start]
        origins = [s for s in reach if reach[s] - (set() if s == start else covered)]
        stops = [self._add_stop(space, ticket) for space in origins]
        outings = []
        for name, state in self.played_in:
            if serving := [stop.made for stop in stops if state in reach[stop.space]]:
                outings.append(self._flag("outing", ticket.name, name, state))
                self._outings[ticket.name, name, state] = outings[-1]
                self.model.add(outings[-1] <= sum(serving))
        self.model.add(self.used[ticket.name] == sum(stop.made for stop in stops))
        self.model.add(self.used[ticket.name] == sum(outings))

    def _trip_end(self, between: dict[tuple[str, str], list[Leg]]) -> None:
        """The arc back to the start is the way to the end, which is free if any space will do."""
        for stop in self._stops[1:]:
            ends = self._map.ends if self._goes_on else [stop.space]
            for leg in legs_to_any(between, stop.space, ends):
                self._add_leg(stop, self._start, leg)

    def _trip_drive(self, between: dict[tuple[str, str], list[Leg]], most_legs: int) -> None:
        """Each arc takes one of its legs. A stay takes a turn, and so does a round trip."""
        pairs = [
            (tail, head, between[tail.space, head.space])
            for tail, head in permutations(self._stops, 2)
            if head.card and head.card != tail.card
        ]
        if sum(len(legs) for _, _, legs in pairs) > most_legs:
            raise ModelTooLargeError(f"it has over {most_legs:,} possible legs")
        for tail, head, legs in pairs:
            for leg in legs:
                self._add_leg(tail, head, leg)
        self._close_circuit()
        turns = []
        for _, head, flag in self._arcs:
            moves = self._legs[flag.index].turns + isinstance(head.card, Ticket)
            turns.append(max(1, moves) if head.card else moves)
        flags = [flag for _, _, flag in self._arcs]
        self.model.add(self.turns == cp_model.LinearExpr.weighted_sum(flags, turns))

    def _trip_ticket(self) -> None:
        """The legs take as many one-way tickets of each kind as are used."""
        rides = defaultdict(list)
        for _, _, flag in self._arcs:
            for text in self._legs[flag.index].tickets:
                rides[text].append(flag)
        for text, copies in self._copies.items():
            used = sum(self.used[ticket.name] for ticket in copies)
            self.model.add(cp_model.LinearExpr.sum(rides[text]) == used)

    def _add_leg(self, tail: Stop, head: Stop, leg: Leg) -> None:
        self._legs[self._add_arc(tail, head, "+".join(leg.tickets) or "car").index] = leg

    def _moves(self, solver: cp_model.CpSolver) -> list[Move]:
        unspent = {
            text: (ticket for ticket in copies if solver.value(self.used[ticket.name]))
            for text, copies in self._copies.items()
        }
        moves, space = [], self.trip.start
        for stop, flag in self._tour(solver):
            leg = self._legs[flag.index]
            way = leg_moves(space, leg.end, [next(unspent[t]) for t in leg.tickets], self._map)
            if isinstance(stop.card, Attraction):
                last = way.pop() if way else Move(stay=True)
                way.append(replace(last, visit=stop.card.name))
            elif stop.card and (outing := self._outing(solver, stop.card)):
                way.append(Move(ticket=stop.card.name, to=outing[1], visit=outing[0]))
            moves += way
            space = leg.end
        return moves
