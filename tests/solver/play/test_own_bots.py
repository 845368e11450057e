import pickle
import sys
from pathlib import Path

import pytest

from tabletop.puzzles import GAME_NAMES, InputError, check_record, read_record
from tabletop.solver import BotError, is_bot_path, load_bot, simulate
from tests.support import EXAMPLES, run, run_json

BOTS = """
def first(view, rng):
    print("thinking")
    return view.legal_moves()[0].to_json()

def broken(view, rng):
    return 1 / 0
"""


@pytest.fixture
def my_bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("My_bots.py").write_text(BOTS)
    yield
    sys.modules.pop("My_bots", None)


def random(view, rng):
    return rng.choice(view.legal_moves())


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_function_plays_as_our_bot_with_the_same_rule_does(game):
    own, ours = (simulate(game, [bot] * 2, games=2, max_moves=12) for bot in (random, "random"))
    assert [rate.name for rate in own.answer.by_bot] == ["own random 1", "own random 2"]
    assert own.answer.by_seat == ours.answer.by_seat


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda view, rng: {}["card"], r"raised KeyError: 'card' \(test_own_bots.py, line"),
        (lambda view, rng: sys.exit(0), "raised SystemExit"),
        (lambda view, rng: None, "gave no move"),
        (lambda view, rng: {"pass": True}, r"made an illegal move: .*\(snap.pass\)"),
    ],
)
def test_a_fault_comes_with_the_game_up_to_it(bot, words):
    with pytest.raises(BotError, match=f"at move 2, the bot 'lambda' {words}") as raised:
        simulate("snap", ["random", bot])
    error = pickle.loads(pickle.dumps(raised.value))
    assert check_record(error.record).state.to_move == error.record.players.index(error.bot)


@pytest.mark.usefixtures("my_bots")
def test_the_commands_take_a_bot_by_name_and_save_its_faulty_game():
    code, answer = run_json(
        "game", "simulate", "snap", "--bots", "My_bots:first,Random", "--games", 1
    )
    assert (code, answer["bots"][0]["name"]) == (0, "My_bots:first")
    for command, flag in (("simulate", "--bots"), ("play", "--players")):
        code, answer = run_json("game", command, "snap", flag, "random,My_bots.py:broken")
        assert (code, answer["status"]) == (2, "error")
        assert "ZeroDivisionError: division by zero (My_bots.py, line 7)" in answer["reason"]
        assert read_record(answer["file"]).to_json() == answer["record"]


@pytest.mark.usefixtures("my_bots")
def test_a_resumed_game_runs_a_bot_only_when_asked_to():
    started = run("game", "play", "snap", "--players", "My_bots:first,random", "--max-moves", 2)
    assert "--resume snap.json --bot My_bots:first" in started.stdout
    assert "a record runs no code" in run("game", "play", "--resume", "snap.json", stdin="").stdout
    assert run_json("game", "play", "--resume", "snap.json", "--bot", "My_bots:first")[1]["over"]


@pytest.mark.usefixtures("my_bots")
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("My_bots:frist", "did you mean 'first'"),
        ("no_bots:first", "No module named"),
        ("sys:path", "no function"),
    ],
)
def test_a_bot_that_cannot_be_found_is_one_line(name, words):
    with pytest.raises(InputError, match=words):
        load_bot(name)


def test_the_example_bot_plays_legal_games():
    result = simulate(
        "snap", [f"{EXAMPLES}/monte_carlo_bot.py:choose", "greedy"], games=1, max_moves=2
    )
    assert result.answer.mean_moves == 2


@pytest.mark.parametrize(
    ("name", "is_bot"), [("bots.mine:choose", True), ("Mine.py:choose", True), ("Team:Red", False)]
)
def test_a_persons_name_with_a_colon_is_no_bot(name, is_bot):
    assert is_bot_path(name) == is_bot
