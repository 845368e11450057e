"""The referee of Dragon King: one function for each rule, in the order of the rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tabletop.puzzles.errors import unknown
from tabletop.puzzles.snap.components.dragons import trace_dragons
from tabletop.puzzles.snap.components.labels import label_words
from tabletop.puzzles.snap.components.tiles import Cell, Face, LaidTile, Placement, check_placement
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.puzzles.words import listed

_MOST_LISTED = 8


@dataclass(frozen=True)
class Fault:
    """One broken rule: its id, why in a player's words, and the tiles to look at."""

    rule: str
    reason: str
    tiles: tuple[str, ...] = ()


def check_layout(puzzle: Puzzle, layout: Layout, *, partial: bool = False) -> list[Fault]:
    """Every fault of a layout on the puzzle's rectangle, in the order of the rules.

    With `partial`, tiles may be missing and cells empty.
    """
    for placement in layout.placements:
        check_placement(placement)
    board = _Board(puzzle, layout)
    return [
        *_wrong_tiles(puzzle, layout),
        *(() if partial else _missing_tiles(board)),
        *_outside(board),
        *_overlaps(board),
        *(() if partial else _holes(board)),
        *_mismatches(board),
        *_forbidden_joins(board),
        *_moved_givens(board, partial),
        *_wrong_borders(board),
        *_turned_tiles(board),
        *_broken_dragons(board),
    ]


class _Edge(NamedTuple):
    tile: str
    connection: int
    label: str


class _Board:
    """A layout's tiles by cell and by face. A tile that is laid twice counts where it is first."""

    def __init__(self, puzzle: Puzzle, layout: Layout) -> None:
        self.puzzle = puzzle
        self.placed: dict[str, Placement] = {}
        self.covering: dict[Cell, list[str]] = {}
        self.edge_at: dict[Face, _Edge] = {}
        for at in layout.placements:
            tile = puzzle.tile_named.get(at.tile)
            if tile is None or at.tile in self.placed:
                continue
            self.placed[at.tile] = at
            for cell in self.cells_of(at):
                self.covering.setdefault(cell, []).append(at.tile)
            for connection, face in enumerate(LaidTile(tile, at).faces):
                self.edge_at.setdefault(face, _Edge(at.tile, connection, tile.edges[connection]))

    def cells_of(self, at: Placement) -> tuple[Cell, ...]:
        return self.puzzle.lay(at).cells

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.puzzle.width and 0 <= cell[1] < self.puzzle.height

    def snaps(self) -> Iterator[tuple[Face, _Edge, _Edge]]:
        """Each pair of facing connections, once. Where tiles overlap, none is judged."""
        for (own, facing), edge in self.edge_at.items():
            other = self.edge_at.get((facing, own))
            if other and own < facing and len(self.covering[own] + self.covering[facing]) == 2:
                yield (own, facing), edge, other


def _wrong_tiles(puzzle: Puzzle, layout: Layout) -> Iterator[Fault]:
    uses = Counter(at.tile for at in layout.placements)
    strangers = [name for name in uses if name not in puzzle.tile_named]
    for index, name in enumerate(strangers):
        # Looking for a near name is slow, and pointless when the whole layout is of another set.
        choices = puzzle.tile_named if index < _MOST_LISTED else ()
        yield Fault("king.tiles", unknown("tile", name, choices))
    for name, count in uses.items():
        if count > 1 and name in puzzle.tile_named:
            yield Fault("king.tiles", f"{name} is used {count} times", (name,))


def _missing_tiles(board: _Board) -> Iterator[Fault]:
    for tile in board.puzzle.tiles:
        if tile.name not in board.placed:
            yield Fault("king.tiles", f"{tile.name} is not used", (tile.name,))


def _outside(board: _Board) -> Iterator[Fault]:
    size = f"{board.puzzle.width}x{board.puzzle.height}"
    for name, at in board.placed.items():
        if beyond := [cell for cell in board.cells_of(at) if not board.holds(cell)]:
            reason = f"{name} covers {_cells(beyond)}, outside the {size} rectangle"
            yield Fault("king.outside", reason, (name,))


