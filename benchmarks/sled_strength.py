"""Snow Tails bots against the plan that knows the deck: `python -m benchmarks.sled_strength`."""

import argparse
import math
import statistics
from random import Random

from benchmarks.sled_plans import print_header, print_row
from tabletop.puzzles.snow_tails import load_course, shuffled_deck, time_trial
from tabletop.solver.sled import plan_from
from tabletop.solver.sled.advice.adviser import advised, greedy

MOST_TURNS = 200


def turns_of(bot, race, rng):
    """None if the sled does not finish."""
    while race.to_move is not None and race.round <= MOST_TURNS:
        race = race.play(bot(race.view(0), rng))
    return race.round if race.finishers else None


def compare(name, deals):
    course = load_course(name)
    races = [time_trial(course, shuffled_deck(seed), seed % 5 + 1).start() for seed in range(deals)]
    results = [plan_from(race) for race in races]
    if any(result.status != "optimal" for result in results):
        raise SystemExit(f"a plan for {name} was not proved")
    best = [result.answer.turns for result in results]
    print_row(name, "optimal plan", f"{statistics.mean(best):.2f}", "", "1.00", f"0/{deals}")
    for bot in (advised, greedy):
        turns = [turns_of(bot, race, Random(seed)) for seed, race in enumerate(races)]
        pairs = [(own, least) for own, least in zip(turns, best, strict=True) if own]
        gaps = [own - least for own, least in pairs]
        margin = 1.96 * statistics.stdev(gaps) / math.sqrt(len(gaps))
        own, least = map(statistics.mean, zip(*pairs, strict=True))
        gap, lost = f"{own - least:.2f} ± {margin:.2f}", f"{deals - len(pairs)}/{deals}"
        print_row(name, bot.__name__, f"{own:.2f}", gap, f"{own / least:.2f}", lost)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="ten deals on one course")
    quick = parser.parse_args().quick
    print_header("course", "driver", "mean turns", "behind the plan", "ratio", "did not finish")
    for name in ["nutcracker"] if quick else ["nutcracker", "treemendous"]:
        compare(name, 10 if quick else 200)


if __name__ == "__main__":
    main()
