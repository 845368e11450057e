"""How often each bot of Snap's table games beats the one below it, with two players."""

import argparse
import time

from tabletop.solver.play.simulation import simulate
from tabletop.solver.settings import Settings

GAMES = ("snap", "double-snap", "dragon-parade")
PAIRS = (("advised", "greedy"), ("greedy", "random"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--game", choices=GAMES, action="append")
    arguments = parser.parse_args()
    deals = 4 if arguments.quick else 200

    print("| game | bot | against | wins | 95% interval | mean scores | CPU seconds a game |")
    print("|---|---|---|---|---|---|---|")
    for game in arguments.game or GAMES:
        for pair in PAIRS:
            started = time.process_time()
            result = simulate(game, pair, Settings(time_limit=None, seed=1), games=deals)
            seconds = (time.process_time() - started) / deals
            ours, theirs = result.answer.by_bot
            low, high = ours.interval
            print(
                f"| `{game}` | `{ours.name}` | `{theirs.name}` | {ours.rate:.0%} "
                f"| {low:.0%} to {high:.0%} | {ours.mean_score:.1f} to {theirs.mean_score:.1f} "
                f"| {seconds:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
