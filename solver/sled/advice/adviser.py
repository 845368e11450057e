"""The best move now, for a driver who does not know the order of the deck.

This turn is exact: rivals block where they stand, and the draw comes from the cards not yet seen.
Later turns come from an `Outlook`, which knows of no rivals and does not count cards.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from random import Random
from threading import Lock
from typing import TYPE_CHECKING

from tabletop.puzzles.snow_tails.components.cards import FULL_DECK, Cards, without
from tabletop.puzzles.snow_tails.rules.driving import Run, Stop
from tabletop.puzzles.snow_tails.rules.moves import (
    HAND_SIZE,
    WRECKING_DENTS,
    Move,
    kept_after,
    kept_cards,
)
from tabletop.puzzles.snow_tails.rules.view import SledView
from tabletop.solver.play.suggestion import Suggestion, safer_choice
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.settings import Settings
from tabletop.solver.sled.advice.reasons import reason_for

if TYPE_CHECKING:
    from tabletop.solver.sled.advice.outlook import Outlook

_STEPS_A_DENT = 6
_outlooks_in_use = Lock()


def suggest(view: SledView, budget: Budget) -> list[Suggestion[Move]]:
    """One move for each thing that the turn can achieve, best first.

    If the budget runs out they come in `greedy`'s order, without figures.
    """
    return _suggestions(view, view.place, view.felled, budget)


def greedy(view: SledView, rng: Random) -> Move:
    """The move that gets furthest now, counting a dent as a few steps lost."""
    options = list(view.options())
    rng.shuffle(options)
    return min(options, key=lambda option: _shortfall(view, option[1]))[0]


def advised(view: SledView, rng: Random) -> Move:
    """The first suggestion, from an outlook that one race need not work out twice."""
    return _suggestions(view, 1, frozenset(), Budget(Settings(time_limit=None)))[0].move


def _suggestions(
    view: SledView, place: int, felled: frozenset[int], budget: Budget
) -> list[Suggestion[Move]]:
    options = sorted(_distinct_options(view), key=lambda option: _shortfall(view, option[1]))
    if view.space is None or not options:
        return []
    with start_up:
        from tabletop.solver.sled.advice.outlook import outlook_for
    with _outlooks_in_use:
        outlook = outlook_for(view.course, view.space, place, felled)
        if not outlook.cover(view.space, budget):
            return [Suggestion(move, why=reason_for(view, move, run)) for move, run in options]
        weighed = [(*_weigh(view, move, run, outlook), move, run) for move, run in options]
    weighed.sort(key=lambda entry: round(entry[0], 6))
    costs = [cost for cost, *_ in weighed]
    risks = [
        run.new_dents * (run.end < view.course.line) + 200 * risk for _, risk, _, run in weighed
    ]
    safer = safer_choice(costs, risks, price=0.3, relief=0.9)
    return [
        Suggestion(
            move,
            turns=cost - risk * outlook.wreck_penalty,
            wreck_risk=min(1.0, risk),
            why=reason_for(view, move, run),
            safer=rank == safer,
        )
        for rank, (cost, risk, move, run) in enumerate(weighed)
    ]


def _distinct_options(view: SledView) -> Iterator[tuple[Move, Run]]:
    """Of moves that differ only in the way to the same end, one that does not crash if any."""
    seen = set()
    for move, run in sorted(view.options(), key=lambda option: option[1].stop is not None):
        cards = move.left, move.right, move.brake, move.discard
        outcome = cards, run.end, run.dents, run.stop is Stop.SLED
        if outcome not in seen:
            seen.add(outcome)
            yield move, run


def _shortfall(view: SledView, run: Run) -> tuple[bool, int, int]:
    """Lower for a run that looks better with no thought for the next turn."""
    to_go = view.course.steps_to_go[run.end]
    if to_go == 0:
        return False, -view.course.past_line(run.end), run.dents
    return run.wrecked or to_go is None, (to_go or 0) + _STEPS_A_DENT * run.new_dents, run.dents


def _weigh(view: SledView, move: Move, run: Run, outlook: "Outlook") -> tuple[float, float]:
    """The expected cost of a move, this turn included, and the risk of a wreck."""
    if view.course.past_line(run.end):
        return 1.0, 0.0
    rest, dents = without(view.hand, move.cards + move.discard), run.dents
    collided = run.stop is Stop.SLED
    if collided and not rest:
        dents += 1
    if dents >= WRECKING_DENTS:
        return outlook.of_wreck(view.space or 0)
    wanted = 0 if collided and rest else HAND_SIZE - dents - len(rest)
    cost, risk, mat = 1.0, 0.0, view.mat.after(move)
    for drawn, chance in _draws(view, move, rest, wanted):
        prospect = outlook.of_state(run.end, mat, dents, rest + drawn)
        cost += chance * prospect.cost
        risk += chance * prospect.risk
    return cost, risk


def _draws(view: SledView, move: Move, rest: Cards, wanted: int) -> list[tuple[Cards, float]]:
    """Each set of cards that could be drawn, with its chance."""
    deck = view.unseen
    if wanted <= len(deck):
        return _samples(deck, wanted)
    fresh = without(FULL_DECK, rest + deck + kept_cards(kept_after(view.kept, move)))
    return [(deck + drawn, chance) for drawn, chance in _samples(fresh, wanted - len(deck))]


@lru_cache(maxsize=256)
def _samples(deck: Cards, size: int) -> list[tuple[Cards, float]]:
    ways = Counter(combinations(deck, size))
    return [(cards, count / ways.total()) for cards, count in ways.items()]
