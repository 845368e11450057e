import pytest

from tests.support import EXAMPLES, run, run_json

MISTYPED = "size: 3x1\nborder: .\nA R... 1h\nB R.G. 13\nC R... 1t\n"


@pytest.mark.parametrize("engine", ["search", "cpsat"])
def test_the_repaired_set_and_its_layout_pass_the_check(engine, tmp_path):
    fixed, layout, svg = (tmp_path / name for name in ("fixed.tiles", "layout.json", "fixed.svg"))
    files = "--fixed-tiles", fixed, "-o", layout, "--svg", svg
    assert run("dragon", "solve", "-", stdin=MISTYPED).exit_code == 2
    code, out = run_json("dragon", "repair", "-", "--engine", engine, *files, stdin=MISTYPED)
    assert (code, out["status"], out["engine"], out["bound"]) == (0, "optimal", engine, 1)
    assert out["changes"] == [{"tile": "B", "edge": 3, "was": "G", "now": "R"}]
    assert [other[0]["tile"] for other in out["others"]] == ["A", "C"]
    assert out["all_listed"]
    assert len(out["placements"]) == 3
    assert run("dragon", "check", fixed, layout, "--whole-dragons").exit_code == 0
    assert "after 1 edit" in svg.read_text()


def test_repairs_are_said_in_words():
    said = run("dragon", "repair", "-", stdin=MISTYPED).stdout
    assert "B, edge 3 (bottom): you typed green; red would fit" in said
    assert "A, edge 1 (top): you typed red; green would fit" in said
    assert "There is no other repair of this size." in said


def test_segments_that_still_disagree_are_left_out_and_named(tmp_path):
    text, fixed = "size: 2x1\nA R... 2h\nB R... 1t\n", tmp_path / "fixed.tiles"
    _, out = run_json("dragon", "repair", "-", "--fixed-tiles", fixed, stdin=text)
    assert (out["changes"], out["segments_dropped"]) == ([], ["A"])
    assert fixed.read_text() == "size: 2x1\nA R...\nB R... 1t\n"
    assert "The segments of A disagree" in run("dragon", "repair", "-", stdin=text).stdout


def test_what_no_edit_can_mend_exits_with_1(tmp_path):
    text, fixed = MISTYPED + "given: A 0 0 0\ngiven: B 0 0 0\n", tmp_path / "fixed.tiles"
    code, out = run_json("dragon", "repair", "-", "--fixed-tiles", fixed, stdin=text)
    assert (code, out["status"]) == (1, "impossible")
    assert "overlap" in out["reason"]
    assert not fixed.exists()


def test_the_typed_set_is_never_written_over():
    typed = EXAMPLES / "animals-typo.tiles"
    code, out = run_json("dragon", "repair", typed, "--fixed-tiles", typed)
    assert code == 2
    assert "will not be written over" in out["reason"]
