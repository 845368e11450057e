import hashlib
import json
import math
from contextlib import suppress
from itertools import pairwise, product
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop.puzzles import InputError
from tabletop.puzzles.snow_tails import course_names, load_course, parse_course, piece_names
from tabletop.puzzles.snow_tails.components.layout import lay_out
from tabletop.puzzles.snow_tails.components.pieces import built_in
from tabletop.puzzles.snow_tails.components.shapes.shape import ROW_LENGTH
from tabletop.puzzles.typed_json import to_plain

BENDS = [name for name, piece in built_in().pieces.items() if piece.bend]


def shape_of(name):
    return lay_out(load_course(f"start,{name},finish").sections)[1].shape


def sides(cell):
    corners = [(round(x, 4), round(y, 4)) for x, y in cell.outline]
    return [(a, b) for a, b in pairwise([*corners, corners[0]]) if a != b]


def area(edges):
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in edges) / 2


def holds(edges, x, y):
    crossed = [(a, b) for a, b in edges if (a[1] > y) != (b[1] > y)]
    return sum(x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in crossed) % 2


def test_the_track_has_no_coordinates_and_the_links_that_stored_races_need():
    facts = [
        (name, space_id, space.lane, space.level, space.links, space.sapling, space.x, space.y)
        for name, piece in built_in().pieces.items()
        for space_id, space in piece.spaces.items()
    ]
    assert {fact[-2:] for fact in facts} == {(None, None)}
    digest = hashlib.sha256(json.dumps(sorted(fact[:-2] for fact in facts)).encode()).hexdigest()
    assert digest[:16] == "97519882d395b55a"


@pytest.mark.parametrize("name", BENDS)
def test_the_spaces_of_a_bend_neither_overlap_nor_leave_a_gap(name):
    cells = [sides(cell) for cell in shape_of(name).cells.values()]
    assert len({area(edges) > 0 for edges in cells}) == 1
    assert min(abs(area(edges)) for edges in cells) > 0.7
    # Sides that two spaces share cancel out. What is left must be a single loop: the banks.
    every = {edge for edges in cells for edge in edges}
    rim = [(a, b) for a, b in every if (b, a) not in every]
    following, corner, length = dict(rim), rim[0][1], 1
    while corner != rim[0][0] and length <= len(rim):
        corner, length = following[corner], length + 1
    assert length == len(rim)
    for x, y in product(range(-15, 16), range(18)):
        assert sum(holds(edges, x + 0.13, y + 0.17) for edges in cells) <= 1


@pytest.mark.parametrize("name", BENDS)
def test_a_bend_meets_its_neighbors_and_each_step_leads_to_a_space_nearby(name):
    shape, spaces = shape_of(name), built_in().pieces[name].spaces
    corners = [corner for cell in shape.cells.values() for corner in cell.outline]
    for edge in range(6):
        for point in ((edge - 2.5, 0), shape.exit.place((edge - 2.5, 0))):
            assert min(math.dist(point, corner) for corner in corners) < 1e-4
    for space_id, space in spaces.items():
        cell = shape.cells[space_id]
        assert holds(sides(cell), *cell.middle.point)
        for link in set(space.links) & set(spaces):
            pairs = product(cell.outline, shape.cells[link].outline)
            assert min(math.dist(*pair) for pair in pairs) < ROW_LENGTH


def test_a_correction_moves_no_space():
    corrected = parse_course("start,corner-right,finish,link: corner-right 4.3 right 5.4")
    assert lay_out(corrected.sections)[1].shape == shape_of("corner-right")


def test_a_piece_of_ones_own_lies_where_its_coordinates_say():
    spaces = {"a": {"lane": 2, "level": 0, "x": 0.5, "y": 1, "forward": "next:2"}}
    exit_line = {"x": 1, "y": 2, "turn": 30}
    piece = {"entry": [None, None, "a", None, None], "spaces": spaces, "exit": exit_line}
    course = parse_course(json.dumps({"course": ["start", "z", "finish"], "pieces": {"z": piece}}))
    _, own, finish = lay_out(course.sections)
    assert own.shape.cells["a"].middle.point == (0.5, 1)
    assert (finish.entry.point, finish.entry.heading) == ((1, 3.8), 30)


@given(st.sampled_from(BENDS), st.floats(-400, 400), st.randoms())
def test_any_bend_of_ones_own_can_be_drawn(name, turn, rng):
    piece = to_plain(built_in().pieces[name]) | {"exit": {"turn": turn}}
    for _ in range(rng.randrange(4)):
        space = rng.choice(list(piece["spaces"].values()))
        space |= rng.choice([{"lane": rng.randrange(12)}, {"left": rng.choice([*piece["spaces"]])}])
    with suppress(InputError):
        text = json.dumps({"course": ["start", name, "finish"], "pieces": {name: piece}})
        assert "nan" not in parse_course(text).to_svg(links=True)


@pytest.mark.parametrize("name", course_names())
def test_a_built_in_course_fits_the_box_and_each_space_can_be_found(name):
    course = load_course(name)
    assert course.warnings == ()
    assert set(course.lines) <= set(piece_names())
    assert "data-space" not in course.to_svg()
    shapes = ElementTree.fromstring(course.to_svg(data_spaces=True)).findall(".//*[@data-space]")
    labels = [shape.get("data-space") for shape in shapes]
    assert labels[: course.line] == list(course.to_json()["spaces"])


@pytest.mark.parametrize(
    ("middle", "expected"),
    [
        ("straight," * 8, []),
        ("straight," * 7 + "chasm,saplings-a,", [("shortage", (9,))]),
        ("corner-left,corner-right," * 3, [("shortage", (5, 6))]),
        ("straight,u-turn-left,straight,u-turn-right,", []),
        ("straight,u-turn-left,straight,u-turn-left,", [("crossing", (0, 4))]),
    ],
)
def test_a_course_warns_when_it_crosses_itself_or_outgrows_the_box(middle, expected):
    warnings = load_course(f"start,{middle}finish").warnings
    assert [(warning.kind, warning.pieces) for warning in warnings] == expected
