import copy
import json
from contextlib import suppress

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snow_tails import course_names, load_course, parse_course
from tabletop.puzzles.snow_tails.components.cards import parse_cards
from tabletop.puzzles.snow_tails.components.course_lines import course_of
from tabletop.puzzles.snow_tails.components.pieces import built_in, parse_piece
from tabletop.puzzles.typed_json import to_plain

CLEAN = "flag: right\nstart\nstraight saplings=1.2,3.4 blocked=0.1\nu-turn-left\nfinish\n"
BRIDGE = {
    "entry": [None, None, "a", None, None],
    "spaces": {
        "a": {"lane": 2, "level": 0, "forward": "b"},
        "b": {"lane": 2, "level": 1, "forward": "next:2", "left": "next:1"},
    },
}


def with_piece(piece):
    return json.dumps({"course": ["start", "bridge", "finish"], "pieces": {"bridge": piece}})


def test_a_piece_may_have_a_name_that_begins_with_flag():
    lines = ["start", "flag-bridge saplings=b", "finish"]
    course = parse_course(json.dumps({"course": lines, "pieces": {"flag-bridge": BRIDGE}}))
    assert course.spaces[course.space_named("1/b")].sapling


def test_twelve_sound_pieces_and_seven_courses_ship():
    assert (len(built_in().pieces), len(course_names())) == (12, 7)
    for name, piece in built_in().pieces.items():
        assert parse_piece(name, to_plain(piece)) == piece


@pytest.mark.parametrize("name", course_names())
def test_every_step_leads_on_and_distances_match_networkx(name):
    course = load_course(name)
    for number, space in enumerate(course.spaces):
        assert all(ahead is None or ahead > number for ahead in space.ahead)
    home = [space.label for space in course.spaces[course.line :]]
    distances = nx.multi_source_dijkstra_path_length(course.graph().reverse(), home)
    assert course.steps_to_go == tuple(distances.get(space.label) for space in course.spaces)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.upper(),
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n").replace(" ", "\u00a0"),
        "Start\nStraight  saplings: 1.2 3.4  blocked = 0.1\nU\u2013turn left\nFinish\nFlag right",
        'piece,obstacles\nflag,right\nstart,\nstraight,"saplings=1.2,3.4",blocked=0.1\nu_turn_left,\nfinish,',
        "flag:;right\nstart;\nstraight;saplings=1.2;3.4;blocked=0.1\nu-turn-left;\nfinish;",
        "start, straight saplings=1.2, 3.4, blocked=0.1, u-turn-left, finish, flag=right",
        "flag: right, start, straight saplings=1.2,3.4 blocked=0.1, u-turn-left, finish",
        json.dumps({"course": CLEAN.splitlines()[1:], "flag": "Right"}),
        json.dumps(CLEAN.splitlines()),
        "Sunday's race, by Ann\n" + CLEAN,
        "The Nutcracker\n" + CLEAN,
        "Straight to the bank\n" + CLEAN,
        "Course 2\ntitle: Forest run\n" + CLEAN,
        CLEAN + "straight\nstraight\n",
        CLEAN + "link: u-turn-left 0.0 forward next:0\n",
        CLEAN.encode("utf-16"),
    ],
)
def test_a_course_reads_the_same_however_it_is_typed(text):
    assert parse_course(text).spec == parse_course(CLEAN).spec


def test_obstacles_are_put_where_they_are_named():
    course = parse_course(CLEAN)
    assert [space.label for space in course.spaces if space.sapling] == ["1/1.2", "1/3.4"]
    assert course.spaces[course.space_named("1/0.0")].ahead[0] is None
    assert course_of(course.spec) == course


