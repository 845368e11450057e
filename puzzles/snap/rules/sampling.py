"""Determinization: a whole state from a view, with the unseen tiles dealt by lot."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from tabletop.puzzles.snap.components.tiles import Tile
from tabletop.puzzles.snap.rules.double_snap import DoubleSnapState, DoubleSnapView
from tabletop.puzzles.snap.rules.parade import ParadeState, ParadeView
from tabletop.puzzles.snap.rules.snap import SnapState, SnapView
from tabletop.puzzles.snap.rules.turns import Pile, TableState, TableView


def deal_hidden(view: TableView, rng: Random) -> TableState:
    tiles = iter(rng.sample(view.unseen, len(view.unseen)))
    seen: dict[str, Any] = {"players": view.players, "table": view.table, "turn": view.turn}
    zeros = (0,) * len(view.players)
    if isinstance(view, SnapView):
        turned_up = view.hand if view.options.draw_one else ()
        hands = _piles(view, view.hand_sizes, view.hand[len(turned_up) :], tiles)
        stack, points = (*turned_up, *tiles), view.points or zeros
        return SnapState(options=view.options, hands=hands, stack=stack, points=points, **seen)
    if isinstance(view, DoubleSnapView):
        stacks = _piles(view, view.tiles_left, view.hand, tiles)
        return DoubleSnapState(options=view.options, stacks=stacks, out=tuple(tiles), **seen)
    assert isinstance(view, ParadeView)
    return ParadeState(
        options=view.options,
        colors=view.colors,
        stack=(*view.hand, *tiles),
        longest_completed=view.longest_completed or zeros,
        **seen,
    )


def _piles(
    view: TableView, sizes: tuple[int, ...], own: Pile, tiles: Iterator[Tile]
) -> tuple[Pile, ...]:
    """A pile for each player. The viewer's begins with the tiles that they know."""
    known = [own if seat == view.seat else () for seat in range(len(sizes))]
    return tuple(
        (*top, *islice(tiles, size - len(top))) for top, size in zip(known, sizes, strict=True)
    )
