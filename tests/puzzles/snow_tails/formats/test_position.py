from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.positions import parse_position, read_position
from tabletop.puzzles.snow_tails import Move
from tests.puzzles.snow_tails.races import record_of

FIELDS = {
    "game": "snow-tails",
    "course": "start,straight saplings=0.1,straight,finish",
    "space": "1/2.2",
    "dogs": "3 3",
    "brake": "3",
    "hand": "1 1 2 4 5",
    "used": "3",
    "place": "2",
    "first-round": "yes",
    "rivals": "1/0.2",
    "felled": "1/0.1",
}


def text_of(changes=(), between=": "):
    fields = FIELDS | dict(changes)
    return "".join(f"{key}{between}{value}\n" for key, value in fields.items() if value is not None)


def test_a_position_is_the_view_that_the_referee_gives():
    dash = Move(left=3, path="FFF")
    race = record_of(FIELDS["course"], (1, 3, 5)).with_moves(dash, dash).replay()
    assert parse_position(text_of({"rivals": "1/0.2, 0/4.0"})) == race.view(1)


@pytest.mark.parametrize(
    "text",
    [
        text_of().upper(),
        text_of(between="\t"),
        text_of(between=" = "),
        text_of({"dogs": "3-3", "hand": "54211", "place": "2nd", "space": "1 / 2.2", "dents": "0"}),
        text_of().replace("first-round", "First round"),
        text_of({"dogs": "3 and 3", "hand": "1, 1, 2, 4 and 5"}),
        text_of({"dogs": "Left 3, right 3"}),
    ],
)
def test_a_position_reads_the_same_however_it_is_typed(text):
    assert parse_position(text) == parse_position(text_of())


@pytest.mark.parametrize(
    ("rivals", "place"), [(None, 1), ("1/3.2 0/1.0", 1), ("1/0.2", 2), ("1/0.2 3/1.0 1/1.1", 3)]
)
def test_a_place_left_out_is_counted_from_the_rivals_ahead(rivals, place):
    assert parse_position(text_of({"place": None, "rivals": rivals})).place == place


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, True),
        ({"first-round": "no"}, False),
        ({"used": "3"}, False),
        ({"brake": "5"}, False),
        ({"space": "1/2.2"}, False),
    ],
)
def test_a_sled_that_has_done_nothing_yet_is_in_the_first_round(changes, expected):
    unplayed = {"space": "0/2.0", "used": None, "first-round": None}
    assert parse_position(text_of(unplayed | changes)).first_round is expected


def test_a_course_file_is_found_beside_the_position(tmp_path):
    (tmp_path / "my.course").write_text(FIELDS["course"])
    (tmp_path / "now.position").write_text(text_of({"course": "my.course"}))
    assert read_position(tmp_path / "now.position") == parse_position(text_of())


@pytest.mark.parametrize(("used", "kept"), [("3", (3, None)), ("3 3", (3, 3)), ("5", (None, None))])
def test_a_dog_keeps_a_card_only_if_one_was_used(used, kept):
    assert parse_position(text_of({"keep-dog-cards": "yes", "used": used})).kept == kept


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"hand": None}, "needs its 'hand:' line"),
        ({"hnad": "1"}, "did you mean 'hand'"),
        ({"Hand": "1"}, "already given in line 6"),
        ({"space": "2.2"}, "line 3: .*such as 1/2.0"),
        ({"space": "1/7.7"}, "no open space '7.7'"),
        ({"space": "3/1.0"}, "past the finish line"),
        ({"dogs": "3"}, "the left dog and the right"),
        ({"dogs": "right 3, left 4"}, "the left dog and the right"),
        ({"brake": "6"}, "brake must be from 1 to 5"),
        ({"dents": "5"}, "dents must be from 0 to 4"),
        ({"dents": "1"}, "1 to 4 cards with 1 dent,"),
        ({"hand": "1 7"}, "from 1 to 5, not 7"),
        ({"used": "1 1 1"}, "four 1s, but there are 5 here and in the hand"),
        ({"rivals": "1/2.2"}, "share a space"),
        ({"felled": "1/0.2"}, "no sapling stood at 1/0.2"),
    ],
)
def test_a_bad_position_says_why(changes, message):
    with pytest.raises(InputError, match=message):
        parse_position(text_of(changes))


@settings(max_examples=5 * settings().max_examples)
@given(
    st.dictionaries(
        st.sampled_from([*FIELDS, "dents", "keep-dog-cards"]),
        st.sampled_from(list(FIELDS.values())) | st.text("012345/. ,-") | st.text(),
        max_size=2,
    )
)
def test_any_position_has_a_move_or_is_a_clean_error(changes):
    with suppress(InputError):
        view = parse_position(text_of(changes))
        assert view.legal_moves()
        assert len(view.unseen + view.hand + view.used) == 20
