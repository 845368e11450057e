from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap import (
    Join,
    Layout,
    Overrides,
    Placement,
    parse_puzzle,
    puzzle_text,
    read_puzzle,
)
from tabletop.puzzles.snap.formats.tile_set import built_in_set
from tabletop.solver.dragon.generating.cutting import cut_picture
from tests.support import EXAMPLES

TILES = "A1 R.GY.R 16 3h 4t\nA2 ..RR..\nT1 tiger\n"
CLEAN = parse_puzzle("size: 3x2\n" + TILES).puzzle
SQUARES = "a RGYB\nb GGYR\n"


def puzzle_of(text, **overrides):
    return parse_puzzle(text, Overrides(**overrides)).puzzle


@pytest.mark.parametrize(
    "text",
    [
        TILES,
        "# mine\n\nSIZE = 3 × 2\r\nA1\tR.GY.R\t16 3h 4t  # worn\r\nA2\t\t..RR..\r\nT1\tTIGER",
        "A1 R.GY.R 16,3h,4t\nA2 ..rr..\nT1 tiger\nsize 3 by 2",
        "Dragon King\nTyped in 2024\n" + TILES,
        "title: my set\nsize: 3x2\n" + TILES,
        "name edges segments\n" + TILES,
        "size,3x2,,\nA1,R.GY.R,16,3h,4t\nA2,..RR..,,\n,,,\nT1,tiger,,\n",
        'size: 3x2;;\n"A1";"R.GY.R";"16 3h 4t"\n"A2";"..RR..";""\n"T1";"tiger";""\n',
        "A1,R,.,G,Y,.,R,16 3h 4t\nA2,.,.,R,R,.,.\nT1,tiger\n",
        ",A1,R,,G,Y,,R,16,3h,4t\n,A2,,,R,R,.,.\n,T1,,,,,,,tiger\n",
        "My tiles,,\n,,\nName,Edges,Segments\nA1,R.GY.R,16 3h 4t\nA2,..RR..,\nT1,tiger,\n",
        "Segments\tNotes\tEdges\tID\n16 3h 4t\tbent\tR.GY.R\tA1\n\t\t..RR..\tA2\n\t\ttiger\tT1\n",
        "tile,1,2,3,4,5,6,segments\nA1,R,,G,Y,,R,16 3h 4t\nA2,,,R,R,,,\nT1,tiger,,,,,,\n",
        "name,e1,e2,e3,e4,e5,e6,segments,tiger\nA1,R,,G,Y,,R,16 3h 4t,no\nA2,,,R,R\nT1,,,,,,,,yes",
        "A1,R,,G,Y,,R,16 3h 4t\nA2,,,R,R,.,.\nT1,tiger\n",
        "#3 colors\n#1 RRRRRR\nA1 R.GY.R 16 3h 4t #1\nA2 ..RR.. #2\nT1 tiger\n",
        "A1 [R, ., G, Y, ., R] 16 3h 4t\nA2 [., ., R, R, ., .]\nT1 tiger\n",
    ],
)
def test_ways_to_save_one_set(text):
    assert puzzle_of(text) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_names_with_spaces_and_accents(tmp_path, encoding):
    text = "given: drache grün 0 0 90\nforbid: Drache grün:1, Zoë 2:3\nDrache grün,RGYB\nZoë 2,GGYR"
    (tmp_path / "set.csv").write_text(text, encoding=encoding)
    puzzle = read_puzzle(tmp_path / "set.csv").puzzle
    assert [tile.name for tile in puzzle.tiles] == ["Drache grün", "Zoë 2"]
    assert puzzle.given == (Placement("Drache grün", 0, 0, 90),)
    assert puzzle.forbidden == (Join(("Drache grün", 0), ("Zoë 2", 2)),)


