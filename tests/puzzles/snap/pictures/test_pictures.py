from random import Random
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

from tabletop.puzzles.pictures.text import Terminal
from tabletop.puzzles.snap import Placement, parse_layout, parse_puzzle, parse_tile
from tabletop.puzzles.snap.components.tiles import LaidTile
from tabletop.puzzles.snap.pictures.palette import Palette
from tabletop.puzzles.snap.pictures.svg import (
    cutting_sheet,
    layout_drawing,
    proof_sheet,
    table_drawing,
)
from tabletop.puzzles.snap.pictures.terminal import layout_picture, table_picture
from tabletop.solver.dragon.generating.cutting import cut_picture

PUZZLE = parse_puzzle("size: 3x2\nA R.GY.R 16 3h 4t\nB ..RR.. 34\nT tiger").puzzle
LAYOUT = parse_layout("A 0 0 90\nB 1 0 180", PUZZLE)


def test_a_partial_layout():
    assert layout_picture(PUZZLE, LAYOUT).plain.splitlines() == [
        "      0       1       2",
        "  ┌───────┬───────────────┐",
        "  │   R   │   R       ·   │",
        "0 │·     R│R      B↓     ·│",
        "  │       │   ·       ·   │",
        "  │   A→  ├───────────────┤",
        "  │       │               │",
        "1 │Yt    ·│               │",
        "  │   Gh  │               │",
        "  └───────┴───────────────┘",
    ]


def test_a_narrow_ascii_terminal_has_the_colors_on_the_outline():
    assert layout_picture(PUZZLE, LAYOUT, terminal=Terminal(22, "ascii")).plain.splitlines() == [
        "     0     1     2",
        "  +--R--+--R--------+",
        "0 |     R    B v    |",
        "  | A > +-----------+",
        "1 Y     |           |",
        "  +--G--+-----------+",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
@pytest.mark.parametrize("columns", [None, 20])
def test_odd_names_keep_the_lines_straight(encoding, columns):
    names = ["龍の頭", "Zoë", "x" * 40]
    laid = [
        LaidTile(parse_tile(f'"{name}" [龍 . elephantine+ . . .]'), Placement(name, x, -1, 90))
        for x, name in enumerate(names, -1)
    ]
    picture = table_picture(laid, {laid[0][1]: "1"}, terminal=Terminal(columns, encoding)).plain
    assert len({cell_len(line) for line in picture.splitlines()[1:]}) == 1
    assert picture.isascii() == (encoding == "ascii")


def test_labels_that_meet_share_a_color_and_no_others_do():
    puzzle = parse_puzzle("\n".join(f"{n} {-n} {n + 20} {-n - 20}" for n in range(1, 21))).puzzle
    palette = Palette.of(puzzle)
    assert all(palette[str(n)] == palette[str(-n)] for n in range(1, 41))
    assert len({palette[str(n)].fill for n in range(1, 41)}) == 40


@pytest.mark.parametrize(("squares", "knobs"), [(False, False), (False, True), (True, True)])
def test_every_head_and_tiger_is_drawn_on_every_page(squares, knobs):
    puzzle, layout = cut_picture(4, 3, Random(1), squares=squares, knobs=knobs, tigers=1)
    heads = sum(segment.heads for tile in puzzle.tiles for segment in tile.segments)
    laid = [puzzle.lay(at) for at in layout.placements]
    for page in (
        layout_drawing(puzzle, layout),
        proof_sheet(puzzle),
        cutting_sheet(puzzle, "Title", ["Caption"]),
        table_drawing(laid[2:], title="Table", hands=[("North", puzzle.tiles[:2]), ("South", [])]),
    ):
        uses = [
            use.get("href") for use in ElementTree.fromstring(page.to_text()).findall(".//{*}use")
        ]
        assert sorted(uses) == ["#head"] * heads + ["#tiger"]


def test_a_box_of_tiles_prints_on_one_page():
    page = cutting_sheet(cut_picture(9, 8, Random(0), knobs=True)[0], "Title", ["Caption"] * 4)
    root = ElementTree.fromstring(page.to_text())
    assert float(root.get("width")) <= 700
    assert float(root.get("height")) <= 940


MISMATCHED = parse_layout("A 0 0 90\nB 1 0 0", PUZZLE)


def test_a_join_that_does_not_match_is_crossed_out():
    lines = PUZZLE.to_terminal(MISMATCHED).plain.splitlines()
    assert lines[3] == "0 │·     R✗·      B↑     R│"
    assert lines[-1] == "✗ marks each join that does not match."
    assert "A cross marks" in PUZZLE.to_svg(MISMATCHED)
    assert "cross" not in PUZZLE.to_svg(LAYOUT)
    assert "✗" not in PUZZLE.to_terminal(LAYOUT).plain


@pytest.mark.parametrize("columns", range(12))
def test_any_width_gets_its_picture(columns):
    for layout in (None, MISMATCHED):
        picture = PUZZLE.to_terminal(layout, Terminal(columns), key=False).plain
        assert {"A", "B"} <= set(picture)


def test_the_first_tiles_of_a_layout():
    assert PUZZLE.to_svg(LAYOUT, first=1) == PUZZLE.to_svg(parse_layout("A 0 0 90", PUZZLE))
    assert PUZZLE.to_svg(LAYOUT, first=9) == PUZZLE.to_svg(LAYOUT)


def named_shapes(svg):
    return [node.attrib for node in ElementTree.fromstring(svg).iter() if node.get("data-tile")]


def test_annotations_name_each_tile_edge_and_join():
    assert named_shapes(PUZZLE.to_svg(LAYOUT)) == named_shapes(PUZZLE.to_svg()) == []
    shapes = named_shapes(PUZZLE.to_svg(LAYOUT, annotated=True))
    assert len(shapes) == 2 * 7
    one, other = (shape for shape in shapes if "data-join" in shape)
    assert (one["data-join"], one["data-edge"], one["data-meets-tile"]) == ("A:1,B:3", "1", "B")
    assert set(one["points"].split()) & set(other["points"].split()) == {"140,68", "140,168"}
    assert len(named_shapes(PUZZLE.to_svg(annotated=True))) == 3 * 7


def test_one_loose_tile():
    lying, upright = (ElementTree.fromstring(PUZZLE.tile_to_svg("A", turn)) for turn in (0, 90))
    assert (lying.get("width"), lying.get("height")) == (
        upright.get("height"),
        upright.get("width"),
    )
    assert {s["data-tile"] for s in named_shapes(PUZZLE.tile_to_svg("B", annotated=True))} == {"B"}
