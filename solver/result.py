"""The one result type of all solvers."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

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


@dataclass(frozen=True)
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
    """No answer can have fewer turns, edits or lifted tiles than this."""
    reason: str = ""
    """Why there is no answer, or why it is not proved."""


class EngineError(RuntimeError):
    """An engine gave an answer that the referee rejects, or a broken model: a bug of ours."""