def test_whatever_is_skipped_or_assumed_is_noted():
    reading = parse_puzzle("My tiles\nname,edges,owner\nA,RRGY,me\nB,rGGY,you\n")
    assert reading.notes == (
        "Line 1, 'My tiles', is read as a title.",
        "Columns not read: 'owner'.",
        "Letter case is ignored; with 'match: case', A meets a.",
        "No size is stated, so it is the squarest that the tiles fill, 2x1.",
    )


@pytest.mark.parametrize(
    "text",
    [
        "ID,Top,Bottom,Left,Right\na,R,Y,B,G\nb,G,Y,R,G\n",
        "ID N S W E\na R Y B G\nb G Y R G\n",
        "ID,Top,Right,Bottom,Left\na,R,G,Y,B\nb,G,G,Y,R\nTotal,0,0,0,0\n",
        "edge-order: tblr\na RYBG\nb GYRG\n",
        "edge order TBLR\na RYBG\nb GYRG\n",
        "N S W E\na RYBG\nb GYRG\n",
        "#,Left,Top,Right,Bottom\r\na,B,R,G,Y\r\nb,R,G,G,Y\r\n",
        "#\tName\tLeft\tTop\tRight\tBottom\n1\ta\tB\tR\tG\tY\n2\tb\tR\tG\tG\tY\n",
        "#\tleft\ttop\tright\tbottom\tis not the order\na\tR\tG\tY\tB\nb\tG\tG\tY\tR\n",
        "top right bottom left name\nR G Y B a\nG G Y R b\n",
        "Nr;Links;Oben;Rechts;Unten\na;B;R;G;Y\nb;R;G;G;Y\n",
        "Nom;Haut;Droite;Bas;Gauche\na;R;G;Y;B\nb;G;G;Y;R\n",
    ],
)
def test_sides_follow_their_header(text):
    assert puzzle_of(text) == puzzle_of(SQUARES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there are no tiles"),
        ("A1 R.GY.\n" + TILES, "line 1: tile 'A1' has 5 edges"),
        ("first rrggy\nsecond rrggyy\nthird yyggrr\n", "line 1: tile 'first' has 5 edges"),
        ("A0 R.GY\n" + TILES, "line 1: tile 'A0' has 4 edges, but this is a set of domino"),
        (TILES + "B R.GY.R 13 4t 6h", "line 4: tile 'B' has a segment that joins two colors"),
        (TILES + "A2 ......", "line 4: the name 'A2' is already used on line 2"),
        (TILES + "size: 9x8", "line 4: 9x8 has 72 cells, but 3 domino tiles cover 6"),
        (TILES + "size: big", "line 4: a size is width x height"),
        (TILES + "size: 0x6", "line 4: a size must be at least 1x1"),
        ("size: 3x2\nsize: 2x3\n" + TILES, "line 2: size is already set on line 1"),
        ("rotat: true\n" + SQUARES, "line 1: unknown setting 'rotat'; did you mean 'rotate'"),
        ("flip: yes\n" + SQUARES, "line 1: unknown setting 'flip'"),
        ("rotate: maybe\n" + TILES, "line 1: rotate must be yes or no"),
        ("border:\n" + TILES, "line 1: border has no value"),
        ("match: loose\n" + TILES, "line 1: match is same, case"),
        ("given: A3 0 0 0\n" + TILES, "line 1: unknown given tile 'A3'"),
        ("given: A1 0 0 45\n" + TILES, "line 1: a rotation is 0, 90, 180 or 270"),
        ("given: A1 0 0\n" + TILES, "line 1: a placement is"),
        ("given: A1 0 0 0\ngiven: A1 1 0 0\n" + TILES, "line 2: tile 'A1' is given in two places"),
        ("forbid: A1:7 A2:1\n" + TILES, "line 1: tile 'A1' has no connection 7"),
        ("forbid: A1:1 A1:2\n" + TILES, "line 1: a join is between two tiles"),
        ("forbid: A1:1 A2:1 T1:1 A2:2\n" + TILES, "line 1: unknown tile"),
        ("whole-dragons: yes\n" + TILES, "line 3: tile 'A2' has no segments"),
        ("edge-order: TBLR\n" + TILES, "an edge order is for squares"),
        ("A1,R.GY.R\nname,edges\nA2,R.GY.R", "line 1: this looks like a tile"),
        ("match: halves\na [1a 1b 1a 1b]\nb [1a 1b 1a 1c]", "line 3: '1c' is a third half"),
        ("ID,Top,Right,Bottom\nA,1,2,3", "line 1: this header names 3 edges"),
        ("border: R G\n" + TILES, "line 1: a label is one word"),
        ("first BBB\n" + SQUARES, "line 1: tile 'first' has 3 edges"),
        ("A1 R G Y\nA2 G G Y", "line 1: tile 'A1' has 3 edges"),
        ("name,top,right,bottom,left\na,1,2,3\nb,1,2,3,4", "line 2: tile 'a' has 3 edges"),
        ("1,2,3,4\n1,,3,4\n1,2,3,4", "line 2: a piece has four values"),
        ("1,2,3,4\n#NAME?,2,3,4\n1,2,3,4", "unlike '#NAME?'"),
        ("no-rotate\n" + SQUARES, "line 1: unknown setting 'no-rotate'"),
        ("1 0 0 90\n2 1 0 0", "this is a layout"),
        ('{"tiles": []}', "this is JSON"),
        pytest.param("".join(f"t{n} RRRR\n" for n in range(2501)), "limit of 2,500", id="tiles"),
        pytest.param("".join(f"t{n} RRRR\n" for n in range(211)), "limit of 200", id="board"),
    ],
)
def test_bad_input_names_its_line(text, message):
    with pytest.raises(InputError) as caught:
        parse_puzzle(text)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("A B C D\nE F G H", ["ABCD", "EFGH"]),
        ("AAAA\nBBBB", ["AAAA", "BBBB"]),
        ("R+ G- Y+ B-\nR- G+ Y- B+", ["R+G-Y+B-", "R-G+Y-B+"]),
        ("match: case\nTom Abcd\nAnn aBCD", ["Abcd", "aBCD"]),
        ("Test\nAAAA", ["AAAA"]),
        ("My four letter set\nA B C D\nD C B A", ["ABCD", "DCBA"]),
        ("T,B,L,R\n1,2,3,4", ["1423"]),
        ("A1,R,,G,Y,,\nA2,,,R,R,,G", ["R.GY..", "..RR.G"]),
        ("top,right,bottom,left\nR,G,,Y\nR,G,G,\nR,G,G,Y", ["RG.Y", "RGG.", "RGGY"]),
        ("A1 112211 1256 34\nA2 112211 1256 34", ["112211", "112211"]),
        ("#1 RRGG\n#2 GGRR", ["RRGG", "GGRR"]),
        ("0 1 2 0 #1\n#0 1 1 0\n0 0 2 1 #2", ["0120", "0021"]),
    ],
)
def test_no_tile_is_lost_and_none_is_made_up(text, edges):
    assert ["".join(tile.edges) for tile in puzzle_of(text).tiles] == edges


