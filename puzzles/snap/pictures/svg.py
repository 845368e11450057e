"""Pages of tiles as SVG: a layout, a table, a sheet to proofread and a sheet to cut out."""

import math
import textwrap
from collections.abc import Mapping, Sequence

from tabletop.puzzles.pictures.svg import Node, Svg, number
from tabletop.puzzles.snap.components.tile_lines import tile_line
from tabletop.puzzles.snap.components.tiles import LaidTile, Placement, Tile
from tabletop.puzzles.snap.pictures.annotations import annotate
from tabletop.puzzles.snap.pictures.dragon_shapes import CELL, ports_of, tile_size
from tabletop.puzzles.snap.pictures.palette import Palette
from tabletop.puzzles.snap.pictures.scene import Laid, Scene
from tabletop.puzzles.snap.pictures.tile_art import INK, MARK, define_glyphs, draw_tile, shortened
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle

_FAINT = "#8a8375"
_EDGE = 40
_SCENE_TOP = _EDGE + 28
_TILE_MARGIN = 14
_LINE = 22
_NARROWEST_PAGE = 480
_LETTER_WIDTH = 8
# In pixels of 1/96 inch: what both A4 and Letter can print, and cells of 15 to 55 mm.
_PAPER = 700, 940
_PRINTED_CELL = 57, 208
_KEY = "Each arrow points to where the tile's top, as typed, now lies."
_MISMATCH_KEY = "A cross marks each join that does not match."


def layout_drawing(
    puzzle: Puzzle,
    layout: Layout,
    marks: Mapping[Placement, str] | None = None,
    *,
    title: str = "",
    annotated: bool = False,
) -> Svg:
    """A full or partial layout on its rectangle. A mark is a short tag before a tile's name."""
    scene = Scene.of_layout(puzzle, layout, marks)
    page = _scene_drawing(scene, title or puzzle.in_words(), (), ())
    if annotated:
        annotate(page, scene.laid, _origin(scene))
    return page


def tile_drawing(puzzle: Puzzle, at: Placement, *, annotated: bool = False) -> Svg:
    """One tile at cell 0,0, with room around it for knobs and nothing else."""
    laid = puzzle.lay(at)
    x, y = laid.cells[-1]
    width, height = ((cells + 1) * CELL + 2 * _TILE_MARGIN for cells in (x, y))
    page = Svg(width, height, at.tile, text_anchor="middle", fill=INK)
    define_glyphs(page)
    corner = complex(_TILE_MARGIN, _TILE_MARGIN)
    draw_tile(page, laid.tile, Palette.of(puzzle), corner, at.rotation)
    if annotated:
        annotate(page, [laid], corner)
    return page


def table_drawing(
    laid: Laid,
    marks: Mapping[Placement, str] | None = None,
    *,
    title: str,
    captions: Sequence[str] = (),
    hands: Sequence[tuple[str, Sequence[Tile]]] = (),
) -> Svg:
    """Tiles on an unbounded table; under it lines of text, then named rows of loose tiles."""
    return _scene_drawing(Scene.of_table(laid, marks), title, captions, hands)


def proof_sheet(puzzle: Puzzle, *, title: str = "", annotated: bool = False) -> Svg:
    """The tiles as they were read, each with its connections numbered and its line below."""
    size = tile_size(puzzle.tiles[0])
    pitch = size + 70 + 90j
    columns = min(len(puzzle.tiles), 4 if puzzle.sides == 6 else 6)
    rows = math.ceil(len(puzzle.tiles) / columns)
    title = title or f"{len(puzzle.tiles)} tiles, as they were read"
    page = _page(columns * pitch.real + 10, _EDGE + rows * pitch.imag + 20, title)
    palette = Palette.of(puzzle)
    for index, tile in enumerate(puzzle.tiles):
        row, column = divmod(index, columns)
        corner = complex(_EDGE + column * pitch.real, _EDGE + 36 + row * pitch.imag)
        draw_tile(page, tile, palette, corner, arrow=False)
        for connection, port in enumerate(ports_of(tile), 1):
            _label(page, str(connection), corner + port.middle - port.inward * 19)
        line = shortened(tile_line(tile), 60)
        under = corner + size.real / 2 + 1j * (CELL + 44)
        font = min(13, 1.6 * (pitch.real - 10) / len(line))
        page.add("text", line, x=under.real, y=under.imag, font_family="monospace", font_size=font)
        if annotated:
            annotate(page, [LaidTile(tile, Placement(tile.name, 0, 0))], corner)
    return page


def cutting_sheet(puzzle: Puzzle, title: str, captions: Sequence[str]) -> Svg:
    """The tiles to print and cut out, as large as one page allows."""
    lines = _wrapped(captions, _PAPER[0])
    top = _EDGE + _LINE * len(lines) + 10
    pitch = tile_size(puzzle.tiles[0]) + (24 + 24j if _has_knobs(puzzle) else 8 + 8j)
    count = len(puzzle.tiles)

    def scale_with(columns: int) -> float:
        down = (_PAPER[1] - top - 20) / (math.ceil(count / columns) * pitch.imag)
        return min((_PAPER[0] - 20) / (columns * pitch.real), down, _PRINTED_CELL[1] / CELL)

    most = int((_PAPER[0] - 20) / (pitch.real * _PRINTED_CELL[0] / CELL))
    columns = max(range(1, most + 1), key=scale_with)
    scale = max(scale_with(columns), _PRINTED_CELL[0] / CELL)
    scale = math.floor(100 * scale) / 100
    page = _page(_PAPER[0], top + math.ceil(count / columns) * pitch.imag * scale + 20, title)
    _write(page, lines, _EDGE + 12)
    sheet = page.add("g", transform=f"translate(10,{top}) scale({number(scale)})")
    palette = Palette.of(puzzle)
    for index, tile in enumerate(puzzle.tiles):
        row, column = divmod(index, columns)
        inset = (pitch - tile_size(tile)) / 2
        draw_tile(sheet, tile, palette, complex(column * pitch.real, row * pitch.imag) + inset)
    return page


