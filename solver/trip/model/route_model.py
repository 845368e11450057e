"""Every legal route, as the order of its cards and the drives between them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations
from typing import Any

from msgspec.structs import replace

from tabletop.puzzles.snapshots.components.cards import Attraction, Ticket
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.solver.result import ModelTooLargeError
from tabletop.solver.runtime.cpsat import cp_model
from tabletop.solver.trip.model.base import LONGEST_TRIP, Flag, chosen
from tabletop.solver.trip.model.circuit import CircuitModel, Stop
from tabletop.solver.trip.refereed import RefereedTrip
from tabletop.solver.trip.trip import Trip

MOST_TICKETS = 24

_Sum = cp_model.LinearExpr.sum


class RouteModel(CircuitModel):
    """The CP-SAT model of a route. It needs no horizon, so it can prove one impossible.

    It allows wasted tickets and turns too. To speak of particular turns, use `TurnModel`.
    """

    def __init__(self, trip: Trip) -> None:
        super().__init__(trip)
        if len(trip.tickets) > MOST_TICKETS:
            raise ModelTooLargeError(f"it has over {MOST_TICKETS} tickets")
        self._origin: dict[Stop, dict[str, Flag]] = {}
        """Where each ticket is boarded; and for the start, where the trip ends."""
        self._to: dict[Stop, dict[str, Flag]] = {}
        self._drives: dict[Stop, cp_model.IntVar] = {}
        """The drives that lead to each of `_origin`."""
        self._lingers: dict[Stop, Flag] = {}
        """Whether the attraction after a one-way ticket is played a turn later than it could be."""
        for ticket in trip.tickets:
            self._trip_ticket(ticket)
        self._trip_visit()
        self._trip_end()
        self._trip_drive()
        self._trip_in_order()
        self._built(RefereedTrip(trip))

    def _trip_ticket(self, ticket: Ticket) -> None:
        """A ticket goes to a space that it allows. A round trip may play one attraction there."""
        stop = self._add_stop("", ticket, self.used[ticket.name])
        links = {space: self._map.destinations(ticket, space) for space in self._map.places}
        ends = self._map.places_of({end for each in links.values() for end in each})
        origin = self._origin[stop] = self._one_of([s for s in links if links[s]], "boards", stop)
        to = self._to[stop] = self._one_of(ends, "lands", stop)
        for end, lands in to.items():
            self.model.add_bool_or([~lands, *(origin[s] for s in origin if end in links[s])])
        outings = []
        for name, state in self.played_in:
            if ticket.round_trip and state in to:
                outings.append(self._flag("outing", ticket.name, name, state))
                self._outings[ticket.name, name, state] = outings[-1]
                self.model.add_implication(outings[-1], to[state])
        self.model.add(_Sum(outings) <= stop.made)

    def _trip_end(self) -> None:
        """A trip ends with an attraction, unless it must go on to a space where it may end."""
        if self._goes_on:
            self._origin[self._start] = self._one_of(self._map.ends, "ends_in", self._start)
        for stop in self._stops[1:]:
            last = self._add_arc(stop, self._start)
            if isinstance(stop.card, Ticket) and not self._goes_on:
                outings = [flag for key, flag in self._outings.items() if key[0] == stop.card.name]
                self.model.add_bool_or([~last, *outings])

    def _trip_drive(self) -> None:
        """A turn is a drive, a stay or a ticket. Drives lead from each card to the next."""
        for tail, head in permutations(self._stops, 2):
            by_car = not (tail.space and head.space) or self._turns_between(tail.space, head.space)
            if head.card and head.card != tail.card and by_car:
                self._add_arc(tail, head)
        self._close_circuit()
        turns = [
            self._turns_between(tail.space, head.space) * flag
            for tail, head, flag in self._arcs
            if tail.space and isinstance(head.card, Attraction)
        ]
        turns += [self._drives_to(stop) for stop in self._origin]
        turns += [stop.made + self._turns_after(stop) for stop in self._to]
        self.model.add(self.turns == _Sum([*turns, self._trip_stay()]))

    def _trip_stay(self) -> cp_model.IntVar:
        """Turns to spare. With a stay, a drive to an attraction can take any larger number."""
        self._spare = self._count(LONGEST_TRIP, "spare_turns")
        on_roads = [stop.made for stop in self._stops if self._can_dawdle(stop)]
        self.model.add(self._spare == 0).only_enforce_if([~made for made in on_roads])
        return self._spare

    def _drives_to(self, stop: Stop) -> cp_model.IntVar:
        """The drives to a ticket, or to the end: a shortest odd or even walk, and any laps."""
        origin, name = self._origin[stop], stop.card.name if stop.card else "end"
        previous = self._one_of(self._map.places, "comes_from", stop)
        arcs = [(tail, flag) for tail, head, flag in self._arcs if head is stop]
        for tail, flag in arcs:
            for space, there in self._after(tail).items():
                self.model.add_bool_or([~flag, ~there, previous[space]])
        drives = self._drives[stop] = self._count(LONGEST_TRIP, "drives_to", name)
        walk = self._count(2 * len(previous), "walk_to", name)
        laps, odd = self._count(LONGEST_TRIP, "laps_to", name), self._flag("odd_walk_to", name)
        self.model.add(drives == walk + 2 * laps)
        self.model.add(drives + odd == 0).only_enforce_if(~stop.made)
        for space, comes in previous.items():
            walks = self._map.walks(space)
            for parity, has_it in enumerate([~odd, odd]):
                lengths = {end: len(walks[end, parity]) for end in origin if (end, parity) in walks}
                self._measure(walk, origin, lengths, [comes, has_it])
            if not self._map.touching(space):
                self.model.add(laps == 0).only_enforce_if(comes)
        # This follows from the above, but the linear relaxation cannot see that.
        nearest = [self._nearest(tail.space, origin) * flag for tail, flag in arcs if tail.space]
        self.model.add(walk >= _Sum(nearest))
        return drives

    def _turns_after(self, stop: Stop) -> cp_model.LinearExpr:
        """The turns from a ticket to an attraction that follows it; none if it lands there."""
        assert isinstance(stop.card, Ticket)
        after, fewest = self._after(stop), int(stop.card.round_trip)
        turns = self._count(len(self._map.places), "turns_after", stop)
        into = defaultdict(list)
        for tail, head, flag in self._arcs:
            if tail is stop and isinstance(head.card, Attraction):
                into[head.space].append(flag)
        for state, flags in into.items():
            drives = {space: self._map.drives(space, state) for space in after}
            lengths = {space: max(fewest, n) for space, n in drives.items() if n is not None}
            for flag in flags:
                self._measure(turns, after, lengths, [flag])
        arcs = [flag for flags in into.values() for flag in flags]
        self.model.add(turns == 0).only_enforce_if([~flag for flag in arcs])
        nearest = [max(fewest, self._nearest(s, after)) * _Sum(into[s]) for s in into]
        self.model.add(turns >= _Sum(nearest))
        lingers = self._lingers[stop] = self._flag("lingers", stop)
        self.model.add(lingers <= (0 if stop.card.round_trip else _Sum(arcs)))
        return turns + lingers

    def _measure(
        self, count: cp_model.IntVar, at: dict[str, Flag], lengths: dict[str, int], when: list[Any]
    ) -> None:
        """When all of `when` hold, the space chosen in `at` has a length, which is `count`."""
        self.model.add_bool_or(at[space] for space in lengths).only_enforce_if(when)
        by_length = defaultdict(list)
        for space, length in lengths.items():
            by_length[length].append(at[space])
        total = _Sum([length * _Sum(flags) for length, flags in by_length.items()])
        self.model.add(count == total).only_enforce_if(when)

    def _one_of(self, spaces: Sequence[str], kind: str, stop: Stop) -> dict[str, Flag]:
        name = stop.card.name if stop.card else "end"
        flags = {space: self._flag(kind, name, space) for space in spaces}
        self.model.add_exactly_one([*flags.values(), ~stop.made])
        return flags

    def _after(self, stop: Stop) -> dict[str, Flag]:
        """Where a stop leaves the traveler."""
        if isinstance(stop.card, Ticket):
            return self._origin[stop] if stop.card.round_trip else self._to[stop]
        return {stop.space: stop.made}

    def _turns_between(self, origin: str, state: str) -> int:
        """The fewest turns by car to play an attraction there, or 0 if there is no road."""
        drives = self._map.drives(origin, state)
        return 0 if drives is None else max(1, drives)

    def _nearest(self, space: str, others: dict[str, Flag]) -> int:
        drives = (self._map.drives(space, other) for other in others)
        return min((count for count in drives if count is not None), default=0)

    def _can_dawdle(self, stop: Stop) -> bool:
        return isinstance(stop.card, Attraction) and bool(self._map.touching(stop.space))

    def _moves(self, solver: cp_model.CpSolver) -> list[Move]:
        moves: list[Move] = []
        space, before, spare = self.trip.start, self._start, solver.value(self._spare)
        for stop, _ in self._tour(solver):
            if isinstance(stop.card, Attraction):
                landed = isinstance(before.card, Ticket) and not before.card.round_trip
                turns = max(0 if landed else 1, self._map.drives(space, stop.space) or 0)
                turns += solver.value(self._lingers[before]) if landed else 0
                if self._can_dawdle(stop):
                    turns, spare = turns + spare, 0
                moves += self._way(space, stop.space, turns)
                moves[-1], space = replace(moves[-1], visit=stop.card.name), stop.space
            elif stop in self._origin:
                [origin] = chosen(solver, self._origin[stop])
                moves += self._way(space, origin, solver.value(self._drives[stop]))
                if isinstance(stop.card, Ticket):
                    [end] = chosen(solver, self._to[stop])
                    visit, _ = self._outing(solver, stop.card) or ("", "")
                    moves.append(Move(ticket=stop.card.name, to=end, visit=visit))
                    [space] = chosen(solver, self._after(stop))
            before = stop
        return moves

    def _way(self, origin: str, end: str, turns: int) -> list[Move]:
        """That many turns of driving; or one fewer and a stay, when no drive is that long."""
        if (spaces := self._map.drive_of(origin, end, turns)) is None:
            return [*self._way(origin, end, turns - 1), Move(stay=True)]
        return [Move(drive=space) for space in spaces]

    def _decisions(self, solver: cp_model.CpSolver) -> Sequence[Flag]:
        places = [*self._origin.values(), *self._to.values()]
        true = [flags[space] for flags in places for space in chosen(solver, flags)]
        return [*super()._decisions(solver), *true]
