"""The fewest turns, and then the fewest tickets: choosing engines and wording the result."""

from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snapshots.components.cards import label
from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.settings import Settings
from tabletop.solver.trip.best_so_far import BestSoFar
from tabletop.solver.trip.reach import (
    MOST_NAMED,
    Reach,
    nearest_first,
    only_playable,
    reach_of,
    why_impossible,
)
from tabletop.solver.trip.trip import Itinerary, Trip, refereed

_WORK_BEFORE_CPSAT = 300_000
_MOST_TICKETS_FOR_CPSAT = 2


def solve(trip: Trip, settings: Settings | None = None) -> Result[Itinerary]:
    """The itinerary with the fewest turns, and among those the fewest tickets.

    `OPTIMAL` means that both are proved. Out of time, it is `FEASIBLE` with a `bound` on the
    turns, or for a plan perhaps `UNKNOWN`.
    """
    budget = Budget(settings or Settings())
    engine = "cpsat" if budget.settings.engine == "cpsat" else "search"
    reach = reach_of(trip)
    if trip.is_route and reach.playable < trip.options.need:
        return budget.result(Status.IMPOSSIBLE, None, engine, reason=why_impossible(trip, reach))
    progress = BestSoFar(bound=trip.options.need, engine=engine)
    if trip.is_route:
        progress.offer(nearest_first(trip, reach), engine)
    if reach.playable < trip.options.need:
        progress.prove(engine)
    else:
        _run_engines(trip, progress, budget)
    if progress.best is not None:
        return _with_itinerary(refereed(progress.best), progress, budget)
    if progress.proved:
        reason = _why_no_plan(trip, reach, budget)
        return budget.result(Status.IMPOSSIBLE, None, progress.engine, reason=reason)
    reason = f"{progress.obstacle or budget.why_unfinished} before an itinerary was found"
    return budget.result(Status.UNKNOWN, None, engine, bound=progress.bound, reason=reason)


def _run_engines(trip: Trip, progress: BestSoFar, budget: Budget) -> None:
    engine = budget.settings.engine
    if engine == "cpsat":
        # A model of turns cannot show that there is no plan, so the search finds its horizon.
        if not trip.is_route:
            _search(trip, progress, budget, any_one=True)
            progress.start_over(trip.options.need, engine)
        if not progress.proved and progress.best is not None:
            _cpsat(trip, progress, budget)
        return
    if engine == "auto" and _suits_cpsat(trip):
        _search(trip, progress, budget, work=_WORK_BEFORE_CPSAT)
        if not progress.proved and not budget.exhausted:
            with suppress(InputError):  # Too large for the model: the search goes on.
                _cpsat(trip, progress, budget.part(budget.seconds_left * 0.75))
    if not progress.proved:
        _search(trip, progress, budget)


def _suits_cpsat(trip: Trip) -> bool:
    """Past the search's table, CP-SAT's cuts prove more, unless tickets multiply its arcs."""
    with start_up:
        from tabletop.solver.trip.search.engine import fits_a_table
    few = len(trip.tickets) <= _MOST_TICKETS_FOR_CPSAT
    one_way = not any(ticket.round_trip for ticket in trip.tickets)
    return trip.is_route and not fits_a_table(trip) and few and one_way


def _search(
    trip: Trip, progress: BestSoFar, budget: Budget, work: int | None = None, any_one: bool = False
) -> None:
    with start_up:
        from tabletop.solver.trip.search.engine import search, warm_up

        warm_up(trip.options.four_corners)
    search(trip, progress, budget, work=work, any_one=any_one)


def _cpsat(trip: Trip, progress: BestSoFar, budget: Budget) -> None:
    with start_up:
        from tabletop.solver.trip.model.engine import improve
    improve(trip, progress, budget)


def _with_itinerary(best: Itinerary, progress: BestSoFar, budget: Budget) -> Result[Itinerary]:
    if progress.proved:
        return budget.result(Status.OPTIMAL, best, progress.engine, bound=best.turns)
    doubt = "fewer turns" if progress.bound < best.turns else "as few turns with fewer tickets"
    reason = f"{progress.obstacle or budget.why_unfinished}; a trip of {doubt} may exist"
    return budget.result(
        Status.FEASIBLE, best, progress.engine, bound=progress.bound, reason=reason
    )


def _why_no_plan(trip: Trip, reach: Reach, budget: Budget) -> str:
    need = trip.options.need
    most = min(reach.playable, need - 1)
    witness, settled = _longest_plan(trip, most, budget)
    played = witness.trip.options.need if witness else 0
    if reach.playable < need and played == reach.playable:
        return why_impossible(trip, reach)
    if not settled:
        return f"{need} attractions cannot be played from this deck, but at least {played} can"
    count = only_playable(played, need)
    hand = witness.last_hand if witness else trip.cards[: trip.options.hand_size]
    cards = ", ".join(map(label, hand[:MOST_NAMED]))
    clog = "every way ends with a hand that cannot be played"
    return f"{count}: {clog} (one that gets furthest holds {cards})"


def _longest_plan(trip: Trip, most: int, budget: Budget) -> tuple[Itinerary | None, bool]:
    """A plan with as many attractions as possible, up to `most`, and whether that is proved."""
    longest, possible = None, 0
    while possible < most:
        need = (possible + most + 1) // 2
        progress = BestSoFar(bound=need, engine="search")
        shorter = replace(trip, options=structs.replace(trip.options, need=need))
        _search(shorter, progress, budget, any_one=True)
        if progress.best is not None:
            longest, possible = refereed(progress.best), need
        elif progress.proved:
            most = need - 1
        else:
            return longest, False
    return longest, True
