"""Tiles in the terminal: outlines, names, and each edge's label beside it."""

import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from tabletop.cli.dragon.palette import Palette
from tabletop.cli.dragon.scene import Laid, Scene
from tabletop.cli.output import has_unicode, printable
from tabletop.puzzles.snap.puzzle import Layout, Puzzle
from tabletop.puzzles.snap.tiles import BLANK, Cell, Placement, Tile, color_of

SEGMENT_KEY = "After a color, h is a head, t a tail, and a or b says which edges are joined."

_LONGEST_NAME = 14
_LONGEST_LABEL = 10
_SHEET_WIDTH = 80
# Indexed by which of up, right, down and left have a line, as bits from the lowest.
_JOINTS = {True: " ╵╶└╷│┌├╴┘─┴┐┤┬┼", False: " |-+||++-+-+++++"}
_ARROWS = {True: "↑→↓←", False: "^>v<"}


def layout_picture(
    puzzle: Puzzle, layout: Layout, marks: Mapping[Placement, str] | None = None
) -> Text:
    """A full or partial layout on its rectangle. A mark is a short tag before a tile's name."""
    return _scene_picture(Scene.of_layout(puzzle, layout, marks))


def table_picture(
    laid: Laid, marks: Mapping[Placement, str] | None = None, *, margin: int = 0
) -> Text:
    """Tiles on an unbounded table, with `margin` empty cells all round."""
    return _scene_picture(Scene.of_table(laid, marks, margin))


