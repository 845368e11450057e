"""`--join`, `--rim`, `--spare` and `--url`, and the options that involve the CP-SAT model."""

import json
import subprocess
import sys

import pytest
from ortools.sat.python import cp_model

from tests.support import EXAMPLES, run, run_json

ANIMALS = EXAMPLES / "animals.tiles"
STUCK = EXAMPLES / "animals-stuck.layout"
BLANKS = "size: 3x1\nA ....\nB ....\nC ....\n"
FRAMED = "size: 2x1\nborder: 0\na [0 1 0 0]\nb [0 0 0 1]\n"

both_engines = pytest.mark.parametrize("engine", ["search", "cpsat"])


@pytest.fixture
def tiles(tmp_path):
    def write(text):
        (tmp_path / "set.tiles").write_text(text)
        return tmp_path / "set.tiles"

    return write


@both_engines
def test_joins_and_rim_edges_are_kept(engine, tiles):
    words = "dragon", "solve", tiles(BLANKS), "--engine", engine, "--verify"
    code, out = run_json(*words, "--join", "A:2,C:4", "--join", "C:2,B:4")
    assert (code, out["verified"]) == (0, True)
    assert {at["tile"]: at["x"] for at in out["placements"]}["C"] == 1
    code, out = run_json(*words, "--join", "A:2,C:4", "--rim", "A:2")
    assert (code, out["engine"], out["verified"]) == (1, engine, True)
    assert out["reason"] == "A:2 cannot both meet C:4 and be on the rim"


@both_engines
def test_spare_tiles_are_left_out(engine, tiles):
    words = "dragon", "solve", tiles(BLANKS), "--size", "2x1", "--spare", "--engine", engine
    code, out = run_json(*words, "--join", "B:1,C:1")
    assert (code, {at["tile"] for at in out["placements"]}) == (0, {"B", "C"})
    assert "Solved: 2 of 3 tiles on 2x1" in run(*words).stdout


def test_check_counts_the_joins_that_match(tiles):
    words = "dragon", "check", tiles(FRAMED), "-"
    _, out = run_json(*words, stdin="a 0 0 0\nb 1 0 0")
    assert (out["status"], out["matched"], out["joins"]) == ("legal", 1, 1)
    _, out = run_json(*words, stdin="a 0 0 0\nb 1 0 90")
    assert (out["rule"], out["matched"], out["joins"]) == ("king.color", 0, 1)
    _, out = run_json(*words, "--rim", "a:2", stdin="a 0 0 0\nb 1 0 0")
    assert out["rule"] == "king.rim"


def test_an_address_reads_back_as_the_layout(tiles):
    _, solved = run_json("dragon", "solve", tiles(FRAMED), "--url")
    assert "board_w=2&board_h=1" in solved["url"]
    _, shown = run_json("dragon", "show", tiles(FRAMED), "-", "--url", stdin=solved["url"])
    assert shown["url"] == solved["url"]
    assert solved["url"] in run("dragon", "solve", tiles(FRAMED), "--url").stdout.splitlines()
    assert run("dragon", "solve", EXAMPLES / "dragons.tiles", "--url").exit_code == 2


def test_a_list_of_layouts_is_shown_as_one_sheet(tiles, tmp_path):
    listed, sheet = tmp_path / "all.jsonl", tmp_path / "all.svg"
    row = tiles("size: 3x1\nborder: 0\na [0 1 0 0]\nb [0 2 0 1]\nc [0 0 0 2]\n")
    run("dragon", "count", row, "--list", listed)
    said = run("dragon", "show", row, listed, "--svg", sheet).stdout
    assert "Layout 2 of 2:" in said
    assert "2 layouts on 3x1" in sheet.read_text()
    _, out = run_json("dragon", "show", row, listed)
    lines = map(json.loads, listed.read_text().splitlines())
    assert [each["placements"] for each in out["layouts"]] == [n["placements"] for n in lines]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (("solve", ANIMALS), cp_model.OPTIMAL),
        (("solve", EXAMPLES / "animals-typo.tiles"), cp_model.INFEASIBLE),
        (("hint", ANIMALS, "--given", STUCK), cp_model.INFEASIBLE),
        (("generate", "--size", "4x2", "--unique", "-o", "-"), cp_model.OPTIMAL),
    ],
)
def test_a_verdict_is_verified_and_its_exported_model_agrees(words, expected, tmp_path):
    path = tmp_path / "model.txt"
    said = run("dragon", *words, "--verify", "--export-model", path).output
    assert "Verified: the other engine proves the same." in said
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    assert model.proto.parse_text_format(path.read_text())
    assert all(variable.name for variable in model.proto.variables)
    solver.parameters.num_workers = 1
    solver.parameters.cp_model_presolve = False
    assert solver.solve(model) == expected


@pytest.mark.parametrize("command", ["solve", "count", "repair", "fit"])
@pytest.mark.parametrize("limit", ["max_time_in_seconds=0", "stop_after_presolve=true"])
def test_a_limit_among_the_parameters_ends_the_job_and_is_named(command, limit):
    _, out = run_json("dragon", command, EXAMPLES / "dragons.tiles", "--solver-param", limit)
    assert out["status"] == "unknown"
    assert "a limit in its parameters" in out["reason"]
    assert "--time-limit" not in out["reason"]


def test_a_set_too_large_to_export_keeps_its_answer(tmp_path, monkeypatch):
    monkeypatch.setattr("tabletop.solver.dragon.model.variables.MAX_OPTIONS", 1)
    code, out = run_json("dragon", "solve", ANIMALS, "--export-model", tmp_path / "model.txt")
    assert (code, len(out["placements"])) == (2, 9)
    assert "too large for the CP-SAT model" in out["reason"]
    assert "use the search" not in out["reason"]


def test_cpsat_proves_without_numba():
    script = "import sys; sys.modules['numba'] = sys.modules['llvmlite'] = None\n"
    script += "from tabletop.cli.main import main; main()"
    words = ["dragon", "hint", ANIMALS, "--given", STUCK, "--engine", "cpsat", "--json"]
    done = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, check=False)
    out = json.loads(done.stdout)
    assert (out["status"], out["engine"], out["remove"]) == ("impossible", "cpsat", ["F"])


@pytest.mark.parametrize(
    ("words", "field"),
    [
        (("hint", ANIMALS, "-o"), "placement"),
        (("generate", "--size", "2x2", "-o"), "placements"),
    ],
)
def test_an_answer_outlives_a_file_that_cannot_be_written(words, field, tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.replace", full_disk)
    code, out = run_json("dragon", *words, tmp_path / "answer")
    assert (code, out["status"], bool(out[field])) == (2, "error", True)
    assert "Wrote" not in run("dragon", *words, tmp_path / "answer").stdout
