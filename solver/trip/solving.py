"""The fewest turns, and then the fewest tickets: choosing engines and wording the result."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.limits import check_limit
from tabletop.solver.result import EngineError, ModelTooLargeError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.settings import Settings
from tabletop.solver.trip.best_so_far import NO_LIMIT, BestSoFar
from tabletop.solver.trip.explaining import card_costs, why_no_trip
from tabletop.solver.trip.itinerary import Itinerary, cost, rank
from tabletop.solver.trip.refereed import RefereedTrip
from tabletop.solver.trip.search import engine as search
from tabletop.solver.trip.search.dense import is_dense
from tabletop.solver.trip.search.ranking import ranked
from tabletop.solver.trip.trip import Trip, needing

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel

MOST_ALTERNATIVES = 1_000

_WORK_BEFORE_CPSAT = 300_000
_MOST_TICKETS_FOR_CPSAT = 2

_Best = Callable[[Trip, Budget, bool], Result[Itinerary]]
_Ranked = Callable[[Itinerary, int, Budget], tuple[list[Itinerary], bool]]


def solve(
    trip: Trip, settings: Settings | None = None, *, top: int | None = None, explain: bool = False
) -> Result[Itinerary]:
    """The itinerary with the fewest turns, and among those the fewest tickets.

    For a route, `top` asks for that many `alternatives`, and `explain` for each card's `costs`.
    `OPTIMAL` means that all of it is proved. Out of time, it is `FEASIBLE` with a `bound` on the
    turns, or perhaps `UNKNOWN`.
    """
    if (top is not None or explain) and not trip.is_route:
        raise InputError("only a route has alternatives and costs")
    if top is not None and top < 1:
        raise InputError(f"ask for at least 1 itinerary, not {top}")
    check_limit(top or 0, MOST_ALTERNATIVES, "alternatives")
    return TripProblem(trip, top, explain).solve(settings)


@dataclass(frozen=True)
class TripProblem(RefereedTrip):
    """A trip, with what else is asked of it."""

    top: int | None = None
    explain: bool = False

    def by_search(self, budget: Budget) -> Result[Itinerary]:
        return self._answered(search.best, ranked, budget)

    def by_faster(self, budget: Budget) -> Result[Itinerary]:
        return self._answered(partial(search.best, finish=_finish_by_faster), ranked, budget)

    def by_cpsat(self, budget: Budget) -> Result[Itinerary]:
        with start_up:
            from tabletop.solver.trip.model import engine
        return self._answered(_best_by_cpsat, engine.ranked, budget)

    def model(self, result: Result[Any]) -> "CpModel":
        from tabletop.solver.trip.model.engine import model_holding

        return model_holding(self.trip, result.answer).model

    def value(self, answer: Itinerary) -> Any:
        if self.top is None:
            return rank(answer) if self.trip.conditions.within is not None else cost(answer)
        # The last entry makes a list that was cut short compare as worse than the whole one.
        return [*map(rank, answer.alternatives or [answer]), (NO_LIMIT,)]

    def _refutes(self, witness: Result[Itinerary], claim: Result[Itinerary]) -> bool:
        """Two best itineraries may play other cards, so costs are compared for those in both."""
        one, other = witness.answer, claim.answer
        if one and other and one.costs and other.costs:
            both = set(one.costs) & set(other.costs) - (set(one.visits) ^ set(other.visits))
            if any(one.costs[name] != other.costs[name] for name in both):
                return True
        return super()._refutes(witness, claim)

    def _answered(self, best: _Best, rank_from: _Ranked, budget: Budget) -> Result[Itinerary]:
        def other(trip: Trip, any_one: bool = False) -> Result[Itinerary]:
            try:
                found = best(trip, budget.aside(), any_one)
            except ModelTooLargeError as error:
                # The verdict stands, and a reason for it may come from the search.
                if not any_one:
                    return budget.result(Status.UNKNOWN, None, "cpsat", reason=str(error))
                found = search.best(trip, budget.aside(), any_one)
            if found.answer is not None:
                self.check(found.answer, found.status)
            return found

        result = best(self.trip, budget, False)
        if result.status is Status.IMPOSSIBLE:
            reason, conflict = why_no_trip(self.trip, partial(other, any_one=True))
            result = replace(result, reason=reason, conflict=conflict)
        elif result.status is Status.OPTIMAL and (first := result.answer):
            others, all_ranked = rank_from(first, self.top, budget) if self.top else ([], True)
            costs, all_costed = card_costs(first, other) if self.explain else (None, True)
            result = replace(result, answer=replace(first, alternatives=tuple(others), costs=costs))
            if not (all_ranked and all_costed):
                why = budget.why_unfinished if budget.exhausted else "the engine met a limit"
                missing = "costs" if all_ranked else "alternatives"
                reason = f"this trip is proved best, but {why} before all the {missing} were"
                result = replace(result, status=Status.FEASIBLE, reason=reason)
        return replace(result, seconds=budget.seconds, work=budget.work)


def _best_by_cpsat(trip: Trip, budget: Budget, any_one: bool) -> Result[Itinerary]:
    """The model's answer. Only when it has none does the search's first look stand in."""
    from tabletop.solver.trip.model import engine

    fewest = trip if trip.conditions.within is None else needing(trip, 1)
    try:
        result = engine.best(trip, budget, any_one)
    except ModelTooLargeError:
        progress = search.first_look(fewest, search.limit_of(trip))
        if not trip.is_route:
            search.TripSearch(fewest).improve(progress, budget.aside(), any_one=True)
        if progress.proved and (progress.best is None or (fewest is trip and trip.is_route)):
            return progress.result(budget)
        raise
    if result.status is not Status.UNKNOWN or fewest is not trip:
        return result
    progress = search.first_look(trip)
    if progress.proved:
        return progress.result(budget)
    progress.engine, progress.bound = "cpsat", max(progress.bound, result.bound or 0)
    return progress.result(budget) if progress.best else result


def _finish_by_faster(run: search.TripSearch, progress: BestSoFar, budget: Budget) -> None:
    if not progress.proved and _suits_cpsat(run.trip):
        run.improve(progress, budget, work=_WORK_BEFORE_CPSAT)
        if not progress.proved and not budget.exhausted:
            with suppress(ModelTooLargeError):
                _improve_by_cpsat(run.trip, progress, budget.part(budget.seconds_left * 0.75))
    run.improve(progress, budget)


def _suits_cpsat(trip: Trip) -> bool:
    """Past the search's table, CP-SAT's cuts prove more, unless tickets multiply its arcs."""
    few = len(trip.tickets) <= _MOST_TICKETS_FOR_CPSAT
    one_way = not any(ticket.round_trip for ticket in trip.tickets)
    if not (trip.is_route and few and one_way) or trip.conditions.in_order or is_dense(trip):
        return False
    with start_up:
        from tabletop.solver.trip.search.beam import fits_a_table
    return not fits_a_table(trip)


def _improve_by_cpsat(trip: Trip, progress: BestSoFar, budget: Budget) -> None:
    with start_up:
        from tabletop.solver.trip.model.engine import best_between
    result = best_between(trip, progress.bound, progress.to_beat[0], budget)
    settled = result.status in (Status.OPTIMAL, Status.IMPOSSIBLE)
    if (
        settled
        and progress.best
        and not (result.answer and cost(result.answer) <= progress.to_beat)
    ):
        raise EngineError("CP-SAT's optimum is worse than a known itinerary")
    progress.offer(result.answer, "cpsat")
    progress.raise_bound(result.bound or 0)
    if settled:
        progress.prove("cpsat")
