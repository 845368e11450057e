import pytest

from benchmarks.planted_search_bugs import ROOT, all_bugs


@pytest.mark.parametrize("bug", all_bugs(), ids=lambda bug: bug.name)
def test_each_bug_can_still_be_planted_and_its_tests_exist(bug):
    compile(bug.planted_in((ROOT / bug.file).read_text(encoding="utf-8")), bug.file, "exec")
    for test in bug.tests:
        file, _, name = test.partition("::")
        assert name.partition("[")[0] in (ROOT / file).read_text(encoding="utf-8")


def test_every_search_has_bugs():
    assert len(all_bugs()) >= 15
    assert {bug.solver for bug in all_bugs()} == {"dragon", "sled", "trip"}
