from random import Random

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

from tabletop.puzzles import InputError, check_record, load_material
from tabletop.puzzles.testing.strategies import illegal_moves, legal_moves, records

FEW = settings(max_examples=8)


@FEW
@given(
    records(
        "snow-tails", max_moves=6, course="nutcracker", players=2, options={"keep_dog_cards": True}
    )
)
def test_a_race_keeps_to_its_pins(record):
    assert (record.setup.course, len(record.players)) == ("nutcracker", 2)
    assert record.to_json()["options"] == {"keep_dog_cards": True}
    assert check_record(record).legal


@FEW
@given(illegal_moves("snap", max_moves=4, tiles=load_material("snap"), options={}))
def test_pinned_tiles_are_all_there(attempt):
    names = sorted(line.split()[0] for line in attempt.record.setup.tiles)
    assert names == sorted(tile.name for tile in load_material("snap"))
    assert "options" not in attempt.record.to_json()
    assert check_record(attempt.record).fault.rule == attempt.rule


@FEW
@given(legal_moves("snapshots", max_moves=6, deck="starter", players=1))
def test_a_pinned_deck_is_whole(attempt):
    assert len(attempt.record.setup.deck) == len(load_material("snapshots").cards)
    assert check_record(attempt.record).legal


@FEW
@given(st.data())
def test_a_fixed_place_means_a_lone_sled(data):
    assert len(data.draw(records("snow-tails", max_moves=1, options={"place": 3})).players) == 1


@pytest.mark.parametrize(
    ("pins", "cause"),
    [
        ({"players": 9}, "takes 1 to 5 players"),
        ({"deck": "starter"}, "pinned by `course`"),
        ({"player": 2}, "did you mean 'players'"),
        ({"options": {"places": 2}}, "places"),
        ({"options": {"place": 2}, "players": 2}, "only a lone sled"),
    ],
)
def test_a_pin_that_cannot_hold_is_refused_at_once(pins, cause):
    with pytest.raises(InputError, match=cause):
        records("snow-tails", **pins)


def test_a_fault_of_the_second_mover_shrinks_to_two_players_and_two_moves():
    def fails(record):
        return len({state.to_move for state in list(record.states())[:-1]}) > 1

    found = find(records("snow-tails", max_moves=8), fails, random=Random(0))
    assert (len(found.players), len(found.moves)) == (2, 2)
