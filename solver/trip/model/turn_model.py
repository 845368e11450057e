"""Any trip as a fixed number of turns, with the rules stated for each."""

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snapshots.components.board import SPACES, neighbors
from tabletop.puzzles.snapshots.components.cards import Attraction, Ticket
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.solver.result import ModelTooLargeError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model
from tabletop.solver.trip.model.base import TripModel
from tabletop.solver.trip.tables import links
from tabletop.solver.trip.trip import Itinerary, Trip

MOST_TURNS = 100
MOST_PLAYS = 3_000

Flag = cp_model.IntVar


class TurnModel(TripModel):
    """The CP-SAT model of every win within `horizon` turns. Turns count from 1.

    Once the trip is won the traveler rests where it ended, so `at[horizon]` is the last space.
    """

    def __init__(self, trip: Trip, horizon: int) -> None:
        if horizon < 1:
            raise InputError(f"the horizon must be 1 turn or more, not {horizon}")
        if horizon > MOST_TURNS:
            raise ModelTooLargeError(f"it needs over {MOST_TURNS} turns")
        super().__init__(trip)
        self.horizon = horizon
        turns = range(1, horizon + 1)
        if sum(len(self._playable(turn)) for turn in turns) > MOST_PLAYS:
            raise ModelTooLargeError(f"it has over {MOST_PLAYS:,} pairs of a card and a turn")
        self.at = {turn: self._one_space() for turn in (0, *turns)}
        """Where each turn ends, by turn and space; turn 0 is the start."""
        self.reaches = {turn: self._one_space() for turn in turns}
        """Where each turn's move leads. It differs from `at` only on a round trip."""
        self.plays = {
            turn: {card.name: self._flag() for _, card in self._playable(turn)} for turn in turns
        }
        """Whether a card is played, by turn and name, for the cards that could be in hand."""
        self._going = {turn: self._flag() for turn in turns}

        self.model.add(self.at[0][trip.start] == 1)
        self.model.add(self.turns == sum(self._going.values()))
        for name, flag in (self.played | self.used).items():
            self.model.add(flag == sum(plays.get(name, 0) for plays in self.plays.values()))
        for turn in turns:
            self._add_hand(turn)
            rides, visits = self._add_tickets(turn), self._add_visits(turn)
            self._add_driving(turn, rides, visits)
            self._add_ending(turn, rides, visits)

    def _playable(self, turn: int) -> list[tuple[int, Attraction | Ticket]]:
        """Each earlier turn drew two cards at most."""
        cards = enumerate(self.trip.cards[: self.trip.options.hand_size + 2 * (turn - 1)])
        return [(depth, card) for depth, card in cards if isinstance(card, Attraction | Ticket)]

    def _one_space(self) -> dict[str, Flag]:
        flags = {space: self._flag() for space in SPACES}
        self.model.add_exactly_one(flags.values())
        return flags

    def _one_of(self, flags: list[Flag]) -> Flag:
        """At most one of these holds; the result is whether one does."""
        chosen = self._flag()
        self.model.add_exactly_one([*flags, ~chosen])
        return chosen

    def _add_hand(self, turn: int) -> None:
        """A card is drawn once enough were played to make room for it."""
        played = self.model.new_int_var(0, 2 * (turn - 1), "")
        earlier = [flag for before in range(1, turn) for flag in self.plays[before].values()]
        self.model.add(played == sum(earlier))
        for depth, card in self._playable(turn):
            drawn = played + self.trip.options.hand_size > depth
            self.model.add(drawn).only_enforce_if(self.plays[turn][card.name])

    def _add_tickets(self, turn: int) -> Flag:
        """One ticket a turn, to a space that it allows; a round trip ends where it began."""
        before, reaches, after = self.at[turn - 1], self.reaches[turn], self.at[turn]
        tickets = [card for _, card in self._playable(turn) if isinstance(card, Ticket)]
        for ticket in tickets:
            rides = self.plays[turn][ticket.name]
            joined = links(ticket, self.trip.options.four_corners)
            for space, from_there in zip(SPACES, joined.T, strict=True):
                origins = [before[SPACES[index]] for index in from_there.nonzero()[0]]
                self.model.add_bool_or(origins).only_enforce_if([rides, reaches[space]])
        returns = self._one_of([self.plays[turn][card.name] for card in tickets if card.round_trip])
        for space in SPACES:
            self.model.add(after[space] == before[space]).only_enforce_if(returns)
            self.model.add(after[space] == reaches[space]).only_enforce_if(~returns)
        return self._one_of([self.plays[turn][card.name] for card in tickets])

    def _add_visits(self, turn: int) -> Flag:
        """One attraction a turn, in the state that the move leads to."""
        visits = []
        for _, card in self._playable(turn):
            if isinstance(card, Attraction):
                visits.append(self.plays[turn][card.name])
                states = [self.reaches[turn][state] for state in sorted(card.states)]
                self.model.add_bool_or(states).only_enforce_if(visits[-1])
        return self._one_of(visits)

    def _add_driving(self, turn: int, rides: Flag, visits: Flag) -> None:
        """Without a ticket, drive to a touching space, or stay to play an attraction."""
        before = self.at[turn - 1]
        for space, reached in self.reaches[turn].items():
            near = (space, *neighbors(space, self.trip.options.four_corners))
            self.model.add_bool_or(before[n] for n in near).only_enforce_if([reached, ~rides])
            self.model.add_bool_or([~reached, ~before[space], visits, ~self._going[turn]])
            self.model.add_bool_or([reached, ~before[space], self._going[turn]])

    def _add_ending(self, turn: int, rides: Flag, visits: Flag) -> None:
        """The last turn plays an attraction, and nothing happens after it."""
        going = self._going[turn]
        self.model.add_bool_and([~rides, ~visits]).only_enforce_if(~going)
        goes_on = [self._going[turn + 1]] if turn < self.horizon else []
        self.model.add_bool_or([visits, *goes_on]).only_enforce_if(going)
        self.model.add_bool_and([~later for later in goes_on]).only_enforce_if(~going)

    def _moves(self, solver: cp_model.CpSolver) -> list[Move]:
        def chosen(flags: dict[str, Flag]) -> list[str]:
            return [name for name, flag in flags.items() if solver.value(flag)]

        moves = []
        for turn in range(1, solver.value(self.turns) + 1):
            [origin], [space] = chosen(self.at[turn - 1]), chosen(self.reaches[turn])
            names = chosen(self.plays[turn])
            visit = next((name for name in names if name in self.played), "")
            if ticket := next((name for name in names if name in self.used), ""):
                moves.append(Move(ticket=ticket, to=space, visit=visit))
            elif space == origin:
                moves.append(Move(stay=True, visit=visit))
            else:
                moves.append(Move(drive=space, visit=visit))
        return moves

    def _without_solution(self, budget: Budget) -> Result[Itinerary]:
        reason = f"no itinerary meets the model's constraints within {self.horizon} turns"
        return budget.result(Status.UNKNOWN, None, "cpsat", bound=self.horizon + 1, reason=reason)
