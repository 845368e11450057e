import json

import pytest

from benchmarks.peers.make_board import make_board
from tests.support import EXAMPLES, run, run_json

TYPO = EXAMPLES / "animals-typo.tiles"
# A 2x2 board with its last tile mistyped: a 5 for a 4.
MISTYPED = "2 2\n0 0 2 1\n0 0 1 4\n0 0 3 2\n0 0 5 3\n"


@pytest.mark.parametrize("engine", ["search", "cpsat"])
def test_the_best_board_is_proved_saved_and_scored_alike_by_check(engine, tmp_path):
    board, svg, model = (tmp_path / name for name in ("best.json", "best.svg", "model.txt"))
    options = "--engine", engine, "--verify", "-o", board, "--svg", svg, "--export-model", model
    code, out = run_json("dragon", "fit", TYPO, *options)
    assert (code, out["status"], out["engine"], out["verified"]) == (0, "optimal", engine, True)
    assert (out["matched"], out["joins"], out["bound"], len(out["placements"])) == (11, 12, 11, 9)
    _, checked = run_json("dragon", "check", TYPO, board)
    assert (checked["matched"], checked["joins"]) == (11, 12)
    assert "11 of 12 joins match" in svg.read_text()
    assert 'name: "matched"' in model.read_text()


def test_people_get_the_score_and_the_mismatch_marked():
    said = run("dragon", "fit", TYPO).stdout
    assert said.startswith("Optimal: 11 of 12 joins match, and no board matches more")
    assert "marks each join that does not match" in said
    assert run("dragon", "fit", EXAMPLES / "animals.tiles").stdout.startswith("Solved: every join")


def test_a_board_goes_out_and_comes_back_as_an_address():
    _, out = run_json("dragon", "fit", "-", "--url", stdin=MISTYPED)
    assert out["url"] in run("dragon", "fit", "-", "--url", stdin=MISTYPED).stdout.splitlines()
    for tiles in ("-", out["url"]):
        onward = "--from", out["url"], "--time-limit", "0"
        code, again = run_json("dragon", "fit", tiles, *onward, stdin=MISTYPED)
        assert (code, again["status"], again["matched"]) == (0, "feasible", 3)
    assert run_json("dragon", "fit", out["url"])[1]["status"] == "optimal"


def test_a_spare_tile_can_take_the_mistyped_ones_place():
    code, out = run_json("dragon", "fit", "-", "--spare", stdin=MISTYPED + "0 0 4 3\n")
    assert (code, out["status"]) == (0, "solved")
    assert sorted(at["tile"] for at in out["placements"]) == ["1", "2", "3", "5"]


def test_given_tiles_stay_though_they_do_not_match(tmp_path):
    (given := tmp_path / "given.layout").write_text("1 0 0 270\n2 1 0 0\n")
    _, out = run_json("dragon", "fit", "-", "--given", given, stdin=MISTYPED)
    assert out["placements"][0] == {"tile": "1", "x": 0, "y": 0, "rotation": 270}
    assert (out["status"], out["matched"]) == ("optimal", 1)


def test_exit_codes_tell_no_board_from_no_time():
    assert run("dragon", "fit", "-", "--border", "1", stdin=MISTYPED).exit_code == 1
    assert run("dragon", "fit", TYPO, "--time-limit", "0").exit_code == 3


def test_what_cannot_be_done_is_refused_in_one_line(tmp_path):
    (start := tmp_path / "start.json").write_text(
        json.dumps({"placements": [{"tile": "1", "x": 0, "y": 0}]})
    )
    for arguments, stdin, cause in (
        ((TYPO, "--url"), None, "matches only equal labels"),
        (("-", "--from", start), MISTYPED, "the board to start from breaks a rule"),
        (("-", "--engine", "cpsat"), make_board(1), "too large for the CP-SAT model"),
    ):
        code, out = run_json("dragon", "fit", *arguments, stdin=stdin)
        assert (code, out["status"]) == (2, "error")
        assert cause in out["reason"]
