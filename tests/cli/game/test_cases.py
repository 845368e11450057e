import json
import os
import subprocess
from collections import Counter
from itertools import islice

import pytest

from tabletop.puzzles import testing
from tabletop.puzzles.catalog import GAME_NAMES, game_named
from tabletop.puzzles.records import Record, check_record
from tabletop.puzzles.typed_json import to_plain
from tests.support import PROGRAM, run, run_json


def lines_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def verdict_with(case, *moves):
    record = case["record"] | {"moves": [*case["record"]["moves"], *moves]}
    return check_record(Record.from_json(record))


@pytest.mark.parametrize("game", GAME_NAMES)
def test_each_line_says_what_a_fresh_replay_says(game):
    cases = lines_of(run("game", "cases", game, "--count", 8, "--seed", 5))
    assert len(cases) == 8
    for case in cases:
        verdict = verdict_with(case)
        assert verdict.to_json() == case["result"]
        assert case["legal_moves"] == to_plain(verdict.state.legal_moves() if verdict.legal else [])
        assert all(verdict_with(case, move).legal for move in case["also_legal"][:5])
        for wrong in case["illegal_moves"][::4]:
            assert verdict_with(case, wrong["move"]).fault.rule == wrong["rule"]


def test_the_defaults_cover_the_game_and_stderr_says_how_often():
    result = run("game", "cases", "snapshots")
    cases = lines_of(result)
    rules = Counter(wrong["rule"] for case in cases for wrong in case["illegal_moves"])
    rules.update(case["result"]["rule"] for case in cases if "rule" in case["result"])
    endings = Counter(filter(None, (case["result"].get("ending") for case in cases)))
    options = Counter(name for case in cases for name in case["record"].get("options", {}))
    game = game_named("snapshots")
    assert set(rules) == {*game.rules, "game.over"}
    assert set(endings) == set(game.endings)
    assert set(options) == {"need", "hand_size", "four_corners"}
    report = result.stderr.replace(".\n", ",")
    for name, count in (rules + endings + options).items():
        assert f" {name} {count}," in report
    assert result.exit_code == 0
    assert "Every rule, option, ending and feature is covered." in result.stderr


def test_a_short_run_says_what_it_left_out():
    assert "Not covered: " in run("game", "cases", "snap", "--count", 1).stderr


@pytest.mark.parametrize("count", [0, 10**30])
def test_a_bad_count_is_one_clean_error(count):
    code, answer = run_json("game", "cases", "snap", "--count", count)
    assert (code, answer["status"]) == (2, "error")


def test_json_is_one_object_with_the_same_cases():
    words = "game", "cases", "snapshots", "--count", 3
    code, answer = run_json(*words)
    assert (code, answer["status"], answer["coverage"]["cases"]) == (0, "complete", 3)
    assert answer["cases"] == lines_of(run(*words)) != lines_of(run(*words, "--seed", 1))


@pytest.mark.parametrize("game", ["double-snap", "snapshots", "snow-tails"])
def test_a_seed_gives_the_same_bytes_in_another_process(game):
    words = ["game", "cases", game, "--count", "40"]
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    other = subprocess.run([*PROGRAM, *words], capture_output=True, text=True, env=environment)
    assert other.stdout == run(*words).stdout


def test_ctrl_c_leaves_whole_json(monkeypatch):
    def interrupted(game, generate=testing.generate_cases, **plan):
        yield from islice(generate(game, **plan), 2)
        raise KeyboardInterrupt

    monkeypatch.setattr(testing, "generate_cases", interrupted)
    code, answer = run_json("game", "cases", "snapshots")
    assert (code, answer["status"], len(answer["cases"])) == (130, "unknown", 2)
