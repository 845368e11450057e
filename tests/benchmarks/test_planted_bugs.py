import pytest

from benchmarks.planted_bugs import ROOT, TESTS, Bug, all_bugs
from tabletop.puzzles.catalog import GAME_NAMES


@pytest.mark.parametrize("bug", all_bugs(), ids=lambda bug: bug.name)
def test_each_bug_can_still_be_planted(bug):
    source = (ROOT / "puzzles" / bug.file).read_text(encoding="utf-8")
    planted = bug.planted_in(source)
    assert planted != source
    compile(planted, bug.file, "exec")


def test_every_game_has_bugs_and_tests_to_catch_them():
    assert len(all_bugs()) >= 30
    assert {bug.game for bug in all_bugs()} == set(TESTS) == set(GAME_NAMES)
    for name in (name for names in TESTS.values() for name in names):
        file, _, group = name.partition("::")
        assert group in (ROOT / "tests" / "puzzles" / file).read_text(encoding="utf-8")


@pytest.mark.parametrize("source", ["x = 2", "x = 1; x = 1"])
def test_a_patch_that_does_not_fit_one_place_is_an_error(source):
    with pytest.raises(ValueError, match="must occur once"):
        Bug("snap", "off by one", "a.py", "x = 1", "x = 0").planted_in(source)
