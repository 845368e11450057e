"""Routes and plans: the tuned search beside the CP-SAT engine and a breadth-first search."""

import argparse
import math
import statistics
import time
from functools import partial

from benchmarks.trip_jobs import grand_tour, plan, route, scattered_route
from tabletop.puzzles.snapshots.rules.moves import ends_at
from tabletop.puzzles.snapshots.rules.view import moves_from
from tabletop.solver.result import Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings
from tabletop.solver.trip import solve
from tabletop.solver.trip.search.cost_to_go import with_table

# What makes each job, how many the search solves, and how many each peer does.
JOBS = {
    "route 7+5": (partial(route, attractions=7, tickets=5), 100, 5),
    "plan": (plan, 100, 5),
    "route 20+6": (partial(route, attractions=20, tickets=6), 20, 3),
    "scattered 20+6": (partial(scattered_route, attractions=20, tickets=6), 20, 3),
    "48 states": (grand_tour, 48, 5),
    "route 36+0": (partial(route, attractions=36, tickets=0), 3, 3),
    "route 26+6": (partial(route, attractions=26, tickets=6), 3, 3),
}
MOST_BFS_STATES = 200_000
SMALL_ENOUGH_FOR_BFS = ("route 7+5", "plan")


def breadth_first(trip, seconds):
    """The turns and tickets of the best trip, by the referee's moves; None if it gives up."""
    deadline = time.process_time() + seconds
    size, corners = trip.options.hand_size, trip.options.four_corners
    layer = [(trip.start, frozenset(), 0)]
    seen, turns = set(layer), 0
    while layer:
        following, turns = [], turns + 1
        for space, used, played in layer:
            if time.process_time() > deadline or len(seen) > MOST_BFS_STATES:
                return None
            hand = [card for card in trip.cards[: size + len(used)] if card.name not in used]
            for move in moves_from(space, hand, corners):
                cards = used | {name for name in (move.ticket, move.visit) if name}
                state = (ends_at(move, space, trip.by_name), cards, played + bool(move.visit))
                if state not in seen:
                    seen.add(state)
                    following.append(state)
        layer = following
        if wins := [len(used) - n for _, used, n in layer if n == trip.options.need]:
            return turns, min(wins)
    return None


def by_engine(engine, trip, seconds):
    result = solve(trip, Settings(engine=engine, workers=1, time_limit=seconds))
    if result.status is Status.OPTIMAL:
        return result.answer.turns, result.answer.tickets_used
    return result.status if result.status is Status.IMPOSSIBLE else None


def timed(method, trips, seconds):
    """Each trip's proved answer, and its CPU seconds or infinity."""
    answers, times = [], []
    for trip in trips:
        started = time.process_time()
        answers.append(method(trip, seconds))
        times.append(time.process_time() - started if answers[-1] else math.inf)
    return answers, times


def shown(seconds):
    return f"{seconds:.3g} s" if math.isfinite(seconds) else "unproved"


def row(name, quick, seconds, peer_trips):
    make, count, peer_count = JOBS[name]
    peer_count = peer_trips or peer_count
    trips = [make(seed) for seed in range(1 if quick else count)]
    answers, times = timed(partial(by_engine, "search"), trips, seconds)
    cells = [name, proved(times), shown(statistics.median(times)), shown(max(times))]
    for peer in (partial(by_engine, "cpsat"), breadth_first):
        if peer is breadth_first and name not in SMALL_ENOUGH_FOR_BFS:
            cells.append("")
            continue
        peer_answers, peer_times = timed(peer, trips[:peer_count], seconds)
        for ours, theirs in zip(answers, peer_answers, strict=False):
            if ours and theirs and ours != theirs:
                raise SystemExit(f"{name}: the search gives {ours}, a peer {theirs}")
        median = statistics.median(peer_times)
        ratio = median / statistics.median(times[:peer_count])
        versus = f", {float(f'{ratio:.2g}'):g}x" if 0 < ratio < math.inf else ""
        cells.append(f"{proved(peer_times)}, {shown(median)}{versus}")
    return cells


def proved(times):
    return f"{sum(map(math.isfinite, times))}/{len(times)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one trip a job, and a short limit")
    parser.add_argument("--job", action="append", choices=JOBS, help="only these")
    parser.add_argument("--seconds", type=float, default=5, help="the limit for each trip")
    parser.add_argument("--peer-trips", type=int, help="how many trips each peer is given")
    arguments = parser.parse_args()
    # Load both engines and every kernel before the clock starts.
    with_table(route(0, 2, 0), Budget(Settings()))
    by_engine("search", route(0, 7, 5), None)
    by_engine("cpsat", route(0, 2, 0), None)
    print("| job | search proved | median | worst | CP-SAT | breadth-first |")
    print("|---|---|---|---|---|---|")
    for name in arguments.job or JOBS:
        seconds = 1 if arguments.quick else arguments.seconds
        cells = row(name, arguments.quick, seconds, arguments.peer_trips)
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
