import subprocess
import sys

import pytest
from hypothesis import Phase, find, given, settings

from tabletop.puzzles.catalog import game_named
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.records import Record
from tabletop.puzzles.testing import strategies

PATIENT = settings(max_examples=500, phases=[Phase.generate, Phase.shrink])
UNSHRUNK = settings(PATIENT, phases=[Phase.generate])


def started(game, players, **setup):
    envelope = {"format": "tabletop.record/1", "game": game, "players": list(players), "moves": []}
    return Record.from_json(envelope | {"setup": setup}).start().summary()


@given(strategies.tile_sets())
def test_a_tile_set_can_be_dealt_to_four(tiles):
    assert len(started("snap", "ABCD", tiles=tiles)["stack"]) == len(tiles) - 13


@given(strategies.trip_decks(min_size=6, max_size=9))
def test_a_trip_deck_can_be_dealt(deck):
    assert started("snapshots", "A", start="CA", deck=deck)["deck"] == len(deck) - 6 <= 3


@given(strategies.courses(), strategies.sled_decks())
def test_a_course_and_a_deck_make_a_race(course, deck):
    (sled,) = started("snow-tails", "A", course=course, slots=[1], decks=[deck])["sleds"]
    assert sled["deck"] == deck[5:]


@pytest.mark.parametrize("ending", game_named("snapshots").endings)
def test_states_reach_each_ending(ending):
    def ends_so(state):
        return state.outcome is not None and state.outcome.ending == ending

    assert find(strategies.states("snapshots"), ends_so, settings=UNSHRUNK).to_move is None


def test_legal_moves_include_blocks():
    moves = strategies.legal_moves("snapshots")
    blocked = find(moves, lambda attempt: attempt.move.blocked_by, settings=UNSHRUNK)
    assert sum(blocked.record.replay().summary()["blocks"]) > 0


def test_a_record_shrinks_to_the_move_that_matters():
    def has_a_score(record):
        return any(record.replay().scores)

    record = find(strategies.records("snapshots"), has_a_score, settings=PATIENT)
    *_, before, _ = record.states()
    assert not any(before.scores)
    assert len(record.moves) <= 3


def test_an_illegal_move_shrinks_to_a_short_game_with_no_spare_tile():
    moves = strategies.illegal_moves("dragon-parade", max_moves=10)
    attempt = find(moves, lambda attempt: attempt.rule == "snap.overlap", settings=PATIENT)
    assert len(attempt.before.moves) == 0
    assert len(attempt.record.setup.tiles) <= 3
    assert "breaks snap.overlap" in repr(attempt)


@pytest.mark.parametrize(
    "make",
    [
        lambda: strategies.records("snpa"),
        lambda: strategies.legal_moves("snap", max_moves=-1),
    ],
)
def test_bad_arguments_are_refused_at_once(make):
    with pytest.raises(InputError):
        make()


def test_only_the_strategies_need_hypothesis():
    code = (
        "import sys; sys.modules['hypothesis'] = None\n"
        "from tabletop.puzzles.testing import conform, generate_cases\n"
        "print(len(list(generate_cases('snapshots', count=3))))\n"
        "import tabletop.puzzles.testing.strategies"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "3\n"
    assert "pip install hypothesis" in done.stderr
