"""The referee of Dragon King: one function for each rule, in the order of the rules.

The rulebook's "Game 4: Dragon King" asks for all the tiles in one rectangle, with every Snap
matching. The other rules are options of ours, which narrow a set down to the printed picture.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tabletop.puzzles.errors import unknown
from tabletop.puzzles.snap.components.dragons import trace_dragons
from tabletop.puzzles.snap.components.labels import label_words
from tabletop.puzzles.snap.components.tiles import Cell, Face, LaidTile, Placement, check_placement
from tabletop.puzzles.snap.rules.puzzle import Connection, Layout, Puzzle
from tabletop.puzzles.words import listed

_MOST_LISTED = 8


@dataclass(frozen=True)
class Fault:
    """One broken rule: its id, why in a player's words, and the tiles to look at."""

    rule: str
    reason: str
    tiles: tuple[str, ...] = ()


@dataclass(frozen=True)
class Score:
    """How many joins of a layout match, out of the `joins` that a full layout has."""

    matched: int
    joins: int
    mismatches: tuple[Face, ...] = ()
    """Each join whose labels do not match, as the two cells that it lies between."""


def score_layout(puzzle: Puzzle, layout: Layout) -> Score:
    """Count the joins inside the rectangle whose labels match. Tiles may be missing."""
    for placement in layout.placements:
        check_placement(placement)
    board = _Board(puzzle, layout)
    matches = {
        face: puzzle.mate(one.label) == other.label
        for face, one, other in board.snaps()
        if all(map(board.holds, face))
    }
    wrong = tuple(face for face, matched in matches.items() if not matched)
    return Score(len(matches) - len(wrong), puzzle.join_count, wrong)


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
        *_unmade_joins(board, partial),
        *_edges_off_the_rim(board, partial),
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

    def face_of(self, connection: Connection) -> Face | None:
        """Where a connection lies, if its tile is laid."""
        at = self.placed.get(connection[0])
        return self.puzzle.lay(at).faces[connection[1]] if at else None

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.puzzle.width and 0 <= cell[1] < self.puzzle.height

    def snaps(self) -> Iterator[tuple[Face, _Edge, _Edge]]:
        """Each pair of facing connections, once. Where tiles overlap, none is judged."""
        for (own, facing), edge in self.edge_at.items():
            other = self.edge_at.get((facing, own))
            if other and own < facing and len(self.covering[own] + self.covering[facing]) == 2:
                yield (own, facing), edge, other


def _wrong_tiles(puzzle: Puzzle, layout: Layout) -> Iterator[Fault]:
    """`king.tiles` (rulebook, Game 4): only tiles of the set are laid, each once."""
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
    """`king.tiles` (rulebook, Game 4): every tile is laid, unless the option `spare` is set."""
    for tile in () if board.puzzle.spare else board.puzzle.tiles:
        if tile.name not in board.placed:
            yield Fault("king.tiles", f"{tile.name} is not used", (tile.name,))


def _outside(board: _Board) -> Iterator[Fault]:
    """`king.outside` (rulebook, Game 4): no tile reaches beyond the rectangle."""
    size = f"{board.puzzle.width}x{board.puzzle.height}"
    for name, at in board.placed.items():
        if beyond := [cell for cell in board.cells_of(at) if not board.holds(cell)]:
            reason = f"{name} covers {_cells(beyond)}, outside the {size} rectangle"
            yield Fault("king.outside", reason, (name,))


def _overlaps(board: _Board) -> Iterator[Fault]:
    """`king.overlap` (rulebook, Game 4): no two tiles cover one cell."""
    shared: dict[tuple[str, ...], list[Cell]] = {}
    for cell, names in board.covering.items():
        if len(names) > 1:
            shared.setdefault(tuple(names), []).append(cell)
    for tiles, cells in shared.items():
        yield Fault("king.overlap", f"{_listed(tiles)} overlap at {_cells(cells)}", tiles)


def _holes(board: _Board) -> Iterator[Fault]:
    """`king.hole` (rulebook, Game 4): every cell is covered."""
    cells = ((x, y) for y in range(board.puzzle.height) for x in range(board.puzzle.width))
    if empty := [cell for cell in cells if cell not in board.covering]:
        yield Fault("king.hole", f"no tile covers {_cells(empty)}")