def test_a_size_taken_from_a_layout_decides_the_border(tmp_path):
    (tmp_path / "given").write_text("size: 4x1")
    row = "0100\n0201\n0302\n0003"
    assert puzzle_of(row, size=(2, 2)).border is None
    assert puzzle_of(row, given=tmp_path / "given").border == "0"
    stated = parse_puzzle("2 2\n" + row, Overrides(given=tmp_path / "given"))
    assert stated.warnings[0] == "The layout says 4x1, but it is laid on 2x2."


def test_options_override_settings(tmp_path):
    head = "size: 3x2\nborder: R\nrotate: no\nmatch: case\nforbid: A1:1 A2:1\n"
    (tmp_path / "given").write_text("A2 0 1 180\n")
    puzzle = puzzle_of(
        head + "given: A1 0 0 0\ngiven: A2 0 2 0\n" + TILES,
        size=(2, 3),
        border="none",
        rotate=True,
        match="same",
        forbid=("a1:3,t1:6",),
        given=tmp_path / "given",
    )
    assert puzzle == replace(
        CLEAN,
        width=2,
        height=3,
        given=(Placement("A1", 0, 0, 0), Placement("A2", 0, 1, 180)),
        forbidden=(Join(("A1", 0), ("A2", 0)), Join(("A1", 2), ("T1", 5))),
    )


