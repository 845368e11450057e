"""One set or layout under the headers, remarks and last lines that people and programs add."""

import json

import pytest

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap import Overrides, parse_layout, parse_puzzle

FRAMED = ["0120", "0231", "0032", "2410", "3524", "3045", "1300", "2403", "4004"]
OPEN = ["2779", "1582", "6931", "7465", "8316", "9253", "3847", "5198", "4629"]
SIDES = ["top", "bottom", "left", "right"]


def rows(tiles, form="{0} {1} {2} {3}", start=1, label=str):
    numbered = enumerate(tiles, start)
    return "".join(form.format(*map(label, t), n=n, a=chr(64 + n)) + "\n" for n, t in numbered)


def edges(reading):
    return ["".join(tile.edges) for tile in reading.puzzle.tiles]


TBLR = "{0} {2} {3} {1}"
ARRAYS = [[int(t[i]) for i in (0, 2, 3, 1)] for t in OPEN]
KEYED = [dict(zip(SIDES, tile, strict=True)) for tile in ARRAYS]
CSV, TBLR_CSV = rows(OPEN, "{n},{0},{1},{2},{3}"), rows(OPEN, "{n},{0},{2},{3},{1}")
HEADER = "Tile,Top,Right,Bottom,Left"
SPELLINGS = {
    "n=": "n=3\n" + rows(OPEN),
    "variables": "Width: 3\nHeight: 3\nColors: 9\nPieces:\n" + rows(OPEN),
    "year": "Weihnachten 2023\n" + rows(OPEN, "{a} {0} {1} {2} {3}"),
    "END": rows(OPEN) + "END\n",
    "last 0": "3\n" + rows(OPEN) + "0\n",
    "last -1s": rows(OPEN) + "-1 -1 -1 -1\n",
    "x 1 2 3 4": "x 1 2 3 4\n" + rows(OPEN, "{a} {0} {1} {2} {3}"),
    "index": "index,0,1,2,3\n" + CSV,
    "degrees": "Tile,0,90,180,270\n" + CSV,
    "data frame": "0 1 2 3\n" + rows(OPEN, "{n} {0} {1} {2} {3}", start=0),
    "savetxt": rows(OPEN, label=lambda digit: f"{int(digit):.18e}"),
    "% comment": "% north south west east\n" + rows(OPEN, TBLR),
    "C comment": "/* up, down, left, right */\n" + rows(OPEN, "{{{0},{2},{3},{1}}},"),
    "comment beside": rows(OPEN, TBLR).replace("\n", " # N S W E\n", 1),
    "comment below": rows(OPEN, TBLR) + "# order: N S W E\n",
    "title over header": "Sides are listed north south west east\nTile,1,2,3,4\n" + TBLR_CSV,
    "JSON order": json.dumps({"order": "NSWE", "pieces": ARRAYS}),
    "JSON columns": json.dumps({"columns": SIDES, "data": ARRAYS}),
    "JSON order twice": json.dumps({"sides": SIDES, "tiles": KEYED}),
    "fence": f"Here are my pieces:\n```json\n{json.dumps(KEYED, indent=1)}\n```\nThanks\n",
    "initials": "# T B L R\n" + rows(OPEN, "T{0} B{2} L{3} R{1}"),
    "side words": rows(OPEN, "top {0} bottom {2} left {3} right {1}"),
    "arrows": "Tile,↑,↓,←,→\n" + TBLR_CSV,
    "clock": "Tile,12 o'clock,6 o'clock,9 o'clock,3 o'clock\n" + TBLR_CSV,
    "YAML": "pieces:\n" + rows(OPEN, "  - [{0}, {1}, {2}, {3}]"),
    "name and arrow": rows(OPEN, "{n} -> {0} {1} {2} {3}"),
    "box": "│ id │ N │ S │ W │ E │\n├──┼──┤\n" + rows(OPEN, "│ {n} │ {0} │ {2} │ {3} │ {1} │"),
    "grand total": f"{HEADER}\n{CSV}Grand Total,45,44,50,39\n",
    "copies to print": f"size: 3x3\n{HEADER},Copies\n" + CSV.replace("\n", ",2\n"),
    "copies in words": f"{HEADER},Quantity\n" + CSV.replace("\n", ",one\n"),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_it_is_the_same_set(name):
    assert edges(parse_puzzle(SPELLINGS[name])) == OPEN


def test_rows_and_columns_are_the_height_and_the_width():
    puzzle = parse_puzzle("rows=4 cols=2\n" + rows(OPEN[:8])).puzzle
    assert (puzzle.width, puzzle.height) == (2, 4)


def test_copies_are_told():
    reading = parse_puzzle(f"{HEADER},Qty\n" + CSV.replace("\n", ",2\n"))
    assert "With their copies, the 9 rows make 18 tiles." in reading.notes


@pytest.mark.parametrize(
    "text",
    [
        rows(OPEN, "{a} {0} {1} {2} {3}") + "Good luck\n",
        "Top,Right,Bottom,Left\n" + rows(OPEN, "{0},{1},{2},{3}") + "45,44,50,39\n",
        "Tile,12,6,9,3\n" + CSV,
        "p 3 3 5\n" + rows(FRAMED),
        rows(FRAMED) + "0 0 0 0\n",
    ],
)
def test_a_line_unlike_the_tiles_is_refused_until_the_size_is_stated(text):
    with pytest.raises(InputError, match=r"unlike the other tiles, which fill 3x3.*size: 5x2"):
        parse_puzzle(text)
    assert len(edges(parse_puzzle(text, Overrides(size=(5, 2))))) == 10
    assert "unlike the other" in parse_puzzle(text, partial=True).warnings[0]


def test_a_title_with_a_number_does_not_complete_a_square():
    with pytest.raises(InputError, match="unlike the other tiles"):
        parse_puzzle("Katalog 4711\n" + rows(["RGBY"] * 8, "T{n} {0}{1}{2}{3}"))


def test_a_tile_with_a_name_in_the_series_is_a_tile_whatever_its_labels():
    assert len(edges(parse_puzzle(rows([*OPEN, "WXYZ"], "T{n} {0} {1} {2} {3}")))) == 10


def test_a_layout_with_a_header_is_known_for_one():
    with pytest.raises(InputError, match="this is a layout"):
        parse_puzzle("tile,x,y,rotation\nB,0,0,90\nH,1,0,90\nA,0,1,90")


def test_a_first_tile_that_counts_to_four_is_kept_among_its_like():
    assert len(edges(parse_puzzle(rows(["1234", *OPEN], "{a} {0} {1} {2} {3}")))) == 10


def test_a_first_piece_is_not_dropped_because_another_is_extra():
    with pytest.raises(InputError, match="could be a header"):
        parse_puzzle(rows(["3524", *FRAMED[:4], "1152", *FRAMED[5:]]))


def test_halves_in_round_brackets_meet():
    def half(digit):
        return ["cat", "dog", "owl"][int(digit) % 3] + ["(head)", "(tail)"][int(digit) % 2]

    text = f"{HEADER}\n" + rows(OPEN, "{n},{0},{1},{2},{3}", label=half)
    assert parse_puzzle(text).puzzle.tiles[0].edges == ("owl+", "dog-", "dog-", "cat-")


@pytest.mark.parametrize(
    ("tiles", "label", "setting"),
    [
        (FRAMED, lambda digit: "abcdef"[int(digit)], "'border: a'"),
        (OPEN, lambda digit: f"{int(digit) % 3 + 1}{int(digit) % 2 + 1}", "'match: halves'"),
    ],
)
def test_a_likely_setting_is_offered(tiles, label, setting):
    assert setting in parse_puzzle(rows(tiles, label=label)).warnings[0]


LAID = [{"tile": "A", "x": 1, "y": 0, "rotation": 90}, {"tile": "B", "x": 2, "y": 1, "rotation": 0}]
SAVED = json.dumps({"placements": LAID}, indent=1)


def laid(text):
    puzzle = parse_puzzle(rows(OPEN, "{a} {0} {1} {2} {3}")).puzzle
    return [(p.tile, p.x, p.y, p.rotation) for p in parse_layout(text, puzzle).placements]


@pytest.mark.parametrize(
    "text",
    [
        "| tile | x | y | rotation |\n|---|---|---|---|\n| A | 1 | 0 | 90 |\n| B | 2 | 1 | 0 |",
        "tile,x,y,rotation\n-,-,-,-\nA,1,0,90\nB,2,1,0",
        json.dumps(LAID),
        f"So far\n```json\n{SAVED}\n```",
        f"# mine\n{SAVED}",
        "# row col\nA 0 1 90\nB 1 2 0",
        "# format: name, row, column, angle (degrees)\nA 0 1 90\nB 1 2 0",
        "Positions are row then column\nA 0 1 90\nB 1 2 0",
        "# the top row and the right column are done\nA 1 0 90\nB 2 1 0",
    ],
)
def test_it_is_the_same_layout(text):
    assert laid(text) == [("A", 1, 0, 90), ("B", 2, 1, 0)]


@pytest.mark.parametrize(
    ("top", "cause"),
    [
        ("# my solver prints row, col", "row first"),
        ("# rotations are counterclockwise", "is clockwise"),
        ("tile,x (from 1),y (from 1),rotation", "counted from 0"),
    ],
)
def test_a_layout_that_says_it_is_otherwise_is_refused(top, cause):
    with pytest.raises(InputError, match=cause):
        laid(f"{top}\nA,1,1,90\nB,2,1,0")
