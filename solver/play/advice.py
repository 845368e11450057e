"""The best moves now, in any of the five games, from what one player can see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import MoveT, View
from tabletop.solver.play.advisers import adviser_for
from tabletop.solver.play.suggestion import Suggestion
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.problem import Problem
from tabletop.solver.settings import Settings

_USUALLY_SHOWN = 3


class Advice(tuple[Suggestion[MoveT], ...]):
    """Suggestions, best first. A safer choice is among the first three."""

    view: View[MoveT]
    _drawn: int

    def __new__(
        cls, suggestions: Iterable[Suggestion[MoveT]], view: View[MoveT], drawn: int
    ) -> Self:
        advice = super().__new__(cls, suggestions)
        advice.view, advice._drawn = view, drawn
        return advice

    def __reduce__(self) -> tuple[Any, ...]:
        return Advice, (tuple(self), self.view, self._drawn)

    def to_json(self) -> dict[str, Any]:
        """The fields of `game advise --json`."""
        suggestions = [
            {"move": None, "text": self.view.describe(each.move)} | each.to_json() for each in self
        ]
        return {"game": self.view.game, "suggestions": suggestions}

    def rows(self) -> list[dict[str, Any]]:
        """A flat dictionary for each suggestion, for a data frame."""
        return [
            {
                "rank": rank,
                "move": self.view.move_text(each.move),
                "text": self.view.describe(each.move),
                **{name: value for name, value in vars(each).items() if name != "move"},
            }
            for rank, each in enumerate(self, 1)
        ]

    def to_svg(self) -> str:
        """The view with the first three moves marked, or as many as `top` asked for."""
        return self.view.to_svg([each.move for each in self[: self._drawn]])

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return f"<Advice of {len(self)}: {self.view.describe(self[0].move)}>"


def advise(
    view: View[MoveT], settings: Settings | None = None, *, top: int | None = None
) -> Result[Advice[MoveT]]:
    """Legal moves, best first, with the status `ESTIMATE`; with `top`, only so many.

    `view` is `state.view(state.to_move)` or a position. Advice has no CP-SAT model, so the
    search gives it whatever engine `settings` names.
    """
    if top is not None and top < 1:
        raise InputError(f"top must be 1 or more, not {top}")
    if not view.legal_moves():
        raise InputError("there is no move to advise on: this player has none to make")
    return _BestMove(view, top).solve(settings)


@dataclass(frozen=True)
class _BestMove(Problem[Advice[Any]]):
    view: View[Any]
    top: int | None

    def by_search(self, budget: Budget) -> Result[Advice[Any]]:
        suggestions = _with_safer_in_sight(adviser_for(self.view.game).suggest(self.view, budget))
        if not suggestions:
            return budget.result(Status.UNKNOWN, None, "search", reason=budget.why_unfinished)
        advice = Advice(suggestions[: self.top], self.view, self.top or _USUALLY_SHOWN)
        note = f"{budget.why_unfinished}, so this is rougher than usual" if budget.exhausted else ""
        return budget.result(Status.ESTIMATE, advice, "search", reason=note)

    def by_cpsat(self, budget: Budget) -> Result[Advice[Any]]:
        result = self.by_search(budget)
        notes = ("advice has no CP-SAT model, so the search gave it", result.reason)
        return replace(result, reason="; ".join(filter(None, notes))) if result.answer else result

    def referee(self, answer: Advice[Any], status: Status) -> None:
        legal = set(self.view.legal_moves())
        for suggestion in answer:
            if suggestion.move not in legal:
                raise EngineError(f"the advice holds an illegal move: {suggestion.move}")

    def fields(self, result: Result[Any]) -> dict[str, Any]:
        return {"game": self.view.game, "suggestions": []} | super().fields(result)

    def drawing(self, result: Result[Any]) -> str:
        return super().drawing(result) or self.view.to_svg()


def _with_safer_in_sight(ranked: Sequence[Suggestion[MoveT]]) -> list[Suggestion[MoveT]]:
    suggestions = list(ranked)
    safer = next((rank for rank, each in enumerate(ranked) if each.safer), 0)
    if safer >= _USUALLY_SHOWN:
        suggestions.insert(_USUALLY_SHOWN - 1, suggestions.pop(safer))
    return suggestions
