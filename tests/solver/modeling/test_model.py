import re

import pytest
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model

from tabletop.puzzles import InputError
from tabletop.solver import Settings, Status
from tabletop.solver.modeling import Model
from tests.solver.runtime.test_problem import Scripted

ONE = Settings(workers=1)


class Digit(Model):
    """The least digit from 1 to 5."""

    def __init__(self):
        self.model, self.parameters = cp_model.CpModel(), {}
        self.picks = {n: self.model.new_bool_var(f"picks {n}") for n in range(1, 6)}
        self.digit = sum(n * picked for n, picked in self.picks.items())
        self.model.add_exactly_one(self.picks.values()).with_name("one digit")
        self.model.minimize(self.digit)
        self._built(Scripted(()))

    def _answer(self, solver):
        return solver.value(self.digit)

    def _decisions(self, solver):
        return [self.picks[self._answer(solver)]]

    def _without_solution(self, budget):
        return budget.result(Status.IMPOSSIBLE, None, "cpsat", reason="no digit")

    def _bound(self, objective_bound):
        return round(objective_bound)


def test_a_callers_objective_has_its_own_fields():
    digits = Digit()
    own = digits.solve(ONE)
    assert (own.answer, own.bound, own.objective) == (1, 1, None)
    digits.model.maximize(10 * digits.digit)
    other = digits.solve(ONE)
    assert (other.answer, other.bound, other.objective, other.objective_bound) == (5, None, 50, 50)


def test_the_best_few_come_in_order_and_leave_the_model_alone():
    digits = Digit()
    assert [result.answer for result in digits.best(3, ONE)] == [1, 2, 3]
    assert [result.answer for result in digits.best(9, ONE)] == [1, 2, 3, 4, 5, None]


def test_a_list_that_falls_short_says_that_only_further_answers_are_ruled_out():
    results = Digit().best(9, Settings(workers=1, verify=True))
    assert results[-1].reason == "apart from the 5 answers before this, no digit"
    assert {result.verified for result in results} == {False}


def test_a_limit_in_the_parameters_is_not_called_the_time_limit():
    digits = Digit()
    digits.parameters["max_time_in_seconds"] = 0.0
    assert digits.solve(ONE).reason == "CP-SAT met a limit in its parameters"


@pytest.mark.parametrize(("own", "most"), [(1000, 5), (2, 2)])
def test_a_callers_time_parameter_never_lifts_the_time_limit(own, most):
    lines, parameters = [], {"max_time_in_seconds": str(own)}
    Digit().solve(Settings(time_limit=5, solver_log=lines.append, solver_parameters=parameters))
    assert most - 2 < float(re.search(r"max_time_in_seconds: (\S+)", "".join(lines))[1]) <= most


def test_a_conflict_names_the_fewest_of_the_callers_constraints():
    digits = Digit()
    for n in range(1, 6):
        digits.model.add(digits.digit != n).with_name(f"not {n}")
    digits.model.add(digits.digit >= 4).with_name("high")
    digits.model.add(digits.digit <= 2).with_name("low")
    result = digits.solve(ONE)
    assert (result.status, result.conflict) == (Status.IMPOSSIBLE, ("high", "low"))
    assert result.reason == "no digit; the cause is 'high' and 'low'"


def test_an_answer_comes_from_a_callers_solver_only_once_it_has_one():
    digits, solver = Digit(), cp_model.CpSolver()
    with pytest.raises(InputError, match="no solution"):
        digits.answer_from(solver)
    digits.model.add(digits.variables["picks 1"] == 0)
    solver.solve(digits.model)
    assert digits.answer_from(solver) == 2


def test_both_exports_keep_the_names(tmp_path):
    Digit().export(tmp_path / "digit.pb")
    Digit().export(tmp_path / "digit.txt")
    binary = cp_model_pb2.CpModelProto.FromString((tmp_path / "digit.pb").read_bytes())
    text = cp_model.CpModel()
    assert text.proto.parse_text_format((tmp_path / "digit.txt").read_text())
    assert binary.variables[0].name == text.proto.variables[0].name == "picks 1"


def test_parameters_are_read_from_text_and_reach_the_log():
    lines = []
    typed = {"search_branching": "fixed_search", "cp_model_presolve": "false", "num_workers": "1"}
    Digit().solve(Settings(solver_log=lines.append, solver_parameters=typed))
    assert all(word in "".join(lines) for word in ("FIXED_SEARCH", "cp_model_presolve: false"))


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"num_worker": "1"}, "did you mean 'num_workers'"),
        ({"num_workers": "many"}, "cannot be 'many'"),
        ({"search_branching": "sideways"}, "cannot be 'sideways'"),
        ({"max_time_in_seconds": "-1"}, "refuses these parameters"),
    ],
)
def test_a_wrong_parameter_is_named(parameters, cause):
    with pytest.raises(InputError, match=cause):
        Digit().solve(Settings(solver_parameters=parameters))