def test_a_name_a_list_and_a_file_all_load(tmp_path):
    (tmp_path / "mine").write_text(CLEAN, encoding="utf-16")
    assert load_course("mine", tmp_path) == load_course(tmp_path / "mine") == parse_course(CLEAN)
    assert load_course("Hobbit\u2019s Breakfast").name == "hobbits-breakfast"
    assert load_course("The Nutcracker").name == "nutcracker"
    assert len(load_course("start,straight blocked=0.1,finish").sections) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("start\nstrait\nfinish", "line 2: unknown piece 'strait'; did you mean 'straight'"),
        ("nutcraker", "did you mean 'nutcracker'"),
        ("strat\nstraight\nfinish", "did you mean 'start'"),
        ("start\nfinish\ncorner-left", "only plain straights may follow"),
        ("", "no pieces"),
        ("straight\nfinish", "begins with the piece `start`"),
        ("start,right corner,finish", "did you mean 'corner-right'"),
        ("start\nfinish\nfinish", "piece 1 is another"),
        ("start\nstraight saplings=9.9\nfinish", "no space '9.9'"),
        ("start\nstraight saplins=1.1\nfinish", "did you mean 'saplings'"),
        ("start\nstraight saplings=\nfinish", "needs spaces"),
        ("start\nstraight saplings=1.1 blocked=1.1\nfinish", "both blocked and a sapling"),
        ("start\nfinish saplings=1.1", "no sapling can stand"),
        ("start\nchasm blocked=2.3\nfinish", r"no sled gets past space 1/2.2 \(chasm\)"),
        ("flag: up\nstart\nfinish", "left or the right"),
        ("flag: left\nstart\nfinish\nflag: right", "given twice"),
        ('{"course": ["flag: right", "start", "finish"], "flag": "left"}', "given twice"),
        ("start\n" + "straight\n" * 499 + "finish", "limit of 500"),
        ('{"course": ["start", "finish"], "flags": "left"}', "unknown field"),
        (with_piece(BRIDGE).replace('"bridge":', '"finish":'), "cannot be redefined"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_course_says_why(text, message):
    with pytest.raises(InputError, match=message) as caught:
        parse_course(text, "my.course")
    assert str(caught.value).startswith("my.course")


def test_a_piece_of_ones_own_joins_the_track():
    course = parse_course(with_piece(BRIDGE))
    assert nx.shortest_path(course.graph(), "0/1.0", "2/1.0") == ["0/1.0", "1/a", "1/b", "2/1.0"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"right": "a"}, "space '[ab]' is on a loop"),
        ({"right": "b"}, "space 'b' is on a loop"),
        ({"right": "c"}, "space 'b' links to 'c', which is neither"),
        ({"right": "next:5"}, "space 'b' links to 'next:5'"),
        ({"forward": None, "left": None}, "no sled gets past space 'b'"),
        ({"level": 0}, "space 'a' links to 'b', whose level"),
        ({"level": "one"}, "space 'b'.*expected `int`"),
    ],
)
def test_a_bad_piece_names_the_space(change, message):
    piece = copy.deepcopy(BRIDGE)
    piece["spaces"]["b"] |= change
    with pytest.raises(InputError, match=f"piece 'bridge'.*{message}"):
        parse_course(with_piece(piece))


@pytest.mark.parametrize("text", ["3,1,4", " 3 1;4,", "314", "[3, 1, 4]", "3.0\t1.0\n4.0"])
def test_cards_read_however_they_are_set_apart(text):
    assert parse_cards(text) == (3, 1, 4)


WORDS = st.sampled_from([*CLEAN.split(), *'\n\n\n  ,;=:"#', "1.2", "blocked=", "nutcracker"])
JSON_VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.sampled_from(["a", "b", "next:0", "left", ""]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["x", "y", "a"]), inner),
    max_leaves=5,
)


@settings(max_examples=5 * settings().max_examples)
@given(st.lists(WORDS | st.text(max_size=4)).map("".join))
def test_any_text_is_a_course_or_a_clean_error(text):
    for attempt in (text, f"start\n{text}\nfinish"):
        with suppress(InputError):
            course = parse_course(attempt)
            assert course_of(course.spec).spaces == course.spaces
    with suppress(InputError):
        assert all(isinstance(card, int) for card in parse_cards(text))


@settings(max_examples=5 * settings().max_examples)
@given(
    st.sampled_from(["entry", "exit", "limit", "bend", "lane", "level", "x", "left"]), JSON_VALUES
)
def test_any_piece_is_a_course_or_a_clean_error(field, value):
    piece = copy.deepcopy(BRIDGE)
    (piece if field in ("entry", "exit", "limit", "bend") else piece["spaces"]["a"])[field] = value
    with suppress(InputError):
        course = parse_course(with_piece(piece))
        assert min(steps for steps in course.steps_to_go[:5] if steps) <= 3
