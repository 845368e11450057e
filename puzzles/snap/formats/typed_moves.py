"""Moves as a player types them."""

import re
from dataclasses import replace

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.questions import Choice, Question, which
from tabletop.puzzles.snap.components.tile_lines import words_of
from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.formats.layouts import Names, parse_placement, placement_text
from tabletop.puzzles.snap.rules.moves import PASS, TableMove
from tabletop.puzzles.snap.rules.turns import TableView

_GIFT = re.compile(r"(.*?\d),? give (.+)", re.IGNORECASE)
_IN_WORDS = re.compile(
    r"(?:\d+\. )?(?:.+? )??lays? (.+) at ([+-]?\d+), ?([+-]?\d+)(?: with rotation (\d+))?"
    r"\.?(?::(?: give a tile to (.+?)(?:, win|, go again)?|.*))?",
    re.IGNORECASE,
)
_PASS = re.compile(r"(?:\d+\. )?pass\.?|.*\bnothing that fits and passes\b.*", re.IGNORECASE)
_LONGEST_MOVE = 1000
_NUMBER = re.compile(r"[+-]?\d+")


def typed_move(view: TableView, text: str) -> TableMove:
    """`D7 2 -1 90`, perhaps with `give Ben`; or `pass`.

    The rotation may be left out where only one fits, and the name where there is only one tile.
    """
    text = _in_short(text)
    if _PASS.fullmatch(text):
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


def move_end(view: TableView, move: TableMove) -> str | None:
    return None if move.passes else f"{move.x},{move.y}"


def question_about(view: TableView, text: str) -> Question | None:
    """Which rotation, and then whether to make a gift that was earned."""
    text = _in_short(text)
    if _PASS.fullmatch(text):
        return None
    gift = _GIFT.fullmatch(text)
    fitting = _placements(view, gift[1] if gift else text)
    if len(fitting) > 1:
        giving = f" give {gift[2]}" if gift else ""
        turns = [
            Choice(
                str(at.rotation), view.describe(TableMove.laying(at)), placement_text(at) + giving
            )
            for at in fitting
        ]
        return which("Which rotation?", turns)
    moves = [] if gift else [move for move in view.legal_moves() if move.placement == fitting[0]]
    if len(moves) < 2:
        return None
    gifts = [
        Choice("no" if m.give_to is None else view.players[m.give_to], view.describe(m), m)
        for m in moves
    ]
    return which("Give a tile away, and to whom?", gifts)


def _in_short(text: str) -> str:
    """A move in words, as we print it, in its short form."""
    text = " ".join(text.split())
    found = _IN_WORDS.fullmatch(text) if len(text) <= _LONGEST_MOVE else None
    if found is None:
        return text
    at = placement_text(Placement(found[1], 0, 0, 0)).removesuffix(" 0 0 0")
    words = [at, *found.group(2, 3, 4), found[5] and f"give {found[5]}"]
    return " ".join(filter(None, words))


def _typed_placement(view: TableView, text: str) -> Placement:
    at, *others = _placements(view, text)
    if others:
        turns = " or ".join(str(each.rotation) for each in (at, *others))
        raise InputError(
            f"{at.tile} fits with its top-left cell at {at.x},{at.y} with rotation {turns}; add one"
        )
    return at


def _placements(view: TableView, text: str) -> list[Placement]:
    """The one that is typed or, without a rotation, all that fit there."""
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
        return [parse_placement(text, names)]
    at = parse_placement(f"{text} 0", names)
    fitting = [
        p for tile in view.hand for p in view.placements(tile) if replace(p, rotation=0) == at
    ]
    if not fitting:
        raise InputError(f"{at.tile} fits with its top-left cell at {at.x},{at.y} in no rotation")
    return fitting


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
