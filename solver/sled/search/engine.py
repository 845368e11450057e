"""The tuned search: ever wider beams, until one has left out nothing that could do better."""

from collections.abc import Sequence

from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.sled.plan import Plan, replayed, why_impossible
from tabletop.solver.sled.search.kernel import Trial
from tabletop.solver.sled.search.one_pass import RacePass
from tabletop.solver.sled.search.packing import trial_of
from tabletop.solver.sled.tables.bounds import NEVER, TURN_COST, bound_for, build_bounds, cost_of
from tabletop.solver.sled.tables.landings import build_landings

ENGINE = "search"
WIDTHS = (32, 256, 2048, 8192, 32768, None)


def plan_by_search(starts: Sequence[Race], max_dents: int, budget: Budget) -> Result[Plan]:
    """The best plan from any of `starts`, which differ only in their slot."""
    table = build_landings(starts[0].course, starts[0].lead_place)
    bounds = build_bounds(table, max_dents, budget)
    if bounds is None:
        return budget.result(Status.UNKNOWN, None, ENGINE, reason=budget.why_unfinished)
    search = _Search(trial_of(starts, table, bounds, max_dents), starts, budget)
    for width in WIDTHS:
        if search.is_settled or not search.sweep(search.cost, width):
            break
    while not search.is_settled and search.raise_floor():
        pass
    return search.result()


class _Search:
    """The best plan so far, and a floor under the cost of any plan."""

    def __init__(self, trial: Trial, starts: Sequence[Race], budget: Budget) -> None:
        self._trial = trial
        self._starts = starts
        self._budget = budget
        self._plan: Plan | None = None
        self.cost = NEVER
        self._floor = min(bound_for(trial.bounds, race) for race in starts)

    @property
    def is_settled(self) -> bool:
        return self._floor >= self.cost

    def sweep(self, cutoff: int, width: int | None) -> bool:
        """Look for a plan that costs less than `cutoff`. False if time or memory ran out."""
        fewest = self._floor // TURN_COST
        best = f"{self._plan.turns} turns" if self._plan else "no plan yet"
        self._budget.report(f"{best}; at least {fewest}")
        try:
            sweep = RacePass(self._trial, self._starts, cutoff, width)
            found = sweep.run(self._budget, patience=4 * fewest + 40)
        except MemoryError:  # The process has less than the search allows itself.
            return False
        self._floor = max(self._floor, found.floor)
        if found.route:
            plan = self._plan = replayed(*found.route, self._trial.max_dents)
            self.cost = cost_of(plan.turns, plan.past_line, plan.dents)
            if self.cost != found.cost:
                raise EngineError("the referee scores a plan differently from the search")
        return found.ran_to_its_end

    def raise_floor(self) -> bool:
        """Rule out one more turn, which takes far fewer states than matching the best plan."""
        return self.sweep(min(self.cost, (self._floor // TURN_COST + 1) * TURN_COST), None)

    def result(self) -> Result[Plan]:
        budget, plan = self._budget, self._plan
        if self.is_settled and plan is None:
            reason = why_impossible(self._trial.max_dents)
            return budget.result(Status.IMPOSSIBLE, None, ENGINE, reason=reason)
        bound = min(self._floor, self.cost) // TURN_COST
        if self.is_settled:
            return budget.result(Status.OPTIMAL, plan, ENGINE, bound=bound)
        reason = budget.why_unfinished if budget.exhausted else "a proof would outgrow memory"
        status = Status.FEASIBLE if plan else Status.UNKNOWN
        return budget.result(status, plan, ENGINE, bound=bound, reason=reason)
