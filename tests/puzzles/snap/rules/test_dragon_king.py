from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap import (
    Join,
    Placement,
    Puzzle,
    Segment,
    Tile,
    check_layout,
    parse_layout,
    parse_puzzle,
    parse_tile,
    trace_dragons,
)
from tabletop.puzzles.snap.rules.dragon_king import score_layout
from tabletop.solver.dragon.generating.cutting import cut_picture


@st.composite
def pictures(draw):
    rng = Random(draw(st.integers()))
    size = rng.choice([(4, 3), (3, 4), (6, 2), (5, 4)])
    return (*cut_picture(*size, rng, squares=draw(st.booleans()), knobs=draw(st.booleans())), rng)


def rules(puzzle, layout, **options):
    return list(dict.fromkeys(fault.rule for fault in check_layout(puzzle, layout, **options)))


def relaid(layout, old, *new):
    return replace(layout, placements=(*(at for at in layout.placements if at != old), *new))


def retiled(puzzle, *tiles):
    return replace(puzzle, tiles=tuple((puzzle.tile_named | {t.name: t for t in tiles}).values()))


def joins(puzzle, layout):
    ends = {
        face: (at.tile, connection)
        for at in layout.placements
        for connection, face in enumerate(puzzle.lay(at).faces)
    }
    return [Join(end, ends[b, a]) for (a, b), end in ends.items() if (b, a) in ends]


def judged(tiles, layout, **options):
    puzzle = parse_puzzle(tiles).puzzle
    faults = check_layout(puzzle, parse_layout(layout, puzzle), **options)
    return [f"{fault.rule}: {fault.reason}" for fault in faults]


@given(pictures())
def test_a_cut_up_picture_and_each_part_of_it_are_legal(picture):
    puzzle, layout, rng = picture
    puzzle = replace(puzzle, whole_dragons=True, given=layout.placements[:3])
    assert rules(puzzle, layout) == []
    part = replace(layout, placements=tuple(rng.sample(layout.placements, 3)))
    assert rules(puzzle, part, partial=True) == []


@given(pictures())
def test_spoiling_the_layout(picture):
    puzzle, layout, rng = picture
    at, other = rng.sample(layout.placements, 2)
    assert rules(puzzle, relaid(layout, at)) == ["king.tiles", "king.hole"]
    assert rules(puzzle, relaid(layout, at, at, at), partial=True) == ["king.tiles"]
    assert rules(puzzle, relaid(layout, at, replace(at, tile="?")), partial=True) == ["king.tiles"]
    away = replace(at, **rng.choice([{"x": -5}, {"y": -5}, {"x": 9}, {"y": 9}]))
    assert rules(puzzle, relaid(layout, at, away)) == ["king.outside", "king.hole"]
    on_top = replace(other, tile=at.tile)
    assert rules(puzzle, relaid(layout, at, on_top)) == ["king.overlap", "king.hole"]


@given(pictures())
def test_spoiling_the_puzzle(picture):
    puzzle, layout, rng = picture
    join = rng.choice(joins(puzzle, layout))
    assert rules(replace(puzzle, forbidden=(join,)), layout) == ["king.forbid"]

    tile, connection = puzzle.tile_named[join.first[0]], join.first[1]
    edges = (*tile.edges[:connection], "Q", *tile.edges[connection + 1 :])
    (fault,) = check_layout(retiled(puzzle, Tile(tile.name, edges)), layout)
    assert (fault.rule, set(fault.tiles)) == ("king.color", {join.first[0], join.second[0]})

    at = rng.choice(layout.placements)
    moved = rng.choice([replace(at, x=at.x + 1), replace(at, rotation=(at.rotation + 180) % 360)])
    assert rules(replace(puzzle, given=(moved,)), layout) == ["king.given"]

    on_rim = check_layout(replace(puzzle, border="Q"), layout)
    assert [fault.rule for fault in on_rim] == ["king.border"] * 2 * (puzzle.width + puzzle.height)
    turned = [("king.rotation", (at.tile,)) for at in layout.placements if at.rotation]
    assert [
        (f.rule, f.tiles) for f in check_layout(replace(puzzle, rotate=False), layout)
    ] == turned