def _scene_drawing(
    scene: Scene, title: str, captions: Sequence[str], hands: Sequence[tuple[str, Sequence[Tile]]]
) -> Svg:
    hand_pitch = 2 * CELL + 24
    width = max(
        len(scene.columns) * CELL + 2 * _EDGE,
        _NARROWEST_PAGE,
        3 * hand_pitch * bool(hands) + 2 * _EDGE,
    )
    across = int((width - 2 * _EDGE) // hand_pitch)
    lines = _wrapped([*captions, _KEY, *[_MISMATCH_KEY] * bool(scene.mismatches)], width)
    bottom = _SCENE_TOP + len(scene.rows) * CELL + 12
    hand_heights = [_LINE + 14 + math.ceil(len(t) / across) * (CELL + 24) for _, t in hands]
    page = _page(width, bottom + _LINE * len(lines) + sum(hand_heights) + 18, title)
    _draw_scene(page, scene, _origin(scene))
    _write(page, lines, bottom + _LINE)

    y = bottom + _LINE * (len(lines) + 1)
    palette = Palette(tile for _, tiles in hands for tile in tiles)
    for (name, tiles), height in zip(hands, hand_heights, strict=True):
        _write(page, [shortened(name, 80)], y + 4)
        for index, tile in enumerate(tiles):
            row, column = divmod(index, across)
            corner = complex(_EDGE + column * hand_pitch, y + 20 + row * (CELL + 24))
            draw_tile(page, tile, palette, corner, arrow=False)
        y += height
    return page


def _origin(scene: Scene) -> complex:
    """Where the top-left corner of cell 0,0 lies on the page."""
    return complex(_EDGE - scene.columns[0] * CELL, _SCENE_TOP - scene.rows[0] * CELL)


def _draw_scene(page: Node, scene: Scene, origin: complex) -> None:
    first = origin + complex(scene.columns[0], scene.rows[0]) * CELL
    for x in scene.columns:
        _label(page, str(x), complex(origin.real + (x + 0.5) * CELL, first.imag - 19))
    for y in scene.rows:
        _label(page, str(y), complex(first.real - 22, origin.imag + (y + 0.5) * CELL))
    covered = {cell for each in scene.laid for cell in each.cells}
    empty = page.add("g", fill="#eceae5", stroke="white", stroke_width=2)
    for x, y in scene.board_cells():
        if (x, y) not in covered:
            empty.add("rect", **_box(origin, x, y, 1, 1))
    for tile, at in scene.laid:
        corner = origin + complex(at.x, at.y) * CELL
        draw_tile(page, tile, scene.palette, corner, at.rotation, mark=scene.marks.get(at, ""))
    frames = page.add("g", fill="none", stroke=MARK, stroke_width=5)
    for laid in scene.laid:
        if (at := laid.at) in scene.marks:
            x, y = laid.cells[-1]
            frames.add("rect", rx=4, **_box(origin, at.x, at.y, x - at.x + 1, y - at.y + 1))
    for (x, y), (to_x, to_y) in scene.mismatches:
        _cross_out(page, origin + complex(x + to_x + 1, y + to_y + 1) * CELL / 2)


def _cross_out(page: Node, middle: complex) -> None:
    cross = page.add("g", stroke="white", stroke_width=4, stroke_linecap="round")
    cross.add("circle", cx=middle.real, cy=middle.imag, r=17, fill="black", stroke_width=3)
    for arm in (7 + 7j, 7 - 7j):
        start, end = middle - arm, middle + arm
        cross.add("line", x1=start.real, y1=start.imag, x2=end.real, y2=end.imag)


def _page(width: float, height: float, title: str) -> Svg:
    width = max(width, _NARROWEST_PAGE)
    page = Svg(width, height, title, text_anchor="middle", fill=INK)
    define_glyphs(page)
    heading = shortened(title, int(width / 11))
    page.add("text", heading, x=_EDGE, y=28, text_anchor="start", font_size=18, font_weight="bold")
    return page


def _box(origin: complex, x: int, y: int, width: int, height: int) -> dict[str, float]:
    corner = origin + complex(x, y) * CELL
    return {"x": corner.real, "y": corner.imag, "width": width * CELL, "height": height * CELL}


def _label(page: Node, text: str, middle: complex) -> None:
    page.add("text", text, x=middle.real, y=middle.imag + 5, fill=_FAINT, font_size=14)


def _wrapped(captions: Sequence[str], width: float) -> list[str]:
    letters = int((width - 2 * _EDGE) / _LETTER_WIDTH)
    return [line for caption in captions for line in textwrap.wrap(caption, letters)]


def _write(page: Node, lines: Sequence[str], top: float) -> None:
    for index, line in enumerate(lines):
        page.add("text", line, x=_EDGE, y=top + index * _LINE, text_anchor="start", font_size=14)


def _has_knobs(puzzle: Puzzle) -> bool:
    return any(port.bulge for tile in puzzle.tiles for port in ports_of(tile))
