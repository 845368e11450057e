"""Tiles in the terminal: outlines, names, and each edge's label beside it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from tabletop.puzzles.pictures.canvas import Canvas, Grid
from tabletop.puzzles.pictures.text import ANY_TERMINAL, Terminal, printable
from tabletop.puzzles.snap.components.tiles import BLANK, LaidTile, Placement, Tile, color_of
from tabletop.puzzles.snap.pictures.palette import Palette
from tabletop.puzzles.snap.pictures.scene import Laid, Scene
from tabletop.puzzles.snap.rules.dragon_king import score_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle

SEGMENT_KEY = "After a color, h is a head, t a tail, and a or b says which edges are joined."

_LONGEST_NAME = 14
_LONGEST_LABEL = 10
_SHEET_WIDTH = 80
_TIGER_STYLE = "bold #f58a1f"
_MISMATCH_STYLE = "bold white on red"
_CROSSES = {True: "✗", False: "!"}
_ARROWS = {True: "↑→↓←", False: "^>v<"}


def puzzle_picture(
    puzzle: Puzzle,
    layout: Layout | None,
    marks: Mapping[Placement, str] | None,
    terminal: Terminal,
    *,
    key: bool,
) -> Text:
    """A layout, or without one the loose tiles; and with `key`, how to read the picture."""
    if layout is None:
        picture = tiles_picture(puzzle.tiles, Palette.of(puzzle), terminal=terminal)
        lines = [SEGMENT_KEY] * any(tile.segments for tile in puzzle.tiles)
    else:
        picture = layout_picture(puzzle, layout, marks, terminal=terminal)
        mismatches = bool(score_layout(puzzle, layout).mismatches)
        lines = picture_key(puzzle.tiles, terminal, mismatches=mismatches)
    return Text("\n").join([picture, *map(Text, lines)]) if key else picture


def layout_picture(
    puzzle: Puzzle,
    layout: Layout,
    marks: Mapping[Placement, str] | None = None,
    *,
    terminal: Terminal = ANY_TERMINAL,
) -> Text:
    """A full or partial layout on its rectangle. A mark is a short tag before a tile's name."""
    return _scene_picture(Scene.of_layout(puzzle, layout, marks), terminal)


def table_picture(
    laid: Laid, marks: Mapping[Placement, str] | None = None, *, terminal: Terminal = ANY_TERMINAL
) -> Text:
    """Tiles on an unbounded table. Where two overlap, the later one shows."""
    return _scene_picture(Scene.of_table(laid, marks), terminal)


