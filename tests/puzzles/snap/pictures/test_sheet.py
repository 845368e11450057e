from xml.etree import ElementTree

from tabletop.puzzles.snap import Layout, Placement, Puzzle, Tile
from tabletop.puzzles.snap.pictures import sheet
from tabletop.puzzles.snap.pictures.dragon_shapes import CELL

PUZZLE = Puzzle((Tile("<A>", tuple("RGRG")), Tile("B", tuple("RGYG"))), 2, 1)
LAYOUTS = [
    Layout(2, 1, (Placement("<A>", 0, 0), Placement("B", 1, 0, 180))),
    Layout(2, 1, (Placement("B", 0, 0), Placement("<A>", 1, 0))),
    Layout(2, 1, (Placement("B", 0, 0, 180), Placement("<A>", 1, 0))),
]


def read(layouts):
    """The title, and for each board the name and the column of each tile on it."""
    page = ElementTree.fromstring(sheet.layouts_sheet(PUZZLE, layouts).to_text())
    drawings = {f"#{group.get('id')}": group for group in page.findall("{*}defs/{*}g")}
    boards = [
        [
            (drawings[use.get("href")].findall(".//{*}text")[-1].text, float(use.get("x")) / CELL)
            for use in board.findall("{*}use")
        ]
        for board in page.findall("{*}g")
    ]
    return page.find("{*}title").text, boards


def test_every_layout_is_drawn_in_order():
    boards = [[(at.tile, at.x) for at in layout.placements] for layout in LAYOUTS]
    assert read(LAYOUTS) == ("3 layouts on 2x1", boards)


def test_a_sheet_says_when_it_leaves_some_out(monkeypatch):
    monkeypatch.setattr(sheet, "MOST_TILES_DRAWN", 4)
    title, boards = read(LAYOUTS)
    assert (title, len(boards)) == ("The first 2 of 3 layouts on 2x1", 2)


def test_an_empty_list_makes_an_empty_sheet():
    assert read([]) == ("0 layouts on 2x1", [])
