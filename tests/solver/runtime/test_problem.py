import pickle
from dataclasses import dataclass

import pytest

from tabletop.puzzles import IllegalMoveError
from tabletop.solver import EngineError, Settings, Status
from tabletop.solver.result import ModelTooLargeError
from tabletop.solver.runtime.problem import Problem

OPTIMAL, FEASIBLE, IMPOSSIBLE = Status.OPTIMAL, Status.FEASIBLE, Status.IMPOSSIBLE
VERIFY = Settings(verify=True)


@dataclass
class Scripted(Problem):
    """Its engines say what they are told to. An answer is its own value, and legal if positive."""

    search: tuple
    cpsat: tuple | None = None

    def by_search(self, budget):
        return budget.result(*self.search, "search")

    def by_cpsat(self, budget):
        if self.cpsat is None:
            raise ModelTooLargeError("it is")
        return budget.result(*(*self.cpsat, "cpsat")[:3])

    def referee(self, answer, status):
        if answer < 0:
            raise IllegalMoveError("sign", "it is negative")

    def value(self, answer):
        return answer


def test_an_answer_that_the_referee_rejects_is_a_fault_of_ours():
    with pytest.raises(EngineError, match="it is negative"):
        Scripted((OPTIMAL, -1)).solve()


@pytest.mark.parametrize(
    ("search", "cpsat", "verified"),
    [
        ((OPTIMAL, 3), (OPTIMAL, 3), True),
        ((IMPOSSIBLE, None), (IMPOSSIBLE, None), True),
        ((IMPOSSIBLE, None), (IMPOSSIBLE, None, "search"), False),
        ((OPTIMAL, 3), (FEASIBLE, 3), False),
        ((OPTIMAL, 3), (Status.UNKNOWN, None), False),
        ((FEASIBLE, 4), (OPTIMAL, 3), False),
        ((OPTIMAL, 3), None, False),
    ],
)
def test_verified_takes_two_proofs_from_two_engines(search, cpsat, verified):
    assert Scripted(search, cpsat).solve(VERIFY).verified is verified


@pytest.mark.parametrize(
    ("search", "cpsat"),
    [
        ((OPTIMAL, 3), (OPTIMAL, 2)),
        ((OPTIMAL, 3), (FEASIBLE, 2)),
        ((FEASIBLE, 2), (OPTIMAL, 3)),
        ((IMPOSSIBLE, None), (FEASIBLE, 9)),
        ((OPTIMAL, 3), (IMPOSSIBLE, None)),
    ],
)
def test_a_disagreement_is_an_error(search, cpsat):
    with pytest.raises(EngineError, match="the engines disagree"):
        Scripted(search, cpsat).solve(VERIFY)


def test_a_refusal_survives_pickling():
    refusal = ModelTooLargeError("it is")
    assert str(pickle.loads(pickle.dumps(refusal))) == str(refusal)
