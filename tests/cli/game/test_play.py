import json
from pathlib import Path

import pytest

from tabletop.cli.game import keyboard, terminal_game
from tabletop.puzzles.catalog import GAME_NAMES
from tabletop.puzzles.records import read_record
from tests.puzzles.snap.rules.building import record_json
from tests.support import run, run_json

TILES = ["H ..R... 3h", "M ..R..R 36", "E .....R 6t", "T tiger"]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def resume(typed, players=("Ann", "Ben"), **fields):
    record = record_json("snap", TILES, draw_one=True) | {"players": players} | fields
    Path("game.json").write_text(json.dumps(record))
    result = run("game", "play", "--resume", "game.json", stdin=typed)
    assert result.exit_code == 0
    return result.stdout, read_record("game.json").to_json()["moves"]


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_person_and_a_bot_play_and_the_end_of_input_leaves_a_saved_game(game):
    words = ["game", "play", game, "--players", "Ann,random", "--seed", 1]
    result = run(*words, stdin="help\nshow\nmoves\n1\nn\n" * 2)
    assert result.exit_code == 0
    assert f"To go on: tabletop game play --resume {game}.json" in result.stdout
    record = read_record(f"{game}.json")
    assert len(record.moves) >= 3
    assert record.replay().outcome is None


def test_semicolons_and_a_last_comma_separate_no_extra_player():
    run("game", "play", "snap", "--players", "Ann; Ben Lee,", stdin="")
    assert read_record("snap.json").players == ("Ann", "Ben Lee")


def test_typed_moves_finish_a_game():
    printed, moves = resume("2 0 0\nE 4 0\nhint\n1\n")
    assert [move["tile"] for move in moves] == ["M", "E", "T"]
    assert "Points: 4 for Ann, 4 for Ben. Won by Ann and Ben" in printed


def test_a_wrong_move_is_explained_and_asked_again():
    printed, moves = resume("M 0 0 0\nfly\n7\nmoves\n99\n\n2 0 0\nquit\nE 4 0 0\n")
    for words in ("Not allowed: M overlaps H", "not 'fly'", "picks from a list", "runs from 1 to"):
        assert words in printed
    assert len(moves) == 1


def test_undo_goes_back_to_a_persons_last_move():
    printed, moves = resume("undo\n2 0 0\nundo\n", players=("Ann", "greedy"))
    assert "nothing to undo" in printed
    assert "Took back 2 moves." in printed
    assert moves == []


BLOCKING = {
    "game": "snapshots",
    "options": {"hand_size": 1, "need": 1},
    "setup": {"start": "CA", "deck": ["A: attraction NV", "Fog: weather NV", "B: attraction NY"]},
}
BLOCK = {"player": 1, "card": "Fog"}


@pytest.mark.parametrize(
    ("blocker", "answers", "block"),
    [("Ben", "maybe\nyes\n", BLOCK), ("Ben", "n\n", None), ("random", "", BLOCK)],
)
def test_a_block_is_offered_out_of_turn(blocker, answers, block):
    _, moves = resume(f"moves A\n1\n{answers}", players=("Ann", blocker), **BLOCKING)
    assert (moves[0]["visit"], moves[0].get("blocked_by")) == ("A", block)


def test_at_a_terminal_the_keyboard_is_passed_before_the_next_hand_is_shown(monkeypatch):
    monkeypatch.setattr(terminal_game, "at_terminal", lambda: True)
    printed, _ = resume("2 0 0\n")
    assert "Pass the keyboard to Ben" in printed
    assert "(Ben)" not in printed


def test_ctrl_c_keeps_the_game(monkeypatch):
    def interrupt(self, prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr(keyboard.Keyboard, "ask", interrupt)
    code, answer = run_json("game", "play", "snap", "--players", "random,Ann", "--seed", 1)
    assert (code, answer["moves"], len(read_record(answer["file"]).moves)) == (130, 1, 1)


def test_a_resumed_game_of_bots_ends_as_an_unbroken_one_does():
    words = ["game", "play", "dragon-parade", "--seed", 5]
    bots = ["--players", "random,random"]
    code, answer = run_json(*words, *bots, "--max-moves", 4)
    assert (code, answer["over"], answer["moves"]) == (0, False, 4)
    assert run_json(*words, "--resume", answer["file"])[1]["over"]
    assert run_json(*words, *bots)[1]["file"] == "dragon-parade-2.json"
    assert read_record("dragon-parade-2.json") == read_record("dragon-parade.json")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ([], "name a game"),
        (["snap", "-o", "old.json"], "already exists"),
        (["snap", "--players", "Ann"], "2 to 4 players"),
        (["snap", "--players", "Ann,,Ben"], "a name is missing in 'Ann,,Ben'"),
        (["snap", "--players", "Ann,Ann"], "listed twice"),
        (["snap", "--deck", "starter"], "--deck is not for snap"),
        (["snap", "--start", "CA"], "no starting state"),
        (["snap", "--option", "draw-on"], "did you mean 'draw_one'"),
        (["snapshots", "--option", "need"], "need must be a whole number"),
        (["double-snap", "--resume", "old.json"], "a game of snap"),
        (["--resume", "old.json", "--players", "A,B"], "from the record"),
    ],
)
def test_a_wrong_request_is_refused_and_loses_nothing(words, reason):
    text = json.dumps(record_json("snap", TILES, draw_one=True))
    Path("old.json").write_text(text)
    code, answer = run_json("game", "play", *words)
    assert code == 2
    assert reason in answer["reason"]
    assert [path.read_text() for path in Path().iterdir()] == [text]
