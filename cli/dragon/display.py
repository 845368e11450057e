"""Snap's table games for the `game` commands: pictures, and moves as people type them."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.text import Text

from tabletop.cli.dragon.drawing import table_drawing
from tabletop.cli.dragon.picture import picture_key, table_picture, tiles_picture
from tabletop.cli.game.verdicts import by_player
from tabletop.cli.output import printable
from tabletop.cli.svg import Svg
from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.snap.games.double_snap import DoubleSnapView
from tabletop.puzzles.snap.games.parade import ParadeView
from tabletop.puzzles.snap.games.snap import SnapState, SnapView
from tabletop.puzzles.snap.games.turns import Pile, TableState, TableView
from tabletop.puzzles.snap.games.values import PASS, TableMove
from tabletop.puzzles.snap.labels import COLOR_NAMES
from tabletop.puzzles.snap.layouts import Names, parse_placement, placement_text
from tabletop.puzzles.snap.tile_lines import words_of
from tabletop.puzzles.snap.tiles import Placement, Tile

_TITLES = {"snap": "Snap", "double-snap": "Double Snap", "dragon-parade": "Dragon Parade"}
_GIFT = re.compile(r"(.*?\d),? give (.+)", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?\d+")
_WIDTH = 79

Laid = list[tuple[Tile, Placement]]


def state_picture(state: TableState) -> Text:
    laid = state.table.laid
    parts = [table_picture(laid), *_lines(*picture_key(tile for tile, _ in laid))] if laid else []
    for heading, tiles in _open_hands(state):
        parts += [*_lines("", heading), tiles_picture(tiles)]
    return Text("\n").join(parts + _lines(*_facts(state.mover)))


def state_drawing(states: Sequence[TableState]) -> Svg:
    """Each tile is where it was laid, and the newest is marked."""
    state = states[-1]
    was_laid = len(states) > 1 and states[-2].table != state.table
    marks = {state.table.laid[-1][1]: "new"} if was_laid else {}
    scores = by_player(state.players, state.scores)
    title = f"{_TITLES[state.mover.game]} after move {len(states) - 1}: {scores}"
    captions = [*state.events, *_facts(state.mover)]
    hands = list(_open_hands(state))
    return table_drawing(state.table.laid, marks, title=title, captions=captions, hands=hands)


def view_picture(view: TableView, moves: Sequence[TableMove] = ()) -> Text:
    laid, marks, notes = _with_moves(view, moves)
    parts = [table_picture(laid, marks)] if laid else _lines("The table is empty.")
    parts += _lines(*picture_key(tile for tile, _ in laid), *notes, *_facts(view))
    if view.hand:
        parts += [*_lines("", _hand_heading(view)), tiles_picture(view.hand)]
    return Text("\n").join(parts)


def view_drawing(view: TableView, moves: Sequence[TableMove] = ()) -> Svg:
    laid, marks, notes = _with_moves(view, moves)
    advice = [f"{number}. {view.describe(move)}" for number, move in enumerate(moves, 1)]
    captions = [*advice, *notes, *_facts(view)]
    hands = [(_hand_heading(view), view.hand)] if view.hand else []
    return table_drawing(laid, marks, title=_TITLES[view.game], captions=captions, hands=hands)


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


def _with_moves(
    view: TableView, moves: Sequence[TableMove]
) -> tuple[Laid, dict[Placement, str], list[str]]:
    """The table with the moves on it, their marks, and a note on each that has no room."""
    laid, marks, notes = list(view.table.laid), dict[Placement, str](), []
    taken: dict[tuple[int, int], int] = {}
    for number, move in enumerate(moves, 1):
        if laying := view.laying(move):
            tile, at = laying.tile, laying.at
            cells = tile.cells(at.x, at.y, at.rotation)
            if rivals := [taken[cell] for cell in cells if cell in taken]:
                notes.append(f"Move {number} is not drawn, since it overlaps move {rivals[0]}.")
            else:
                taken |= dict.fromkeys(cells, number)
                laid.append((tile, at))
                marks[at] = str(number)
    return laid, marks, notes


def _open_hands(state: TableState) -> Iterator[tuple[str, Pile]]:
    has_hands = isinstance(state, SnapState) and not state.options.draw_one
    views = [state.view(seat) for seat in range(len(state.players))]
    if has_hands or state.outcome is None:
        yield from ((_hand_heading(view), view.hand) for view in views if view.hand)


def _hand_heading(view: TableView) -> str:
    has_hands = isinstance(view, SnapView) and not view.options.draw_one
    return f"{'Hand' if has_hands else 'Turned up'} ({view.players[view.seat]}):"


def _facts(view: TableView) -> Iterator[str]:
    """What everyone at the table knows, beside the tiles."""
    if isinstance(view, SnapView):
        held = (
            ""
            if view.options.draw_one
            else f" In hand: {by_player(view.players, view.hand_sizes)}."
        )
        yield f"Tiles in the stack: {view.stack_size}.{held}"
    elif isinstance(view, DoubleSnapView):
        yield f"Stacks: {by_player(view.players, view.tiles_left)}."
    elif isinstance(view, ParadeView):
        colors = by_player(view.players, [COLOR_NAMES[color] for color in view.colors])
        yield f"Tiles in the stack: {len(view.unseen)}. Colors: {colors}."


def _lines(*lines: str) -> list[Text]:
    return [Text(textwrap.fill(printable(line), _WIDTH)) for line in lines]
