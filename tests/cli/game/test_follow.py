import shutil
from pathlib import Path

import pytest

from tabletop.puzzles import read_game_file, read_position, read_record
from tests.support import EXAMPLES, run, run_json


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_game_is_saved_after_each_entry_and_resumes_with_its_undo():
    words = ["game", "follow", "snapshots", "--players", "Ben,me", "--start", "CA"]
    hand = "Las Vegas, Denali, Acadia, plane, train 3, Blizzard"
    printed = run(*words, stdin=f"Acadia\n{hand}\nhelp\nOR\n1\n").stdout
    assert "that is 1 card, not 6" in printed
    assert "1. drive to Nevada and visit Las Vegas Strip" in printed
    assert "To go on: tabletop game follow snapshots-followed.json" in printed
    code, answer = run_json("game", "follow", "snapshots-followed.json", stdin="undo\nundo\nAZ\n")
    assert (code, answer["entries"], answer["next"]) == (0, 2, "move")
    assert read_game_file(answer["file"]).view.rivals[0].space == "AZ"
    assert run_json("game", "advise", answer["file"])[1]["status"] == "estimate"


def test_a_position_is_followed_into_a_new_file():
    position = EXAMPLES / "snapshots.position"
    _, answer = run_json("game", "follow", position, stdin="drive to Wyoming\nyes\nDenali\n")
    view = read_game_file("snapshots-followed.json").view
    assert (view.space, view.played, view.hand[-1].name) == ("WY", 3, "Denali")
    assert answer["position"] == view.to_text()


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["follow"], "name a game"),
        (["follow", "snap"], "only snapshots and snow-tails can"),
        (["follow", "snow-tails", "--players", "0"], "not a number of players"),
        (["follow", "snow-tail"], "did you mean 'snow-tails'"),
        (["follow", "snow-tails", "--players", "A,B", "--me", "C"], "none of the players"),
        (["follow", EXAMPLES / "snow-tails.json"], "`game play --resume` goes on"),
        (["play", "--resume", EXAMPLES / "snow-tails.position"], "`game advise` and `game follow`"),
        (["advise", EXAMPLES / "snap.position", "--drew", "D1"], "needs --take"),
    ],
)
def test_a_wrong_request_is_refused_and_writes_nothing(words, reason):
    code, answer = run_json("game", *words)
    assert (code, list(Path().iterdir())) == (2, [])
    assert reason in answer["reason"]


@pytest.mark.parametrize(
    ("game", "drew"), [("snapshots", "Denali"), ("snap", "D1"), ("dragon-parade", "D5")]
)
def test_a_suggestion_is_taken_in_place_and_a_wrong_draw_loses_nothing(game, drew):
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    file = f"{game}.position"
    text, before = Path(file).read_text(), read_position(file)
    words = ["game", "advise", file, "--take", 1, "-o", file]
    assert (run(*words, "--drew", "Nonesuch").exit_code, Path(file).read_text()) == (2, text)
    code, answer = run_json(*words, "--drew", drew)
    after = read_position(file)
    assert (code, answer["taken"], answer["to_draw"]) == (0, 1, 0)
    assert (len(after.hand), after.hand[-1].name) == (len(before.hand), drew)
    assert len(after.unseen) == len(before.unseen) - 1


def test_a_draw_that_is_not_named_leaves_a_short_hand_and_says_so():
    result = run("game", "advise", EXAMPLES / "snapshots.position", "--take", 1, "-o", "next.txt")
    assert "the hand lacks 1 card" in result.stdout
    assert len(read_position("next.txt").hand) == 5


def test_a_script_may_choose_its_slot_or_ignore_the_question():
    words = ["game", "play", "snow-tails", "--players", "Ann", "--seed", 1]
    run(*words, "-o", "chosen.json", stdin="slot 5\nmoves\n1\n")
    run(*words, "-o", "by-lot.json", stdin="moves\n1\n")
    chosen, by_lot = read_record("chosen.json"), read_record("by-lot.json")
    assert chosen.setup.slots == (5,) != by_lot.setup.slots
    assert len(chosen.moves) == len(by_lot.moves) == 1