def tiles_picture(
    tiles: Sequence[Tile], palette: Palette | None = None, *, terminal: Terminal = ANY_TERMINAL
) -> Text:
    """Loose tiles as they were typed, with their connections numbered."""
    palette = palette or Palette(tiles)
    inner = max(
        (_room_needed(terminal, tile, _name(terminal, tile), 0) for tile in tiles), default=0
    )
    canvas = Canvas()
    width = min(_SHEET_WIDTH, terminal.columns or _SHEET_WIDTH)
    for index, tile in enumerate(tiles):
        pitch = (inner + 1) * len(tile.cells(0, 0, 0)) + 6
        row, column = divmod(index, max(1, width // pitch))
        grid = Grid(canvas, terminal, inner, 3, left=column * pitch + 2, top=row * 7 + 1)
        grid.outline(dict.fromkeys(tile.cells(0, 0, 0), 1))
        canvas.center(*grid.middle(*tile.cells(0, 0, 0)), _name(terminal, tile), "bold")
        _write_labels(grid, palette, LaidTile(tile, Placement(tile.name, 0, 0)))
        for number, ((x, y), (to_x, to_y)) in enumerate(tile.faces(0, 0, 0), 1):
            column, row = grid.middle((x, y))
            outside = column + (to_x - x) * (inner // 2 + 2), row + (to_y - y) * 3
            canvas.put(*outside, str(number), "dim")
    return canvas.text()


def picture_key(
    tiles: Iterable[Tile], terminal: Terminal = ANY_TERMINAL, *, mismatches: bool = False
) -> list[str]:
    """Lines on how to read a layout's picture."""
    arrow = "An arrow" if terminal.has_unicode else "^ > v or <"
    key = [f"{arrow} points to where the tile's top, as typed, now lies."]
    if any(tile.segments for tile in tiles):
        key.append(SEGMENT_KEY)
    if mismatches:
        key.append(f"{_CROSSES[terminal.has_unicode]} marks each join that does not match.")
    return key


def _scene_picture(scene: Scene, terminal: Terminal) -> Text:
    left = max(len(str(y)) for y in (scene.rows[0], scene.rows[-1])) + 1
    inner, tall = _cell_size(scene, left, terminal)
    origin = left - scene.columns[0] * (inner + 1), 1 - scene.rows[0] * (tall + 1)
    grid = Grid(Canvas(), terminal, inner, tall, *origin)
    owners = dict.fromkeys(scene.board_cells(), 0)
    for number, laid in enumerate(scene.laid, 1):
        owners |= dict.fromkeys(laid.cells, number)
    grid.outline(owners)
    for number, laid in enumerate(scene.laid, 1):
        if all(owners[cell] == number for cell in laid.cells):
            _write_title(grid, laid, scene.marks.get(laid.at, ""))
            (_write_labels if tall > 1 else _write_colors_on_outline)(grid, scene.palette, laid)
    for face in scene.mismatches:
        grid.canvas.put(*grid.middle(*face), _CROSSES[terminal.has_unicode], _MISMATCH_STYLE)
    for x in scene.columns:
        grid.canvas.center(grid.middle((x, 0))[0], 0, str(x), "dim")
    for y in scene.rows:
        grid.canvas.put(0, grid.middle((0, y))[1], str(y).rjust(left - 1), "dim")
    return grid.canvas.text()


def _cell_size(scene: Scene, left: int, terminal: Terminal) -> tuple[int, int]:
    """The columns and rows inside a cell: small ones where large ones would wrap."""
    titled = (
        (tile, at, _title(terminal, tile, at, scene.marks.get(at, ""))) for tile, at in scene.laid
    )
    inner = max(
        (_room_needed(terminal, tile, title, at.rotation) for tile, at, title in titled), default=7
    )
    # A terminal that does not know its width reports 0.
    if not terminal.columns:
        return inner, 3
    room = (terminal.columns - left - 1) // len(scene.columns) - 1
    if inner <= room:
        return inner, 3
    return (5 if room >= 5 else 3), 1


def _fitted(terminal: Terminal, text: str, longest: int) -> str:
    text = printable(text)
    if not terminal.has_unicode:
        text = text.encode(terminal.encoding, "replace").decode(terminal.encoding)
    if cell_len(text) <= longest:
        return text
    # Names that start alike differ at the end, and a title ends in its arrow.
    kept = (longest - 1) // 3
    return set_cell_size(text, kept) + "~" + set_cell_size(text[::-1], longest - 1 - kept)[::-1]


def _name(terminal: Terminal, tile: Tile) -> str:
    return _fitted(terminal, tile.name, _LONGEST_NAME)


def _arrow(terminal: Terminal, at: Placement) -> str:
    return _ARROWS[terminal.has_unicode][at.rotation // 90]


def _title(terminal: Terminal, tile: Tile, at: Placement, mark: str) -> str:
    name = _name(terminal, tile) + ("" if terminal.has_unicode else " ") + _arrow(terminal, at)
    return f"[{mark}]{name}" if mark else name


def _edge_texts(terminal: Terminal, tile: Tile) -> list[str]:
    """Each label with its segment's ends, and a letter where a color's joins would be in doubt."""
    texts = [_fitted(terminal, label, _LONGEST_LABEL) for label in tile.edges]
    joins = [segment for segment in tile.segments if len(segment.connections) > 1]
    colors = Counter(color_of(tile.edges[segment.connections[0]]) for segment in joins)
    for letter, segment in zip("abc", joins, strict=False):
        rival = colors[color_of(tile.edges[segment.connections[0]])] > 1
        for connection in segment.connections if rival or segment.heads + segment.tails else ():
            texts[connection] += letter
    for segment in tile.segments:
        texts[segment.connections[0]] += "h" * segment.heads + "t" * segment.tails
    dot = "·" if terminal.has_unicode else BLANK
    return [dot + text[1:] if color_of(text) == BLANK else text for text in texts]


def _room_needed(terminal: Terminal, tile: Tile, title: str, rotation: int) -> int:
    """The columns inside one cell. An odd number centers what is in it."""
    label, name = max(map(cell_len, _edge_texts(terminal, tile))), cell_len(title)
    across = 2 * label + name + 2
    if len(tile.edges) == 6:
        across = max(2 * label + 1, name) if rotation % 180 else max(label, across // 2)
    return max(7, across | 1)


def _style(palette: Palette, label: str) -> str:
    paint = palette[label]
    return f"bold {paint.text} on {paint.fill}" if paint else "dim"


def _write_labels(grid: Grid, palette: Palette, laid: LaidTile) -> None:
    tile, faces = laid.tile, laid.faces
    for (own, facing), label, text in zip(
        faces, tile.edges, _edge_texts(grid.terminal, tile), strict=True
    ):
        column, row = grid.middle(own)
        if own[0] == facing[0]:
            grid.canvas.center(column, row + facing[1] - own[1], text, _style(palette, label))
        else:
            start = (
                -(grid.inner // 2) if facing[0] < own[0] else grid.inner // 2 + 1 - cell_len(text)
            )
            grid.canvas.put(column + start, row, text, _style(palette, label))
    if tile.tiger and len(tile.edges) == 6:
        column, row = grid.middle(*laid.cells)
        grid.canvas.center(column, row - 1, "tiger", _TIGER_STYLE)


def _write_colors_on_outline(grid: Grid, palette: Palette, laid: LaidTile) -> None:
    for face, label in laid.shown:
        letter = _fitted(grid.terminal, color_of(label), _LONGEST_LABEL)
        if palette[label]:
            letter = letter if cell_len(letter) == len(letter) == 1 else "#"
            grid.canvas.put(*grid.middle(*face), letter, _style(palette, label))


def _write_title(grid: Grid, laid: LaidTile, mark: str) -> None:
    """The longest form that fits."""
    tile, at = laid
    cells = laid.cells
    column, row = grid.middle(*cells)
    upright = cells[0][1] != cells[-1][1]
    room = grid.inner if upright else len(cells) * (grid.inner + 1) - 1
    style = "bold reverse" if mark else _TIGER_STYLE if tile.tiger else "bold"
    title = _title(grid.terminal, tile, at, mark)
    if cell_len(title) > room and upright:
        grid.canvas.center(column, row - 1, _fitted(grid.terminal, mark, room), style)
        grid.canvas.center(column, row + 1, _arrow(grid.terminal, at), style)
        title = _name(grid.terminal, tile)
    elif cell_len(title) > room and mark:
        title = f"{mark} {_name(grid.terminal, tile)}"
    grid.canvas.center(column, row, _fitted(grid.terminal, title, room), style)
