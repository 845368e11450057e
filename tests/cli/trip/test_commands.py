import json
import re
import subprocess
import sys
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.positions import read_position
from tabletop.puzzles.snapshots import Move
from tabletop.puzzles.snapshots.components.board import SPACES
from tabletop.puzzles.snapshots.formats.typed_moves import move_text, typed_move
from tabletop.puzzles.snapshots.pictures import display
from tabletop.puzzles.snapshots.pictures.terminal import grid_picture
from tabletop.puzzles.testing.generation import steered_game
from tests.support import EXAMPLES, run, run_json

VACATION = EXAMPLES / "vacation.deck"
ROUTE = ("trip", "route", "--from")


def test_a_route_from_options():
    visits = ("--visit", "NY", "--visit", "Yellowstone: WY,MT,ID")
    code, found = run_json(*ROUTE, "california", *visits, "--ticket", "train 3")
    assert (code, found["status"], found["turns"], found["tickets_used"]) == (0, "optimal", 7, 1)
    assert [step["visit"] for step in found["steps"] if "visit" in step] == ["Yellowstone", "NY"]
    assert found["record"]["options"] == {"need": 2, "hand_size": 3}


@pytest.mark.parametrize(
    "words", [("route", VACATION, "--need", 5), ("plan", "starter", "--shuffle", 7)]
)
def test_the_referee_accepts_the_record(words, tmp_path):
    _, found = run_json("trip", *words, "--from", "CA", "-o", tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_text()) == found["record"]
    code, verdict = run_json("game", "check", tmp_path / "game.json")
    assert (code, verdict["winners"]) == (0, [0])


def test_a_deck_from_standard_input_with_four_corners():
    words = ("trip", "plan", "-", "--from", "AZ", "--need", 1)
    assert run_json(*words, stdin="attraction CO")[1]["turns"] == 2
    assert run_json(*words, "--four-corners", stdin="attraction CO")[1]["turns"] == 1


def test_an_itinerary_in_words():
    result = run(*ROUTE, "NV", "--visit", "Kilauea: HI", "--ticket", "boat pacific")
    assert "1 attraction from Nevada in 2 turns, with 1 ticket" in result.stdout
    assert "2. Sail to Hawaii (boat pacific) and visit Kilauea" in result.stdout
    assert "stranded in Hawaii" in result.stdout


def test_an_unreachable_goal_is_impossible(tmp_path):
    visits = ("--visit", "Kilauea: HI", "--visit", "OR")
    code, found = run_json(*ROUTE, "CA", *visits, "-o", tmp_path / "game.json")
    assert (code, found["status"]) == (1, "impossible")
    assert re.search("Kilauea.* 1 attraction can be played", found["reason"])
    assert not (tmp_path / "game.json").exists()


def test_out_of_time():
    code, found = run_json(*ROUTE, "CA", VACATION, "--time-limit", 0)
    assert (code, found["status"], found["bound"]) == (0, "feasible", 8)
    assert "Not proved best" in run(*ROUTE, "CA", VACATION, "--time-limit", 0).stdout
    assert run("trip", "plan", "starter", "--from", "CA", "--time-limit", 0).exit_code == 3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("Texs", "--visit", "NY"), "did you mean 'Texas'"),
        (("TX", "--visit", "Ohoi"), "--visit 'Ohoi': .*did you mean 'Ohio'"),
        (("TX", "--visit", "NY", "--ticket", "trian 3"), "did you mean 'train'"),
        (("TX", "--visit", "NY", "--ticket", "weather NY"), "not a ticket"),
        (("TX", "--visit", "plane"), "not an attraction"),
        (("TX", "--visit", "Yelowstone"), "did you mean 'Yellowstone'"),
        (("TX", "--visit", "NY", "--avoid", "TX"), "cannot avoid it"),
        (("TX", "--visit", "NY", "--end", "Ohoi"), "did you mean 'Ohio'"),
        (("TX", "--visit", "NY", "--top", "0"), "at least 1"),
        (("TX",), "at least one attraction"),
        (("TX", "--visit", "NY", "--need", "0"), "need must be 1 or more"),
    ],
)
def test_bad_input(words, message):
    code, found = run_json(*ROUTE, *words)
    assert (code, found["status"]) == (2, "error")
    assert re.search(message, found["reason"])


@pytest.mark.parametrize("engine", ["search", "cpsat"])
def test_conditions_combine_and_the_other_engine_agrees(engine, tmp_path):
    cards = ("--visit", "UT", "--visit", "OR", "--visit", "ME", "--ticket", "train 2")
    asked = ("--avoid", "nevada, ID", "--return", "--in-order", "--within", 6)
    more = ("--top", 2, "--explain", "--verify", "--engine", engine, "-o", tmp_path / "game.json")
    code, found = run_json(*ROUTE, "CA", *cards, *asked, *more)
    assert (code, found["status"], found["engine"], found["verified"]) == (
        0,
        "optimal",
        engine,
        True,
    )
    assert (found["attractions"], found["turns"], len(found["record"]["moves"])) == (2, 5, 4)
    assert [(each["attractions"], each["turns"]) for each in found["alternatives"]] == [
        (2, 5),
        (1, 2),
    ]
    assert found["alternatives"][0]["steps"] == found["steps"]
    assert found["costs"] == {"UT": 3, "OR": 2, "ME": 0, "train 2": 1}
    assert run_json("game", "check", tmp_path / "game.json")[1]["winners"] == [0]


