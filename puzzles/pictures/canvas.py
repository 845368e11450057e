"""Styled text at any column and row of the terminal, and a grid of cells on it."""

from collections.abc import Mapping
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text

from tabletop.puzzles.pictures.text import Terminal

Cell = tuple[int, int]

# Indexed by which of up, right, down and left have a line, as bits from the lowest.
_JOINTS = {True: " ╵╶└╷│┌├╴┘─┴┐┤┬┼", False: " |-+||++-+-+++++"}


class Canvas:
    def __init__(self) -> None:
        self._rows: dict[int, dict[int, tuple[str, str]]] = {}

    def put(self, column: int, row: int, text: str, style: str = "") -> None:
        self._rows.setdefault(row, {})[column] = text, style

    def center(self, column: int, row: int, text: str, style: str = "") -> None:
        self.put(column - (cell_len(text) - 1) // 2, row, text, style)

    def text(self) -> Text:
        lines = []
        for row in range(max(self._rows, default=-1) + 1):
            line, used = Text(), 0
            for column, (text, style) in sorted(self._rows.get(row, {}).items()):
                line.append(" " * (column - used))
                line.append(text, style)
                used = max(used, column) + cell_len(text)
            lines.append(line)
        return Text("\n").join(lines)


@dataclass(frozen=True)
class Grid:
    """Cells of `inner` columns by `tall` rows on a canvas. Cell 0,0 starts at `left`, `top`."""

    canvas: Canvas
    terminal: Terminal
    inner: int
    tall: int
    left: int
    top: int

    def corner(self, cell: Cell) -> tuple[int, int]:
        return self.left + cell[0] * (self.inner + 1), self.top + cell[1] * (self.tall + 1)

    def middle(self, *cells: Cell) -> tuple[int, int]:
        """The middle of a cell, or of the line between two."""
        column, row = (sum(values) for values in zip(*map(self.corner, cells), strict=True))
        return (
            (2 * column // len(cells) + self.inner + 1) // 2,
            (2 * row // len(cells) + self.tall + 1) // 2,
        )

    def outline(self, owners: Mapping[Cell, int]) -> None:
        """Draw a line wherever two cells have different owners."""
        joints = _JOINTS[self.terminal.has_unicode]
        for x, y in {(x + dx, y + dy) for x, y in owners for dx in (0, 1) for dy in (0, 1)}:
            around = [owners.get(c) for c in ((x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y))]
            up, right, down, left = (around[i] != around[(i + 1) % 4] for i in range(4))
            column, row = self.corner((x, y))
            if up or right or down or left:
                self.canvas.put(column, row, joints[up + 2 * right + 4 * down + 8 * left])
            for step in range(self.inner * right):
                self.canvas.put(column + step + 1, row, joints[0b1010])
            for step in range(self.tall * down):
                self.canvas.put(column, row + step + 1, joints[0b0101])
