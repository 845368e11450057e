"""The best sequences of attractions, by Lawler's partition of those that are left."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field

from tabletop.solver.runtime.budget import Budget
from tabletop.solver.trip.best_so_far import BestSoFar
from tabletop.solver.trip.itinerary import Itinerary, cost
from tabletop.solver.trip.search.engine import TripSearch, limit_of
from tabletop.solver.trip.search.steps import UnfinishedError
from tabletop.solver.trip.trip import needing


@dataclass(order=True)
class _Part:
    """The sequences that start alike. Until it is searched, its cost is a lower bound."""

    cost: tuple[int, int]
    unsearched: bool
    earliest: tuple[int, ...]
    fixed: int
    """How many attractions at the start are the same in all of them."""
    best: Itinerary | None = field(default=None, compare=False)


def ranked(first: Itinerary, count: int, budget: Budget) -> tuple[list[Itinerary], bool]:
    """Up to `count` itineraries from the best one on, and whether none is missing."""
    trip = first.trip
    fewest = first.attractions if trip.conditions.within is None else 1
    found: list[Itinerary] = []
    try:
        for need in range(first.attractions, fewest - 1, -1):
            search, known = TripSearch(needing(trip, need)), None if found else first
            for each in _best_first(search, known, count - len(found), limit_of(trip), budget):
                found.append(Itinerary(trip, each.steps))
                budget.report(f"found {len(found)} of the {count} best")
    except UnfinishedError:
        return found, False
    return found, True


def _best_first(
    search: TripSearch, known: Itinerary | None, count: int, limit: tuple[int, int], budget: Budget
) -> Iterator[Itinerary]:
    trip = search.trip
    number = {card.name: index for index, card in enumerate(trip.attractions)}
    least = cost(known) if known else (trip.options.need, 0)
    parts = [_Part(least, known is None, (0,) * len(number), 0, known)]
    while parts and count:
        part = heapq.heappop(parts)
        if part.best is not None:
            yield part.best
            count -= 1
            for rest in _without(part, [number[name] for name in part.best.visits]):
                heapq.heappush(parts, rest)
            continue
        # Once enough are in hand, a part matters only if it beats the last of them.
        in_hand = sorted(other.cost for other in parts if other.best)
        progress = BestSoFar(part.cost[0], in_hand[count - 1] if len(in_hand) >= count else limit)
        search.improve(progress, budget.aside(), earliest=part.earliest)
        if not progress.proved:
            raise UnfinishedError(progress.obstacle)
        if best := progress.best:
            heapq.heappush(parts, _Part(cost(best), False, part.earliest, part.fixed, best))


def _without(part: _Part, sequence: list[int]) -> Iterator[_Part]:
    """The part's other sequences, by the first place at which they differ from this one."""
    for place in range(part.fixed, len(sequence)):
        earliest = [max(place, before) for before in part.earliest]
        for index, card in enumerate(sequence[:place]):
            earliest[card] = index
        earliest[sequence[place]] = place + 1
        if place in earliest:
            yield _Part(part.cost, True, tuple(earliest), place)
