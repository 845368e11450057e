"""What one player can see, and the moves that follow from it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property

from tabletop.puzzles.game import View
from tabletop.puzzles.snapshots.components.board import HAWAII, in_order, neighbors
from tabletop.puzzles.snapshots.components.cards import Attraction, Card, Ticket
from tabletop.puzzles.snapshots.rules.moves import GAME, Move, Options, describe_move, with_codes
from tabletop.puzzles.words import counted


@dataclass(frozen=True)
class Rival:
    """What everyone knows of another player."""

    name: str
    space: str
    played: int
    """Their attractions that stand."""
    cards: int = 0
    """How many they hold."""
    blocks: int = 0
    """The weather and airport cards that they have played."""


@dataclass(frozen=True, repr=False)
class TripView(View[Move]):
    """One player's side of the table."""

    space: str
    hand: tuple[Card, ...]
    played: int
    """This player's attractions that stand."""
    unseen: tuple[Card, ...]
    """The cards in the deck and in other hands, sorted so that their order tells nothing."""
    draws: int
    """How many cards are left in the deck."""
    options: Options
    rivals: tuple[Rival, ...] = ()
    """The other players, in the order of their seats."""
    _: KW_ONLY
    name: str = field(default="You", compare=False)
    seat: int = field(default=0, compare=False)
    turn: int = field(default=0, compare=False)
    """The seat that is to move."""
    blocks: int = field(default=0, compare=False)
    """The weather and airport cards that this player has played."""

    @property
    def game(self) -> str:
        return GAME

    @cached_property
    def cards(self) -> Mapping[str, Card]:
        """The hand by name."""
        return {card.name: card for card in self.hand}

    def to_svg(self, moves: Sequence[Move] = (), *, tagged: bool = False) -> str:
        """The map with `moves` marked. With `tagged`, each space's shape has a `data-state`."""
        from tabletop.puzzles.snapshots.pictures.display import view_drawing

        return view_drawing(self, moves, tagged=tagged).to_text()

    def legal_moves(self) -> Sequence[Move]:
        return moves_from(self.space, self.hand, self.options.four_corners)

    def describe(self, move: Move) -> str:
        return describe_move(with_codes(move), self.space, self.cards)

    def _in_brief(self) -> str:
        played = f"{self.played} of {self.options.need} played"
        return f"in {self.space}, {played}, {counted(len(self.hand), 'card')} in hand"


def is_stranded(space: str, hand: Sequence[Card]) -> bool:
    """Whether a player is in Hawaii with no one-way ticket out in hand."""
    return space == HAWAII and not any(
        isinstance(card, Ticket) and not card.round_trip and card.destinations(HAWAII)
        for card in hand
    )


def sorted_cards(cards: Sequence[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=lambda card: (card.text, card.name)))


def moves_from(space: str, hand: Sequence[Card], four_corners: bool) -> tuple[Move, ...]:
    """Every legal move: stays, then drives, then each ticket's, in the order of the hand."""
    return tuple(active_moves(space, hand, four_corners)) or (Move(stay=True),)


def active_moves(space: str, hand: Sequence[Card], four_corners: bool) -> Iterator[Move]:
    """The legal moves that do something."""
    visits: dict[str, list[str]] = {}
    for card in hand:
        if isinstance(card, Attraction):
            for state in card.states:
                visits.setdefault(state, []).append(card.name)
    for name in visits.get(space, ()):
        yield Move(stay=True, visit=name)
    for neighbor in neighbors(space, four_corners):
        for name in ("", *visits.get(neighbor, ())):
            yield Move(drive=neighbor, visit=name)
    for card in hand:
        if isinstance(card, Ticket):
            for destination in in_order(card.destinations(space, four_corners)):
                for name in ("", *visits.get(destination, ())):
                    yield Move(ticket=card.name, to=destination, visit=name)
