import json

from tabletop.puzzles.catalog import GAME_NAMES
from tabletop.puzzles.schema import record_schema
from tests.support import ROOT


def loaded(text):
    """Versions of msgspec list a union's members in different orders."""

    def in_order(node):
        return node | {"anyOf": sorted(node["anyOf"], key=str)} if "anyOf" in node else node

    return json.loads(text, object_hook=in_order)


def test_the_schema_in_the_docs_is_current():
    """To renew it: python -m tabletop.puzzles.schema > docs/record.schema.json"""
    stored = loaded((ROOT / "docs" / "record.schema.json").read_text(encoding="utf-8"))
    assert stored == loaded(json.dumps(record_schema()))


def test_each_game_points_to_its_own_types():
    schema = record_schema()
    moves = {}
    for name, rule in zip(GAME_NAMES, schema["allOf"], strict=True):
        reference = rule["then"]["properties"]["moves"]["items"]["$ref"]
        moves[name] = schema["$defs"][reference.removeprefix("#/$defs/")]["properties"]
    assert "pass" in moves["snap"]
    assert "blocked_by" in moves["snapshots"]
    assert "brake" in moves["snow-tails"]
