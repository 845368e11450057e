import json

import pytest

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.records import parse_record
from tests.puzzles.snap.rules.building import blanks, record_json

PLACE = {"tile": "B1", "x": 2, "y": 0, "rotation": 0}


def reason(fields):
    with pytest.raises(InputError) as caught:
        parse_record(json.dumps(fields), "game.json")
    return str(caught.value)


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ({}, "`tile` is missing"),
        ({"tile": "B1", "x": 2, "y": 0}, "`rotation` is missing"),
        ({"pass": True, "tile": "B1"}, "a pass has no other field"),
        ({"pass": True, "give_to": 0}, "a pass has no other field"),
        (PLACE | {"rotation": 45}, "rotation"),
        (PLACE | {"rotation": False}, "rotation"),
        (PLACE | {"x": 10**6}, "10000"),
        (PLACE | {"y": "0"}, "moves[0].y"),
        (PLACE | {"flip": True}, "flip"),
    ],
)
def test_a_malformed_move_is_an_error_that_names_it(move, words):
    found = reason(record_json("snap", blanks(7)) | {"moves": [move]})
    assert found.startswith("game.json, moves[0]")
    assert words in found


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("B1 ......", "two tiles are named 'B1'"),
        ("A ..R...", "no segments"),
        ("A ..R... 3", "no head or tail"),
        ("A ..RG.. 34", "two colors"),
        ("A R.R. 13", "need dominoes"),
        ("A ..Q... 3h", "not a color"),
    ],
)
def test_a_bad_tile_is_an_error_with_its_place(line, words):
    found = reason(record_json("snap", [*blanks(7), line]))
    assert found.startswith("game.json, setup.tiles[7]: ")
    assert words in found


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (record_json("snap", blanks(6)), "the deal takes 7"),
        (record_json("snap", blanks(501)), "limit of 500"),
        (record_json("snap", blanks(7), heads_only=True), "heads_only"),
        (record_json("double-snap", blanks(2), players=3), "the deal takes 3"),
        (record_json("double-snap", blanks(2), draw_one=True), "draw_one"),
        (record_json("dragon-parade", []), "the deal takes 1"),
        (record_json("dragon-parade", blanks(2), players=4), "2 to 3 players"),
        (record_json("dragon-parade", blanks(2), colors=["R"]), "a color each"),
        (record_json("dragon-parade", blanks(2), colors=["R", "red"]), "two players are red"),
        (record_json("dragon-parade", blanks(2), colors=["R", "."]), "not a color"),
    ],
)
def test_a_set_up_that_cannot_be_played_is_an_error(fields, words):
    assert words in reason(fields)