@given(pictures())
def test_beheading_spoils_exactly_the_dragons_off_the_rim(picture):
    puzzle, layout, _ = picture
    dragons = trace_dragons((puzzle.tile_named[at.tile], at) for at in layout.placements)
    tiles = [
        replace(t, segments=tuple(Segment(s.connections, 0, s.heads + s.tails) for s in t.segments))
        for t in puzzle.tiles
    ]
    headless = retiled(puzzle, *tiles)
    assert rules(headless, layout) == []
    faults = check_layout(replace(headless, whole_dragons=True), layout)
    assert [fault.rule for fault in faults] == ["king.dragon" for d in dragons if d.closed]


def test_connections_run_as_in_the_rules():
    tile = parse_tile("A ABCDEF")
    shown = {
        rotation: {
            facing: label
            for (_, facing), label in zip(tile.faces(0, 0, rotation), "ABCDEF", strict=True)
        }
        for rotation in (0, 90, 180, 270)
    }
    assert [shown[0][cell] for cell in ((0, -1), (2, 0), (0, 1))] == ["A", "C", "E"]
    assert [shown[90][cell] for cell in ((0, -1), (1, 0), (0, 2), (-1, 0))] == ["F", "A", "C", "E"]
    assert (shown[180][0, -1], shown[270][0, -1]) == ("D", "C")


def test_every_fault_is_told_in_the_order_of_the_rules():
    tiles = "size: 3x1\nborder: .\nrotate: no\ngiven: c 0 0 0\nforbid: b:3 a:2\n"
    assert judged(tiles + "a .R+..\nb .GR+.\nc ....", "a 0 0 0\nb 1 0 90\nz 2 0 0") == [
        "king.tiles: unknown tile 'z'",
        "king.tiles: c is not used",
        "king.hole: no tile covers cell 2,0",
        "king.color: a:2 (red knob) meets b:3 (red knob) between cells 0,0 and 1,0",
        "king.forbid: a:2 meets b:3 between cells 0,0 and 1,0, a forbidden join",
        "king.given: c is given at 0,0 with rotation 0, but a lies there",
        "king.border: b:2 shows green on the rim at cell 1,0, where the border is blank",
        "king.rotation: b lies at 1,0 with rotation 90, but these tiles may not turn",
    ]


def test_a_loop_is_closed_and_has_no_head():
    tiles = "whole-dragons: yes\na ...RR. 45\nb ...RR. 45"
    assert judged(tiles, "a 0 0 0\nb 0 1 180") == [
        "king.dragon: the red dragon on a and b has no head and no tail"
    ]
    assert judged(tiles, "a 0 0 0", partial=True) == []


def test_a_dragon_cut_short_by_a_clash_is_not_a_second_fault():
    faults = judged("whole-dragons: yes\na ....R. 5h\nb tiger", "a 0 0 0\nb 0 1 0")
    assert [fault.partition(":")[0] for fault in faults] == ["king.color"]


def test_tracing_a_branched_dragon_that_crosses_a_tile_twice():
    laid = [
        (parse_tile("a ...RR. 4t 5h"), Placement("a", 0, 0)),
        (parse_tile("b RRR... 123"), Placement("b", 0, 1)),
    ]
    (dragon,) = trace_dragons(laid)
    assert (dragon.length, dragon.heads, dragon.tails, dragon.tiles) == (2, 1, 1, {"a", "b"})
    assert (dragon.open_faces, dragon.complete()) == ((((1, 1), (2, 1)),), False)
    (dragon,) = trace_dragons([*laid, (parse_tile("c .....R 6h"), Placement("c", 2, 1))])
    assert (dragon.length, dragon.complete()) == (3, True)


