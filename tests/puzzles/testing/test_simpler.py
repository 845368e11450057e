import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.puzzles.catalog import GAME_NAMES
from tabletop.puzzles.records import check_record
from tabletop.puzzles.testing import strategies
from tabletop.puzzles.testing.simpler import simpler_records, size, without_spare_lines


@pytest.mark.parametrize("game", GAME_NAMES)
@settings(max_examples=8)
@given(data=st.data())
def test_every_cut_is_smaller_and_can_be_judged(game, data):
    attempts = strategies.illegal_moves(game, max_moves=5).map(lambda attempt: attempt.record)
    record = data.draw(attempts | strategies.records(game, max_moves=5))
    for simpler in simpler_records(record):
        assert size(simpler) < size(record)
        assert check_record(simpler).to_json()["status"] in ("legal", "illegal")


@given(strategies.illegal_moves("dragon-parade", max_moves=3))
def test_dropping_spare_tiles_keeps_the_fault_and_leaves_few(attempt):
    trimmed = without_spare_lines(attempt.record)
    verdict = check_record(trimmed)
    assert (verdict.move, verdict.fault.rule) == (len(attempt.before.moves), attempt.rule)
    assert without_spare_lines(trimmed) == trimmed
    if not any(move.passes for move in trimmed.moves) and attempt.rule == "double-snap.give":
        assert len(trimmed.setup.tiles) == len(trimmed.moves) + 1