def test_a_plan_can_avoid_states():
    words = ("trip", "plan", "-", "--from", "CA", "--need", 1, "--avoid")
    assert run_json(*words, "NV", "--avoid", "AZ", stdin="attraction UT")[1]["turns"] == 3
    code, found = run_json(*words, "UT", stdin="attraction UT")
    assert (code, found["conflict"]) == (1, ["avoid"])


@pytest.mark.parametrize("words", [("route", "--visit", "UT"), ("plan", "starter", "--need", 1)])
def test_the_exported_model_has_the_same_optimum(words, tmp_path):
    from ortools.sat.python import cp_model

    _, found = run_json("trip", *words, "--from", "CA", "--export-model", tmp_path / "model.txt")
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    model.proto.parse_text_format((tmp_path / "model.txt").read_text())
    solver.parameters.num_workers = 1
    assert solver.solve(model) == cp_model.OPTIMAL
    names = [variable.name for variable in model.proto.variables]
    assert solver.response_proto.solution[names.index("turns")] == found["turns"]


@pytest.mark.parametrize(
    ("visit", "turns", "note"),
    [
        ("the grand canyon", 1, "starter deck's Grand Canyon (AZ)"),
        ("NY,TX,FL", 3, "any one of Florida, New York and Texas"),
        ("N. Dakota", 4, None),
    ],
)
def test_a_visit_says_what_was_assumed(visit, turns, note):
    _, found = run_json(*ROUTE, "CA", "--visit", visit)
    assert found["turns"] == turns
    assert [note in text for text in found["notes"]] == [True] * bool(note)


def test_a_small_route_loads_no_heavy_library():
    program = """
import sys
from tabletop.puzzles.snapshots import parse_cards
from tabletop.solver.trip import Trip, solve
lines = [f"attraction {state}" for state in ("HI", "ME", "TX", "WA")] + ["2x plane round-trip"]
solve(Trip.route("CA", parse_cards(lines)), top=3, explain=True).to_svg()
solve(Trip.route("CA", parse_cards([*lines, "3x attraction OH", "3x train 2"]), returns=True))
print(sorted({"numpy", "networkx", "numba", "llvmlite", "ortools"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"


def test_the_drawing_has_every_state_and_a_style_for_each_kind_of_travel(tmp_path):
    name = "<b>&\x1b[31m"
    result = run(*ROUTE, "CA", VACATION, "--visit", f"{name}: AK", "--svg", tmp_path / "trip.svg")
    assert "\x1b" not in result.stdout
    elements = list(ElementTree.parse(tmp_path / "trip.svg").iter())
    texts = [element.text or "" for element in elements]
    assert {"Rhode Island", "Hawaii", "car", "train", "plane", "boat", "0", "15"} <= set(texts)
    assert any("<b>&" in text for text in texts)
    lines = [element for element in elements if "stroke-width" in element.attrib]
    assert len({line.get("stroke-dasharray") for line in lines} - {None}) == 4


def test_the_drawing_keeps_a_long_step_whole_and_says_when_it_is_not_proved_best(tmp_path):
    cards = ["--visit", "Kilauea Volcano: HI", "--visit", "ME", "--ticket", "plane round-trip"]
    run(*ROUTE, "CA", *cards, "--time-limit", "0", "--svg", tmp_path / "trip.svg")
    drawing = (tmp_path / "trip.svg").read_text(encoding="utf-8")
    assert "visit Kilauea Volcano and return to Maine" in drawing
    assert "(not proved best)" in drawing


@pytest.mark.parametrize(("ticket", "stranded"), [("plane round-trip", True), ("plane", False)])
def test_advice_warns_a_player_who_is_stranded(tmp_path, ticket, stranded):
    (tmp_path / "now").write_text(f"game: snapshots\nspace: HI\nhand: {ticket}\nneed: 1")
    assert ("stranded" in run("game", "advise", tmp_path / "now").stdout) is stranded


def test_the_map(tmp_path):
    _, found = run_json("trip", "map", "new", "mexico", "--four-corners")
    assert (found["space"], found["neighbors"]) == ("NM", ["AZ", "CO", "OK", "TX", "UT"])
    assert "Waters: pacific" in run("trip", "map", "hi", "--svg", tmp_path / "hi.svg").stdout
    assert len(run_json("trip", "map", "--svg", tmp_path / "all.svg")[1]["spaces"]) == 51
    assert "Maine" in run("trip", "map").stdout


def test_the_grid_has_each_space_once_and_long_marks_do_not_run_together():
    assert sorted(grid_picture({}).plain.split()) == sorted(SPACES)
    assert len(grid_picture(dict.fromkeys(SPACES, ":10,11")).plain.split()) == len(SPACES)


@given(st.integers(0, 2**32))
def test_any_game_can_be_pictured_and_its_moves_typed(seed):
    rng = Random(seed)
    _, states = steered_game("snapshots", rng)
    assert states[-1].players[0] in display.state_picture(states[-1]).plain
    ElementTree.fromstring(display.state_drawing(states).to_text())
    view = rng.choice(states).view(0)
    moves = rng.choices(view.legal_moves(), k=3)
    assert f"{view.space}*" in display.view_picture(view, moves).plain
    ElementTree.fromstring(display.view_drawing(view, moves).to_text())
    for move in view.legal_moves():
        assert typed_move(view, move_text(view, move)) == move


def test_moves_are_typed_loosely():
    view = read_position(EXAMPLES / "snapshots.position")
    assert typed_move(view, "Drive to New Mexico") == Move(drive="NM")
    assert typed_move(view, "5 texas, 2") == Move(ticket="plane", to="TX", visit="The Alamo")
    for text in ("", "9 TX", "Texs", "1 2 3"):
        with pytest.raises(InputError):
            typed_move(view, text)
