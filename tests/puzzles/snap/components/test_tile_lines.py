import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap import Segment, Tile, parse_tile, tile_line

SEGMENTS = (Segment((0, 5)), Segment((2,), heads=1), Segment((3,), tails=1))
A1 = Tile("A1", tuple("R.GY.R"), SEGMENTS)


@pytest.mark.parametrize(
    "text",
    [
        "A1  R.GY.R  16 3h 4t",
        "A1\tr.gy.r\t16 3H 4T",
        "A1: R.GY.R 16, 3h, 4t",
        "A1 [R . G Y . R] 16 3h4t",
        "A1[R, ., G, Y, ., R] 16 3h 4t",
        "A1 R . G Y . R 16 3h 4t",
        '"A1" R.GY.R 16 3h 4t',
    ],
)
def test_ways_to_type_one_tile(text):
    assert parse_tile(text) == A1


@pytest.mark.parametrize(
    ("text", "name", "edges"),
    [
        ("K R+.-G+Y-.+R-", "K", "R+ .- G+ Y- .+ R-"),
        ("K RRGGYY+ 12 34 56", "K", "R R G G Y Y+"),
        ("S [cat+ dog- 17 .]", "S", "CAT+ DOG- 17 ."),
        ("S cat+ dog- 17 .", "S", "CAT+ DOG- 17 ."),
        ("S 1 2 13 14", "S", "1 2 13 14"),
        ("S 1h 1t 2h 2t", "S", "1H 1T 2H 2T"),
        ("S 1122 12 34", "S", "1 1 2 2"),
        ("E R…GG", "E", "R . . . G G"),
        ("Tile 12 R.GY.R", "Tile 12", "R . G Y . R"),
        ("Tile 1 0012", "Tile 1", "0 0 1 2"),
        ("Blue dragon RRGGYY", "Blue dragon", "R R G G Y Y"),
        ("BIG RED DRAGON R.GY.R", "BIG RED DRAGON", "R . G Y . R"),
        ("Zoë's tiger ..RR..", "Zoë's tiger", ". . R R . ."),
    ],
)
def test_names_and_edges(text, name, edges):
    tile = parse_tile(text)
    assert (tile.name, tile.edges, tile.tiger) == (name, tuple(edges.split()), False)


def test_tigers():
    assert parse_tile("T1 Tiger") == Tile("T1", (".",) * 6, tiger=True)
    assert parse_tile("Old Tom tiger").name == "Old Tom"
    assert parse_tile("T1 .+.-.+.-.+.- tiger") == Tile("T1", (".+", ".-") * 3, tiger=True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A1", "has no edges"),
        ("A1 R.GY.", "has 5 edges"),
        ("A1 R.GY. 16 3h 4t", "has 5 edges"),
        ("A1 RRRRR 123456", "has 5 edges"),
        ("A1 R . G Y . 16", "has 5 edges"),
        ("A1 R.GY.RR", "has 7 edges"),
        ("A1 [R G Y R", "no closing ]"),
        ("A1 R.GY.R corner", "'corner' after the edges"),
        ("A1 R.GY.R 13 4t 6h", "joins two colors: 'R' at connection 1 and 'G' at 3"),
        ("A1 R.GY.R 126 3h 4t", "connection 2, which is blank"),
        ("A1 R.GY.R 16 3h", "'Y' at connection 4, in no segment"),
        ("A1 R.GY.R 16 3 4t", "write 3h or 3t"),
        ("A1 R.GY.R 16 6h", "connection 6 twice"),
        ("A1 RRRR 15", "no connection 5"),
        ("A1 R..... 1" + "h" * 10, "limit"),
        ("T1 R..... tiger", "must be blank"),
        ("[R G Y R]", "needs a name"),
    ],
)
def test_faulty_lines(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_tile(text)


WORDS = ["A1", "R.GY.R", "RRGG", "[", "]", '"', "16", "3h", "4t", "tiger", "R+", ".", "12", ","]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=8).map(" ".join))
def test_any_line_is_refused_or_writes_back_as_itself(text):
    try:
        tile = parse_tile(text)
    except InputError as error:
        assert len(str(error).splitlines()) == 1  # noqa: PT017
    else:
        assert parse_tile(tile_line(tile)) == tile
