"""Turns of the whole board: searching only one of each class, or sizing the classes found."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tabletop.puzzles.snap.components.tiles import ROTATIONS, Placement
from tabletop.solver.dragon.analysis.appearances import Appearance, Appearances
from tabletop.solver.dragon.counting.tasks import Task
from tabletop.solver.dragon.search.backtrack.board import NONE, ints
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables
from tabletop.solver.runtime.arrays import Ints


def first_tasks(tables: BacktrackTables, appearances: Appearances) -> Iterator[list[Task]]:
    """Lists of tasks, each of which covers a whole count. The shortest come first.

    This breaks the board's symmetry. A required tile with no twin is the *pivot*: of the places
    that turn into each other, it tries only one.
    """
    puzzle = tables.puzzle
    if puzzle.given or not puzzle.rotate:
        yield [Task()]
        return
    fits = tables.fits(tables.domains)
    first = tables.matches.first_piece
    places = dict(zip(tables.kinds, np.add.reduceat(fits.sum(axis=0), first[:-1]), strict=True))
    lone = {kind.tiles[0].name: i for i, kind in enumerate(tables.kinds) if len(kind.tiles) == 1}
    pivots = lone.keys() & puzzle.required_tiles
    kinds = [lone[tile.name] for tile in puzzle.tiles if tile.name in pivots]
    for kind in sorted(kinds, key=lambda kind: places[tables.kinds[kind]]):
        moves = np.argwhere(fits[:, first[kind] : first[kind + 1]])
        moves[:, 1] += first[kind]
        tasks = _one_of_each_class([tables.placements([m])[0] for m in moves.tolist()], appearances)
        if tasks is not None:
            yield tasks
    yield [Task()]


def _one_of_each_class(places: list[Placement], appearances: Appearances) -> list[Task] | None:
    """None if a turn leaves one of the places as it is."""
    seen: set[Appearance] = set()
    tasks = []
    for at in places:
        if appearances.of([at]) not in seen:
            turned = {appearances.of([appearances.turned(at, turn)]) for turn in appearances.turns}
            if len(turned) < len(appearances.turns):
                return None
            seen |= turned
            tasks.append(Task((at,), len(turned)))
    return tasks


class ClassSizes:
    """`len(Appearances.class_of(...))` for many layouts at once, if only givens can bar a turn."""

    def __init__(self, tables: BacktrackTables, appearances: Appearances) -> None:
        self._givens = len(tables.given)
        self._turns = appearances.turns
        board = tables.board
        self._upright = ints([upright // 90 for _, _, upright in board.slots])
        self._looks = ints(
            [
                appearances.look[tables.kinds[kind].tiles[0].name, (rotation + turn) % 360]
                for kind, rotation in tables.turned
                for turn in ROTATIONS * 2
            ],
            8,
        )
        """[piece, further quarter turns]"""
        width, self._cells = tables.puzzle.width, len(board.cells)
        self._corners = {
            turn: ints([at.y * width + at.x for at in turned])
            for turn in self._turns
            for turned in [[appearances.turned(Placement("", *slot), turn) for slot in board.slots]]
        }
        """[turn][slot]: the top-left cell of the turned slot."""

    def __call__(self, paths: Ints) -> NDArray[np.int64]:
        slots, laid = paths[:, :, 0], paths[:, :, 1]
        rows = np.arange(len(paths))[:, None]
        upright = self._upright[slots]
        looks, corners = self._looks[laid, upright], self._corners[0][slots]
        legal, same = np.ones(len(paths), np.int64), np.ones(len(paths), np.int64)
        for turn in self._turns[1:]:
            picture = np.full((len(paths), self._cells), NONE, np.int32)
            picture[rows, self._corners[turn][slots]] = self._looks[laid, upright + turn // 90]
            agree = picture[rows, corners] == looks
            legal += agree[:, : self._givens].all(axis=1)
            same += agree.all(axis=1)
        return legal // same
