"""Moves as a player types them."""

import re

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snapshots.components.board import parse_space
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.puzzles.snapshots.rules.view import TripView

_TYPED = re.compile(r"(?:(\d{1,4})\W*(?:to )?|drive (?:to )?)?(\D+?)(?:\W+visit)?\W*(\d{1,4})?")
_HOW_TO_TYPE = "type a move as NV, or with cards by number: NV 1, stay 1, 3 TX or 3 TX 1"


def typed_move(view: TripView, text: str) -> Move:
    """Perhaps a ticket's number in the hand, a state or `stay`, then perhaps an attraction's."""
    found = _TYPED.fullmatch(" ".join(text.casefold().split())[:100])
    if found is None:
        raise InputError(_HOW_TO_TYPE)
    ticket, visit = _card_name(view, found[1]), _card_name(view, found[3])
    if found[2] == "stay" and not ticket:
        return Move(stay=True, visit=visit)
    try:
        space = parse_space(found[2])
    except InputError as error:
        raise InputError(f"{error.cause} ({_HOW_TO_TYPE})") from None
    return Move(ticket=ticket, to=space, visit=visit) if ticket else Move(drive=space, visit=visit)


def move_text(view: TripView, move: Move) -> str:
    numbers = {card.name: str(number) for number, card in enumerate(view.hand, 1)}
    words = (numbers.get(move.ticket), move.destination("stay"), numbers.get(move.visit))
    return " ".join(word for word in words if word)


def _card_name(view: TripView, number: str | None) -> str:
    if number is None:
        return ""
    if not 1 <= int(number) <= len(view.hand):
        raise InputError(f"there is no card {number} in a hand of {len(view.hand)}")
    return view.hand[int(number) - 1].name
