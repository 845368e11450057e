"""Files saved for a release still open, mean the same, and give every promised JSON field."""

import json

import pytest

from tests.support import ROOT, run_json

STORED = ROOT / "tests" / "stored"
EXPECTED = list(map(json.loads, (STORED / "expected.jsonl").read_text("utf-8").splitlines()))


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda expected: expected["command"])
def test_a_stored_file_gives_what_it_gave(expected, monkeypatch):
    monkeypatch.chdir(STORED)
    code, printed = run_json(*expected["command"].split())
    assert code == expected["exit"]
    assert set(expected["fields"]) <= set(printed)
    assert {field: printed[field] for field in expected["values"]} == expected["values"]
