import pytest

from tests.support import EXAMPLES, run, run_json

ROW = "size: 3x1\nborder: .\nA .R..\nB .G.R\nC ...G\n"


@pytest.fixture
def hint(tmp_path):
    def words(laid, tiles=ROW):
        (tmp_path / "set.tiles").write_text(tiles)
        (tmp_path / "laid.txt").write_text(laid)
        return "dragon", "hint", tmp_path / "set.tiles", "--given", tmp_path / "laid.txt"

    return words


def test_a_hint_gives_one_tile_and_no_more(hint, tmp_path):
    saved, svg = tmp_path / "next.json", tmp_path / "next.svg"
    code, out = run_json(*hint("A 0 0 0"), "-o", saved, "--svg", svg)
    assert (code, out["status"]) == (0, "solved")
    assert out["placement"] == {"tile": "B", "x": 1, "y": 0, "rotation": 0}
    assert "placements" not in out
    assert '"C"' not in saved.read_text()
    assert ">C<" not in svg.read_text()
    assert run("dragon", "check", tmp_path / "set.tiles", saved, "--partial").exit_code == 0
    assert "Lay B at 1,0 with rotation 0: as typed." in run(*hint("A 0 0 0")).stdout


def test_a_wrong_tile_is_to_be_lifted(hint):
    code, out = run_json(*hint("A 0 0 0\nC 1 0 0"))
    assert (code, out["status"], out["remove"], out["bound"]) == (1, "impossible", ["C"], 1)
    said = run(*hint("A 0 0 0\nC 1 0 0")).stdout
    assert "Lift 1 tile: C." in said
    assert "lifting fewer is not enough" in said


def test_the_sets_own_givens_are_never_lifted(hint):
    _, out = run_json(*hint("B 1 0 180\nC 0 0 180", ROW + "given: A 0 0 0\n"))
    assert out["remove"] == ["B", "C"]


def test_a_set_with_no_solution_points_to_repair(hint):
    result = run(*hint("A 0 0 0", ROW.replace("...G", "...Y")))
    assert result.exit_code == 1
    assert "dragon repair" in result.stdout


def test_a_finished_puzzle_needs_no_tile():
    words = "dragon", "hint", EXAMPLES / "dragons.tiles", "--given", EXAMPLES / "dragons.layout"
    code, out = run_json(*words)
    assert (code, out["placement"]) == (0, None)
    assert "the puzzle is finished" in run(*words).stdout


def test_an_empty_table_gets_a_first_tile():
    code, out = run_json("dragon", "hint", EXAMPLES / "animals.tiles")
    assert (code, out["placement"]["x"], out["placement"]["y"]) == (0, 0, 0)
