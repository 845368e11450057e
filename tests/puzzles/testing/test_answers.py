import json
from random import Random

import pytest

from tabletop.puzzles.records import Record
from tabletop.puzzles.testing.answers import disagreements
from tabletop.puzzles.testing.cases import Attempt, Case, attempt, case_at
from tabletop.puzzles.testing.program import ProgramError
from tabletop.puzzles.testing.protocol import Inquiry

RACE = Record.from_json(
    {
        "format": "tabletop.record/1",
        "game": "snow-tails",
        "players": ["Ann"],
        "setup": {"course": "start,straight,finish", "slots": [1], "decks": [[1, 2, 3, 4, 5] * 4]},
        "moves": [],
    }
)
CASE: Case = case_at(RACE, RACE.start(), Random(0))
MOVES = CASE.to_json()["legal_moves"]
NO_CARD = type(CASE.legal_moves[0])()
QUESTION = Inquiry(CASE, (Attempt(RACE, CASE.legal_moves[0]), attempt(RACE, RACE.start(), NO_CARD)))


def wrong_in(**fields):
    line = json.dumps({"legal": True, "tries": [True, False]} | fields).encode()
    found = disagreements(QUESTION, QUESTION.read_answer(line))
    return [(each.subject, each.expected, each.found, len(each.record.moves)) for each in found]


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"tries": [{"legal": True, "rule": None}, {"legal": False, "rule": "sled.card"}]},
        {"over": False, "to_move": 0, "scores": [0], "winners": [], "ending": None},
        {"state": {"sleds": [{"dents": 0, "space": "0/0.0"}]}},
        {"moves": MOVES[::-1]},
        {"moves": [{"bonus": False, "discard": [], "left": None} | move for move in MOVES]},
        {"moves": [move | {"path": move.get("path", "").lower()} for move in MOVES]},
    ],
)
def test_right_answers_pass_in_any_spelling(fields):
    assert wrong_in(**fields) == []


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"legal": False}, ("legal", True, False, 0)),
        ({"tries": [False, False]}, ("legal", True, False, 1)),
        ({"tries": [True, True]}, ("legal", False, True, 1)),
        ({"tries": [True, {"legal": False, "rule": "x"}]}, ("rule", "sled.card", "x", 1)),
        ({"over": True}, ("over", False, True, 0)),
        ({"to_move": None}, ("to_move", 0, None, 0)),
        ({"scores": [5]}, ("scores", [0], [5], 0)),
        ({"winners": [0]}, ("winners", [], [0], 0)),
        ({"ending": "finished"}, ("ending", None, "finished", 0)),
        ({"state": {"sleds": [{"dents": 1}]}}, ("state.sleds[0].dents", 0, 1, 0)),
        ({"state": {"waiting": []}}, ("state.waiting", [0], [], 0)),
        ({"moves": MOVES[1:]}, ("moves", True, False, 1)),
        ({"moves": [*MOVES, {"left": 6}]}, ("moves", False, True, 1)),
    ],
)
def test_each_offered_field_is_compared(fields, expected):
    assert wrong_in(**fields) == [expected]


def test_a_listed_move_that_is_not_understood_is_named():
    with pytest.raises(ProgramError, match=r"moves\[1\].*unknown field `dog`"):
        wrong_in(moves=[MOVES[0], {"dog": 1}])


def test_a_byte_order_mark_and_a_windows_line_end_are_ignored():
    assert QUESTION.read_answer(b'\xef\xbb\xbf{"legal": false}\r\n').legal is False
