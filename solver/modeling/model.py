"""The interface of a CP-SAT model that a caller can add to."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Protocol, TypeVar

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.files import write_bytes
from tabletop.puzzles.words import counted, listed
from tabletop.solver.modeling.export import model_bytes
from tabletop.solver.result import Result, Status, Subject
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.conflicts import smallest_conflict
from tabletop.solver.runtime.cpsat import cp_model, run_model, why_unproved
from tabletop.solver.settings import Settings

T = TypeVar("T")
T_contra = TypeVar("T_contra", contravariant=True)

ENGINE = "cpsat"


class Refereed(Protocol[T_contra]):
    """What a model needs of its problem. A `Problem` has it all."""

    def check(self, answer: T_contra, status: Status) -> None: ...

    def fields(self, result: Result[Any]) -> dict[str, Any]: ...

    def drawing(self, result: Result[Any]) -> str | None: ...


@dataclass(frozen=True)
class _SolvedModel(Subject):
    """The subject of a model's own result, whose `to_model` has the caller's constraints too."""

    problem: Refereed[Any]
    solved: cp_model.CpModel | None = None

    def fields(self, result: Result[Any]) -> dict[str, Any]:
        return self.problem.fields(result)

    def drawing(self, result: Result[Any]) -> str | None:
        return self.problem.drawing(result)

    def model(self, result: Result[Any]) -> cp_model.CpModel:
        if self.solved is None:
            raise InputError("a result that was pickled or copied no longer has its model")
        return self.solved

    def __reduce__(self) -> tuple[Any, ...]:
        return _SolvedModel, (self.problem,)


class Model(ABC, Generic[T]):
    """A game's rules in CP-SAT. Add constraints or an objective to `model`, then call `solve`.

    Give a constraint a name, with CP-SAT's `with_name`, to have it reported in a conflict.
    """

    model: cp_model.CpModel
    parameters: dict[str, Any]
    """The fields of `SatParameters` with which it is solved. Change them at will."""

    def _built(self, problem: Refereed[T]) -> None:
        """End a constructor. `problem` referees and draws; what is added later is the caller's."""
        self._problem = problem
        self._own_constraints = len(self.model.proto.constraints)
        self._own_objective = _objective_of(self.model)
        self._own_parameters = dict(self.parameters)

    @property
    def variables(self) -> dict[str, cp_model.IntVar]:
        """Every variable by its name, as the log and an exported file show it."""
        return {
            variable.name: self.model.get_int_var_from_proto_index(index)
            for index, variable in enumerate(self.model.proto.variables)
            if variable.name
        }

    def solve(self, settings: Settings | None = None) -> Result[T]:
        """The best answer that meets all the constraints, replayed by the referee.

        No other engine knows the caller's constraints, so `Settings.verify` gets False.
        """
        budget = Budget(settings or Settings())
        return self._explained(self._solve_within(self.model, budget)[0], budget)

    def best(self, count: int, settings: Settings | None = None) -> list[Result[T]]:
        """Up to `count` different answers, best first, within one time limit for them all.

        A list that falls short ends with a result that has no answer, and says why.
        """
        if count < 1:
            raise InputError(f"ask for at least 1 answer, not {count}")
        budget, model = Budget(settings or Settings()), self.model.clone()
        results: list[Result[T]] = []
        while len(results) < count:
            result, solver = self._solve_within(model, budget)
            if not results:
                result = self._explained(result, budget)
            elif self._had_no_solution:
                earlier = f"apart from the {counted(len(results), 'answer')} before this"
                result = replace(result, reason=f"{earlier}, {result.reason}")
            results.append(result)
            if result.answer is None:
                break
            model.add_bool_or(~literal for literal in self._decisions(solver))
        return results

    def answer_from(self, solver: cp_model.CpSolver) -> T:
        """The refereed answer in a caller's own solver, or in its solution callback."""
        try:
            solved = len(solver.response_proto.solution) >= len(self.model.proto.variables)
        except RuntimeError:
            solved = False
        if not solved:
            raise InputError("this solver holds no solution of the model")
        answer = self._answer(solver)
        self._problem.check(answer, Status.FEASIBLE)
        return answer

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the model in OR-Tools' text format for `.txt`, or its binary one for `.pb`."""
        write_bytes(path, model_bytes(self.model, path))

    @abstractmethod
    def _answer(self, solver: cp_model.CpSolver) -> T:
        """The solution as the game's own value."""

    @abstractmethod
    def _decisions(self, solver: cp_model.CpSolver) -> Sequence[cp_model.IntVar]:
        """True Booleans that single out this answer: any other answer has one of them false."""

    @abstractmethod
    def _without_solution(self, budget: Budget) -> Result[T]:
        """What it means that the model has no solution."""

    def _bound(self, objective_bound: float) -> int | None:
        """A bound on the model's own objective, in the unit of `Result.bound`."""
        return None

    def _run(self, model: cp_model.CpModel, budget: Budget) -> tuple[Status, cp_model.CpSolver]:
        """Run CP-SAT on `self.model` or on a copy of it."""
        return run_model(model, budget, **self.parameters)

    def _solve_within(
        self, model: cp_model.CpModel, budget: Budget
    ) -> tuple[Result[T], cp_model.CpSolver]:
        status, solver = self._run(model, budget)
        result: Result[T]
        if status is Status.IMPOSSIBLE:
            result = self._without_solution(budget)
            result = replace(result, bound=None) if self._has_other_objective else result
        elif status is Status.UNKNOWN:
            result = budget.result(status, None, ENGINE, reason=self._why_unproved(budget))
        else:
            result = self._with_answer(status, solver, budget)
        self._had_no_solution = status is Status.IMPOSSIBLE
        result = replace(result, verified=False) if budget.settings.verify else result
        return replace(result, _subject=_SolvedModel(self._problem, self.model)), solver

    def _why_unproved(self, budget: Budget) -> str:
        return why_unproved(budget, tuned=self.parameters != self._own_parameters)

    @property
    def _has_other_objective(self) -> bool:
        return _objective_of(self.model) != self._own_objective

    def _with_answer(self, status: Status, solver: cp_model.CpSolver, budget: Budget) -> Result[T]:
        answer = self.answer_from(solver)
        if not self.model.has_objective():
            return budget.result(Status.SOLVED, answer, ENGINE)
        unproved = f"{self._why_unproved(budget)} before this was proved best"
        reason = "" if status is Status.OPTIMAL else unproved
        result = budget.result(status, answer, ENGINE, reason=reason)
        bound = solver.best_objective_bound
        if self._has_other_objective:
            value = _whole_if_it_is(solver.objective_value)
            return replace(result, objective=value, objective_bound=_whole_if_it_is(bound))
        return replace(result, bound=self._bound(bound))

    def _explained(self, result: Result[T], budget: Budget) -> Result[T]:
        """A result with no solution, with the fewest named constraints that cause it."""
        constraints = self.model.proto.constraints
        added = range(self._own_constraints, len(constraints))
        named = {index: constraints[index].name for index in added if constraints[index].name}
        if not (self._had_no_solution and named):
            return result

        def holds(kept: frozenset[str]) -> bool | None:
            model = self.model.clone()
            model.clear_objective()
            for index, name in named.items():
                if name not in kept:
                    model.proto.constraints[index].copy_from(type(constraints[index])())
            status, _ = self._run(model, budget)
            return None if status is Status.UNKNOWN else status is not Status.IMPOSSIBLE

        conflict, proved = smallest_conflict(list(dict.fromkeys(named.values())), holds)
        if not conflict:
            cause = "the named constraints are not the cause"
        else:
            cause = f"the cause is {listed([repr(name) for name in conflict])}"
            cause += "" if proved or len(conflict) == 1 else ", or perhaps fewer"
        cost: dict[str, Any] = {"seconds": budget.seconds, "work": budget.work}
        return replace(result, reason=f"{result.reason}; {cause}", conflict=conflict, **cost)


def _objective_of(model: cp_model.CpModel) -> str:
    # Reading a field of the proto would create it.
    if model.proto.has_floating_point_objective():
        return str(model.proto.floating_point_objective)
    return str(model.proto.objective) if model.proto.has_objective() else ""


def _whole_if_it_is(value: float) -> float:
    return int(value) if value.is_integer() else value
