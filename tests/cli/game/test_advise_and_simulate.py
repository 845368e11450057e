from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tabletop.puzzles.catalog import GAME_NAMES
from tabletop.puzzles.records import read_record
from tests.support import EXAMPLES, run, run_json

FIGURES = {"snapshots": {"turns"}, "snow-tails": {"turns", "wreck_risk", "win_chance"}}


@pytest.mark.parametrize("game", GAME_NAMES)
def test_advice_on_a_position(game, tmp_path):
    position = EXAMPLES / f"{game}.position"
    code, answer = run_json("game", "advise", position, "--top", 2, "--svg", tmp_path / "a.svg")
    assert (code, answer["status"], answer["game"]) == (0, "estimate", game)
    assert len(answer["suggestions"]) == 2
    assert set(answer["suggestions"][0]) == {
        "move",
        "text",
        "why",
        *FIGURES.get(game, {"advantage"}),
    }
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    assert f"1. {answer['suggestions'][0]['text']}" in run("game", "advise", position).stdout


def test_advice_on_a_record_can_be_saved_as_its_next_move(tmp_path):
    record = read_record(EXAMPLES / "snap.json")
    text = replace(record, moves=record.moves[:4]).to_text()
    words = ["game", "advise", "-", "-o", tmp_path / "next.json", "--engine", "cpsat"]
    code, answer = run_json(*words, stdin=text)
    assert (code, answer["engine"]) == (0, "search")
    assert "no CP-SAT model" in answer["reason"]
    assert read_record(tmp_path / "next.json").to_json()["moves"][4:] == [
        answer["suggestions"][0]["move"]
    ]


def test_there_is_no_advice_on_a_finished_game_and_no_record_from_a_position(tmp_path):
    assert "the game is over" in run("game", "advise", EXAMPLES / "snap.json").stderr
    result = run("game", "advise", EXAMPLES / "snap.position", "-o", tmp_path / "next.json")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])


@pytest.mark.parametrize("game", GAME_NAMES)
def test_simulated_games_are_saved_as_legal_records(game, tmp_path):
    words = ["game", "simulate", game, "--bots", "greedy,random", "--games", 2, "--max-moves", 60]
    code, answer = run_json(*words, "--records", tmp_path / "games")
    assert (code, answer["status"], answer["games"]) == (0, "estimate", 2)
    assert [bot["name"] for bot in answer["bots"]] == ["greedy", "random"]
    assert answer["seats"][0]["name"].startswith("slot" if game == "snow-tails" else "seat")
    code, checked = run_json("game", "check", *sorted((tmp_path / "games").iterdir()))
    assert code == 0
    assert sum(not each["over"] for each in checked["results"]) == answer["unfinished"]


def test_games_past_the_cap_are_reported_unfinished():
    printed = run("game", "simulate", "snap", "--games", 3, "--max-moves", 2).stdout
    assert "Endings: 3 unfinished." in printed
    assert "0.0% to 56.1%" in printed


def test_tiles_may_come_from_standard_input():
    words = ["game", "simulate", "snap", "--tiles", "-", "--option", "draw_one", "--games", 3]
    _, answer = run_json(*words, stdin="H ..R... 3h\nE .....R 6t\n")
    assert [seat["rate"] for seat in answer["seats"]] == [1, 0]
    _, answer = run_json(*words, stdin="H ..R...\nE .....R\n")
    assert answer["reason"].startswith("standard input: tile 'H' has no segments")


def test_out_of_time_is_unknown():
    code, answer = run_json("game", "simulate", "snap", "--time-limit", 0)
    assert (code, answer["status"], answer["games"]) == (3, "unknown", 0)