def _overlaps(board: _Board) -> Iterator[Fault]:
    shared: dict[tuple[str, ...], list[Cell]] = {}
    for cell, names in board.covering.items():
        if len(names) > 1:
            shared.setdefault(tuple(names), []).append(cell)
    for tiles, cells in shared.items():
        yield Fault("king.overlap", f"{_listed(tiles)} overlap at {_cells(cells)}", tiles)


def _holes(board: _Board) -> Iterator[Fault]:
    cells = ((x, y) for y in range(board.puzzle.height) for x in range(board.puzzle.width))
    if empty := [cell for cell in cells if cell not in board.covering]:
        yield Fault("king.hole", f"no tile covers {_cells(empty)}")


def _mismatches(board: _Board) -> Iterator[Fault]:
    for face, one, other in board.snaps():
        if board.puzzle.mate(one.label) != other.label:
            reason = (
                f"{_named(one)} ({label_words(one.label)}) meets {_named(other)} "
                f"({label_words(other.label)}) between {_cells(face)}"
            )
            yield Fault("king.color", reason, (one.tile, other.tile))


def _forbidden_joins(board: _Board) -> Iterator[Fault]:
    forbidden = {frozenset((join.first, join.second)) for join in board.puzzle.forbidden}
    for face, one, other in board.snaps() if forbidden else ():
        if frozenset((one[:2], other[:2])) in forbidden:
            reason = f"{_named(one)} meets {_named(other)} between {_cells(face)}, a forbidden join"
            yield Fault("king.forbid", reason, (one.tile, other.tile))


def _moved_givens(board: _Board, partial: bool) -> Iterator[Fault]:
    for given in board.puzzle.given:
        at = board.placed.get(given.tile)
        rivals = [name for cell in board.cells_of(given) for name in board.covering.get(cell, ())]
        if at == given or (at is None and partial and not rivals):
            continue
        if at is not None:
            instead = f"it lies {_where(at)}"
        else:
            instead = f"{rivals[0]} lies there" if rivals else "it is not laid"
        reason = f"{given.tile} is given {_where(given)}, but {instead}"
        yield Fault("king.given", reason, (given.tile if at or not rivals else rivals[0],))


def _wrong_borders(board: _Board) -> Iterator[Fault]:
    border = board.puzzle.border
    if border is None:
        return
    for (own, facing), edge in board.edge_at.items():
        if edge.label != border and board.holds(own) and not board.holds(facing):
            reason = (
                f"{_named(edge)} shows {label_words(edge.label)} on the rim at {_cells([own])}, "
                f"where the border is {label_words(border)}"
            )
            yield Fault("king.border", reason, (edge.tile,))


def _turned_tiles(board: _Board) -> Iterator[Fault]:
    for name, at in board.placed.items():
        if at.rotation and not board.puzzle.rotate:
            reason = f"{name} lies {_where(at)}, but these tiles may not turn"
            yield Fault("king.rotation", reason, (name,))


def _broken_dragons(board: _Board) -> Iterator[Fault]:
    if not board.puzzle.whole_dragons:
        return
    laid = [(board.puzzle.tile_named[name], at) for name, at in board.placed.items()]
    # Where tiles clash a dragon only seems to end, and that fault is reported already.
    clashing = {name for fault in (*_overlaps(board), *_mismatches(board)) for name in fault.tiles}
    # A dragon that reaches the rim, or a gap in a partial layout, is not closed.
    for dragon in trace_dragons(laid):
        if dragon.closed and not dragon.complete() and not dragon.tiles & clashing:
            lacks = "tail" if dragon.heads else "head" if dragon.tails else "head and no tail"
            names = tuple(sorted(dragon.tiles))
            reason = f"the {label_words(dragon.color)} dragon on {_listed(names)} has no {lacks}"
            yield Fault("king.dragon", reason, names)


def _named(edge: _Edge) -> str:
    return f"{edge.tile}:{edge.connection + 1}"


def _where(at: Placement) -> str:
    return f"at {at.x},{at.y} with rotation {at.rotation}"


def _cells(cells: Iterable[Cell]) -> str:
    words = [f"{x},{y}" for x, y in cells]
    return ("cell " if len(words) == 1 else "cells ") + _listed(words)


def _listed(words: Sequence[str]) -> str:
    more = len(words) - _MOST_LISTED
    return listed([*words[:_MOST_LISTED], f"{more} more"] if more > 1 else words)