A, B = parse_tile("a RRRR"), parse_tile("b RRRR")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"tiles": ()}, "no tiles"),
        ({"tiles": (A, A)}, "two tiles are named"),
        ({"tiles": (A, parse_tile("b RRRRRR"))}, "differ in shape"),
        ({"tiles": (A, Tile("b", ("R", "", "R", "R")))}, "empty label"),
        ({"tiles": (A, replace(B, segments=(Segment((0, 7)),)))}, "no connection 8"),
        ({"tiles": (A, replace(B, segments=(Segment(()),)))}, "no connection"),
        ({"width": 3}, "has 3 cells"),
        ({"width": -2, "height": -1}, "at least 1x1"),
        ({"match": "alike"}, "unknown match"),
        ({"border": ""}, "needs a label"),
        ({"whole_dragons": True}, "no segments"),
        ({"given": (Placement("c", 0, 0),)}, "unknown given tile"),
        ({"given": (Placement("a", 0, 0, 45),)}, "a rotation is"),
        ({"given": (Placement("a", 0, 0), Placement("a", 1, 0))}, "given 2 times"),
        ({"forbidden": (Join(("a", 0), ("b", -1)),)}, "no connection 0"),
    ],
)
def test_a_puzzle_checks_itself(changes, cause):
    with pytest.raises(InputError, match=cause):
        replace(Puzzle((A, B), 2, 1), **changes)


def test_givens_that_clash_are_not_an_error():
    puzzle = Puzzle((A, B), 2, 1, given=(Placement("a", 5, 0), Placement("b", 5, 0)))
    assert len(puzzle.given) == 2


ROW = Puzzle(tuple(Tile(name, tuple("....")) for name in "ABC"), 3, 1)
A_THEN_B = Join(("A", 1), ("B", 3))


def reasons(puzzle, laid, **options):
    faults = check_layout(puzzle, parse_layout(laid, puzzle), **options)
    return [fault.reason for fault in faults if fault.rule in ("king.join", "king.rim")]


@pytest.mark.parametrize(
    ("laid", "instead"),
    [
        ("A 0 0 0\nB 1 0 0", None),
        ("A 2 0 180\nB 1 0 180", None),
        ("A 0 0 0", None),
        ("C 0 0 0", None),
        ("A 2 0 0", "it lies on the rim"),
        ("A 0 0 0\nC 1 0 0", "it meets C:4"),
        ("A 0 0 0\nB 1 0 90", "it meets B:3"),
        ("A 0 0 0\nB 2 0 0", "B lies at 2,0 with rotation 0"),
    ],
)
def test_a_join_is_broken_as_soon_as_it_cannot_be_made(laid, instead):
    expected = [f"A:2 must meet B:4, but {instead}"] if instead else []
    assert reasons(replace(ROW, joins=(A_THEN_B,)), laid, partial=True) == expected


def test_a_rim_edge():
    puzzle = replace(ROW, rim=(("A", 1),))
    assert reasons(puzzle, "A 2 0 0") == reasons(puzzle, "B 0 0 0", partial=True) == []
    assert reasons(puzzle, "A 0 0 0") == [
        "A:2 must lie on the rim, but it lies between cells 0,0 and 1,0"
    ]


def test_spare_tiles_may_be_left_out_unless_they_are_named():
    puzzle = replace(ROW, width=2, spare=True)
    layout = parse_layout("A 0 0 0\nC 1 0 0", puzzle)
    assert rules(puzzle, layout) == []
    assert rules(puzzle, parse_layout("A 0 0 0", puzzle)) == ["king.hole"]
    assert rules(replace(puzzle, rim=(("B", 0),)), layout) == ["king.rim"]
    assert rules(replace(puzzle, joins=(A_THEN_B,)), layout) == ["king.join"]
    assert repr(puzzle) == "<Puzzle of 2 of 3 tiles on 2x1>"


def test_spare_tiles_must_still_fill_the_rectangle():
    with pytest.raises(InputError, match="4x1 has 4 cells, but 3 square tiles cover 3"):
        replace(ROW, width=4, spare=True)
    with pytest.raises(InputError, match="dominoes cover an even number"):
        Puzzle(tuple(Tile(name, tuple("......")) for name in "AB"), 3, 1, spare=True)
    with pytest.raises(InputError, match="no connection 5"):
        replace(ROW, rim=(("A", 4),))


@given(pictures())
def test_the_score_counts_the_joins_that_match(picture):
    puzzle, layout, rng = picture
    made = joins(puzzle, layout)
    whole = score_layout(puzzle, layout)
    assert whole.matched == whole.joins == len(made) // 2
    name, connection = rng.choice(made).first
    edges = list(puzzle.tile_named[name].edges)
    edges[connection] = "odd"
    spoiled = score_layout(retiled(puzzle, Tile(name, tuple(edges))), layout)
    assert (spoiled.matched, len(spoiled.mismatches)) == (whole.matched - 1, 1)
