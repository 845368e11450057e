"""The tuned search: ever wider beams, until one has left out nothing that could do better."""

from tabletop.puzzles.words import counted
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.sled.plan import Plan
from tabletop.solver.sled.search.kernel import SearchTables
from tabletop.solver.sled.search.one_pass import RacePass
from tabletop.solver.sled.search.packing import tables_of
from tabletop.solver.sled.tables.bounds import NEVER, TURN_COST, bound_for, build_bounds, cost_of
from tabletop.solver.sled.tables.landings import build_landings
from tabletop.solver.sled.trial import TimeTrial

ENGINE = "search"
WIDTHS = (32, 256, 2048, 8192, 32768, None)


def plan_by_search(trial: TimeTrial, budget: Budget) -> Result[Plan]:
    """Beam search with widening beams, then breadth-first branch and bound."""
    race = trial.starts[0]
    table = build_landings(race.course, race.lead_place, race.felled)
    bounds = build_bounds(table, trial.max_dents, budget)
    if bounds is None:
        return budget.result(Status.UNKNOWN, None, ENGINE, reason=budget.why_unfinished)
    search = _Search(trial, tables_of(trial, table, bounds), budget)
    for width in WIDTHS:
        if search.is_settled or not search.run_pass(search.cost, width):
            break
    while not search.is_settled and search.raise_floor():
        pass
    return search.result()


class _Search:
    """The best plan so far, and a floor under the cost of any plan."""

    def __init__(self, trial: TimeTrial, tables: SearchTables, budget: Budget) -> None:
        self._trial = trial
        self._tables = tables
        self._budget = budget
        self._plan: Plan | None = None
        self.cost = NEVER
        self._floor = min(bound_for(tables.bounds, race) for race in trial.starts)

    @property
    def is_settled(self) -> bool:
        return self._floor >= self.cost

    def run_pass(self, cutoff: int, width: int | None) -> bool:
        """Look for a plan that costs less than `cutoff`. False if time or memory ran out."""
        fewest = self._floor // TURN_COST
        try:
            race_pass = RacePass(self._tables, self._trial.starts, cutoff, width)
            found = race_pass.run(self._budget, self._report, patience=4 * fewest + 40)
        except MemoryError:  # The process has less than the search allows itself.
            return False
        self._floor = max(self._floor, found.floor)
        if found.route:
            plan = self._plan = self._trial.plan_of(*found.route)
            self.cost = cost_of(plan.turns, plan.past_line, plan.dents)
            if self.cost != found.cost:
                raise EngineError("the referee scores a plan differently from the search")
        return found.ran_to_its_end

    def raise_floor(self) -> bool:
        """Rule out one more turn, which takes far fewer states than matching the best plan."""
        return self.run_pass(min(self.cost, (self._floor // TURN_COST + 1) * TURN_COST), None)

    def _report(self) -> None:
        fewest = self._floor // TURN_COST
        so_far = counted(self._plan.turns, "turn") if self._plan else "no plan yet"
        self._budget.report(f"{so_far}; at least {fewest}", best=lambda: self._plan, bound=fewest)

    def result(self) -> Result[Plan]:
        budget, plan = self._budget, self._plan
        if self.is_settled and plan is None:
            return budget.result(Status.IMPOSSIBLE, None, ENGINE, reason=self._trial.why_impossible)
        bound = min(self._floor, self.cost) // TURN_COST
        if self.is_settled:
            return budget.result(Status.OPTIMAL, plan, ENGINE, bound=bound)
        reason = budget.why_unfinished if budget.exhausted else "a proof would outgrow memory"
        status = Status.FEASIBLE if plan else Status.UNKNOWN
        return budget.result(status, plan, ENGINE, bound=bound, reason=reason)
