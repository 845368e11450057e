"""The decision variables of Dragon King: a Boolean for each way to lay each tile.

A *way* is a tile on a spot with a rotation. An *option* is a way that the model may choose.
"""

import copy
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple, Self

from tabletop.puzzles.snap.components.tiles import ROTATIONS, Cell, Face, Placement, Tile
from tabletop.puzzles.snap.rules.puzzle import Connection, Layout, Puzzle
from tabletop.solver.dragon.model.groups import Group
from tabletop.solver.result import ModelTooLargeError
from tabletop.solver.runtime.cpsat import cp_model

MAX_OPTIONS = 120_000
"""Past this many ways to lay a tile, a model outgrows the memory that a search may use."""
INSIDE = ""
"""What a face between the two cells of a domino shows. No label is empty."""

Values = cp_model.CpSolver | cp_model.CpSolverSolutionCallback
Showing = dict[str, list[cp_model.IntVar]]
"""The options that put each label on one face."""


class Way(NamedTuple):
    tile: Tile
    at: Placement
    cells: tuple[Cell, ...]
    faces: list[Face]


class Option(NamedTuple):
    tile: Tile
    at: Placement
    cells: tuple[Cell, ...]
    faces: list[Face]
    chosen: cp_model.IntVar


def check_model_size(puzzle: Puzzle, groups: Sequence[Group]) -> int:
    """About how many options the model has. One that would be too large is refused."""
    free_cells = (puzzle.tiles_needed - len(puzzle.given)) * (1 if puzzle.sides == 4 else 2)
    options = free_cells * sum(len(group.rotations) for group in groups)
    if options > MAX_OPTIONS:
        raise ModelTooLargeError(
            f"these tiles can be laid in about {options:,} ways, and it takes {MAX_OPTIONS:,}"
        )
    return options


def cells_of_board(puzzle: Puzzle) -> list[Cell]:
    return [(x, y) for y in range(puzzle.height) for x in range(puzzle.width)]


def faces_of_cell(cell: Cell) -> list[Face]:
    x, y = cell
    return [(cell, (x, y - 1)), (cell, (x + 1, y)), (cell, (x, y + 1)), (cell, (x - 1, y))]


def is_on_board(puzzle: Puzzle, cell: Cell) -> bool:
    return 0 <= cell[0] < puzzle.width and 0 <= cell[1] < puzzle.height


def face_name(face: Face) -> str:
    """Such as `3,4>3,5`, for the side of cell 3,4 that looks at cell 3,5."""
    return ">".join(f"{x},{y}" for x, y in face)


def every_way(
    puzzle: Puzzle, groups: Sequence[Group], corners: Iterable[Cell] | None = None
) -> Iterator[Way]:
    """Each group's first tile with its top-left on each of `corners`, or on every cell."""
    shape = puzzle.tiles[0]
    turning = {r: [g.tiles[0] for g in groups if r in g.rotations] for r in ROTATIONS}
    for x, y in cells_of_board(puzzle) if corners is None else corners:
        for rotation, tiles in turning.items():
            cells, faces = shape.cells(x, y, rotation), shape.faces(x, y, rotation)
            for tile in tiles:
                yield Way(tile, Placement(tile.name, x, y, rotation), cells, faces)


class Variables:
    """A model with its options and no constraint yet. A given tile is a group of its own.

    With `open_cells`, the layout is partial: those cells may stay empty, and tiles unused.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        groups: Sequence[Group],
        ways: Iterable[Way],
        open_cells: Collection[Cell] = (),
    ) -> None:
        self.puzzle = puzzle
        self.open_cells = frozenset(open_cells)
        given = [Group((puzzle.tile_named[at.tile],), (0,), (at.rotation,)) for at in puzzle.given]
        self.groups = {group.tiles[0].name: group for group in (*given, *groups)}
        """By the name of their first tile."""
        self.model = cp_model.CpModel()
        # The options are the model's first variables, so a solution lists their values first.
        self.options = [Option(*way, self._boolean_for(way.at)) for way in ways]
        self.carries: dict[tuple[Face, str], cp_model.IntVar] = {}
        """Whether a face shows a label and meets its mate. `king_color` makes them."""

    @cached_property
    def of_tile(self) -> dict[str, list[Option]]:
        """The options of each group, by the name of its first tile."""
        options: dict[str, list[Option]] = {name: [] for name in self.groups}
        for option in self.options:
            options[option.at.tile].append(option)
        return options

    @cached_property
    def covering(self) -> dict[Cell, list[cp_model.IntVar]]:
        """For each cell of the board, the options that cover it."""
        covering: dict[Cell, list[cp_model.IntVar]] = {c: [] for c in cells_of_board(self.puzzle)}
        for option in self.options:
            for cell in option.cells:
                covering[cell].append(option.chosen)
        return covering

    @cached_property
    def showing(self) -> dict[Face, Showing]:
        """For each face of a cell that can be covered, the options that put each label on it."""
        cells = (cell for cell, options in self.covering.items() if options)
        showing: dict[Face, Showing] = {
            face: defaultdict(list) for cell in cells for face in faces_of_cell(cell)
        }
        for option in self.options:
            for face, label in zip(option.faces, option.tile.edges, strict=True):
                showing[face][label].append(option.chosen)
            if len(option.cells) == 2:
                a, b = option.cells
                showing[a, b][INSIDE].append(option.chosen)
                showing[b, a][INSIDE].append(option.chosen)
        return {face: dict(labels) for face, labels in showing.items()}

    def lying(self, connection: Connection) -> dict[Face, cp_model.IntVar]:
        """For each face that a tile's connection can lie on, the one option that puts it there."""
        name, number = connection
        return {option.faces[number]: option.chosen for option in self.of_tile[name]}

    def mate(self, label: str) -> str:
        return label if label == INSIDE else self.puzzle.mate(label)

    def copy(self) -> Self:
        """The same variables in a model of its own."""
        twin = copy.copy(self)
        twin.model = self.model.clone()
        return twin

    def chosen(self, values: Values) -> list[Option]:
        """The options that a solution takes."""
        return list(compress(self.options, values.response_proto.solution))

    def layout(self, values: Values) -> Layout:
        """A solution's tiles: the given ones first, and each group's in their order."""
        copies: Counter[str] = Counter()
        laid = []
        for option in self.chosen(values):
            laid.append(self.groups[option.at.tile].placement(copies[option.at.tile], option.at))
            copies[option.at.tile] += 1
        return Layout(self.puzzle.width, self.puzzle.height, tuple(laid))

    def _boolean_for(self, at: Placement) -> cp_model.IntVar:
        return self.model.new_bool_var(f"lay[{at.tile},{at.x},{at.y},{at.rotation}]")
