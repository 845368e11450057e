"""A puzzle as the arrays of the mismatch kernel, and one depth-first run through its layouts."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tabletop.puzzles.snap.components.tiles import ROTATIONS, Cell, Face
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.cell_order import growing_square
from tabletop.solver.dragon.analysis.kinds import Kind
from tabletop.solver.dragon.search.mismatch import kernel
from tabletop.solver.dragon.search.mismatch.edges import ANY, BARRED, RIM, Edges
from tabletop.solver.dragon.search.mismatch.kernel import NONE
from tabletop.solver.runtime.arrays import Flags, Ints, Words

_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
_SPLIT_DEPTH = 3


class MismatchTables:
    """The board, and what the border and the given tiles ask of it. Runs share one."""

    def __init__(self, puzzle: Puzzle, edges: Edges) -> None:
        self.puzzle, self.edges = puzzle, edges
        self.cells = [(x, y) for y in range(puzzle.height) for x in range(puzzle.width)]
        self.index = {cell: index for index, cell in enumerate(self.cells)}
        shape = puzzle.tiles[0]
        # A move is a rotation, and the step from the cell to cover to the tile's top-left cell.
        self.moves = [(turn, -x, -y) for turn in ROTATIONS for x, y in shape.cells(0, 0, turn)]
        self.board = self._board()
        self.covered, self.touching, self.faced = self._start()

    def _face(self, face: Face) -> int:
        (x, y), (u, v) = face
        cell = self.index.get((x, y))
        return NONE if cell is None else 4 * cell + _SIDES.index((u - x, v - y))

    def _board(self) -> kernel.CellTables:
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
        return kernel.CellTables(across, known, neighbors, _ints(other_cell), _ints(faces), turn)

    def _other_cell(self, cell: Cell, cells: tuple[Cell, ...]) -> int:
        return self.index.get(cells[0] if cells[-1] == cell else cells[-1], NONE)

    def _start(self) -> tuple[Ints, Ints, Ints]:
        covered, touching = np.zeros((2, len(self.cells)), np.int64)
        faced = np.where(self.board.across == NONE, RIM, NONE)
        for at in self.puzzle.given:
            laid = self.puzzle.lay(at)
            covered[[self.index[cell] for cell in laid.cells]] = 1
            for face, edge in zip(laid.faces, self.edges.of_tile[at.tile], strict=True):
                if (facing := self._face((face[1], face[0]))) != NONE:
                    faced[facing] = edge
                    touching[facing // 4] += self.edges.hemming[edge]
        faced[np.repeat(covered, 4) == 1] = NONE
        return covered, touching, faced


class RunOrder(NamedTuple):
    """How a run goes about it. By default it meets every layout, but for turns of the board."""

    clean_share: float = 0
    """This share of the tiles is laid with no mismatch, which skips most of the tree."""
    corner: int = 0
    part: int = 0
    parts: int = 1
    """Runs that differ only in `part` share out the tree."""


class MismatchRun:
    """The layouts in which the free tiles make at most `allowance` mismatches."""

    def __init__(
        self, table: MismatchTables, kinds: Sequence[Kind], allowance: int, course: RunOrder
    ) -> None:
        self._table = table
        self._kinds = kinds
        self._arrays = self._kind_arrays(break_turns=not course.clean_share)
        self._path = self._start(allowance, course)
        totals = self._path.totals.tolist()
        self.least: int = max(totals[kernel.SHORTAGE], (totals[kernel.UNPAIRED] + 1) // 2)
        """The mismatches that the counts of the labels alone call for."""
        self.finished = allowance < self.least or totals[kernel.OPTIONAL] < 0

    @property
    def work(self) -> int:
        return int(self._path.totals[kernel.WORK])

    def advance(self, work: int) -> Layout | None:
        """Go on to the next layout, for at most about that much work."""
        if self.finished:
            return None
        if not len(self._path.steps):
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
        classes = table.edges
        edges = _ints([classes.of_tile[kind.tiles[0].name] for kind in self._kinds])
        edges = edges.reshape(-1, puzzle.sides)
        rotations = [kind.rotations for kind in self._kinds]
        if break_turns and not puzzle.given:
            # Turning the board turns every tile, so one tile need not take all its rotations.
            for index, kind in enumerate(self._kinds):
                if len(kind.tiles) == 1 and kind.rotations == ROTATIONS:
                    rotations[index] = (0,) if puzzle.width == puzzle.height else (0, 90)
                    break
        costs = classes.cost[:, edges.T].swapaxes(0, 1)
        return kernel.Kinds(
            *(edges, classes.label, classes.wanted, classes.mate, classes.hemming),
            matching=_bits(costs == 0),
            allowed=_bits(costs < BARRED),
            required=_bits([kind.tiles[0].name in puzzle.required_tiles for kind in self._kinds]),
            turning=_bits([[turn in turns for turns in rotations] for turn in ROTATIONS]),
        )

    def _start(self, allowance: int, course: RunOrder) -> kernel.Path:
        table, puzzle, edges = self._table, self._table.puzzle, self._table.edges
        copies = _ints([len(kind.tiles) for kind in self._kinds])
        tiles = puzzle.tiles_needed - len(puzzle.given)
        supply = edges.label[np.repeat(self._arrays.edges, copies, axis=0).ravel()]
        wants = edges.wanted[table.faced[table.faced != NONE]]
        lacking = np.bincount(wants, minlength=len(edges.mate)).astype(np.int64)
        lacking -= np.bincount(supply, minlength=len(edges.mate))
        absorbed = lacking[ANY] + edges.absorbed
        lacking[ANY] = 0
        shortage = lacking.clip(0).sum()
        unpaired = shortage + _without_a_partner(edges.mate, (-lacking).clip(0)) - absorbed
        optional = puzzle.tiles_needed - len(puzzle.required_tiles)
        shares = (depth / tiles for depth in range(1, tiles + 1))
        early = _ints([_allowed(share, allowance, course.clean_share) for share in shares])
        return kernel.Path(
            order=_ints([table.index[cell] for cell in growing_square(puzzle, course.corner)]),
            early=early,
            ever=np.minimum(early + shortage, allowance),
            split_depth=min(_SPLIT_DEPTH, tiles - 1),
            part=course.part,
            parts=course.parts,
            totals=_ints([0, 0, shortage, unpaired, optional, 0, 0]),
            steps=np.full((tiles, 4), NONE, np.int64),
            untried=np.zeros(tiles, np.uint64),
            covered=table.covered.copy(),
            touching=table.touching.copy(),
            faced=table.faced.copy(),
            lacking=lacking,
            copies=copies,
            unused=np.bitwise_or.reduce(self._arrays.turning),
        )


def _without_a_partner(mate: Ints, edges: Ints) -> int:
    """Of that many edges of each label, those that cannot be paired off."""
    own_mate = mate == np.arange(len(mate))
    return int(np.where(own_mate, edges % 2, (edges - edges[mate]).clip(0)).sum())


def _bits(flags: Sequence[object] | Flags) -> Words:
    """The last axis, which has a flag for each kind, as words."""
    *shape, kinds = np.asarray(flags).shape
    padded = np.zeros((*shape, 64 * (kinds // 64 + 1)), bool)
    padded[..., :kinds] = flags
    return np.packbits(padded, axis=-1, bitorder="little").view("<u8").astype(np.uint64)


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
