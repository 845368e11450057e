"""The best move now, for a driver who does not know the order of the deck.

This turn is exact: rivals block where they stand, and the draw comes from the cards not yet seen.
Later turns come from an `Outlook`, which knows of no rivals and does not count cards. With rivals
on the track, rollouts of the next rounds then rank the moves by their chance to win.
"""

from collections.abc import Iterator, Sequence
from random import Random
from threading import Lock
from typing import TYPE_CHECKING

from tabletop.puzzles.snow_tails.rules.driving import Run, Stop
from tabletop.puzzles.snow_tails.rules.moves import PLACES, Move
from tabletop.puzzles.snow_tails.rules.view import SledView
from tabletop.solver.play.suggestion import Suggestion, safer_choice
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.settings import Settings
from tabletop.solver.sled.advice.reasons import dents_next_turn, reason_for

if TYPE_CHECKING:
    from tabletop.solver.sled.advice.ranking import Weighed

_STEPS_A_DENT = 6
# Successive halving: for each round, the most moves still in it, and the rollouts of each.
_FOR_A_PLAYER = ((200, 30), (10, 200), (4, 800))
_FOR_A_BOT = ((7, 20), (3, 80))
# A safer choice costs at most a third of a turn, or with rivals a 4% chance to win. It saves a dent
# now, or half a percent of the risk of a wreck.
_SAFER_TURNS = 0.33
_SAFER_CHANCE = 0.04
_DENTS_A_WRECK = 200
_outlooks_in_use = Lock()


def suggest(view: SledView, budget: Budget) -> list[Suggestion[Move]]:
    """One move for each thing that the turn can achieve, best first.

    If the budget runs out they come in `greedy`'s order, without figures.
    """
    options = _options(view)
    ranked = _ranked(view, options, budget, budget.settings.seed, for_bot=False)
    if not ranked:
        return [Suggestion(move, why=reason_for(view, move, run)) for move, run in options]
    safer = _safer(view, ranked)
    return [
        Suggestion(
            each.move,
            turns=each.turns,
            wreck_risk=min(1.0, each.prospect.risk),
            why=reason_for(view, each.move, each.run, each.place, each.hinders),
            safer=rank == safer,
            win_chance=0.0 if view.others and view.round.finishers else each.lead_chance,
        )
        for rank, each in enumerate(ranked)
    ]


def greedy(view: SledView, rng: Random) -> Move:
    """The move that gets furthest now, counting a dent as a few steps lost."""
    options = list(view.options())
    rng.shuffle(options)
    return min(options, key=lambda option: _shortfall(view, option[1]))[0]


def advised(view: SledView, rng: Random) -> Move:
    """The first suggestion with less effort, from an outlook that serves the whole race."""
    budget = Budget(Settings(time_limit=None))
    seed = rng.getrandbits(32) if view.others else 0
    return _ranked(view, _options(view), budget, seed, for_bot=True)[0].move


def _ranked(
    view: SledView, options: Sequence[tuple[Move, Run]], budget: Budget, seed: int, *, for_bot: bool
) -> list["Weighed"]:
    """Empty if there is no move, or no time to weigh any."""
    if view.space is None or not options:
        return []
    with start_up:
        from tabletop.solver.sled.advice.outlook import outlook_for
        from tabletop.solver.sled.advice.ranking import against_rivals, by_outlook
    place, felled = (1, frozenset[int]()) if for_bot else (view.place, view.felled)
    if view.others:
        # Places change from round to round, so the table is for one in the middle of the field.
        place = min(max(1, view.lead_place) + (len(view.others) + 1) // 2, max(PLACES))
    with _outlooks_in_use:
        outlook = outlook_for(view.course, view.space, place, felled, racing=bool(view.others))
        if not outlook.cover(view.space, budget):
            return []
        ranked = by_outlook(view, options, outlook, counts_cards=not (for_bot and view.others))
        rounds = _FOR_A_BOT if for_bot else _FOR_A_PLAYER
        return against_rivals(view, ranked, outlook, rounds, seed, budget)


def _safer(view: SledView, ranked: Sequence["Weighed"]) -> int | None:
    line = view.course.line
    risks = [
        (dents_next_turn(view, each.move, each.run) - view.dents) * (each.run.end < line)
        + _DENTS_A_WRECK * each.prospect.risk
        for each in ranked
    ]
    # In a race that is all but won or lost no move costs much chance, so turns count there too.
    costs = [
        each.turns / _SAFER_TURNS
        if ranked[0].lead_chance is None
        else each.turns - (each.lead_chance or 0) / _SAFER_CHANCE
        for each in ranked
    ]
    return safer_choice(costs, risks, price=1, relief=0.9)


def _options(view: SledView) -> list[tuple[Move, Run]]:
    return sorted(_distinct_options(view), key=lambda option: _shortfall(view, option[1]))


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
