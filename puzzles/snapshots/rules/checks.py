"""The rules that a move can break: one function for each rule id, in the order of checking.

Each names its section of the rulebook, or its ruling on docs/snapshots.md.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from tabletop.puzzles.errors import IllegalMoveError, quoted
from tabletop.puzzles.snapshots.components.board import NAMES, neighbors, unknown_space
from tabletop.puzzles.snapshots.components.cards import (
    AirportClosed,
    Attraction,
    Card,
    Ticket,
    Weather,
    comma_list,
    label,
)
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.puzzles.snapshots.rules.view import active_moves
from tabletop.puzzles.text import as_typed


@dataclass(frozen=True)
class Traveler:
    """One player's piece and cards."""

    name: str
    space: str
    hand: tuple[Card, ...]
    played: tuple[str, ...] = ()
    """The names of the attractions that stand."""
    blocks: int = 0
    """Weather and airport cards played."""

    def card(self, name: str) -> Card | None:
        """The card of that name, or else of one that differs only in what a keyboard slips in."""
        if exact := next((card for card in self.hand if card.name == name), None):
            return exact
        return next((card for card in self.hand if _tidied(card.name) == _tidied(name)), None)


@dataclass(frozen=True)
class Turn:
    """A move with the cards that it names."""

    move: Move
    origin: str
    ticket: Ticket | None
    attraction: Attraction | None
    block: Weather | AirportClosed | None


def checked_turn(move: Move, travelers: Sequence[Traveler], mover: int, four_corners: bool) -> Turn:
    """Raises `IllegalMoveError` for the first rule that the move breaks."""
    turn = _check_cards(move, travelers, mover)
    _check_drive(turn, four_corners)
    _check_ticket(turn, four_corners)
    _check_stay(turn, travelers[mover], four_corners)
    _check_visit(turn)
    _check_block(turn, mover)
    return turn


def stops(card: Card, turn: Turn) -> bool:
    """Whether an opponent's card applies to this turn.

    Rulebook, "Bad Weather Cards" and "Airport Closed Cards". Ruling: weather must name the state
    where the attraction was played.
    """
    if isinstance(card, Weather):
        return turn.attraction is not None and turn.move.destination(turn.origin) in card.states
    by_plane = turn.ticket is not None and turn.ticket.vehicle == "plane"
    return isinstance(card, AirportClosed) and by_plane


def _check_cards(move: Move, travelers: Sequence[Traveler], mover: int) -> Turn:
    """Rulebook, "Starting Play" and the four kinds of cards: each is played from a hand."""

    def held(traveler: Traveler, name: str) -> Card:
        card = traveler.card(name)
        if card is None:
            raise IllegalMoveError("trip.card", f"{traveler.name} does not hold {quoted(name)}")
        return card

    def wrong_kind(card: Card, kind: str) -> IllegalMoveError:
        return IllegalMoveError("trip.card", f"{label(card)} is not {kind}")

    traveler = travelers[mover]
    ticket = held(traveler, move.ticket) if move.ticket else None
    if ticket is not None and not isinstance(ticket, Ticket):
        raise wrong_kind(ticket, "a ticket")
    attraction = held(traveler, move.visit) if move.visit else None
    if attraction is not None and not isinstance(attraction, Attraction):
        raise wrong_kind(attraction, "an attraction")
    block = None
    if move.blocked_by is not None and 0 <= move.blocked_by.player < len(travelers):
        block = held(travelers[move.blocked_by.player], move.blocked_by.card)
    if block is not None and not isinstance(block, Weather | AirportClosed):
        raise wrong_kind(block, "a weather or airport card")
    if ticket and ticket.name != move.ticket:
        move = replace(move, ticket=ticket.name)
    if attraction and attraction.name != move.visit:
        move = replace(move, visit=attraction.name)
    return Turn(move, traveler.space, ticket, attraction, block)


def _tidied(name: str) -> str:
    return " ".join(as_typed(name).split())


def _check_drive(turn: Turn, four_corners: bool) -> None:
    """Rulebook, "Moving", 1. Ruling: a corner or open water is no border."""
    space = turn.move.drive
    if not space or space in neighbors(turn.origin, four_corners):
        return
    if space not in NAMES:
        reason = unknown_space(space)
    elif space == turn.origin:
        reason = f"a drive must leave {NAMES[space]}"
    else:
        reason = f"{NAMES[space]} does not touch {NAMES[turn.origin]}"
    raise IllegalMoveError("trip.drive", reason)


def _check_ticket(turn: Turn, four_corners: bool) -> None:
    """Rulebook, "Moving", 2, and "Transportation Cards"."""
    space = turn.move.to
    if turn.ticket is None or space in turn.ticket.destinations(turn.origin, four_corners):
        return
    if space not in NAMES:
        reason = unknown_space(space)
    elif space == turn.origin:
        reason = f"a ticket must leave {NAMES[space]}"
    else:
        reason = f"{label(turn.ticket)} does not go from {NAMES[turn.origin]} to {NAMES[space]}"
    raise IllegalMoveError("trip.ticket", reason)


def _check_stay(turn: Turn, traveler: Traveler, four_corners: bool) -> None:
    """Rulebook, the question on a second attraction. Ruling: it holds on the first turn too."""
    idle = turn.move.stay and turn.attraction is None
    if idle and any(active_moves(traveler.space, traveler.hand, four_corners)):
        reason = f"{traveler.name} has a move, and may stay only to play an attraction"
        raise IllegalMoveError("trip.stay", reason)


def _check_visit(turn: Turn) -> None:
    """Rulebook, "Playing Cards". Ruling: a round trip may also be made with no attraction."""
    space = turn.move.destination(turn.origin)
    if turn.attraction is not None and space not in turn.attraction.states:
        states = comma_list(turn.attraction.states)
        reason = f"{turn.attraction.name} is in {states}, but the move leads to {NAMES[space]}"
        raise IllegalMoveError("trip.visit", reason)


def _check_block(turn: Turn, mover: int) -> None:
    """Rulebook, "Bad Weather Cards" and "Airport Closed Cards": one card, by an opponent."""
    if turn.move.blocked_by is None:
        return
    if turn.block is None:
        reason = f"there is no player {turn.move.blocked_by.player} to block the move"
    elif turn.move.blocked_by.player == mover:
        reason = "only an opponent can block a move"
    elif stops(turn.block, turn):
        return
    elif isinstance(turn.block, AirportClosed):
        reason = "a closed airport stops only a plane"
    elif turn.attraction is None:
        reason = "weather cancels only an attraction, and none was played"
    else:
        reason = f"{label(turn.block)} does not cover {NAMES[turn.move.destination(turn.origin)]}"
    raise IllegalMoveError("trip.block", reason)
