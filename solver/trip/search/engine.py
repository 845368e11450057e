"""The search as an engine of `solve`. It loads numpy and the kernels only for a larger trip."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from tabletop.puzzles.words import counted
from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.trip.best_so_far import NO_LIMIT, BestSoFar
from tabletop.solver.trip.itinerary import Itinerary
from tabletop.solver.trip.reach import nearest_first, reach_of
from tabletop.solver.trip.search.dense import DensePass, is_dense
from tabletop.solver.trip.search.plain import PlainPass, is_small
from tabletop.solver.trip.search.regions import RegionSearch
from tabletop.solver.trip.search.steps import Order, UnfinishedError
from tabletop.solver.trip.trip import Trip, needing

if TYPE_CHECKING:
    from tabletop.solver.trip.search.beam import BeamSearch

_WORK_FOR_A_GUESS = 50_000


class TripSearch:
    """The search for a trip that plays a fixed number of attractions."""

    def __init__(self, trip: Trip) -> None:
        self.trip = trip

    def improve(
        self,
        progress: BestSoFar,
        budget: Budget,
        *,
        earliest: tuple[int, ...] = (),
        work: int | None = None,
        any_one: bool = False,
    ) -> None:
        """Improve `progress` until it is proved or the budget ends.

        It also ends after the first pass past `work`, and with `any_one` once there is an answer.
        """
        if progress.proved or (any_one and progress.best):
            return
        order = Order(self.trip, earliest)
        try:
            if is_small(self.trip) or is_dense(self.trip):
                one_pass = PlainPass if is_small(self.trip) else DensePass
                progress.offer(one_pass(order, progress.to_beat, budget).run())
                progress.prove()
            else:
                self._beam.run(order, progress, budget, work, any_one)
        except UnfinishedError as error:
            progress.obstacle = str(error)
        except MemoryError:
            progress.obstacle = "the search ran out of memory"

    @cached_property
    def _beam(self) -> "BeamSearch":
        with start_up:
            from tabletop.solver.trip.search.beam import BeamSearch
        return BeamSearch(self.trip)


Finisher = Callable[[TripSearch, BestSoFar, Budget], None]
"""What takes a search from its first itinerary to a proof."""


def best(
    trip: Trip, budget: Budget, any_one: bool = False, finish: Finisher = TripSearch.improve
) -> Result[Itinerary]:
    """The best itinerary; or with `any_one`, the first that is found."""
    if trip.conditions.within is not None:
        return _most_within(trip, budget, any_one, finish)
    search, progress = TripSearch(trip), first_look(trip)
    if any_one:
        search.improve(progress, budget, any_one=True)
    else:
        finish(search, progress, budget)
    return progress.result(budget)


def limit_of(trip: Trip) -> tuple[int, int]:
    """The least cost that is too much for the trip's conditions."""
    within = trip.conditions.within
    return (NO_LIMIT, NO_LIMIT) if within is None else (min(within + 1, NO_LIMIT), 0)


def first_look(trip: Trip, limit: tuple[int, int] = (NO_LIMIT, NO_LIMIT)) -> BestSoFar:
    """What is known at once: a route's first itinerary, or that too little can be reached."""
    progress, reach = BestSoFar(trip.options.need, limit), reach_of(trip)
    if reach.playable < trip.options.need or (trip.options.need, 0) >= limit:
        progress.prove()
    elif trip.is_route and trip.conditions.in_words():
        RegionSearch(trip).run(progress)
    elif trip.is_route:
        progress.offer(nearest_first(trip, reach))
    return progress


def _most_within(trip: Trip, budget: Budget, any_one: bool, finish: Finisher) -> Result[Itinerary]:
    """Find the most attractions that fit in the turns, and then shorten that trip.

    A trip with one visit left out is still a trip, so past a number that fails, all fail.
    """
    limit = limit_of(trip)
    played, too_many = 0, min(trip.options.need + 1, len(trip.attractions) + 1, limit[0])
    found: tuple[TripSearch, BestSoFar] | None = None
    attempt = BestSoFar(1, proved=True)
    while played + 1 < too_many and not (any_one and found):
        need = 1 if any_one else (played + too_many + 1) // 2
        search = TripSearch(needing(trip, need))
        attempt = first_look(search.trip, limit)
        if need > played + 1:
            # Bisection takes only quick verdicts. A hard question waits until it is the last.
            search.improve(attempt, budget.aside(), work=_WORK_FOR_A_GUESS, any_one=True)
            if not (attempt.best or attempt.proved):
                need, search = played + 1, TripSearch(needing(trip, played + 1))
                attempt = first_look(search.trip, limit)
        search.improve(attempt, budget.aside(), any_one=True)
        if attempt.best:
            played, found, so_far = need, (search, attempt), Itinerary(trip, attempt.best.steps)
            budget.report(
                f"found {counted(need, 'attraction')} so far", best=partial(replace, so_far)
            )
        elif attempt.proved:
            too_many = need
        else:
            break
    if found is None:
        return attempt.result(budget)
    search, progress = found
    if not any_one:
        finish(search, progress, budget.aside())
    assert progress.best is not None
    result = replace(progress.result(budget), answer=Itinerary(trip, progress.best.steps))
    if played + 1 == too_many:
        return result
    reason = f"{attempt.obstacle or budget.why_unfinished}; a trip of more attractions may exist"
    return replace(result, status=Status.FEASIBLE, bound=None, reason=reason)
