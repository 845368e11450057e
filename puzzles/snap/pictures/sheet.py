"""Many layouts of one puzzle on one page, numbered as in their list."""

import math
from collections.abc import Sequence

from tabletop.puzzles.pictures.svg import Svg, number
from tabletop.puzzles.snap.pictures.dragon_shapes import CELL
from tabletop.puzzles.snap.pictures.palette import Palette
from tabletop.puzzles.snap.pictures.tile_art import INK, define_glyphs, draw_tile
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.puzzles.words import counted

MOST_TILES_DRAWN = 50_000
"""A browser is slow to open a sheet with more."""

_SCALE = 0.6
_EDGE = 30
_GAP = 30
_HEADING = 44
_CAPTION = 26
_NARROWEST_PAGE = 560


def layouts_sheet(puzzle: Puzzle, layouts: Sequence[Layout]) -> Svg:
    """The layouts in rows. When there are too many to draw, the title says how many are."""
    drawn = layouts[: MOST_TILES_DRAWN // puzzle.tiles_needed]
    title = f"{counted(len(layouts), 'layout')} on {puzzle.width}x{puzzle.height}"
    if len(drawn) < len(layouts):
        title = f"The first {len(drawn):,} of {title}"
    across = puzzle.width * CELL * _SCALE + _GAP
    down = puzzle.height * CELL * _SCALE + _CAPTION + _GAP / 2
    columns = max(1, min(len(drawn), math.ceil(math.sqrt(len(drawn) * down / across))))
    width = max(_NARROWEST_PAGE, columns * across + 2 * _EDGE - _GAP)
    height = _HEADING + math.ceil(len(drawn) / columns) * down + _EDGE / 2
    page = Svg(width, height, title, text_anchor="middle", fill=INK)
    define_glyphs(page)
    page.add("text", title, x=_EDGE, y=28, text_anchor="start", font_size=18, font_weight="bold")

    # Each tile is drawn once for each rotation, and the boards refer to those drawings.
    definitions, palette = page.add("defs"), Palette.of(puzzle)
    ids: dict[tuple[str, int], str] = {}
    for index, layout in enumerate(drawn):
        row, column = divmod(index, columns)
        left, top = _EDGE + column * across, _HEADING + row * down + _CAPTION
        page.add("text", str(index + 1), x=left, y=top - 7, text_anchor="start", font_size=14)
        board = page.add("g", transform=f"translate({number(left)},{number(top)}) scale({_SCALE})")
        board.add("rect", width=puzzle.width * CELL, height=puzzle.height * CELL, fill="#eceae5")
        for at in layout.placements:
            if (tile := puzzle.tile_named.get(at.tile)) is None:
                continue
            if (look := (at.tile, at.rotation)) not in ids:
                ids[look] = f"tile{len(ids)}"
                draw_tile(definitions.add("g", id=ids[look]), tile, palette, 0j, at.rotation)
            board.add("use", href=f"#{ids[look]}", x=at.x * CELL, y=at.y * CELL)
    return page
