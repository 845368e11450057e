import json

import pytest

from tabletop.puzzles import InputError
from tabletop.puzzles.records import check_record, parse_record
from tabletop.puzzles.snow_tails import load_course, parse_course, shuffled_deck, time_trial
from tabletop.solver import Settings
from tabletop.solver.sled import plan_race

PIECES = "start\ncorner-right\ncorner-right\nfinish\n"
LINKS = {"corner-right": {"4.3": {"right": "5.4"}}}


@pytest.mark.parametrize(
    "text",
    [
        PIECES + "link: corner-right 4.3 right 5.4",
        "Link Corner Right 4.3 RIGHT -> 5.4\n" + PIECES,
        PIECES + "link = corner_right 4.3 right to 5.4  # as printed\n" * 2,
        PIECES + "link,corner-right,4.3,right,5.4",
        "start,corner-right,corner-right,finish,link: corner-right 4.3 right=5.4",
        json.dumps({"course": PIECES.split(), "links": LINKS}),
    ],
)
def test_a_correction_reads_however_it_is_typed_and_holds_for_each_use_of_the_piece(text):
    course, plain = parse_course(text), parse_course(PIECES).to_json()["spaces"]
    spaces = course.to_json()["spaces"]
    changed = {label: links["right"] for label, links in spaces.items() if links != plain[label]}
    assert (course.corrections, changed) == (LINKS, {"1/4.3": "1/5.4", "2/4.3": "2/5.4"})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("link: corner-right 4.3 5.4", "as in `link: corner-right"),
        ("link: 1/4.3 right 1/5.4", "needs a piece's name"),
        ("link: corner-rihgt 4.3 right 5.4", "did you mean 'corner-right'"),
        ("link: corner-right 4.9 right 5.4", "no space '4.9'"),
        ("link: corner-right 4.3 right 5.9", "neither a space"),
        ("link: corner-right 4.3 right 9.0\nlink: corner-right 4.3 right none", "in two ways"),
        ("link: corner-right 4.3 right 6.2", "level is no higher"),
        ("link: finish 0.0 left 1.1", "cannot be changed"),
    ],
)
def test_a_bad_correction_names_its_line(line, message):
    with pytest.raises(InputError, match=f"my.course, line [56]: .*{message}"):
        parse_course(PIECES + line, "my.course")


def test_a_record_carries_a_correction_that_its_plan_needs():
    course = parse_course("start\nstraight\nfinish\nlink: straight 2.0 forward next:2")
    result = plan_race(course, shuffled_deck(0), Settings(verify=True, workers=1), slot=3)
    record = result.to_json()["record"]
    assert (result.verified, result.answer.turns, result.answer.past_line) == (True, 1, 6)
    assert check_record(parse_record(json.dumps(record))).state == result.answer.states[-1]
    assert record["setup"]["course"]["links"] == {"straight": {"2.0": {"forward": "next:2"}}}


def test_a_record_without_corrections_has_no_field_for_them():
    course = load_course("flag: right,start,finish")
    setup = time_trial(course, shuffled_deck(0), 1).to_json()["setup"]
    assert setup["course"] == {"course": ["start", "finish"], "flag": "right"}
