"""Advice and bots for the table games: each move, against the replies that unseen tiles allow."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from tabletop.puzzles.snap.rules.moves import PASS, TableMove
from tabletop.puzzles.snap.rules.table import Laying
from tabletop.puzzles.snap.rules.turns import TableView
from tabletop.solver.play.suggestion import Suggestion, safer_choice
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.snap_advice.judges import DoubleSnapJudge, Judge, ParadeJudge, SnapJudge

_JUDGES: dict[str, type[Judge[Any]]] = {
    "snap": SnapJudge,
    "double-snap": DoubleSnapJudge,
    "dragon-parade": ParadeJudge,
}
# Weighing a move takes time in step with the unseen tiles. With the 36 of the box, advice
# weighs every move, and the bot about 40.
_ADVICE_EFFORT = 24_000
_BOT_EFFORT = 1_200


class _Candidate(NamedTuple):
    move: TableMove
    laying: Laying
    gain: float


class _Weighed(NamedTuple):
    suggestion: Suggestion[TableMove]
    threat: float


def suggest(view: TableView, budget: Budget) -> list[Suggestion[TableMove]]:
    """The moves that were weighed, best first. Of moves that look alike, only one is."""
    judge = _JUDGES[view.game](view)
    weighed = []
    for each in _weighed(judge, Random(budget.settings.seed), _ADVICE_EFFORT):
        weighed.append(each)
        budget.spend(1)
        if budget.exhausted:
            break
    weighed.sort(key=_cost)
    costs, threats = [_cost(each) for each in weighed], [each.threat for each in weighed]
    safer = safer_choice(costs, threats, price=judge.safer_price, relief=judge.safer_relief)
    return [replace(each.suggestion, safer=rank == safer) for rank, each in enumerate(weighed)]


def greedy(view: TableView, rng: Random) -> TableMove:
    """Any of the moves that gain most at once."""
    candidates = list(_candidates(_JUDGES[view.game](view)))
    most = max((candidate.gain for candidate in candidates), default=0)
    return rng.choice([each.move for each in candidates if each.gain == most] or [PASS])


def advised(view: TableView, rng: Random) -> TableMove:
    """The best of the most promising moves."""
    return min(_weighed(_JUDGES[view.game](view), rng, _BOT_EFFORT), key=_cost).suggestion.move


def _candidates(judge: Judge[Any]) -> Iterator[_Candidate]:
    view: TableView = judge.view
    for move in view.legal_moves():
        if laying := view.laying(move):
            yield _Candidate(move, laying, judge.gain(laying, move))


def _weighed(judge: Judge[Any], rng: Random, effort: int) -> Iterator[_Weighed]:
    """Moves with their values: those that gain first, then those that touch most dragons."""
    by_look: dict[object, _Candidate] = {}
    for candidate in _candidates(judge):
        by_look.setdefault(_look(candidate), candidate)
    if not by_look:
        yield _Weighed(Suggestion(PASS, advantage=0.0, why="you have no tile that can be laid"), 0)
    candidates = rng.sample(list(by_look.values()), len(by_look))
    candidates.sort(key=lambda each: (-each.gain, -each.laying.colored_snaps))
    for move, laying, gain in candidates[: 1 + effort // (len(judge.view.unseen) + 10)]:
        value, threat, reasons = judge.prospects(laying, move)
        yield _Weighed(Suggestion(move, advantage=gain + value, why="; ".join(reasons)), threat)


def _look(candidate: _Candidate) -> object:
    """Equal for moves that leave the same picture, such as a tiger either way round."""
    tile, faces = candidate.laying.tile, candidate.laying.laid.faces
    segments = frozenset(
        (frozenset(faces[c] for c in segment.connections), segment.heads, segment.tails)
        for segment in tile.segments
    )
    labels = frozenset(zip(faces, tile.edges, strict=True))
    return labels, segments, tile.tiger, candidate.move.give_to


def _cost(weighed: _Weighed) -> float:
    return -(weighed.suggestion.advantage or 0)
