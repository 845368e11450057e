from dataclasses import replace

import pytest

from tabletop.puzzles import InputError
from tabletop.puzzles.snap import Layout, Placement, Puzzle, Tile, check_layout, parse_puzzle
from tabletop.puzzles.snap.formats.bucas import board_url, is_address, parse_address

# A 2x2 board worked out by hand: the joins are 1 above, 2 on the right, 3 below and 4 on the left.
EDGES = "abeaaacbedaacaad"
URL = f"https://e2.bucas.name/#puzzle=tiny&board_w=2&board_h=2&board_edges={EDGES}"
NUMBERED = URL + "&board_pieces=002001004003"
TINY = parse_puzzle("2 2\n0 0 2 1\n0 0 1 4\n0 0 3 2\n0 0 4 3\n").puzzle
LAID = Layout(
    2,
    2,
    (
        Placement("2", 0, 0, 270),
        Placement("1", 1, 0, 0),
        Placement("4", 0, 1, 180),
        Placement("3", 1, 1, 90),
    ),
)


def squares(*edges, **options):
    tiles = tuple(Tile(f"T{index}", tuple(labels)) for index, labels in enumerate(edges))
    return Puzzle(tiles, len(tiles), 1, **options)


def test_a_layout_is_written_as_it_lies():
    assert not check_layout(TINY, LAID)
    assert board_url(TINY, LAID, "tiny") == NUMBERED


@pytest.mark.parametrize(
    "text",
    [
        URL,
        NUMBERED,
        f"<{NUMBERED}>",
        f'"{URL}&motifs_order=jblackwood"\r\n',
        f"# my best\n\n{NUMBERED[:70]}\n{NUMBERED[70:]}\n\nFound on Tuesday.\n",
        NUMBERED.replace("&", "&amp;"),
        NUMBERED.replace("&", "%26").replace("=", "%3D"),
        URL.removeprefix("https://"),
        URL[URL.index("#") :],
        URL + "&board_pieces=001002003004",
    ],
)
def test_an_address_reads_however_it_was_pasted(text):
    assert is_address(text)
    assert parse_address(text).layout(TINY) == LAID


@pytest.mark.parametrize("text", [f"# from {URL}\nA 0 0 1 1\n", f'{{"url": "{URL}"}}', "", "a.txt"])
def test_a_file_that_only_mentions_an_address_is_none(text):
    assert not is_address(text)


@pytest.mark.parametrize(("url", "first"), [(URL, "0140"), (NUMBERED, "0021")])
def test_an_address_is_a_tile_set_too(url, first):
    address = parse_address(url)
    puzzle = parse_puzzle(address.tile_set_text()).puzzle
    assert (puzzle.border, puzzle.tiles[0]) == ("0", Tile("1", tuple(first)))
    assert not check_layout(puzzle, address.layout(puzzle))


def test_empty_cells_make_a_partial_layout_but_no_tile_set():
    part = replace(LAID, placements=LAID.placements[1:])
    url = board_url(TINY, part)
    assert url.endswith("=aaaaaacbedaacaad&board_pieces=000001004003")
    assert parse_address(url).layout(TINY) == part
    with pytest.raises(InputError, match="1 empty cell"):
        parse_address(url).tile_set_text()


def test_words_twins_and_a_tile_that_is_all_border_come_back():
    puzzle = squares("BBBB", "BRBG", "BRBG", border="B")
    layout = Layout(3, 1, (Placement("T2", 0, 0), Placement("T0", 1, 0), Placement("T1", 2, 0, 90)))
    assert parse_address(board_url(puzzle, layout)).layout(puzzle) == layout


def test_a_given_tile_keeps_its_rotation_when_turns_look_alike():
    puzzle = squares("1212", "1212", given=(Placement("T1", 0, 0, 180),))
    url = board_url(puzzle).partition("&board_pieces")[0]
    assert parse_address(url).layout(puzzle).placements == (*puzzle.given, Placement("T0", 1, 0))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (URL.partition("&")[0], "no board_w; in a shell, put all of it in quotes"),
        (URL[:-1], "15 characters, but 2x2 takes 16"),
        (URL[:-1] + "7", "takes only a-z, not '7'"),
        (NUMBERED[:-3], "board_pieces has 9 characters"),
        (URL.replace("w=2", "w=two"), "must be a number"),
        (URL.replace("w=2", "w=0"), "at least 1x1"),
        (URL + "&board_w=3", "two values"),
        (f"{URL}\n{URL}", "2 addresses"),
        (URL[:-1] + "z", "cell 1,1 of the address shows caaz, and no tile does"),
        (URL[:-4] + "abea", "no more such tiles"),
    ],
)
def test_a_broken_address_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_address(text).layout(TINY)


@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        (Puzzle((Tile("D", tuple("RRRRRR")),), 2, 1), "only square tiles"),
        (squares("AaBb", match="case"), "only equal labels"),
        (squares(*([f"c{4 * t + c}" for c in range(4)] for t in range(7))), "has 28"),
    ],
)
def test_a_set_that_the_viewer_would_show_wrongly_is_refused(puzzle, cause):
    with pytest.raises(InputError, match=cause):
        board_url(puzzle)


def test_a_name_cannot_add_a_field():
    assert "#puzzle=a_board_w_9&board_w=2&" in board_url(TINY, LAID, "a&board_w=9")


def test_tiles_that_may_not_turn_are_not_mistaken_for_their_turned_look_alikes():
    puzzle = squares("bcde", "debc", rotate=False)
    layout = parse_address("board_w=2&board_h=1&board_edges=debcbcde").layout(puzzle)
    assert layout.placements == (Placement("T1", 0, 0), Placement("T0", 1, 0))
