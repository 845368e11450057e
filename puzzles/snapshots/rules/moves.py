"""What a record of this game holds, and a move in words."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import Value
from tabletop.puzzles.limits import MAX_CARDS, check_limit
from tabletop.puzzles.snapshots.components.board import NAMES, find_space
from tabletop.puzzles.snapshots.components.cards import Card, Ticket

GAME = "snapshots"

_VERBS = {"train": "take the train", "plane": "fly", "boat": "sail"}


class Setup(Value, frozen=True):
    """Where all players start, or each one; and the card lines, top first."""

    start: str | tuple[str, ...]
    deck: Annotated[tuple[str, ...], Meta(max_length=MAX_CARDS)]


class Options(Value, frozen=True):
    """The attractions that win, the cards in a full hand, and whether corners touch."""

    need: int = 7
    hand_size: int = 6
    four_corners: bool = False

    def __post_init__(self) -> None:
        for name, value in (("need", self.need), ("hand_size", self.hand_size)):
            if value < 1:
                raise InputError(f"{name} must be 1 or more, not {value}")
            check_limit(value, MAX_CARDS, f"cards for {name}")


class Block(Value, frozen=True):
    """An opponent's weather or airport card."""

    player: int
    card: str


class Move(Value, frozen=True):
    """One turn: `drive`, or `ticket` with `to`, or `stay`; then perhaps `visit`. Cards by name."""

    drive: str = ""
    ticket: str = ""
    to: str = ""
    stay: bool = False
    visit: str = ""
    blocked_by: Block | None = None

    def __post_init__(self) -> None:
        if bool(self.drive) + bool(self.ticket) + self.stay != 1:
            raise InputError('a move needs exactly one of "drive", "ticket" and "stay"')
        if bool(self.ticket) != bool(self.to):
            raise InputError('"ticket" and "to" go together')

    def destination(self, origin: str) -> str:
        """Where the move leads, and so where its attraction is played."""
        return self.drive or self.to or origin


def with_codes(move: Move) -> Move:
    """The move with a state's code where it has its name."""
    if move.stay or move.destination("") in NAMES:
        return move
    space = find_space(move.destination(""))
    return replace(move, **{"drive" if move.drive else "to": space}) if space else move


def ends_at(move: Move, origin: str, cards: Mapping[str, Card]) -> str:
    """Where an unblocked move leaves the player."""
    ticket = cards.get(move.ticket)
    return origin if isinstance(ticket, Ticket) and ticket.round_trip else move.destination(origin)


def describe_move(move: Move, origin: str, cards: Mapping[str, Card]) -> str:
    """A legal move, such as "drive to Arizona and visit Grand Canyon"."""
    place = NAMES[move.destination(origin)]
    ticket = cards.get(move.ticket)
    if isinstance(ticket, Ticket):
        parts = [f"{_VERBS[ticket.vehicle]} to {place} ({ticket.name})"]
    else:
        parts = [f"stay in {place}" if move.stay else f"drive to {place}"]
    if move.visit:
        parts.append(f"visit {move.visit}")
    if isinstance(ticket, Ticket) and ticket.round_trip:
        parts.append(f"return to {NAMES[origin]}")
    return " and ".join(parts) if len(parts) < 3 else f"{parts[0]}, {parts[1]} and {parts[2]}"
