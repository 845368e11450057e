"""The rules of Dragon King as CP-SAT constraints, one method a rule.

An *option* is a kind of tile on a spot, with a Boolean that says whether it lies there. An *edge*
is two faces that face each other; it has a Boolean for each label that it may carry, and one for
being inside a domino. Given tiles have no variables: they only rule options out.
"""

import copy
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import compress
from typing import NamedTuple, Self

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.components.tiles import Cell, Face, Placement, Tile
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.kinds import Kind
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model

MAX_OPTIONS = 120_000
"""Past this many ways to lay a tile, a model outgrows the memory that a search may use."""

Values = cp_model.CpSolver | cp_model.CpSolverSolutionCallback
Showing = dict[str, list[cp_model.IntVar]]
"""The options that put each label on a face."""

_INSIDE = ""


class OutOfTimeError(Exception):
    """The budget ended while a model was being built."""


class Option(NamedTuple):
    kind: int
    x: int
    y: int
    rotation: int
    tile: Tile
    cells: tuple[Cell, ...]
    faces: list[Face]
    chosen: cp_model.IntVar


def check_model_size(puzzle: Puzzle, kinds: Sequence[Kind]) -> int:
    """About how many options the model has. One that would be too large is refused."""
    cells = puzzle.width * puzzle.height * sum(len(kind.tiles) for kind in kinds)
    options = cells // len(puzzle.tiles) * sum(len(kind.rotations) for kind in kinds)
    if options > MAX_OPTIONS:
        raise InputError(
            f"these tiles can be laid in about {options:,} ways, and the CP-SAT model takes at "
            f"most {MAX_OPTIONS:,}; use the search engine (--engine search)"
        )
    return options


