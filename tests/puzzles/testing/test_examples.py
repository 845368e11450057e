import os
import re
import shutil
import subprocess
import sys

import pytest

from tabletop.puzzles.catalog import GAME_NAMES
from tabletop.puzzles.testing import conform, generate_cases
from tests.support import EXAMPLES, ROOT


def run_copy(folder, source, *options):
    (folder / "test_mine.py").write_text(source, encoding="utf-8")
    words = [sys.executable, "-m", "pytest", "-q", "--tb=short", "--hypothesis-seed=0", *options]
    # Under CI, Hypothesis ignores the seed and pytest prints each failure twice.
    environment = {name: value for name, value in os.environ.items() if name != "CI"}
    return subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.fixture
def example():
    return (EXAMPLES / "test_my_referee.py").read_text(encoding="utf-8")


def test_the_pytest_example_passes_when_copied(tmp_path, example):
    assert "3 passed" in run_copy(tmp_path, example).stdout


def test_the_pytest_example_shows_a_short_case_when_its_referee_is_broken(tmp_path, example):
    broken = example.replace("bool(snaps) and matches", "matches")
    output = run_copy(tmp_path, broken, "-k", "illegal").stdout
    assert "1 failed" in output
    assert re.search(r"<move [12], \{.*\}, breaks snap.touch: ", output)
    assert '"format": "tabletop.record/1"' in output
    assert len(output.splitlines()) < 40


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_the_javascript_referee_conforms():
    found = conform("snap", ["node", str(EXAMPLES / "snap-referee.js")], count=150)
    assert found.status == "legal", found.reason
    assert all(found.coverage.rules.values())
    assert {"rule", "moves", "scores"} < set(found.compared)


def fields_in(value):
    if isinstance(value, dict):
        yield from value
    for inner in value.values() if isinstance(value, dict) else value:
        if isinstance(inner, dict | list):
            yield from fields_in(inner)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_manual_names_every_state_field(game):
    name = "testing-your-implementation" if game in ("snapshots", "snow-tails") else "snap"
    page = (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
    section = page.partition("## The `state` fields")[2].partition("\n## ")[0]
    results = [case.verdict.to_json() for case in generate_cases(game, count=20)]
    fields = set(fields_in([result.get("state", {}) for result in results]))
    assert fields
    assert {field for field in fields if not re.search(f'[`"]{field}[`"]', section)} == set()