@pytest.mark.parametrize(
    ("typed", "label"),
    [("r", "R"), (".", "."), ("blank", "."), ("NONE", None), ("no", None), ("Red", "R")],
)
def test_border_spellings(typed, label):
    assert puzzle_of(f"border: {typed}\n{TILES}").border == label


@pytest.mark.parametrize(
    ("tiles", "mode", "label", "mate"),
    [
        ("a AbBc\nb aCCb", "case", "A", "a"),
        ("a [Cat cat Dog dog]", "case", "Cat", "cat"),
        ("a [1a 2b 1b 2a]\nb [1a 2b 1b 2a]", "halves", "2b", "2a"),
        ("a [RH GT RT GH]\nb [RH GT rt GH]", "halves", "RH", "RT"),
    ],
)
def test_doubtful_squares_are_refused_until_they_say(tiles, mode, label, mate):
    with pytest.raises(InputError, match=f"match: {mode}"):
        parse_puzzle(tiles)
    assert puzzle_of(f"match: {mode}\n{tiles}").mate(label) == mate
    same = puzzle_of(tiles, match="same")
    assert all(same.mate(edge) == edge for tile in same.tiles for edge in tile.edges)


@pytest.mark.parametrize(
    "tiles",
    ["a [11 12 21 22]", "a [A+ a- B+ b-]", "a [red green blue .]", "a c1 c2 c3 c4", "a AaBbCc"],
)
def test_these_are_never_in_doubt(tiles):
    assert puzzle_of(tiles).match == "same"


def test_numbers_are_halves_when_the_set_says_so_and_has_no_others():
    numbers = puzzle_of("match: halves\na [01 02 11 12]\nb [0 21 01 02]")
    assert list(map(numbers.mate, ["01", "12", "0", "21"])) == ["02", "11", "0", "21?"]
    assert puzzle_of("match: halves\na [1a 1b 17 17]").mate("17") == "17"


def test_halves_ignore_letter_case():
    assert puzzle_of("match: halves\na [CatH catT CATH catt]").mate("CatH") == "CatT"


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("a RGRG\nb GRGQ", ["'Q' occurs only once (tile b, edge 4)"]),
        ("a R+R-R+R-\nb R+R-RR", ["'R' is used both without a sign (tile b, edge 3)"]),
        ("a RRRG\nb GGRR", []),
        ("a [+R -R +R -R]", ["write 'R+' and 'R-'"]),
        ("a [cat_head cat_tail cat_head cat_tail]", ["write 'cat+' and 'cat-'"]),
        ("a R_RR_R\nT tiger", ["'_' does not meet a blank or a tiger"]),
        ("border: R\na RRRG\nb GGRR", ["only 5 show the border", "'G' occurs 3 times"]),
        ("border: .\na ...R+\nb ...R+", ["'R+' occurs 2 times off the rim and its match 0"]),
        ("border: .\na ...R+\nb ...R-", []),
    ],
)
def test_likely_typos(text, warnings):
    found = parse_puzzle(text).warnings
    assert len(found) == len(warnings)
    assert all(part in warning for part, warning in zip(warnings, found, strict=True))


def test_a_lenient_reading_keeps_segments_that_disagree():
    reading = parse_puzzle("A R.GG.G 16 34\nB R.RR.R", lenient=True)
    assert len(reading.puzzle.tiles[0].segments) == 2
    assert "On line 1, tile 'A' has a segment that joins two colors" in reading.warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        "0 0 1 0\n1 0 0 0",
        "2 1\r\n0 0 1 0\r\n1 0 0 0\r\n",
        "2\n0010\n1000",
        "Puzzle 12\n2x1\n0,0,1.0,0\n01,0,0,0",
        "top;right;bottom;left\n0;0;1;0\n1;0;0;0",
    ],
)
def test_piece_lists(text):
    assert puzzle_of(text) == puzzle_of("border: 0\n1 [0 0 1 0]\n2 [1 0 0 0]")


