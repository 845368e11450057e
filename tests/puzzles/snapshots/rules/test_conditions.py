import pytest

from tabletop.puzzles import IllegalMoveError, InputError, Record
from tabletop.puzzles.snapshots import Conditions, Move, Options, Setup
from tabletop.puzzles.snapshots.components.board import parse_spaces
from tabletop.puzzles.snapshots.rules.conditions import check_trip

DECK = ("Coast: attraction OR", "Arches: attraction UT", "Spare: attraction ID", "train 2", "plane")
MOVES = (
    Move(ticket="train 2", to="UT", visit="Arches"),
    Move(ticket="plane", to="OR", visit="Coast"),
)
GAME = Record("snapshots", ("Ann",), Setup("CA", DECK), Options(need=2), MOVES)
HOME = [Move(drive="CA")]


def test_a_trip_that_meets_its_conditions():
    conditions = Conditions(avoid=frozenset({"NV"}), returns=True, within=3)
    assert check_trip(GAME, HOME, conditions).space == "CA"


@pytest.mark.parametrize(
    ("onward", "asked", "rule"),
    [
        ([], {"avoid": frozenset({"NV", "AZ"})}, "trip.avoid"),
        ([Move(drive="NV"), *HOME], {"avoid": frozenset({"NV"}), "returns": True}, "trip.avoid"),
        ([], {"returns": True}, "trip.end"),
        (HOME, {"end": frozenset({"WA"})}, "trip.end"),
        (HOME, {"end": frozenset({"WA"}), "returns": True}, "trip.end"),
        (HOME, {}, "trip.end"),
        ([Move(drive="ID", visit="Spare")], {"end": frozenset({"ID"})}, "trip.end"),
        ([Move(drive="TX")], {"end": frozenset({"TX"})}, "trip.drive"),
        ([Move(ticket="plane", to="CA")], {"returns": True}, "trip.card"),
        ([], {"in_order": True}, "trip.in-order"),
        (HOME, {"returns": True, "within": 2}, "trip.within"),
    ],
)
def test_a_broken_condition_is_named(onward, asked, rule):
    with pytest.raises(IllegalMoveError) as raised:
        check_trip(GAME, onward, Conditions(**asked))
    assert raised.value.rule == rule


@pytest.mark.parametrize(
    "given", ["NM,WV,WA", "nm wv wa", "New Mexico; W. Virginia and Washington", ["nm", "WV, WA,"]]
)
def test_states_are_listed_loosely(given):
    assert parse_spaces(given) == {"NM", "WV", "WA"}


@pytest.mark.parametrize(
    ("given", "states"),
    [
        ("TX or FL", "FL TX"),
        ("in Texas, Ohio, or New York", "NY OH TX"),
        ("IN TX OR FL", "FL IN OR TX"),
        ("in, or, tx", "IN OR TX"),
        ("or tx", "OR TX"),
        ("tx or", "OR TX"),
    ],
)
def test_a_small_word_among_states_is_english(given, states):
    assert Conditions(end=given).end == set(states.split())


@pytest.mark.parametrize("given", ["tx or fl", "Texas Or Florida", "in tx"])
def test_a_small_word_that_could_be_a_state_is_refused(given):
    with pytest.raises(InputError, match=r"could mean (Oregon|Indiana)"):
        Conditions(avoid=[given])
