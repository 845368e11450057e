import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tabletop.cli import solving
from tabletop.cli.dragon.count import _duration
from tabletop.puzzles import InputError
from tabletop.puzzles.snap.formats.tile_set import puzzle_text
from tests.solver.dragon.counting.sets import blank_dominoes
from tests.support import EXAMPLES, posix_only, run, run_json

ANIMALS = EXAMPLES / "animals.tiles"
SAVING_OFTEN = """
from tabletop.cli.main import main
from tabletop.solver.dragon.counting import workers
workers._SECONDS_BETWEEN_SAVES = 0
main()
"""


@pytest.mark.parametrize("engine", ["search", "cpsat"])
def test_it_counts_and_says_the_convention(engine):
    code, fields = run_json("dragon", "count", ANIMALS, "--engine", engine)
    assert (code, fields["status"], fields["engine"]) == (0, "complete", engine)
    assert (fields["layouts"], fields["distinct"]) == (4, 1)
    words = run("dragon", "count", ANIMALS, "--engine", engine).stdout
    assert "4 layouts, 1 distinct" in words
    assert "unique" in words
    assert all(sentence in words for sentence in fields["convention"].split(". "))


def test_no_layout_is_a_complete_count_with_a_reason(tmp_path):
    unwritten = tmp_path / "layout.json"
    code, fields = run_json("dragon", "count", ANIMALS, "--no-rotate", "-o", unwritten)
    assert (code, fields["status"], fields["layouts"], fields["distinct"]) == (0, "complete", 0, 0)
    assert fields["reason"]
    assert fields["advice"] == run_json("dragon", "solve", ANIMALS, "--no-rotate")[1]["advice"]
    assert not unwritten.exists()


def test_each_listed_line_and_the_saved_layout_pass_check(tmp_path):
    listed, one, svg = tmp_path / "all.jsonl", tmp_path / "one.json", tmp_path / "one.svg"
    assert run("dragon", "count", ANIMALS, "--list", listed, "-o", one, "--svg", svg).exit_code == 0
    lines = listed.read_text().splitlines()
    assert len(set(lines)) == len(lines) == 4
    for text in (*lines, one.read_text()):
        assert run("dragon", "check", ANIMALS, "-", stdin=text).exit_code == 0
    assert "<svg" in svg.read_text()


def test_an_estimate_has_an_interval():
    code, fields = run_json("dragon", "count", ANIMALS, "--estimate")
    assert (code, fields["status"]) == (0, "estimate")
    assert fields["low"] == fields["layouts"] == fields["high"] == 4


def test_a_huge_estimate_reads_well():
    tiles = puzzle_text(blank_dominoes(10, 10))
    words = run("dragon", "count", "-", "--estimate", "--workers", 1, stdin=tiles).stdout
    assert "e11 layouts" in words  # There are 258,584,046,368.
    assert re.search(r"\d (hour|day|year)s of one core", words)  # The unit depends on the machine.


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(1, "1 second"), (119, "120 seconds"), (129_600, "36 hours"), (400_000, "4 days")],
)
def test_a_forecast_is_given_in_the_largest_unit_that_fits_twice(seconds, words):
    assert _duration(seconds) == words


@pytest.mark.parametrize("extra", [[], ["--estimate"]])
def test_out_of_time_is_unknown(extra):
    code, fields = run_json(
        "dragon", "count", EXAMPLES / "dragons.tiles", "--time-limit", 0, *extra
    )
    assert (code, fields["status"], fields["layouts"]) == (3, "unknown", 0)
    assert fields["reason"].endswith("The limit came from --time-limit")


@pytest.mark.parametrize("extra", [[], ["--estimate"]])
def test_it_verifies_and_exports_the_model(extra, tmp_path):
    model = tmp_path / "model.pb"
    code, fields = run_json("dragon", "count", ANIMALS, "--verify", "--export-model", model, *extra)
    assert (code, fields["verified"], fields["advice"]) == (0, True, [])
    assert model.stat().st_size > 1000


def test_cpsat_verifies_a_count_that_is_too_large_for_plain_python():
    code, fields = run_json("dragon", "count", Path(__file__).with_suffix(".tiles"), "--verify")
    assert (code, fields["verified"]) == (0, True)
    assert fields["layouts"] == 4 * fields["distinct"] > 0


def test_a_file_that_cannot_be_written_does_not_lose_the_count(tmp_path, monkeypatch):
    def full_disk(path, _text):
        raise InputError("no space left on device", path)

    monkeypatch.setattr(solving, "write_text", full_disk)
    code, fields = run_json("dragon", "count", ANIMALS, "--svg", tmp_path / "one.svg")
    assert (code, fields["status"], fields["layouts"]) == (2, "error", 4)


@pytest.mark.parametrize("flag", ["--list", "--checkpoint", "--cluster"])
def test_an_estimate_refuses_the_options_of_a_count(flag, tmp_path):
    code, fields = run_json("dragon", "count", ANIMALS, "--estimate", flag, tmp_path / "x")
    assert code == 2
    assert flag in fields["reason"]


@posix_only
def test_a_count_survives_ctrl_c_and_a_kill(tmp_path):
    tiles, checkpoint = tmp_path / "blank.tiles", tmp_path / "blank.checkpoint"
    tiles.write_text(puzzle_text(blank_dominoes(8, 7)))
    words = ["dragon", "count", str(tiles), "--checkpoint", str(checkpoint), "--json"]

    def saved():
        text = checkpoint.read_text() if checkpoint.exists() else "{}"
        return sum(json.loads(text).get("layouts_by_class_size", [0]))

    for ending, code in (signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL):
        before = saved()
        command = [sys.executable, "-c", SAVING_OFTEN, *words, "--workers", "1"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            while saved() == before and process.poll() is None:
                time.sleep(0.01)
            process.send_signal(ending)
            process.communicate()
        assert process.returncode == code
        assert before < saved() < 1_292_697
    assert json.loads(run(*words).stdout)["layouts"] == 1_292_697
