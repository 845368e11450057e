"""The passes of the beam that `fit` makes: over the whole board, or over a window of the best."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from itertools import accumulate
from random import Random

from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.rules.dragon_king import score_layout
from tabletop.solver.dragon.fitting.best import BestFit, Fit
from tabletop.solver.dragon.search.mismatch.beam.one_pass import FitPass, widest
from tabletop.solver.dragon.search.mismatch.beam.plan import ORIENTATIONS, width_shares
from tabletop.solver.dragon.search.mismatch.beam.tables import FitTables
from tabletop.solver.runtime.budget import MEMORY_BYTES, Budget
from tabletop.solver.runtime.threads import kernel_threads

_MEMORY = MEMORY_BYTES * 3 // 4
_LEAST_WIDTH, _MOST_WIDTH = 16, 1 << 26
# What Python spends on a level and on a tile, in the time of a state.
_STATES_PER_LEVEL, _STATES_PER_TILE = 4_000, 500
_SMALLEST_WINDOW, _LEAST_WINDOW_WIDTH, _WINDOWS_PER_TURN = 3, 256, 8
_SHARE_OF_TIME_PLANNED = 0.97
_LAST_LEAP = 6


class Passes:
    """Each offers its board, if it finds one that is good enough."""

    def __init__(self, best: BestFit, budget: Budget, pool: Executor) -> None:
        self.any_finished = False
        """Whether a fresh pass has reached the last cell. Conditions can make them all die."""
        self._best, self._budget, self._pool = best, budget, pool
        self._rng = Random(budget.settings.seed)
        self._seconds_per_width = 0.0
        self._window_states = 0.0

    def fresh(self, width: int) -> int:
        """Lay all the free tiles anew. Give the states that it took."""
        fit, began = self._best.fit, self._budget.seconds
        # The beam does not know which tiles may not be spare, so those stay where they are.
        kept = self._pinned(fit) if fit else self._best.puzzle.given
        states, width, finished = self._run(kept, width, self._best.fewest - 1)
        self.any_finished |= finished
        self._seconds_per_width = (self._budget.seconds - began) / width
        return states

    def keeping(self, kept: Iterable[Placement], width: int) -> None:
        """Lay the other tiles around those."""
        self._run(kept, width, self._best.fewest - 1)

    def in_windows(self, states: float) -> None:
        """Large neighborhood search: lift the tiles around a mismatch, and lay them again."""
        best = self._best
        self._window_states += states
        while self._window_states > 0 and best.fit and not (best.proved or self._budget.exhausted):
            kept = {*self._pinned(best.fit), *self._outside_a_window(best.fit)}
            lifted = max(1, best.puzzle.tiles_needed - len(kept))
            width = max(_LEAST_WINDOW_WIDTH, int(states / _WINDOWS_PER_TURN / lifted))
            in_order = [at for at in best.fit.layout.placements if at in kept]
            self._window_states -= self._run(in_order, width, best.fewest)[0]

    def next_width(self, wanted: int, *, alone: bool) -> int:
        """That width; or if the passes have the time to themselves, the last that it allows."""
        affordable = self._budget.seconds_left / max(self._seconds_per_width, 1e-9)
        if affordable < wanted * (_LAST_LEAP if alone else 1):
            wanted = int(affordable)
        return min(max(_LEAST_WIDTH, wanted), _MOST_WIDTH)

    def _pinned(self, fit: Fit) -> Iterable[Placement]:
        puzzle = fit.puzzle
        if puzzle.tiles_needed == len(puzzle.tiles):
            return puzzle.given
        return [at for at in fit.layout.placements if at.tile in puzzle.required_tiles]

    def _outside_a_window(self, fit: Fit) -> list[Placement]:
        puzzle, spans = fit.puzzle, []
        cell = self._rng.choice(self._rng.choice(fit.mismatches))
        for middle, side in zip(cell, (puzzle.width, puzzle.height), strict=True):
            length = self._rng.randint(min(_SMALLEST_WINDOW, side), side)
            first = min(max(0, middle - self._rng.randrange(length)), side - length)
            spans.append(range(first, first + length))
        return [at for at in fit.layout.placements if at.x not in spans[0] or at.y not in spans[1]]

    def _run(self, kept: Iterable[Placement], width: int, most: int) -> tuple[int, int, bool]:
        """The states that a pass took, the width that it had, and whether it found a board."""
        best, budget = self._best, self._budget
        puzzle = replace(best.puzzle, given=tuple(kept))
        states = _STATES_PER_TILE * len(puzzle.tiles)
        most -= len(score_layout(puzzle, puzzle.given_layout).mismatches)
        free = puzzle.tiles_needed - len(puzzle.given)
        may_lose_tiles = len(puzzle.given) < len(puzzle.required_tiles) < len(puzzle.tiles)
        if most < 0 or not free or may_lose_tiles or budget.exhausted:
            return states, width, False
        tables = FitTables(puzzle, self._rng.randrange(ORIENTATIONS), self._rng)
        width = min(width, widest(tables, _MEMORY, threads := kernel_threads(budget)))
        beam = FitPass(tables, width, threads, self._pool)
        widths = [max(_LEAST_WIDTH, share * width) for share in width_shares(len(tables.steps))]
        ahead = [*accumulate(reversed(widths))][::-1]
        began, set_up = budget.seconds, states
        for depth, planned in enumerate(widths):
            if depth > len(widths) // 8:
                # Narrow the rest of the pass, if at its pace so far it would not end in time.
                pace = (states - set_up) / max(budget.seconds - began, 1e-6)
                affordable = _SHARE_OF_TIME_PLANNED * budget.seconds_left * pace
                affordable -= _STATES_PER_LEVEL * (len(widths) - depth) + set_up
                planned *= min(1, affordable / ahead[depth])
            beam.advance(max(_LEAST_WIDTH, int(planned)), most, lambda: budget.exhausted)
            states += beam.size + _STATES_PER_LEVEL
            budget.spend(beam.size)
            best.report()
            if not beam.size:
                return states, width, False
        best.offer(beam.best())
        return states, width, True
