"""The one way to run an engine: choose it, run it, and have its answer checked."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any, Generic, TypeVar

from tabletop.puzzles.errors import IllegalMoveError
from tabletop.solver.result import EngineError, ModelTooLargeError, Result, Status, Subject
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Engine, Settings

T = TypeVar("T")

_PROVED = (Status.SOLVED, Status.OPTIMAL, Status.COMPLETE, Status.IMPOSSIBLE)


class Problem(Subject, Generic[T]):
    """A question that the engines answer. It holds only values, so that a result can be pickled."""

    @abstractmethod
    def by_search(self, budget: Budget) -> Result[T]:
        """The tuned search's answer, not yet checked."""

    @abstractmethod
    def by_cpsat(self, budget: Budget) -> Result[T]:
        """The model's answer, not yet checked. Its `engine` is "search" if that gave the proof."""

    def by_faster(self, budget: Budget) -> Result[T]:
        """What the engine `auto` does."""
        return self.by_search(budget)

    @abstractmethod
    def referee(self, answer: T, status: Status) -> None:
        """Replay an answer, and raise `EngineError` or `IllegalMoveError` if it is wrong.

        With `UNKNOWN`, the answer is what was found so far.
        """

    def value(self, answer: T) -> Any:
        """What two proofs must agree on. For a problem with an objective, less is better."""
        return None

    def fields(self, result: Result[Any]) -> dict[str, Any]:
        return {} if result.answer is None else dict(result.answer.to_json())

    def drawing(self, result: Result[Any]) -> str | None:
        return None if result.answer is None else str(result.answer.to_svg())

    def solve(self, settings: Settings | None = None) -> Result[T]:
        """Run it as a job of its own."""
        budget = Budget(settings or Settings())
        budget.referee = lambda answer: self.check(answer, Status.UNKNOWN)
        result = self.solve_within(budget)
        if budget.settings.verify:
            verified = self._verified(result, budget)
            result = replace(result, verified=verified, seconds=budget.seconds, work=budget.work)
        return result

    def solve_within(self, budget: Budget) -> Result[T]:
        """Run the engine that the budget names, as one step of a job."""
        engines = {"search": self.by_search, "cpsat": self.by_cpsat, "auto": self.by_faster}
        result = engines[budget.settings.engine](budget)
        if result.answer is not None:
            self.check(result.answer, result.status)
        return replace(result, _subject=self)

    def check(self, answer: T, status: Status) -> None:
        """`referee`, with every fault as an `EngineError`."""
        try:
            self.referee(answer, status)
        except IllegalMoveError as fault:
            raise EngineError(f"the referee rejects an answer: {fault}") from fault

    def _verified(self, result: Result[T], budget: Budget) -> bool:
        if result.status not in (*_PROVED, Status.FEASIBLE):
            return False
        other: Engine = "search" if result.engine == "cpsat" else "cpsat"
        try:
            second = self.solve_within(budget.aside(other))
        except ModelTooLargeError:
            return False
        if self._refutes(second, result) or self._refutes(result, second):
            raise EngineError(
                f"the engines disagree: {self._in_words(result)}, but {self._in_words(second)}"
            )
        return result.status in _PROVED and second.status in _PROVED and second.engine == other

    def _refutes(self, witness: Result[T], claim: Result[T]) -> bool:
        """Whether a refereed answer, or a second proof, shows a claimed proof to be wrong."""
        if claim.status not in _PROVED or witness.status not in (*_PROVED, Status.FEASIBLE):
            return False
        if Status.IMPOSSIBLE in (claim.status, witness.status):
            return claim.status is not witness.status
        assert claim.answer is not None
        assert witness.answer is not None
        claimed, seen = self.value(claim.answer), self.value(witness.answer)
        if witness.status is Status.FEASIBLE:
            return claimed is not None and bool(seen < claimed)
        return bool(seen != claimed)

    def _in_words(self, result: Result[T]) -> str:
        value = None if result.answer is None else self.value(result.answer)
        return f"{result.engine} says {result.status}" + ("" if value is None else f" at {value}")
