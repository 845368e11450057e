"""Any trip as a fixed number of turns, with one function for each rule of a turn."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snapshots.components.cards import Attraction, Ticket
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.puzzles.words import counted
from tabletop.solver.modeling.model import ENGINE
from tabletop.solver.result import ModelTooLargeError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model
from tabletop.solver.trip.itinerary import Itinerary
from tabletop.solver.trip.model.base import Flag, TripModel, chosen
from tabletop.solver.trip.model.geography import Geography
from tabletop.solver.trip.refereed import RefereedTrip
from tabletop.solver.trip.trip import Trip

MOST_TURNS = 100
MOST_PLAYS = 3_000


class TurnModel(TripModel):
    """The CP-SAT model of every trip within `horizon` turns. Turns count from 1.

    Once the trip is over the traveler rests where it ended, so `at[horizon]` is the last space.
    """

    _most_plays = MOST_PLAYS

    def __init__(self, trip: Trip, horizon: int) -> None:
        if horizon < 1:
            raise InputError(f"the horizon must be 1 turn or more, not {horizon}")
        if horizon > MOST_TURNS:
            raise ModelTooLargeError(f"it needs over {MOST_TURNS} turns")
        super().__init__(trip, self._geography(trip))
        self.horizon = horizon
        turns = range(1, horizon + 1)
        self._drawn = _most_drawn(trip, horizon)
        if sum(len(self._playable(turn)) for turn in turns) > self._most_plays:
            raise ModelTooLargeError(f"it has over {self._most_plays:,} pairs of a card and a turn")
        self.at = {turn: self._one_place("at", turn) for turn in (0, *turns)}
        """Where each turn ends, by turn and space; turn 0 is the start."""
        self.reaches = {turn: self._one_place("reaches", turn) for turn in turns}
        """Where each turn's move leads. It differs from `at` only on a round trip."""
        self.plays = {turn: self._cards_of(turn) for turn in turns}
        """Whether a card is played, by turn and name, for the cards that could be in hand."""
        self.going = {turn: self._flag("going", turn) for turn in turns}
        """Whether the trip has that turn."""

        self._trip_start()
        for turn in turns:
            self._trip_card(turn)
            rides, visits = self._trip_ticket(turn), self._trip_visit(turn)
            self._trip_drive(turn, rides)
            self._trip_stay(turn, rides, visits)
            self._trip_end(turn, rides, visits)
        self._add_totals()
        self._trip_in_order()
        self._built(RefereedTrip(trip))

    def _trip_start(self) -> None:
        self.model.add(self.at[0][self._map.start] == 1)

    def _trip_card(self, turn: int) -> None:
        """A card is in hand once enough were played before this turn to make room for it."""
        size = self.trip.options.hand_size
        if drawn := [(depth, card) for depth, card in self._playable(turn) if depth >= size]:
            gone = self._count(2 * (turn - 1), "cards_played_before", turn)
            earlier = [self.plays[t][c.name] for t in range(1, turn) for _, c in self._playable(t)]
            self.model.add(gone == cp_model.LinearExpr.sum(earlier))
            for depth, card in drawn:
                self.model.add(gone + size > depth).only_enforce_if(self.plays[turn][card.name])

    def _trip_ticket(self, turn: int) -> Flag:
        """One ticket a turn, to a space that it allows; a round trip ends where it began."""
        before, reaches, after = self.at[turn - 1], self.reaches[turn], self.at[turn]
        tickets = [card for _, card in self._playable(turn) if isinstance(card, Ticket)]
        for ticket in tickets:
            self._add_ride(ticket, self.plays[turn][ticket.name], before, reaches)
        round_trips = [self.plays[turn][card.name] for card in tickets if card.round_trip]
        returns = self._one_of(round_trips, "returns", turn)
        for place, there in after.items():
            for when, source in ((returns, before[place]), (~returns, reaches[place])):
                self.model.add_bool_or([~when, ~source, there])
                self.model.add_bool_or([~when, source, ~there])
        return self._one_of([self.plays[turn][card.name] for card in tickets], "rides", turn)

    def _add_ride(
        self, ticket: Ticket, rides: Flag, before: dict[str, Flag], reaches: dict[str, Flag]
    ) -> None:
        origins = defaultdict(list)
        for origin in before:
            for end in self._map.destinations(ticket, origin):
                origins[end].append(origin)
        served = [origin for origin in before if self._map.destinations(ticket, origin)]
        self.model.add_bool_or([~rides, *(before[origin] for origin in served)])
        self.model.add_bool_or([~rides, *(reaches[end] for end in origins)])
        for end, allowed in origins.items():
            others = set(served).difference(allowed)
            # A plane or boat goes from all that it serves but the end itself: the shorter to say.
            if len(others) == 1:
                self.model.add_bool_or([~rides, ~reaches[end], ~before[others.pop()]])
            elif others:
                self.model.add_bool_or([~rides, ~reaches[end], *(before[o] for o in allowed)])

    def _trip_visit(self, turn: int) -> Flag:
        """One attraction a turn, in the state that the move leads to."""
        visits = []
        for _, card in self._playable(turn):
            if isinstance(card, Attraction):
                visits.append(self.plays[turn][card.name])
                states = [self.reaches[turn][place] for place in self._map.places_of(card.states)]
                self.model.add_bool_or([~visits[-1], *states])
        return self._one_of(visits, "visits", turn)

    def _trip_drive(self, turn: int, rides: Flag) -> None:
        """Without a ticket, the move leads to a touching space, or to the same one."""
        before, reaches = self.at[turn - 1], self.reaches[turn]
        for place in self._map.places:
            near = (place, *self._map.touching(place))
            self.model.add_bool_or([rides, ~reaches[place], *(before[other] for other in near)])
            self.model.add_bool_or([rides, ~before[place], *(reaches[other] for other in near)])

    def _trip_stay(self, turn: int, rides: Flag, visits: Flag) -> None:
        """A traveler stays only to play an attraction."""
        for place, reached in self.reaches[turn].items():
            self.model.add_bool_or([~reached, ~self.at[turn - 1][place], visits, ~self.going[turn]])

    def _trip_end(self, turn: int, rides: Flag, visits: Flag) -> None:
        """The last turn plays an attraction, or ends where the trip must. Nothing follows it."""
        going = self.going[turn]
        later = [self.going[turn + 1]] if turn < self.horizon else []
        done = [self.at[turn][place] for place in self._map.ends] if self._goes_on else [visits]
        self.model.add_bool_or([~going, *later, *done])
        self.model.add_bool_and([~rides, ~visits, *(~f for f in later)]).only_enforce_if(~going)
        for place, reached in self.reaches[turn].items():
            self.model.add_bool_or([going, reached, ~self.at[turn - 1][place]])

    def _add_totals(self) -> None:
        self.model.add(self.turns == sum(self.going.values()))
        for name, flag in (self.played | self.used).items():
            ways = [plays[name] for plays in self.plays.values() if name in plays]
            self.model.add_exactly_one([*ways, ~flag])

    def _geography(self, trip: Trip) -> Geography:
        return Geography(trip)

    def _playable(self, turn: int) -> list[tuple[int, Attraction | Ticket]]:
        """The cards that could be in hand, with their depths in the deck."""
        cards = enumerate(self.trip.cards[: self._drawn[turn]])
        return [(depth, card) for depth, card in cards if isinstance(card, Attraction | Ticket)]

    def _cards_of(self, turn: int) -> dict[str, Flag]:
        """A flag for each card that two draws a turn would reach; false if it cannot be in hand."""
        flags = {}
        for depth, card in enumerate(self.trip.cards[: self._drawn[1] + 2 * (turn - 1)]):
            if isinstance(card, Attraction | Ticket):
                most = int(depth < self._drawn[turn])
                flags[card.name] = self._count(most, "plays", turn, card.name)
        return flags

    def _one_place(self, kind: str, turn: int) -> dict[str, Flag]:
        flags = {place: self._flag(kind, turn, place) for place in self._map.places}
        self.model.add_exactly_one(flags.values())
        return flags

    def _one_of(self, flags: list[Flag], kind: str, turn: int) -> Flag:
        """At most one of these holds; the result is whether one does."""
        one = self._flag(kind, turn)
        self.model.add_exactly_one([*flags, ~one])
        return one

    def _moment(self, name: str) -> Any:
        return sum(turn * plays[name] for turn, plays in self.plays.items())

    def _moves(self, solver: cp_model.CpSolver) -> list[Move]:
        moves = []
        for turn in range(1, solver.value(self.turns) + 1):
            [origin] = chosen(solver, self.at[turn - 1])
            [space] = chosen(solver, self.reaches[turn])
            names = chosen(solver, self.plays[turn])
            visit = next((name for name in names if name in self.played), "")
            if ticket := next((name for name in names if name in self.used), ""):
                moves.append(Move(ticket=ticket, to=space, visit=visit))
            elif space == origin:
                moves.append(Move(stay=True, visit=visit))
            else:
                moves.append(Move(drive=space, visit=visit))
        return moves

    def _decisions(self, solver: cp_model.CpSolver) -> Sequence[Flag]:
        reached = [f for flags in self.reaches.values() for f in flags.values() if solver.value(f)]
        others = [flag for plays in self.plays.values() for flag in plays.values()]
        literals: list[Any] = [flag if solver.value(flag) else ~flag for flag in others]
        return [*reached, *literals]

    def _without_solution(self, budget: Budget) -> Result[Itinerary]:
        within, turns = self.trip.conditions.within, counted(self.horizon, "turn")
        if within is not None and within <= self.horizon:
            reason = "no itinerary meets the model's constraints"
            return budget.result(Status.IMPOSSIBLE, None, ENGINE, reason=reason)
        reason = f"no itinerary meets the model's constraints within {turns}"
        return budget.result(Status.UNKNOWN, None, ENGINE, bound=self.horizon + 1, reason=reason)

    def _with_answer(
        self, status: Status, solver: cp_model.CpSolver, budget: Budget
    ) -> Result[Itinerary]:
        """With turns to spare past the horizon, a longer trip might play more attractions."""
        result = super()._with_answer(status, solver, budget)
        within, answer = self.trip.conditions.within, result.answer
        if result.status is not Status.OPTIMAL or result.objective is not None or answer is None:
            return result
        most = min(self.trip.options.need, len(self.played))
        if within is None or within <= self.horizon or answer.attractions == most:
            return result
        reason = f"a trip of over {counted(self.horizon, 'turn')} may play more attractions"
        return budget.result(Status.FEASIBLE, answer, ENGINE, reason=reason)


def _most_drawn(trip: Trip, horizon: int) -> dict[int, int]:
    """For each turn, the most cards drawn by then. A turn plays one ticket and one attraction."""
    drawn, visits, rides = {1: trip.options.hand_size}, 0, 0
    for turn in range(1, horizon):
        cards = trip.cards[: drawn[turn]]
        sights = sum(isinstance(card, Attraction) for card in cards)
        visits = min(visits + 1, sights, trip.options.need - 1)
        rides = min(rides + 1, sum(isinstance(card, Ticket) for card in cards))
        drawn[turn + 1] = trip.options.hand_size + visits + rides
    return drawn
