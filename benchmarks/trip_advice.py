"""Solo SnapShots: the turns that the bots take, beside the optimal plan that knows the deck."""

import argparse
import statistics
import time
from random import Random

from benchmarks.trip_jobs import plan
from tabletop.solver.result import Status
from tabletop.solver.settings import Settings
from tabletop.solver.trip import solve
from tabletop.solver.trip.advice.adviser import advised, greedy

MOST_TURNS = 100


def turns_taken(bot, trip, seed):
    """None if the bot does not win."""
    rng, state = Random(seed), trip.record().start()
    for turn in range(1, MOST_TURNS + 1):
        state = state.play(bot(state.view(0), rng))
        if state.outcome:
            return turn if state.outcome.winners else None
    return None


def fewest_turns(trip, _seed):
    result = solve(trip, Settings(workers=1, time_limit=None))
    return result.answer.turns if result.status is Status.OPTIMAL else None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="10 deals instead of 200")
    deals = {seed: plan(seed) for seed in range(10 if parser.parse_args().quick else 200)}
    winnable = {seed: trip for seed, trip in deals.items() if fewest_turns(trip, seed)}
    players = {
        "optimal plan": fewest_turns,
        "advised": lambda trip, seed: turns_taken(advised, trip, seed),
        "greedy": lambda trip, seed: turns_taken(greedy, trip, seed),
    }
    print(f"{len(winnable)} of {len(deals)} deals can be won.\n")
    print("| player | won | mean turns | over the plan on those deals | CPU a game |")
    print("|---|---|---|---|---|")
    best = {}
    for name, player in players.items():
        started = time.process_time()
        won = {seed: turns for seed, trip in winnable.items() if (turns := player(trip, seed))}
        seconds = (time.process_time() - started) / len(winnable)
        best = best or won
        mean = statistics.mean(won.values())
        error = 1.96 * statistics.stdev(won.values()) / len(won) ** 0.5
        excess = mean / statistics.mean(best[seed] for seed in won) - 1
        print(
            f"| {name} | {len(won)} | {mean:.2f} ± {error:.2f} | {excess:.1%} | {seconds:.3f} s |",
            flush=True,
        )


if __name__ == "__main__":
    main()
