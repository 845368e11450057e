"""The problem that the planner solves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from msgspec import structs

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.pictures.drawable import Drawable
from tabletop.puzzles.records import Record
from tabletop.puzzles.snapshots.components.board import NAMES, parse_space
from tabletop.puzzles.snapshots.components.card_lines import card_line, parse_cards
from tabletop.puzzles.snapshots.components.cards import Attraction, Card, Ticket, label
from tabletop.puzzles.snapshots.rules.conditions import Conditions
from tabletop.puzzles.snapshots.rules.moves import GAME, Move, Options, Setup
from tabletop.puzzles.words import counted

_PLAYER = "Traveler"


@dataclass(frozen=True, repr=False)
class Trip(Drawable):
    """A solo game whose cards are known, top first. Make one with `route` or `plan`."""

    start: str
    cards: tuple[Card, ...]
    options: Options
    conditions: Conditions = field(default=Conditions())

    def __post_init__(self) -> None:
        asked = self.conditions
        if self.start in asked.avoid:
            raise InputError(f"the trip starts in {NAMES[self.start]}, so it cannot avoid it")
        if (asked.end or asked.returns or asked.in_order) and not self.is_route:
            raise InputError("only a route can be given an end or an order")

    @classmethod
    def route(
        cls,
        start: str,
        cards: Iterable[Card],
        *,
        need: int | None = None,
        four_corners: bool = False,
        avoid: str | Iterable[str] = (),
        end: str | Iterable[str] = (),
        returns: bool = False,
        in_order: bool = False,
        within: int | None = None,
    ) -> "Trip":
        """Every card is at hand from the start. By default, every attraction must be played.

        The arguments from `avoid` on are `Conditions`, with states by code or name.
        """
        hand = _as_recorded(cards)
        attractions = sum(isinstance(card, Attraction) for card in hand)
        if not attractions:
            raise InputError("a route needs at least one attraction to visit")
        options = Options(attractions if need is None else need, len(hand), four_corners)
        conditions = Conditions(
            avoid=_texts(avoid),
            end=_texts(end),
            returns=returns,
            in_order=in_order,
            within=within,
        )
        return cls(parse_space(start), hand, options, conditions)

    @classmethod
    def plan(
        cls,
        start: str,
        deck: Iterable[Card],
        *,
        need: int = 7,
        hand_size: int = 6,
        four_corners: bool = False,
        avoid: str | Iterable[str] = (),
        within: int | None = None,
    ) -> "Trip":
        """The cards are drawn in order, as the hand has room for them."""
        options = Options(need, hand_size, four_corners)
        conditions = Conditions(avoid=_texts(avoid), within=within)
        return cls(parse_space(start), _as_recorded(deck), options, conditions)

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

    def to_svg(self, *, tagged: bool = False) -> str:
        """The start, the first hand and the conditions. `tagged` adds `data-state` codes."""
        from tabletop.puzzles.snapshots.pictures.trips import trip_drawing

        hand = self.cards[: self.options.hand_size]
        return trip_drawing(
            f"{counted(self.options.need, 'attraction')} from {NAMES[self.start]}",
            [label(card) for card in hand],
            start=self.start,
            sights={s for card in hand if isinstance(card, Attraction) for s in card.states},
            conditions=self.conditions,
            tagged=tagged,
        )

    def __repr__(self) -> str:
        goal = f"{self.options.need} of {counted(len(self.attractions), 'attraction')}"
        parts = [goal, counted(len(self.tickets), "ticket"), *self.conditions.in_words().values()]
        return (
            f"<Trip {'route' if self.is_route else 'plan'} from {self.start}: {', '.join(parts)}>"
        )


def needing(trip: Trip, need: int) -> Trip:
    """The trip that plays exactly that many attractions, in any number of turns."""
    options = structs.replace(trip.options, need=need)
    return replace(trip, options=options, conditions=replace(trip.conditions, within=None))


def _as_recorded(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards as the referee will read them: checked, and with names that differ."""
    return parse_cards(map(card_line, cards))


def _texts(given: str | Iterable[str]) -> frozenset[str]:
    """`Conditions` reads them as states."""
    return frozenset([given] if given and isinstance(given, str) else given or ())