class Constraints:
    """Every rule but whole dragons, for given tiles that are legal among themselves.

    With a `window`, only its cells have to be covered. Dominoes may stick out of it.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        kinds: Sequence[Kind],
        budget: Budget,
        window: Collection[Cell] | None = None,
    ) -> None:
        self.puzzle = puzzle
        self.kinds = kinds
        self.model = cp_model.CpModel()
        self._budget = budget
        self.given = [puzzle.lay(at) for at in puzzle.given]
        taken = {cell for each in self.given for cell in each.cells}
        board = [(x, y) for y in range(puzzle.height) for x in range(puzzle.width)]
        free = [cell for cell in board if cell not in taken]
        self.window = frozenset(free if window is None else window)
        self.cells = [c for c in free if c in self.window or self._beside_window(c)]
        self._fills_board = len(self.window) == len(free)
        self.wanted = self._wanted_labels()
        # The options are the model's first variables, so a solution lists their values first.
        self.options = list(self._options())
        self._use_each_tile_once()
        self._cover_each_cell_once()
        self._match_labels()
        self._avoid_forbidden_joins()

    def copy(self) -> Self:
        """The same variables in a model of its own, for a strategy that the next run won't use."""
        twin = copy.copy(self)
        twin.model = self.model.clone()
        return twin

    def chosen(self, values: Values) -> dict[Placement, Option]:
        """The options that a solution takes, each with a tile of its kind."""
        solution = list(values.response_proto.solution)
        copies: Counter[int] = Counter()
        chosen = {}
        for option in compress(self.options, solution):
            chosen[self.kinds[option.kind].placement(copies[option.kind], *option[1:4])] = option
            copies[option.kind] += 1
        return chosen

    def layout(self, values: Values) -> Layout:
        """The given tiles, then those that a solution lays."""
        laid = (*self.puzzle.given, *self.chosen(values))
        return Layout(self.puzzle.width, self.puzzle.height, laid)

    def on_rim(self, face: Face) -> bool:
        x, y = face[1]
        return not (0 <= x < self.puzzle.width and 0 <= y < self.puzzle.height)

    def check_time(self) -> None:
        if self._budget.exhausted:
            raise OutOfTimeError

    def _beside_window(self, cell: Cell) -> bool:
        return any(facing in self.window for _, facing in faces_of_cell(cell))

    def _wanted_labels(self) -> dict[Face, str]:
        """What the border and the given tiles ask of the faces next to them."""
        wanted = {
            (facing, own): self.puzzle.mate(label)
            for each in self.given
            for (own, facing), label in each.shown
        }
        if self.puzzle.border is not None:
            faces = (face for cell in self.cells for face in faces_of_cell(cell))
            wanted |= dict.fromkeys(filter(self.on_rim, faces), self.puzzle.border)
        return wanted

    def _options(self) -> Iterator[Option]:
        """Only allowed rotations, only on free cells of the board, only with the wanted labels."""
        free = set(self.cells)
        shape = self.puzzle.tiles[0]
        for x, y in self.cells:
            self.check_time()
            for rotation in sorted({turn for kind in self.kinds for turn in kind.rotations}):
                cells, faces = shape.cells(x, y, rotation), shape.faces(x, y, rotation)
                if not free.issuperset(cells) or self.window.isdisjoint(cells):
                    continue
                wanted = [(c, self.wanted[f]) for c, f in enumerate(faces) if f in self.wanted]
                for index, kind in enumerate(self.kinds):
                    tile = kind.tiles[0]
                    if rotation in kind.rotations and self._may_lie(tile, wanted):
                        chosen = self.model.new_bool_var("")
                        yield Option(index, x, y, rotation, tile, cells, faces, chosen)

    def _may_lie(self, tile: Tile, wanted: list[tuple[int, str]]) -> bool:
        return all(tile.edges[connection] == label for connection, label in wanted)

    def _use_each_tile_once(self) -> None:
        of_kind: list[list[cp_model.IntVar]] = [[] for _ in self.kinds]
        for option in self.options:
            of_kind[option.kind].append(option.chosen)
        for kind, literals in zip(self.kinds, of_kind, strict=True):
            self._choose(literals, len(kind.tiles), exactly=self._fills_board)

    def _cover_each_cell_once(self) -> None:
        covering: dict[Cell, list[cp_model.IntVar]] = {cell: [] for cell in self.cells}
        for option in self.options:
            for cell in option.cells:
                covering[cell].append(option.chosen)
        for cell, literals in covering.items():
            self._choose(literals, 1, exactly=cell in self.window)

    def _choose(self, literals: Sequence[cp_model.LiteralT], count: int, *, exactly: bool) -> None:
        self.check_time()
        if count > 1:
            least = count if exactly else 0
            self.model.add_linear_constraint(cp_model.LinearExpr.sum(literals), least, count)
        elif exactly:
            self.model.add_exactly_one(literals)
        else:
            self.model.add_at_most_one(literals)

    def showing(self) -> dict[Face, Showing]:
        """For each face of a free cell, the options that put each label on it."""
        showing: dict[Face, Showing] = {
            face: defaultdict(list) for cell in self.cells for face in faces_of_cell(cell)
        }
        for option in self.options:
            for face, label in zip(option.faces, option.tile.edges, strict=True):
                showing[face][label].append(option.chosen)
            if len(option.cells) == 2:
                a, b = option.cells
                showing[a, b][_INSIDE].append(option.chosen)
                showing[b, a][_INSIDE].append(option.chosen)
        return showing

    def _match_labels(self) -> None:
        """An edge carries one pair of labels, and a tile on either side shows its half."""
        showing = self.showing()
        for (a, b), here in showing.items():
            if a > b or (there := showing.get((b, a))) is None:
                continue
            pairs = dict.fromkeys((label, self.mate(label)) for label in here)
            pairs |= dict.fromkeys((self.mate(label), label) for label in there)
            carried = [self.model.new_bool_var("") for _ in pairs]
            self._choose(carried, 1, exactly=bool(pairs))
            for (own, facing), carries in zip(pairs, carried, strict=True):
                self._choose([~carries, *here[own]], 1, exactly=a in self.window)
                if own != _INSIDE:
                    self._choose([~carries, *there[facing]], 1, exactly=b in self.window)

    def mate(self, label: str) -> str:
        return label if label == _INSIDE else self.puzzle.mate(label)

    def _avoid_forbidden_joins(self) -> None:
        named = {name for join in self.puzzle.forbidden for name, _ in (join.first, join.second)}
        lying: dict[tuple[str, int], dict[Face, cp_model.LiteralT]] = defaultdict(dict)
        for tile, faces, chosen in self.laid():
            for connection, face in enumerate(faces if tile.name in named else ()):
                lying[tile.name, connection][face] = chosen
        for join in self.puzzle.forbidden:
            self.check_time()
            for (own, facing), one in lying[join.first].items():
                if (other := lying[join.second].get((facing, own))) is not None:
                    self.model.add_at_most_one([one, other])

    def laid(self) -> Iterator[tuple[Tile, list[Face], cp_model.LiteralT]]:
        """Each given tile and each option, with its faces and whether it lies there."""
        yield from ((each.tile, each.faces, True) for each in self.given)
        yield from ((option.tile, option.faces, option.chosen) for option in self.options)


def faces_of_cell(cell: Cell) -> list[Face]:
    x, y = cell
    return [(cell, (x, y - 1)), (cell, (x + 1, y)), (cell, (x, y + 1)), (cell, (x - 1, y))]
