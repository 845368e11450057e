from dataclasses import replace

import pytest

from tabletop.puzzles import InputError, read_record
from tabletop.puzzles.testing import perft
from tests.support import EXAMPLES


def test_perft_counts_what_playing_every_sequence_gives():
    record = read_record(EXAMPLES / "snapshots.json")
    states, counts = [replace(record, moves=record.moves[:-2]).replay()], []
    start = states[0]
    for _ in range(3):
        states = [state.play(move) for state in states for move in state.legal_moves()]
        counts.append(len(states))
    assert any(state.outcome for state in states)
    assert list(perft(start, 3)) == counts


def test_a_finished_game_has_no_sequences_and_a_depth_must_make_sense():
    end = read_record(EXAMPLES / "snap.json").replay()
    assert list(perft(end, 2)) == [0, 0]
    with pytest.raises(InputError, match="from 1 to 100"):
        perft(end, 0)
