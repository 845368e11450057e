"""The pictures of a state and of a view of Snap's table games."""

import textwrap
from collections.abc import Iterator, Sequence

from rich.text import Text

from tabletop.puzzles.pictures.svg import Svg
from tabletop.puzzles.pictures.text import ANY_TERMINAL, Terminal, printable
from tabletop.puzzles.snap.components.labels import COLOR_NAMES
from tabletop.puzzles.snap.components.tiles import LaidTile, Placement
from tabletop.puzzles.snap.pictures.svg import table_drawing
from tabletop.puzzles.snap.pictures.terminal import picture_key, table_picture, tiles_picture
from tabletop.puzzles.snap.rules.double_snap import DoubleSnapView
from tabletop.puzzles.snap.rules.moves import TableMove
from tabletop.puzzles.snap.rules.parade import ParadeView
from tabletop.puzzles.snap.rules.snap import SnapState, SnapView
from tabletop.puzzles.snap.rules.turns import Pile, TableState, TableView
from tabletop.puzzles.words import by_player

_TITLES = {"snap": "Snap", "double-snap": "Double Snap", "dragon-parade": "Dragon Parade"}
_WIDTH = 79


def state_picture(state: TableState, *, terminal: Terminal = ANY_TERMINAL) -> Text:
    laid = state.table.laid
    parts = (
        [
            table_picture(laid, terminal=terminal),
            *_lines(*picture_key((tile for tile, _ in laid), terminal)),
        ]
        if laid
        else []
    )
    for heading, tiles in _open_hands(state):
        parts += [*_lines("", heading), tiles_picture(tiles, terminal=terminal)]
    return Text("\n").join(parts + _lines(*_facts(state.mover)))


def state_drawing(states: Sequence[TableState]) -> Svg:
    """Each tile is where it was laid, and the newest is marked."""
    state = states[-1]
    was_laid = len(states) > 1 and states[-2].table != state.table
    marks = {state.table.laid[-1].at: "new"} if was_laid else {}
    scores = by_player(state.players, state.scores)
    # A state that comes alone does not know how many moves led to it.
    from_the_start = not states[0].events and len(states[0].table.laid) <= 1
    when = f" after move {len(states) - 1}" if from_the_start else ""
    title = f"{_TITLES[state.mover.game]}{when}: {scores}"
    captions = [*state.events, *_facts(state.mover)]
    hands = list(_open_hands(state))
    return table_drawing(state.table.laid, marks, title=title, captions=captions, hands=hands)


def view_picture(
    view: TableView, moves: Sequence[TableMove] = (), *, terminal: Terminal = ANY_TERMINAL
) -> Text:
    laid, marks, notes = _with_moves(view, moves)
    parts = (
        [table_picture(laid, marks, terminal=terminal)] if laid else _lines("The table is empty.")
    )
    parts += _lines(*picture_key((tile for tile, _ in laid), terminal), *notes, *_facts(view))
    if view.hand:
        parts += [*_lines("", _hand_heading(view)), tiles_picture(view.hand, terminal=terminal)]
    return Text("\n").join(parts)


def view_drawing(view: TableView, moves: Sequence[TableMove] = ()) -> Svg:
    laid, marks, notes = _with_moves(view, moves)
    advice = [f"{number}. {view.describe(move)}" for number, move in enumerate(moves, 1)]
    captions = [*advice, *notes, *_facts(view)]
    hands = [(_hand_heading(view), view.hand)] if view.hand else []
    return table_drawing(laid, marks, title=_TITLES[view.game], captions=captions, hands=hands)


def _with_moves(
    view: TableView, moves: Sequence[TableMove]
) -> tuple[list[LaidTile], dict[Placement, str], list[str]]:
    """The table with the moves on it, their marks, and a note on each that has no room."""
    laid, marks, notes = list(view.table.laid), dict[Placement, str](), []
    taken: dict[tuple[int, int], int] = {}
    for number, move in enumerate(moves, 1):
        if laying := view.laying(move):
            cells = laying.laid.cells
            if rivals := [taken[cell] for cell in cells if cell in taken]:
                notes.append(f"Move {number} is not drawn, since it overlaps move {rivals[0]}.")
            else:
                taken |= dict.fromkeys(cells, number)
                laid.append(laying.laid)
                marks[laying.at] = str(number)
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
