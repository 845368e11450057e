"""The one result type of all solvers."""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tabletop.puzzles.errors import InputError

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel

AnswerT = TypeVar("AnswerT", covariant=True)


class Status(StrEnum):
    """What is known. `OPTIMAL`, `COMPLETE` and `IMPOSSIBLE` are said only when proved."""

    SOLVED = "solved"
    OPTIMAL = "optimal"
    COMPLETE = "complete"
    FEASIBLE = "feasible"
    ESTIMATE = "estimate"
    IMPOSSIBLE = "impossible"
    UNKNOWN = "unknown"


class Subject(ABC):
    """What a result is about. It knows what the answer alone may not, such as a layout's tiles."""

    @abstractmethod
    def fields(self, result: "Result[Any]") -> dict[str, Any]:
        """The JSON fields beside those that every result has."""

    @abstractmethod
    def drawing(self, result: "Result[Any]") -> str | None:
        """The picture as SVG text, or None when there is nothing to draw."""

    def model(self, result: "Result[Any]") -> "CpModel":
        """The CP-SAT model that holds the answer. Raises `InputError` when there is none."""
        raise InputError("this problem has no CP-SAT model")


@dataclass(frozen=True, repr=False)
class Result(Generic[AnswerT]):
    """A solver's answer, replayed by the referee, and what it cost."""

    status: Status
    answer: AnswerT | None
    """With `UNKNOWN`, what was found so far, if anything."""
    engine: str
    seconds: float
    """Search time, without start-up and compilation."""
    work: int = 0
    """States that the search visited, or branches that CP-SAT took."""
    bound: int | None = None
    """No answer has fewer turns, edits or lifted tiles than this, or more matched joins."""
    reason: str = ""
    """Why there is no answer, or why it is not proved."""
    _: KW_ONLY
    verified: bool | None = None
    """Whether the other engine proved the same; None unless `Settings.verify` asked."""
    objective: float | None = None
    """The answer's value under a caller's own objective. `bound` is then None."""
    objective_bound: float | None = None
    """No answer has a better `objective` than this."""
    conflict: tuple[str, ...] = ()
    """A smallest set of the caller's named constraints or conditions that leaves no answer."""
    _subject: Subject | None = field(default=None, compare=False)

    def to_json(self) -> dict[str, Any]:
        """The fields that the command prints with `--json`, as plain JSON values."""
        always = {
            "status": self.status.value,
            "engine": self.engine,
            "seconds": round(self.seconds, 6),
            "work": self.work,
        }
        if_known = {
            "bound": self.bound,
            "reason": self.reason or None,
            "verified": self.verified,
            "objective": self.objective,
            "objective_bound": self.objective_bound,
            "conflict": list(self.conflict) or None,
        }
        known = {name: value for name, value in if_known.items() if value is not None}
        return always | known | (self._subject.fields(self) if self._subject else {})

    def to_svg(self) -> str:
        """The picture of the answer, as SVG text. Raises `InputError` when there is none."""
        picture = self._repr_svg_()
        if picture is None:
            raise InputError(f"there is nothing to draw: {self.reason or 'it has no picture'}")
        return picture

    def to_model(self) -> "CpModel":
        """The CP-SAT model that holds the answer. Raises `InputError` if it is too large."""
        if self._subject is None:
            raise InputError("this result came from no solver, so it has no model")
        try:
            return self._subject.model(self)
        except ModelTooLargeError as error:
            # Its advice to use the search is no help to someone who wants the model.
            raise InputError(f"too large for the CP-SAT model: {error.args[0]}") from None

    def _repr_svg_(self) -> str | None:
        return self._subject.drawing(self) if self._subject else None

    def __repr__(self) -> str:
        what = self.reason if self.answer is None else repr(self.answer)
        if type(self.answer) is tuple and len(self.answer) > 1:
            what = f"({self.answer[0]!r}, ...)"
        return f"<Result {self.status}: {what} ({self.seconds:.2f} s, {self.engine})>"


class EngineError(RuntimeError):
    """An engine gave an answer that the referee rejects, or a broken model: a bug of ours."""


class ModelTooLargeError(InputError):
    """A problem that is past what its CP-SAT model takes."""

    def __init__(self, what: str) -> None:
        super().__init__(f"too large for the CP-SAT model: {what}; use the search engine")
        self.args = (what,)
