import pickle
from xml.etree import ElementTree

import pytest

from tabletop.puzzles.snapshots import Board, parse_cards, read_deck
from tabletop.puzzles.snapshots.components.board import SPACES
from tabletop.solver import Settings
from tabletop.solver.runtime import budget
from tabletop.solver.trip import Trip, solve

CARDS = parse_cards(["Kilauea: attraction HI", "Lake: attraction OR", "plane round-trip from OR"])
TRIP = Trip.route("CA", CARDS, avoid="NV", returns=True)
RESULT = solve(TRIP, top=2, explain=True)


def test_rows_are_flat():
    assert [list(row.values()) for row in RESULT.answer.rows()] == [
        [1, "CA", "car", None, "OR", "Lake", "OR"],
        [2, "OR", "plane", "plane round-trip from OR", "HI", "Kilauea", "OR"],
        [3, "OR", "car", None, "CA", None, "CA"],
    ]


def test_a_result_is_short_to_show_and_can_be_pickled():
    assert (
        repr(RESULT.answer)
        == "<Itinerary: 2 attractions from California in 3 turns, with 1 ticket>"
    )
    assert len(repr(TRIP)) < 100
    assert pickle.loads(pickle.dumps(RESULT)).to_json() == RESULT.to_json()


@pytest.mark.parametrize("drawn", [RESULT.answer, TRIP, Board()], ids=type)
def test_each_space_can_be_found_by_its_code_when_asked(drawn):
    codes = [e.get("data-state") for e in ElementTree.fromstring(drawn.to_svg(tagged=True)).iter()]
    assert sorted(filter(None, codes)) == sorted(SPACES)
    assert "data-state" not in drawn._repr_svg_()


def test_the_conditions_are_drawn():
    texts = {element.text for element in ElementTree.fromstring(RESULT.to_svg()).iter()}
    assert {"avoided", "end", "Conditions: avoid NV; return to the start."} <= texts


@pytest.mark.parametrize("engine", ["search", "cpsat"])
@pytest.mark.parametrize("within", [None, 9])
def test_progress_has_the_best_so_far(engine, within, monkeypatch):
    monkeypatch.setattr(budget, "_SECONDS_BETWEEN_REPORTS", 0)
    trip, seen = Trip.route("CA", read_deck().cards[2:10], within=within), []
    answer = solve(trip, Settings(engine=engine, workers=1, on_progress=seen.append)).answer
    assert seen[-1].best.trip == trip
    assert seen[-1].best.attractions == answer.attractions


def test_a_train_is_drawn_around_the_avoided_states():
    def arrows(**conditions):
        trip = Trip.route("WY", parse_cards(["attraction NM", "train 3"]), **conditions)
        return solve(trip).to_svg().count("<polygon")

    assert (arrows(), arrows(avoid="CO")) == (1, len(["UT", "AZ", "NM"]))
