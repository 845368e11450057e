from random import Random

import pytest

from tabletop.puzzles import GAME_NAMES, InputError, Record, check_record
from tabletop.solver import Session

BLOCKING = Record.from_json(
    {
        "format": "tabletop.record/1",
        "game": "snapshots",
        "players": ["Ann", "Ben"],
        "options": {"hand_size": 1, "need": 1},
        "setup": {
            "start": "CA",
            "deck": ["A: attraction NV", "Fog: weather NV", "B: attraction NY"],
        },
        "moves": [],
    }
)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_clicks_on_the_choices_play_a_legal_game_and_undo_goes_back(game):
    rng, session = Random(0), Session.new(game, ["Ann", "random"], 4).play_bots()
    for _ in range(8):
        if session.question is None:
            break
        earlier = session
        session = session.enter(rng.choice(session.question.choices).entry).play_bots()
        if earlier.question.kind == "move":
            assert session.undo() == earlier
    assert check_record(session.record).state == session.state
    assert len(session.record.moves) > 4


def test_the_attraction_is_asked_about_and_then_a_block_waits_for_its_holder():
    session = Session.resume(BLOCKING).enter("Nevada")
    assert (session.question.text, session.seat) == ("Play A there?", 0)
    assert session.enter("no").record.moves[0].to_json() == {"drive": "NV"}
    announced = session.enter("y")
    assert (announced.question.kind, announced.seat, announced.record.moves) == ("block", 1, ())
    assert announced.enter("yes").record.moves[0].blocked_by.card == "Fog"
    assert announced.enter("no").state.outcome.winners == (0,)
    assert announced.undo() == Session.resume(BLOCKING)


def test_people_choose_slots_and_colors_that_no_other_person_has():
    session = Session.new("snow-tails", ["Ann", "greedy", "Ben", "greedy", "random"], 1)
    first, session = session.seat, session.enter("slot 5")
    with pytest.raises(InputError, match=r"slot 4$"):
        session.enter("5")
    slots = session.enter("1").record.setup.slots
    assert (slots[first], slots[2 - first], sorted(slots)) == (5, 1, [1, 2, 3, 4, 5])
    parade = Session.new("dragon-parade", ["Ann", "Ben", "Cy"]).enter("red").enter("g")
    assert (parade.question.kind, sorted(parade.record.setup.colors)) == ("move", ["G", "R", "Y"])


def test_a_draw_decides_who_starts_a_trip():
    orders = {"".join(Session.new("snapshots", "ABC", seed).record.players) for seed in range(20)}
    assert orders == {"ABC", "BCA", "CAB"}


def test_a_name_in_a_record_is_never_imported():
    session = Session.new("snap", ["os:abort", lambda view, rng: view.legal_moves()[0]])
    assert [session.is_bot(seat) for seat in (0, 1)] == [False, True]
