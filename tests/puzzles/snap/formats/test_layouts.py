import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap import (
    Layout,
    Placement,
    check_layout,
    layout_text,
    parse_layout,
    parse_puzzle,
)
from tabletop.puzzles.snap.formats.layouts import parse_layouts

PUZZLE = parse_puzzle("A1 ......\nBig Ö ......").puzzle
LAYOUT = Layout(2, 2, (Placement("A1", 0, 0, 90), Placement("Big Ö", 1, 0, 270)))
JSON = json.dumps(LAYOUT.to_json() | {"status": "solved", "seconds": 0.1})


@pytest.mark.parametrize(
    "text",
    [
        JSON,
        JSON.replace("}]", "},\n]", 1).replace(', "status": "solved", "seconds": 0.1', ""),
        layout_text(LAYOUT),
        "a1 0 0 90\r\n\r\nBIG Ö  1  0  270°  # last",
        "given: A1 0,0 90\ngiven: Big Ö 1,0 270",
        "size,2,2\n#3 0 0 0\nA1,0,0,90\nBig Ö,1,0,270",
        "So far\nA1;0;0;90\nBig Ö;1.0;0;270",
        "Tiles on 3 May 2024,,,\nTile,X,Y,Rotation\nA1,0,0,90\nBig Ö,1,0,270",
        "row\tcolumn\tnote\tturn\tname\n0\t0\t\t90\tA1\n0\t1\tsure\t270\tBig Ö",
    ],
)
def test_ways_to_save_one_layout(text):
    assert parse_layout(text, PUZZLE) == LAYOUT


def test_a_layout_may_be_empty_or_state_its_size():
    assert parse_layout("# nothing yet", PUZZLE) == Layout(2, 2, ())
    assert parse_layout("size: 4x1", PUZZLE) == Layout(4, 1, ())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A1 0 0\nBig Ö 1 0 270", "line 1: a placement is"),
        ("A1 0\nBig Ö 1 0 270", "line 1: a placement is"),
        ("A1 0 0 90\nthe end", "line 2: a placement is"),
        ("Big Ö 1\nA1 0 0 90", "line 1: a placement is"),
        ("Z9 0\nA1 0 0 90", "line 1: a placement is"),
        ("hello", "line 1: a placement is"),
        ("A1 0 0 45", "line 1: a rotation is"),
        ("A1 0.5 0 0", "line 1: x must be a whole number"),
        ("A1 99999 0 0", "limit of 10,000"),
        (JSON.replace("270", "27"), "placements[1]: a rotation is"),
        (JSON.replace('"rotation"', '"rotate"'), "placements[0]: object contains unknown field"),
        (JSON.replace("layout/1", "layout/2"), "a newer tabletop"),
        (JSON.replace('"width": 2', '"width": -2'), "at least 1x1"),
        ('{"status": "impossible"}', "missing required field `placements`"),
    ],
)
def test_bad_layouts(text, message):
    with pytest.raises(InputError) as caught:
        parse_layout(text, PUZZLE)
    assert message in str(caught.value)


WORDS = st.sampled_from(["A1", "0", "90", "-1", "tile x y rotation", "size:", "given:", ",", "\n"])
VALUES = st.recursive(
    st.none() | st.integers(-1, 90) | st.sampled_from(["A1", "tabletop.layout/1"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*json.loads(JSON), "tile", "x", "y"]), inner, max_size=4)
    ),
    max_leaves=8,
)


@settings(max_examples=300)
@given(st.lists(WORDS | st.text(max_size=3)).map(" ".join) | VALUES.map(json.dumps))
def test_any_text_is_refused_or_can_be_judged(text):
    with suppress(InputError):
        faults = check_layout(PUZZLE, parse_layout(text, PUZZLE))
        assert all(fault.rule.startswith("king.") for fault in faults)


@pytest.mark.parametrize(
    "text",
    [
        "Piece no,Row (from 0),Col,Turned by\nA1,0,0,90\nBig Ö,0,1,270",
        "Teil;Zeile;Spalte;Grad\nA1;0;0;90\nBig Ö;0;1;270",
        "# tile row column angle\nA1,0,0,90\nBig Ö,0,1,270",
    ],
)
def test_rows_may_come_before_columns(text):
    assert parse_layout(text, PUZZLE) == LAYOUT


@pytest.mark.parametrize("header", ["Pala,Rivi,Sarake,Kulma", "tile r c rot", "id,x,y,turn ccw"])
def test_a_header_that_is_not_understood_is_no_title(header):
    with pytest.raises(InputError, match=r"line 1: .*header"):
        parse_layout(f"{header}\nA1,0,0,90", PUZZLE)


def test_a_list_holds_many_layouts():
    assert parse_layouts(f"{JSON}\n{JSON}\n", PUZZLE) == [LAYOUT, LAYOUT]
    with pytest.raises(InputError, match="lists 2 layouts"):
        parse_layout(f"{JSON}\n{JSON}\n", PUZZLE)
    with pytest.raises(InputError, match="line 2"):
        parse_layouts(f"{JSON}\n{JSON.replace('270', '27')}\n", PUZZLE)