def test_zero_is_the_border_only_in_a_list_whose_pieces_turn():
    assert "0 is the border" in parse_puzzle("0010\n1000").notes[-1]
    assert puzzle_of("0010\n1000", border="none").border is None
    assert puzzle_of("0010\n1000", rotate=False).border is None
    assert puzzle_of("0010\n1001").border is None
    assert "5 zeros for 6 rim edges; if 0" in parse_puzzle("0010\n1001").notes[-1]
    assert puzzle_of("a 0010\nb 1000").border is None


def test_readings_of_a_piece_list():
    assert puzzle_of("1 -2 +3 4\n-1 2 -3 0").mate("3") == "-3"
    assert puzzle_of("R/T G/B R/B G/T").mate("G/B") == "G/T"
    assert puzzle_of("1234", edge_order="LTRB").tiles[0].edges == tuple("2341")
    assert puzzle_of("1111\n2222\n3333 @\n4444").given == (Placement("3", 0, 1, 0),)
    with pytest.raises(InputError, match=r"line 2: a piece has four values.*leading zeros"):
        parse_puzzle("1234\n234\n3412")


def test_the_built_in_set_is_the_example():
    assert built_in_set() == read_puzzle(EXAMPLES / "dragons.tiles").puzzle


@given(st.integers(), st.booleans(), st.booleans())
def test_a_written_set_reads_back(seed, squares, knobs):
    puzzle, layout = cut_picture(4, 3, Random(seed), squares=squares, knobs=knobs, tigers=1)
    puzzle = replace(
        puzzle,
        given=layout.placements[:2],
        forbidden=(Join(("D1", 0), ("T1", 3)),),
        border=puzzle.tiles[0].edges[0],
        rotate=squares,
        whole_dragons=knobs,
    )
    assert puzzle_of(puzzle_text(puzzle)) == puzzle


@pytest.mark.parametrize("name", ["size", "Red, big", 'The "old" one', "x:", "[1]", "12", "tiger"])
def test_awkward_names_read_back(name):
    tiles = tuple(replace(tile, name=name + "'" * n) for n, tile in enumerate(CLEAN.tiles))
    puzzle = replace(CLEAN, tiles=tiles)
    assert puzzle_of(puzzle_text(puzzle)) == puzzle


PIECES = [
    *("A", "b 2", "R.GY.R", "RGYB", "0012", "[", "]", "1a", "1b", "-3", "3", "12", "3h", "R/T"),
    *("size:", "2x1", "given:", "forbid:", "A:1", "match:", "halves", "case", "border:", "tiger"),
    *("name", "edges", "top right bottom left", "@", "#", '"', ".", "0", "none"),
]
GAPS = st.sampled_from([" ", " ", " ", "\n", "\n", ",", ";", "\t", ""])
SOUP = st.lists(st.tuples(st.sampled_from(PIECES) | st.text(max_size=3), GAPS).map("".join))


@settings(max_examples=300)
@given(st.sampled_from(["", TILES, SQUARES, "0010\n1000\n", "name,edges\n"]), SOUP, st.booleans())
def test_any_text_is_a_puzzle_or_one_line_of_error(valid, soup, in_front):
    text = "".join(soup) + valid if in_front else valid + "".join(soup)
    try:
        puzzle = puzzle_of(text)
    except InputError as error:
        assert len(str(error).splitlines()) == 1  # noqa: PT017
    else:
        assert puzzle_of(puzzle_text(puzzle)) == puzzle


