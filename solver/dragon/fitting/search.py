"""The search for the most matched joins: ever wider beams, in turns with a proof from below.

Turns are measured in work, so that a seed repeats. Only a pass that the time limit would cut short
is fitted to the clock.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import Any

from tabletop.puzzles.snap.rules.puzzle import Layout
from tabletop.solver.dragon.fitting.best import BestFit
from tabletop.solver.dragon.fitting.passes import Passes
from tabletop.solver.dragon.fitting.proof import Proof
from tabletop.solver.dragon.solving import solve_within
from tabletop.solver.result import Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.threads import kernel_threads

_FIRST_PROOF_WORK = 100_000
_FIRST_WIDTH = 32
_GROWTH = 8
_MOST_TILES_FOR_A_PROOF, _WIDEST_GAP_FOR_A_PROOF = 49, 3
# For each state of a pass: the work for the proof, and the states for windows.
_LIKELY_PROOF, _UNLIKELY_PROOF = 8, 1 / 50
_WINDOWS_WHEN_BEHIND, _WINDOWS = 1, 1 / 32
# The share of the time for the search for a perfect board.
_LIKELY_PERFECT, _UNLIKELY_PERFECT = 1 / 4, 1 / 100
_LONGEST_SECONDS_SHARED = 600


def fit_by_search(best: BestFit, start: Layout | None, budget: Budget) -> None:
    """Improve the best board and the bound until they meet or the budget ends."""
    threads = kernel_threads(budget)
    work = budget.part()
    with ThreadPoolExecutor(threads, initializer=budget.clock.join) as pool:
        try:
            _take_turns(best, start, Proof(best, work, pool), Passes(best, work, pool), work)
        finally:
            work.cancel()


def _take_turns(
    best: BestFit, start: Layout | None, proof: Proof, passes: Passes, budget: Budget
) -> None:
    unfinished = start if start and not best.fit else None
    if unfinished:
        proof.complete(unfinished, _FIRST_PROOF_WORK)
    proof.advance(_FIRST_PROOF_WORK)
    width = _FIRST_WIDTH
    for turn in count():
        if best.proved or budget.exhausted:
            return
        if unfinished and turn < 3:
            passes.keeping(unfinished.placements, width)
        before = best.fewest
        states = passes.fresh(width)
        behind = best.fewest == before and (start is not None or not passes.any_finished)
        passes.in_windows(states * (_WINDOWS_WHEN_BEHIND if behind else _WINDOWS))
        likely = _is_proof_likely(best)
        if turn == 1 and best.least == 0 < best.fewest:
            _seek_a_perfect_board(best, budget, _LIKELY_PERFECT if likely else _UNLIKELY_PERFECT)
        work = states * (_LIKELY_PROOF if likely else _UNLIKELY_PROOF)
        proof.advance(work)
        proof.hurry(work / 2)
        width = passes.next_width(width * _GROWTH, alone=not (likely or behind))


def _is_proof_likely(best: BestFit) -> bool:
    tiles = best.puzzle.tiles_needed - len(best.puzzle.given)
    return tiles <= _MOST_TILES_FOR_A_PROOF or best.fewest - best.least <= _WIDEST_GAP_FOR_A_PROOF


def _seek_a_perfect_board(best: BestFit, budget: Budget, share: float) -> None:
    """`solve` is far faster than these searches at finding or ruling out a board with no fault."""

    class Quiet(Budget):
        def report(
            self, message: str, *, best: Callable[[], Any] | None = None, bound: int | None = None
        ) -> None:
            report()

    report = best.report
    part = budget.part(share * min(budget.seconds_left, _LONGEST_SECONDS_SHARED)).aside("search")
    result = solve_within(best.puzzle, Quiet(part.settings, part))
    if result.status is Status.SOLVED and result.answer:
        best.offer(result.answer)
    elif result.status is Status.IMPOSSIBLE:
        best.least = 1
