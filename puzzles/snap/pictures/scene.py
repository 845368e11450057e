"""What a picture of laid tiles shows, in the terminal or as SVG."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from tabletop.puzzles.snap.components.tiles import Cell, Face, LaidTile, Placement
from tabletop.puzzles.snap.pictures.palette import Palette
from tabletop.puzzles.snap.rules.dragon_king import score_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle

Laid = Sequence[LaidTile]

_FARTHEST_OFF_THE_BOARD = 3


@dataclass(frozen=True)
class Scene:
    laid: Laid
    marks: Mapping[Placement, str]
    palette: Palette
    columns: range
    rows: range
    board: tuple[int, int] = (0, 0)
    """The rectangle to fill, if there is one."""
    mismatches: Sequence[Face] = ()
    """The joins whose labels do not match."""

    @classmethod
    def of_layout(
        cls, puzzle: Puzzle, layout: Layout, marks: Mapping[Placement, str] | None
    ) -> "Scene":
        """A faulty layout too, less its unknown tiles and those far off the board."""
        reach = _FARTHEST_OFF_THE_BOARD
        laid = [
            puzzle.lay(at)
            for at in layout.placements
            if at.tile in puzzle.tile_named
            and -reach <= at.x < puzzle.width + reach
            and -reach <= at.y < puzzle.height + reach
        ]
        corners = [(0, 0), (puzzle.width - 1, puzzle.height - 1)]
        columns, rows = _extent([*corners, *_cells(laid)])
        board = puzzle.width, puzzle.height
        mismatches = score_layout(puzzle, layout).mismatches
        return cls(laid, marks or {}, Palette.of(puzzle), columns, rows, board, mismatches)

    @classmethod
    def of_table(cls, laid: Laid, marks: Mapping[Placement, str] | None) -> "Scene":
        columns, rows = _extent(list(_cells(laid)) or [(0, 0)])
        return cls(laid, marks or {}, Palette(tile for tile, _ in laid), columns, rows)

    def board_cells(self) -> Iterator[Cell]:
        return ((x, y) for x in range(self.board[0]) for y in range(self.board[1]))


def _cells(laid: Laid) -> Iterator[Cell]:
    return (cell for each in laid for cell in each.cells)


def _extent(cells: Sequence[Cell]) -> tuple[range, range]:
    xs, ys = zip(*cells, strict=True)
    return range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