def test_joins_rim_edges_and_spare_tiles():
    tiles = SQUARES + "spare RRRR\nrim: GGGG\n"
    stated = puzzle_of("size: 2x1\nspare: yes\njoin: a:2 b:1\nrim: a:1 B:3\nrim a:3\n" + tiles)
    assert [tile.name for tile in stated.tiles] == ["a", "b", "spare", "rim"]
    assert (stated.joins, stated.spare) == ((Join(("a", 1), ("b", 0)),), True)
    assert stated.rim == (("a", 0), ("b", 2), ("a", 2))
    typed = {"join": ("a:2,b:1",), "rim": ("a:1,b:3", "a:3")}
    for options in (typed, {"join": stated.joins, "rim": stated.rim}):
        assert puzzle_of(tiles, size=(2, 1), spare=True, **options) == stated
    assert puzzle_of(puzzle_text(stated)) == stated


@pytest.mark.parametrize(
    ("text", "cause", "settings"),
    [
        ("size: 1x1\n" + SQUARES, "may be left out", [("spare", "yes")]),
        ("spare: yes\n" + SQUARES, "size must be stated", [("size", "3x3")]),
        ("a [XCat YDog YCat XDog]", "how these labels", [("match", "halves"), ("match", "same")]),
        ("1 2 2 1\n1 1 2 2\n2 2 1 1\n1 2 1 2\n2 1 1 1", "could be a header", [("size", "5x1")]),
        ("7\n1 2 3 4\n5 6 7 1", "count of colors", []),
        ("0 0 1\n0 1 1 0\n0 0 2 1", "neither a piece", []),
        ("rim: a:5\n" + SQUARES, "no connection 5", []),
        ("jion: a:1 b:2\n" + SQUARES, "did you mean 'join'", []),
        ("name,1,2,3,4\na,R,G,Y,B\nb,,,,", "put '.' in each", []),
    ],
)
def test_a_refusal_names_the_settings_that_settle_it_and_no_option(text, cause, settings):
    with pytest.raises(InputError, match=cause) as caught:
        parse_puzzle(text)
    assert list(caught.value.settings) == settings
    assert "--" not in str(caught.value)


def test_stated_halves_may_be_marked_at_the_front():
    puzzle = puzzle_of("match: halves\na [XCat YDog YCat XDog]")
    assert puzzle.tiles[0].edges == ("Cat+", "Dog-", "Cat-", "Dog+")
    assert puzzle_of("a [DarkRed LightRed DarkBlue LightBlue]").mate("DarkRed") == "DarkRed"


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("".join(f"t{n} RGRG\n" for n in range(7)), "7 tiles fill only a single row"),
        ("0012\n" * 3 + "0121\n" * 4 + "1212\n", "would frame 3x3, but for a missing tile"),
        ("a RGRG\nb RGRG\nc QQZZ\nd RGRG", "Tile c can meet no other"),
        ("# seen from north south west east\n1212\n2121", "add 'edge-order: TBLR'"),
    ],
)
def test_a_reading_that_is_odd_as_a_whole_is_warned_of(text, warning):
    assert any(warning in said for said in parse_puzzle(text).warnings)


def test_givens_may_be_values():
    at = Placement("b", 0, 1, 90)
    for given_as in ([at], Layout(2, 1, (at,)), b"b 0 1 90"):
        assert puzzle_of(SQUARES, given=given_as).given == (at,)


def test_a_row_may_stand_for_several_tiles():
    assert [t.name for t in puzzle_of("name,edges,qty\na,RGYB,2\nb,RRRR,").tiles] == [
        "a",
        "a#2",
        "b",
    ]


def test_an_address_is_a_set_and_a_layout(tmp_path):
    address = "https://e2.bucas.name/#puzzle=x&board_w=2&board_h=1&board_edges=abaaaaab"
    reading = read_puzzle(address, Overrides(given=address))
    assert (reading.puzzle.border, len(reading.puzzle.given)) == ("0", 2)
    (tmp_path / "saved").write_text(address)
    assert read_puzzle(tmp_path / "saved").puzzle == replace(reading.puzzle, given=())