def tiles_picture(tiles: Sequence[Tile], palette: Palette | None = None) -> Text:
    """Loose tiles as they were typed, with their connections numbered."""
    palette = palette or Palette(tiles)
    inner = max((_room_needed(tile, _name(tile), 0) for tile in tiles), default=0)
    canvas = _Canvas()
    for index, tile in enumerate(tiles):
        pitch = (inner + 1) * len(tile.cells(0, 0, 0)) + 6
        row, column = divmod(index, max(1, _SHEET_WIDTH // pitch))
        grid = _Grid(canvas, palette, inner, 3, left=column * pitch + 2, top=row * 7 + 1)
        at = Placement(tile.name, 0, 0)
        grid.outline(dict.fromkeys(tile.cells(0, 0, 0), 1))
        grid.fill(tile, at, _name(tile), marked=False)
        grid.number_connections(tile)
    return canvas.text()


def picture_key(tiles: Iterable[Tile]) -> list[str]:
    """Lines on how to read a layout's picture."""
    arrow = "An arrow" if has_unicode() else "^ > v or <"
    key = [f"{arrow} points to where the tile's top, as typed, now lies."]
    if any(tile.segments for tile in tiles):
        key.append(SEGMENT_KEY)
    return key


def _scene_picture(scene: Scene) -> Text:
    titles = [_title(tile, at, scene.marks.get(at, "")) for tile, at in scene.laid]
    pairs = list(zip(scene.laid, titles, strict=True))
    left = max(len(str(y)) for y in (scene.rows[0], scene.rows[-1])) + 1
    inner = max((_room_needed(t, title, at.rotation) for (t, at), title in pairs), default=7)
    tall = 3
    width = left + len(scene.columns) * (inner + 1) + 1
    if sys.stdout.isatty() and width > shutil.get_terminal_size().columns:
        # A picture that wraps cannot be read, so the labels go.
        inner, tall = max(map(cell_len, titles), default=3), 1

    canvas = _Canvas()
    grid = _Grid(
        canvas,
        scene.palette,
        inner,
        tall,
        left=left - scene.columns[0] * (inner + 1),
        top=1 - scene.rows[0] * (tall + 1),
    )
    owners = dict.fromkeys(scene.board_cells(), 0)
    for number, (tile, at) in enumerate(scene.laid, 1):
        owners |= dict.fromkeys(tile.cells(at.x, at.y, at.rotation), number)
    grid.outline(owners)
    for number, ((tile, at), title) in enumerate(pairs, 1):
        if all(owners[cell] == number for cell in tile.cells(at.x, at.y, at.rotation)):
            grid.fill(tile, at, title, marked=at in scene.marks)
    for x in scene.columns:
        canvas.center(grid.middle((x, 0))[0], 0, str(x), "dim")
    for y in scene.rows:
        canvas.put(0, grid.middle((0, y))[1], str(y).rjust(left - 1), "dim")
    return canvas.text()


def _fitted(text: str, longest: int) -> str:
    text = printable(text)
    if not has_unicode():
        encoding = sys.stdout.encoding or "ascii"
        text = text.encode(encoding, "replace").decode(encoding)
    return text if cell_len(text) <= longest else set_cell_size(text, longest - 1) + "~"


def _name(tile: Tile) -> str:
    return _fitted(tile.name, _LONGEST_NAME)


def _title(tile: Tile, at: Placement, mark: str) -> str:
    gap = "" if has_unicode() else " "
    name = _name(tile) + gap + _ARROWS[has_unicode()][at.rotation // 90]
    return f"[{mark}]{name}" if mark else name


def _edge_texts(tile: Tile) -> list[str]:
    """Each label with its segment's ends, and a letter where a color's joins would be in doubt."""
    texts = [_fitted(label, _LONGEST_LABEL) for label in tile.edges]
    joins = [segment for segment in tile.segments if len(segment.connections) > 1]
    colors = Counter(color_of(tile.edges[segment.connections[0]]) for segment in joins)
    for letter, segment in zip("abc", joins, strict=False):
        rival = colors[color_of(tile.edges[segment.connections[0]])] > 1
        for connection in segment.connections if rival or segment.heads + segment.tails else ():
            texts[connection] += letter
    for segment in tile.segments:
        texts[segment.connections[0]] += "h" * segment.heads + "t" * segment.tails
    dot = "·" if has_unicode() else BLANK
    return [dot + text[1:] if color_of(text) == BLANK else text for text in texts]


def _room_needed(tile: Tile, title: str, rotation: int) -> int:
    """The columns inside one cell. An odd number centers what is in it."""
    label, name = max(map(cell_len, _edge_texts(tile))), cell_len(title)
    across = 2 * label + name + 2
    if len(tile.edges) == 6:
        across = max(2 * label + 1, name) if rotation % 180 else max(label, across // 2)
    return max(7, across | 1)


class _Canvas:
    """Styled text at any column and row."""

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


class _Grid:
    """Cells of `inner` columns by `tall` rows on a canvas. Cell 0,0 starts at `left`, `top`."""

    def __init__(
        self, canvas: _Canvas, palette: Palette, inner: int, tall: int, *, left: int, top: int
    ) -> None:
        self._canvas = canvas
        self._palette = palette
        self._inner = inner
        self._tall = tall
        self._left = left
        self._top = top

    def corner(self, cell: Cell) -> tuple[int, int]:
        return self._left + cell[0] * (self._inner + 1), self._top + cell[1] * (self._tall + 1)

    def middle(self, cell: Cell) -> tuple[int, int]:
        column, row = self.corner(cell)
        return column + (self._inner + 1) // 2, row + (self._tall + 1) // 2

    def outline(self, owners: Mapping[Cell, int]) -> None:
        """Draw a line wherever two cells have different owners."""
        joints = _JOINTS[has_unicode()]
        for x, y in {(x + dx, y + dy) for x, y in owners for dx in (0, 1) for dy in (0, 1)}:
            around = [owners.get(c) for c in ((x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y))]
            up, right, down, left = (around[i] != around[(i + 1) % 4] for i in range(4))
            column, row = self.corner((x, y))
            if up or right or down or left:
                joint = joints[up + 2 * right + 4 * down + 8 * left]
                self._canvas.put(column, row, joint + joints[0b1010] * self._inner * right)
            for below in range(self._tall * down):
                self._canvas.put(column, row + below + 1, joints[0b0101])

    def fill(self, tile: Tile, at: Placement, title: str, *, marked: bool) -> None:
        middles = [self.middle(cell) for cell in tile.cells(at.x, at.y, at.rotation)]
        column, row = (sum(values) // len(middles) for values in zip(*middles, strict=True))
        self._canvas.center(column, row, title, "bold reverse" if marked else "bold")
        if self._tall == 1:
            return
        faces = tile.faces(at.x, at.y, at.rotation)
        for (own, facing), label, text in zip(faces, tile.edges, _edge_texts(tile), strict=True):
            paint = self._palette[label]
            style = f"bold {paint.text} on {paint.fill}" if paint else "dim"
            x, y = self.middle(own)
            if own[0] == facing[0]:
                self._canvas.center(x, y + facing[1] - own[1], text, style)
            elif facing[0] < own[0]:
                self._canvas.put(x - self._inner // 2, y, text, style)
            else:
                self._canvas.put(x + self._inner // 2 + 1 - cell_len(text), y, text, style)
        if tile.tiger and len(middles) == 2:
            self._canvas.center(column, row - 1 - (middles[0][0] == column), "tiger", "#f58a1f")

    def number_connections(self, tile: Tile) -> None:
        for number, (own, facing) in enumerate(tile.faces(0, 0, 0), 1):
            column, row = self.middle(own)
            column += (facing[0] - own[0]) * (self._inner // 2 + 2)
            self._canvas.put(column, row + 3 * (facing[1] - own[1]), str(number), "dim")
