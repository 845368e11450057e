"""The problem that the planner solves, and its answer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from tabletop.puzzles.errors import IllegalMoveError, InputError
from tabletop.puzzles.records import Record
from tabletop.puzzles.snapshots.components.board import parse_space
from tabletop.puzzles.snapshots.components.card_lines import card_line, parse_cards
from tabletop.puzzles.snapshots.components.cards import Attraction, Card, Ticket
from tabletop.puzzles.snapshots.rules.moves import (
    GAME,
    Move,
    Options,
    Setup,
    describe_move,
    ends_at,
)
from tabletop.puzzles.snapshots.rules.state import TripState
from tabletop.puzzles.snapshots.rules.view import is_stranded
from tabletop.solver.result import EngineError

_PLAYER = "Traveler"


@dataclass(frozen=True)
class Trip:
    """A solo game whose cards are known, top first. Make one with `route` or `plan`."""

    start: str
    cards: tuple[Card, ...]
    options: Options

    @classmethod
    def route(
        cls,
        start: str,
        cards: Iterable[Card],
        *,
        need: int | None = None,
        four_corners: bool = False,
    ) -> "Trip":
        """Every card is at hand from the start. By default, every attraction must be played."""
        hand = _as_recorded(cards)
        attractions = sum(isinstance(card, Attraction) for card in hand)
        if not attractions:
            raise InputError("a route needs at least one attraction to visit")
        options = Options(attractions if need is None else need, len(hand), four_corners)
        return cls(parse_space(start), hand, options)

    @classmethod
    def plan(
        cls,
        start: str,
        deck: Iterable[Card],
        *,
        need: int = 7,
        hand_size: int = 6,
        four_corners: bool = False,
    ) -> "Trip":
        """The cards are drawn in order, as the hand has room for them."""
        return cls(parse_space(start), _as_recorded(deck), Options(need, hand_size, four_corners))

    @property
    def is_route(self) -> bool:
        """Whether the first hand holds every card."""
        return len(self.cards) <= self.options.hand_size

    @cached_property
    def attractions(self) -> tuple[Attraction, ...]:
        return tuple(card for card in self.cards if isinstance(card, Attraction))

    @cached_property
    def tickets(self) -> tuple[Ticket, ...]:
        return tuple(card for card in self.cards if isinstance(card, Ticket))

    @cached_property
    def by_name(self) -> Mapping[str, Card]:
        return {card.name: card for card in self.cards}

    def record(self, moves: Iterable[Move] = ()) -> Record:
        """The solo game with these moves."""
        setup = Setup(self.start, tuple(map(card_line, self.cards)))
        return Record(GAME, (_PLAYER,), setup, self.options, tuple(moves))


@dataclass(frozen=True)
class Itinerary:
    """A move for each turn of a trip."""

    trip: Trip
    steps: tuple[Move, ...]

    @property
    def turns(self) -> int:
        return len(self.steps)

    @property
    def tickets_used(self) -> int:
        return sum(bool(step.ticket) for step in self.steps)

    @property
    def record(self) -> Record:
        """The game, for the referee."""
        return self.trip.record(self.steps)

    @property
    def spaces(self) -> tuple[str, ...]:
        """The start, then where each turn ends."""
        spaces = [self.trip.start]
        for step in self.steps:
            spaces.append(ends_at(step, spaces[-1], self.trip.by_name))
        return tuple(spaces)

    @cached_property
    def last_hand(self) -> tuple[Card, ...]:
        """The cards held at the end."""
        state = self.record.replay()
        assert isinstance(state, TripState)
        return state.travelers[0].hand

    @property
    def stranded(self) -> bool:
        """Whether it ends in Hawaii with no one-way ticket out in hand."""
        return is_stranded(self.spaces[-1], self.last_hand)

    def in_words(self) -> list[str]:
        """A line for each turn."""
        return [
            describe_move(step, space, self.trip.by_name)
            for step, space in zip(self.steps, self.spaces, strict=False)
        ]


def _as_recorded(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards as the referee will read them: checked, and with names that differ."""
    return parse_cards(map(card_line, cards))


def cost(itinerary: Itinerary) -> tuple[int, int]:
    """What is minimized."""
    return itinerary.turns, itinerary.tickets_used


def refereed(itinerary: Itinerary) -> Itinerary:
    """The itinerary, once the referee has seen it win."""
    try:
        outcome = itinerary.record.replay().outcome
    except IllegalMoveError as error:
        raise EngineError(f"the referee rejects an itinerary: {error}") from error
    if outcome is None or not outcome.winners:
        raise EngineError("an itinerary ends before enough attractions are played")
    return itinerary
