import json
from xml.etree import ElementTree

import pytest

from tabletop.cli import solving
from tabletop.puzzles import InputError
from tabletop.puzzles.snow_tails import course_names
from tests.support import EXAMPLES, cases, run, run_json

SHORT = "start,straight,corner-right,finish"
WALL = "start,straight saplings=0.2,1.2,2.2,3.2,4.2,finish"


def texts(path):
    return [node.text for node in ElementTree.parse(path).iterfind(".//{*}text")]


def test_plan_gives_the_contracts_fields_and_a_record_that_checks(tmp_path):
    case = next(case for case in cases("sled-plans") if case["course"] == "nutcracker")
    deck, saved = ",".join(map(str, case["deck"])), tmp_path / "race.json"
    code, found = run_json(
        "sled", "plan", "nutcracker", "--draw-order", deck, "--slot", 2, "-o", saved
    )
    assert (code, found["status"], found["engine"]) == (0, "optimal", "search")
    assert all(found[key] == case[key] for key in ("turns", "past_line", "dents", "slot"))
    assert json.loads(saved.read_text()) == found["record"]
    assert run_json("game", "check", saved)[1]["winners"] == [0]


def test_the_default_is_shuffle_zero_and_options_reach_the_record():
    plain = run_json("sled", "plan", SHORT)[1]["record"]
    assert run_json("sled", "plan", SHORT, "--shuffle", 0)[1]["record"] == plain
    assert run_json("sled", "plan", SHORT, "--shuffle", 1)[1]["record"] != plain
    record = run_json("sled", "plan", SHORT, "--place", 3, "--keep-dog-cards")[1]["record"]
    assert record["options"] == {"place": 3, "keep_dog_cards": True}


def test_people_get_a_row_a_turn_and_each_turn_is_drawn(tmp_path):
    turns = run_json("sled", "plan", SHORT)[1]["turns"]
    lines = run("sled", "plan", SHORT, "--svg", tmp_path / "race.svg").stdout.splitlines()
    assert lines[0].startswith(f"Optimal: {turns} turns")
    assert [line.split()[0] for line in lines[3 : 3 + turns]] == [*"123456"[:turns]]
    assert "reconstruction" in lines[-1]
    assert texts(tmp_path / "race.svg")[-turns:] == [*"123456"[:turns]]


def test_impossible_is_exit_code_one_and_writes_nothing(tmp_path):
    result = run("sled", "plan", WALL, "--max-dents", 0, "-o", tmp_path / "race.json")
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert result.stdout.startswith("Impossible: no way of playing this deck finishes without")


def test_no_time_is_exit_code_three():
    code, found = run_json("sled", "plan", "nutcracker", "--time-limit", 0)
    assert (code, found["status"]) == (3, "unknown")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (
            [SHORT, "--draw-order", "1,1,1,1,2,2,2,2,3,3,3,3,4,4,4,4,5,5,1"],
            "two 5s missing and one 1 extra",
        ),
        ([SHORT, "--draw-order", "1,x"], "must be a whole number"),
        ([SHORT, "--draw-order", "1", "--shuffle", 1], "not both"),
        ([SHORT, "--slot", 6], "no slot 6"),
        ([SHORT, "--place", 0], "a place is from 1 to 5"),
        ([SHORT, "--max-dents", 6], "from 0 to 5"),
        (["start,corner-rihgt,finish"], "did you mean 'corner-right'"),
        (["nutcraker"], "did you mean 'nutcracker'"),
        (["missing.course"], "missing.course: cannot be read"),
    ],
)
def test_bad_input_is_exit_code_two(words, reason):
    code, found = run_json("sled", "plan", *words)
    assert (code, found["status"]) == (2, "error")
    assert reason in found["reason"]


def test_a_course_comes_from_standard_input_and_is_never_written_over(tmp_path):
    text = (EXAMPLES / "forest.course").read_text()
    assert (
        run_json("sled", "plan", "-", stdin=text)[1]["record"]["setup"]["course"]["flag"] == "right"
    )
    mine = tmp_path / "my.course"
    mine.write_text(text)
    assert run("sled", "plan", mine, "-o", mine).exit_code == 2
    assert mine.read_text() == text


def test_course_lists_the_built_in_ones():
    assert list(run_json("sled", "course")[1]["courses"]) == list(course_names())
    assert all(name in run("sled", "course").stdout for name in course_names())


@pytest.mark.parametrize("name", course_names())
def test_labels_show_every_space(name, tmp_path):
    ids = [label.split("/")[1] for label in run_json("sled", "course", name)[1]["spaces"]]
    shown = run("sled", "course", name, "--labels", "--svg", tmp_path / "course.svg").stdout
    assert shown.isascii()
    for words in (shown.replace("^", " ").split(), texts(tmp_path / "course.svg")):
        assert all(words.count(each) >= ids.count(each) for each in set(ids))


def test_a_plan_is_verified_and_its_model_exported(tmp_path):
    model = tmp_path / "race.txt"
    code, found = run_json("sled", "plan", SHORT, "--verify", "--export-model", model)
    assert (code, found["verified"]) == (0, True)
    assert f'name: "turn{found["turns"]}.speed"' in model.read_text()
    assert f'name: "turn{found["turns"] + 1}.speed"' not in model.read_text()


def test_a_plan_outlives_a_file_that_cannot_be_written(tmp_path, monkeypatch):
    def full_disk(path, _text):
        raise InputError("cannot be written: no space left", path)

    monkeypatch.setattr(solving, "write_text", full_disk)
    code, found = run_json("sled", "plan", SHORT, "-o", tmp_path / "race.json")
    assert (code, found["status"], len(found["record"]["moves"])) == (2, "error", found["turns"])


def test_links_are_drawn_and_a_correction_stands_out(tmp_path):
    text = "start\ncorner-right\nfinish\nlink: corner-right 4.3 right 5.4\n"
    shown = run("sled", "course", "-", "--links", "--svg", tmp_path / "links.svg", stdin=text)
    assert ["4.3", "4.4", "3.4", "5.4*"] in [line.split() for line in shown.stdout.splitlines()]
    spaces = run_json("sled", "course", "-", stdin=text)[1]["spaces"].values()
    arrows = ElementTree.parse(tmp_path / "links.svg").findall(".//{*}polyline[@stroke-width]")
    widths = [arrow.get("stroke-width") for arrow in arrows]
    drifts = sum(bool(space[side]) for space in spaces for side in ("left", "right"))
    assert (widths.count("0.04"), widths.count("0.13")) == (drifts - 1, 1)


def test_a_course_that_does_not_fit_the_box_is_drawn_with_warnings():
    spiral = "start," + "u-turn-left," * 3 + "finish"
    code, found = run_json("sled", "course", spiral)
    assert (code, found["status"], len(found["warnings"])) == (0, "legal", 2)
    assert all(
        f"Warning: {line}" in run("sled", "course", spiral).stdout for line in found["warnings"]
    )