def _mismatches(board: _Board) -> Iterator[Fault]:
    """`king.color` (rulebook, Game 4): every Snap matches. Ruling: the rim may show anything."""
    for face, one, other in board.snaps():
        if board.puzzle.mate(one.label) != other.label:
            reason = (
                f"{_named(one)} ({label_words(one.label)}) meets {_named(other)} "
                f"({label_words(other.label)}) between {_cells(face)}"
            )
            yield Fault("king.color", reason, (one.tile, other.tile))


def _forbidden_joins(board: _Board) -> Iterator[Fault]:
    """`king.forbid` (option `forbid`): two edges that may not meet do not."""
    forbidden = {frozenset((join.first, join.second)) for join in board.puzzle.forbidden}
    for face, one, other in board.snaps() if forbidden else ():
        if frozenset((one[:2], other[:2])) in forbidden:
            reason = f"{_named(one)} meets {_named(other)} between {_cells(face)}, a forbidden join"
            yield Fault("king.forbid", reason, (one.tile, other.tile))


def _unmade_joins(board: _Board, partial: bool) -> Iterator[Fault]:
    """`king.join` (option `join`): two edges that must meet do. Ruling: neither tile is spare."""
    for join in board.puzzle.joins:
        ends = [join.first, join.second]
        one, other = ends if join.first[0] in board.placed else ends[::-1]
        if instead := _instead_of_meeting(board, one, other, partial):
            reason = f"{_named(one)} must meet {_named(other)}, but {instead}"
            face = board.face_of(one)
            in_the_way = board.covering.get(face[1], []) if face else []
            yield Fault("king.join", reason, tuple(dict.fromkeys((one[0], other[0], *in_the_way))))


def _instead_of_meeting(board: _Board, one: Connection, other: Connection, partial: bool) -> str:
    """What keeps two edges from meeting. It is empty if they meet, or still can."""
    face, other_face = board.face_of(one), board.face_of(other)
    if face is None:
        return "" if partial else "neither tile is laid"
    if face[::-1] == other_face:
        return ""
    if not board.holds(face[1]):
        return "it lies on the rim"
    if met := board.edge_at.get((face[1], face[0])):
        return f"it meets {_named(met)}"
    if other_face is None:
        return "" if partial else f"{other[0]} is not laid"
    return f"{other[0]} lies {_where(board.placed[other[0]])}"


def _edges_off_the_rim(board: _Board, partial: bool) -> Iterator[Fault]:
    """`king.rim` (option `rim`): the edge lies on the rim. Ruling: its tile is not spare."""
    for edge in board.puzzle.rim:
        face = board.face_of(edge)
        if board.holds(face[1]) if face else not partial:
            instead = f"it lies between {_cells(face)}" if face else f"{edge[0]} is not laid"
            reason = f"{_named(edge)} must lie on the rim, but {instead}"
            yield Fault("king.rim", reason, (edge[0],))


def _moved_givens(board: _Board, partial: bool) -> Iterator[Fault]:
    """`king.given` (option `given`): each given tile lies where and as it was given."""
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
    """`king.border` (option `border`): every edge on the rim shows the border's label."""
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
    """`king.rotation` (option `rotate: no`): every tile lies as it was typed."""
    for name, at in board.placed.items():
        if at.rotation and not board.puzzle.rotate:
            reason = f"{name} lies {_where(at)}, but these tiles may not turn"
            yield Fault("king.rotation", reason, (name,))


def _broken_dragons(board: _Board) -> Iterator[Fault]:
    """`king.dragon` (option `whole-dragons`): a dragon clear of the rim has a head and a tail."""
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


def _named(edge: _Edge | Connection) -> str:
    return f"{edge[0]}:{edge[1] + 1}"


def _where(at: Placement) -> str:
    return f"at {at.x},{at.y} with rotation {at.rotation}"


def _cells(cells: Iterable[Cell]) -> str:
    words = [f"{x},{y}" for x, y in cells]
    return ("cell " if len(words) == 1 else "cells ") + _listed(words)


def _listed(words: Sequence[str]) -> str:
    more = len(words) - _MOST_LISTED
    return listed([*words[:_MOST_LISTED], f"{more} more"] if more > 1 else words)
