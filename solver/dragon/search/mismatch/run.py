"""A puzzle as the arrays of the mismatch kernel, and one walk through its layouts."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from tabletop.puzzles.snap.components.tiles import ROTATIONS, Cell, Face
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.cell_order import growing_square
from tabletop.solver.dragon.analysis.kinds import Kind
from tabletop.solver.dragon.search.mismatch import kernel
from tabletop.solver.dragon.search.mismatch.kernel import NONE
from tabletop.solver.runtime.arrays import Ints, Words

_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


class MismatchTables:
    """The board, and what the border and the given tiles ask of it. Walks share one."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.cells = [(x, y) for y in range(puzzle.height) for x in range(puzzle.width)]
        self.index = {cell: index for index, cell in enumerate(self.cells)}
        shown = sorted({label for tile in puzzle.tiles for label in tile.edges})
        labels = dict.fromkeys((*shown, *map(puzzle.mate, shown), puzzle.border or shown[0]))
        self.ids = {label: index for index, label in enumerate(labels)}
        self.mate = _ints([self.ids[puzzle.mate(label)] for label in shown])
        shape = puzzle.tiles[0]
        # A move is a rotation, and the step from the cell to cover to the tile's top-left cell.
        self.moves = [(turn, -x, -y) for turn in ROTATIONS for x, y in shape.cells(0, 0, turn)]
        self.board = self._board()
        self.covered, self.touching, self.wants = self._start()

    def _face(self, face: Face) -> int:
        (x, y), (u, v) = face
        cell = self.index.get((x, y))
        return NONE if cell is None else 4 * cell + _SIDES.index((u - x, v - y))

    def _board(self) -> kernel.Board:
        shape = self.puzzle.tiles[0]
        across = _ints(
            [self._face(((x + u, y + v), (x, y))) for x, y in self.cells for u, v in _SIDES]
        )
        neighbors = (across.reshape(-1, 4) != NONE).sum(axis=1, dtype=np.int64)
        spots = [[(x + u, y + v, turn) for turn, u, v in self.moves] for x, y in self.cells]
        other_cell = [
            [self._other_cell(cell, shape.cells(*spot)) for spot in row]
            for cell, row in zip(self.cells, spots, strict=True)
        ]
        faces = [[list(map(self._face, shape.faces(*spot))) for spot in row] for row in spots]
        known = (4 - neighbors) * (self.puzzle.border is not None)
        turn = _ints([turn // 90 for turn, _, _ in self.moves])
        return kernel.Board(across, known, neighbors, _ints(other_cell), _ints(faces), turn)

    def _other_cell(self, cell: Cell, cells: tuple[Cell, ...]) -> int:
        return self.index.get(cells[0] if cells[-1] == cell else cells[-1], NONE)

    def _start(self) -> tuple[Ints, Ints, Ints]:
        covered, touching = np.zeros((2, len(self.cells)), np.int64)
        wants = np.full(4 * len(self.cells), NONE, np.int64)
        if self.puzzle.border is not None:
            wants[self.board.across == NONE] = self.ids[self.puzzle.border]
        for at in self.puzzle.given:
            laid = self.puzzle.lay(at)
            covered[[self.index[cell] for cell in laid.cells]] = 1
            for face, label in laid.shown:
                if (facing := self._face((face[1], face[0]))) != NONE:
                    wants[facing] = self.mate[self.ids[label]]
                    touching[facing // 4] += 1
        wants[np.repeat(covered, 4) == 1] = NONE
        return covered, touching, wants


class MismatchRun:
    """The layouts in which the free tiles make at most `allowance` mismatches.

    A walk with `clean_share` 0 meets them all, but for turns of the whole board. Any other keeps
    that share of the tiles free of mismatches, which skips most of the tree and some layouts.
    """

    def __init__(
        self,
        table: MismatchTables,
        kinds: Sequence[Kind],
        allowance: int,
        clean_share: float,
        corner: int,
    ) -> None:
        self._table = table
        self._kinds = kinds
        self._arrays = self._kind_arrays(break_turns=not clean_share)
        self._path = self._start(allowance, clean_share, corner)
        self.finished = allowance < 0

    @property
    def work(self) -> int:
        return int(self._path.totals[kernel.WORK])

    def advance(self, work: int) -> Layout | None:
        """Walk on to the next layout, for at most about that much work."""
        if self.finished:
            return None
        if not self._kinds:
            self.finished = True
            return self._layout()
        ending = kernel.advance(self._table.board, self._arrays, self._path, self.work + work)
        self.finished = ending == kernel.FINISHED
        return self._layout() if ending == kernel.FOUND else None

    def _layout(self) -> Layout:
        puzzle = self._table.puzzle
        laid = list(puzzle.given)
        copies: Counter[int] = Counter()
        for cell, _, move, kind in self._path.steps.tolist():
            (x, y), (turn, u, v) = self._table.cells[cell], self._table.moves[move]
            laid.append(self._kinds[kind].placement(copies[kind], x + u, y + v, turn))
            copies[kind] += 1
        return Layout(puzzle.width, puzzle.height, tuple(laid))

    def _kind_arrays(self, *, break_turns: bool) -> kernel.Kinds:
        table, puzzle = self._table, self._table.puzzle
        labels = [[table.ids[label] for label in kind.tiles[0].edges] for kind in self._kinds]
        rotations = [kind.rotations for kind in self._kinds]
        if break_turns and not puzzle.given:
            # Turning the board turns every tile, so one tile need not take all its rotations.
            for index, kind in enumerate(self._kinds):
                if len(kind.tiles) == 1 and kind.rotations == ROTATIONS:
                    rotations[index] = (0,) if puzzle.width == puzzle.height else (0, 90)
                    break
        showing = self._words(puzzle.sides, len(table.ids))
        turning = self._words(len(ROTATIONS))
        for index in range(len(self._kinds)):
            word, bit = index // 64, np.uint64(1 << index % 64)
            showing[range(puzzle.sides), labels[index], word] |= bit
            turning[[turn // 90 for turn in rotations[index]], word] |= bit
        return kernel.Kinds(_ints(labels).reshape(-1, puzzle.sides), table.mate, showing, turning)

    def _start(self, allowance: int, clean_share: float, corner: int) -> kernel.Path:
        table = self._table
        copies = _ints([len(kind.tiles) for kind in self._kinds])
        tiles = int(copies.sum())
        supply = np.repeat(self._arrays.labels, copies, axis=0).ravel()
        lacking = np.bincount(table.wants[table.wants != NONE], minlength=len(table.ids))
        lacking -= np.bincount(supply, minlength=len(table.ids))
        shortage = int(lacking.clip(0).sum())
        early = _ints([_allowed(d / tiles, allowance, clean_share) for d in range(1, tiles + 1)])
        return kernel.Path(
            order=_ints([table.index[cell] for cell in growing_square(table.puzzle, corner)]),
            early=early,
            ever=np.minimum(early + shortage, allowance),
            totals=_ints([0, 0, shortage, 0]),
            steps=np.full((tiles, 4), NONE, np.int64),
            untried=np.zeros(tiles, np.uint64),
            covered=table.covered.copy(),
            touching=table.touching.copy(),
            wants=table.wants.copy(),
            lacking=lacking.astype(np.int64),
            copies=copies,
            unused=np.bitwise_or.reduce(self._arrays.turning),
        )

    def _words(self, *shape: int) -> Words:
        return np.zeros((*shape, len(self._kinds) // 64 + 1), np.uint64)


def _allowed(share_laid: float, allowance: int, clean_share: float) -> int:
    """A large allowance is let out bit by bit, or the first tiles would use it up."""
    if not clean_share:
        return allowance
    if share_laid <= clean_share:
        return 0
    progress = (share_laid - clean_share) / (1 - clean_share)
    return min(allowance, 2 + int(allowance * progress**2))


def _ints(values: Sequence[object]) -> Ints:
    return np.array(values, np.int64)
