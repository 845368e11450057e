"""Routes of 7 attractions and 5 tickets under every mix of conditions, beside the CP-SAT engine."""

import argparse
import gc
import statistics
import time
from itertools import combinations

from benchmarks.trip_jobs import conditioned, route
from tabletop.solver import Settings, Status
from tabletop.solver.trip import solve
from tabletop.solver.trip.itinerary import rank

CONDITIONS = ("avoid", "end", "returns", "in_order", "within")
MIXES = [mix for size in range(6) for mix in combinations(CONDITIONS, size)]
QUESTIONS = {
    "the best trip": {},
    "`--top 10`": {"top": 10},
    "`--explain`": {"explain": True},
}


def timed(trip, engine, seconds, asked):
    """What is proved, or None, and the CPU seconds of the whole call."""
    started = time.process_time()
    result = solve(trip, Settings(engine=engine, workers=1, time_limit=seconds), **asked)
    spent, answer = time.process_time() - started, result.answer
    if result.status is Status.OPTIMAL:
        return [rank(each) for each in answer.alternatives or [answer]], spent
    return result.status if result.status is Status.IMPOSSIBLE else None, spent


def row(question, trips, peer_trips, seconds):
    asked = QUESTIONS[question]
    answers, times = zip(*(timed(trip, "search", seconds, asked) for trip in trips), strict=True)
    ordered = sorted(times)
    figures = [statistics.median(times), ordered[len(times) * 99 // 100], ordered[-1]]
    cells = [question, f"{sum(map(bool, answers))}/{len(trips)}"]
    cells += [f"{1000 * figure:.1f} ms" for figure in figures]
    chosen = (
        range(len(trips))[:: max(1, len(trips) // peer_trips)][:peer_trips] if peer_trips else ()
    )
    peer = {index: timed(trips[index], "cpsat", seconds, asked) for index in chosen}
    for index, (answer, _) in peer.items():
        if answer and answers[index] and answer != answers[index]:
            raise SystemExit(f"{trips[index]}: the search gives {answers[index]}, CP-SAT {answer}")
    if not peer:
        return [*cells, ""]
    median = statistics.median(spent for _, spent in peer.values())
    ratio = median / statistics.median(times[index] for index in peer)
    proved = sum(bool(answer) for answer, _ in peer.values())
    return [*cells, f"{proved}/{len(peer)}, {median:.2g} s, {float(f'{ratio:.2g}'):g}x"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a few trips, and no peer")
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--trips", type=int, default=12, help="how many for each mix")
    parser.add_argument("--peer-trips", type=int, default=12, help="how many CP-SAT is given")
    parser.add_argument("--seconds", type=float, default=5, help="the limit for each trip")
    arguments = parser.parse_args()
    mixes, each = (MIXES[::8], 1) if arguments.quick else (MIXES, arguments.trips)
    seeds = iter(range(arguments.first_seed, arguments.first_seed + len(mixes) * each))
    trips = [conditioned(next(seeds), mix) for mix in mixes for _ in range(each)]
    # Load both engines and the kernels before the clock starts.
    timed(route(0, 7, 5), "search", None, {})
    timed(route(0, 2, 0), "cpsat", None, {})
    gc.freeze()  # Or the search would be charged for collections that walk the peer's modules.
    print("| question | search proved | median | 99th percentile | worst | CP-SAT |")
    print("|---|---|---|---|---|---|")
    for question, asked in QUESTIONS.items():
        peer_trips = 0 if asked or arguments.quick else arguments.peer_trips
        cells = row(question, trips[:: 4 if asked else 1], peer_trips, arguments.seconds)
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
