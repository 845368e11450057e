import pytest

from tabletop.puzzles import read_position
from tabletop.solver import advise
from tests.support import EXAMPLES


@pytest.mark.parametrize("game", ["snap", "double-snap", "dragon-parade"])
def test_every_move_has_a_reason_and_one_at_most_is_safer(game):
    advice = advise(read_position(EXAMPLES / f"{game}.position")).answer
    assert all(each.why for each in advice)
    assert sum(each.safer for each in advice) == sum(each.safer for each in advice[1:3]) <= 1


def test_a_move_that_denies_a_reply_is_the_safer_choice():
    best, second = advise(read_position(EXAMPLES / "snap.position"), top=2).answer
    assert best.why.startswith("scores 1 point; ")
    assert best.why.endswith("best reply is expected to score 2.2")
    assert second.safer
    assert second.why.endswith("best reply is expected to score 1.1, down from 2.2")
