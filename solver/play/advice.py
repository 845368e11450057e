"""The best moves now, in any of the five games, from what one player can see."""

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import MoveT, View
from tabletop.solver.play.advisers import adviser_for
from tabletop.solver.play.suggestion import Suggestion
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings


def advise(
    view: View[MoveT], settings: Settings | None = None
) -> Result[tuple[Suggestion[MoveT], ...]]:
    """Legal moves, best first, with the status `ESTIMATE`.

    `view` is `state.view(state.to_move)` or a position. Advice has no CP-SAT model, so the
    search gives it whatever engine `settings` names.
    """
    legal = set(view.legal_moves())
    if not legal:
        raise InputError("there is no move to advise on: this player has none to make")
    adviser = adviser_for(view.game)
    budget = Budget(settings or Settings())
    suggestions = tuple(adviser.suggest(view, budget))
    if not suggestions:
        return budget.result(Status.UNKNOWN, None, "search", reason=budget.why_unfinished)
    for suggestion in suggestions:
        if suggestion.move not in legal:
            raise EngineError(f"the advice holds an illegal move: {suggestion.move}")
    notes = []
    if budget.settings.engine == "cpsat":
        notes.append("advice has no CP-SAT model, so the search gave it")
    if budget.exhausted:
        notes.append(f"{budget.why_unfinished}, so this is rougher than usual")
    return budget.result(Status.ESTIMATE, suggestions, "search", reason="; ".join(notes))
