"""Moves as a player types them."""

import re
from dataclasses import replace

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.snap.components.tile_lines import words_of
from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.formats.layouts import Names, parse_placement, placement_text
from tabletop.puzzles.snap.rules.moves import PASS, TableMove
from tabletop.puzzles.snap.rules.turns import TableView

_GIFT = re.compile(r"(.*?\d),? give (.+)", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?\d+")


def typed_move(view: TableView, text: str) -> TableMove:
    """`D7 2 -1 90`, perhaps with `give Ben`; or `pass`.

    The rotation may be left out where only one fits, and the name where there is only one tile.
    """
    text = " ".join(text.split())
    if text.casefold() == "pass":
        return PASS
    gift = _GIFT.fullmatch(text)
    at = _typed_placement(view, gift[1] if gift else text)
    return TableMove.laying(at, _seat_of(view, gift[2]) if gift else None)


def move_text(view: TableView, move: TableMove) -> str:
    at = move.placement
    if at is None:
        return "pass"
    gift = "" if move.give_to is None else f" give {view.players[move.give_to]}"
    return placement_text(at) + gift


def _typed_placement(view: TableView, text: str) -> Placement:
    names = Names(view.hand)
    first, *rest = words_of(text) or [""]
    if (
        len(view.hand) == 1
        and len(rest) in (1, 2)
        and _NUMBER.fullmatch(first)
        and not names.has(first)
    ):
        first, rest = view.hand[0].name, [first, *rest]
        text = f"{first} {text}"
    if len(rest) != 2 or not names.has(first):
        return parse_placement(text, names)
    at = parse_placement(f"{text} 0", names)
    fitting = [
        p for tile in view.hand for p in view.placements(tile) if replace(p, rotation=0) == at
    ]
    if len(fitting) != 1:
        turns = " or ".join(str(each.rotation) for each in fitting)
        how = f"with rotation {turns}; add one" if fitting else "in no rotation"
        raise InputError(f"{at.tile} fits with its top-left cell at {at.x},{at.y} {how}")
    return fitting[0]


def _seat_of(view: TableView, typed: str) -> int:
    """A player by name in any case, or by its beginning."""
    names = [" ".join(name.split()) for name in view.players]
    if typed in names:
        return names.index(typed)
    start = typed.casefold().removeprefix("to ")
    seats = [seat for seat, name in enumerate(names) if name.casefold().startswith(start)]
    if len(seats) != 1:
        others = " or ".join(name for seat, name in enumerate(names) if seat != view.seat)
        raise InputError(f"give a tile to {others}, not {quoted(typed)}")
    return seats[0]
