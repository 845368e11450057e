"""How often `advised` wins races and trips against `greedy`, or against the release's `advised`.

Each deal is played once from every seat, with the rival bot in the other seats.
"""

import argparse
import json
import statistics
import subprocess
import time
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from random import Random

from tabletop.puzzles import deal
from tabletop.solver import advise
from tabletop.solver.play.bots import bot_move

GAMES = ("snow-tails", "snapshots")
NAMES = ("Ann", "Ben", "Cy", "Di")
MOST_MOVES = 400

# The release's side. It replays only the moves that are new to it.
RELEASE_BOT = """
import json, sys, msgspec
from random import Random
from tabletop.puzzles import Record
from tabletop.solver.bots import bot_move

opening, played = None, ()
for line in sys.stdin:
    text, seed = json.loads(line)
    record = Record.from_json(text)
    if opening != text | {"moves": []} or record.moves[: len(played)] != played:
        opening, played, state = text | {"moves": []}, (), record.start()
    for move in record.moves[len(played) :]:
        state = state.play(move)
    played = record.moves
    move = bot_move("advised", state.view(state.to_move), Random(seed))
    print(json.dumps(msgspec.to_builtins(move)), flush=True)
"""


class Release:
    """The release's `advised`, in one process that is sent records and answers moves."""

    def __init__(self, python, stack):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command = [python, "-P", "-c", RELEASE_BOT]
        self._child = stack.enter_context(subprocess.Popen(command, **pipes))

    def __call__(self, record, _state, seed):
        print(json.dumps([record.to_json(), seed]), file=self._child.stdin, flush=True)
        answer = self._child.stdout.readline()
        if not answer:
            raise SystemExit("the release's bot has stopped")
        return record.with_moves(json.loads(answer)).moves[-1]


def built_in(name):
    return lambda _record, state, seed: bot_move(name, state.view(state.to_move), Random(seed))


def wins(record, seat, rival, seed):
    """Whether `advised` wins from a seat. Bots block whenever they can, as in `game simulate`."""
    state, advised = record.start(), built_in("advised")
    while state.to_move is not None and len(record.moves) < MOST_MOVES:
        bot = advised if state.to_move == seat else rival
        move = bot(record, state, f"{seed}/{len(record.moves)}")
        move = next((blocked for _, blocked in state.blocked_forms(move)), move)
        record, state = record.with_moves(move), state.play(move)
    return bool(state.outcome) and seat in state.outcome.winners


def measure(row, rival, seeds, log):
    """For each deal, the share of its games that `advised` won. Deals in `log` are not replayed."""
    game, course, players, _ = row
    lines = log.read_text().splitlines() if log and log.exists() else []
    known = {seed: won for *key, seed, won in map(json.loads, lines) if tuple(key) == row}
    for seed in seeds:
        if seed not in known:
            record = deal(game, NAMES[:players], Random(seed), material=course)
            known[seed] = [wins(record, seat, rival, seed) for seat in range(players)]
            if log:
                with log.open("a") as file:
                    print(json.dumps([*row, seed, known[seed]]), file=file)
    return [statistics.mean(known[seed]) for seed in seeds]


def report(row, shares):
    """The games of one deal are not independent, so the interval is over deals."""
    game, course, players, against = row
    rate = statistics.mean(shares)
    margin = 1.96 * statistics.stdev(shares) / len(shares) ** 0.5
    interval = f"{max(0, rate - margin):.1%} to {min(1, rate + margin):.1%}"
    cells = course or game, players, against, len(shares) * players, f"{rate:.1%}", interval
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def report_times(game, course):
    """The CPU time of full advice in the first rounds, when most of a game is still to weigh."""
    warm_up = deal(game, NAMES, Random(0), material=course and "start,straight,finish")
    advise(warm_up.start().view(0))
    state, seconds = deal(game, NAMES, Random(0), material=course).start(), []
    for number in range(3 * len(NAMES)):
        view = state.view(state.to_move)
        if number % 3 == 0:
            started = time.process_time()
            advise(view)
            seconds.append(time.process_time() - started)
        state = state.play(bot_move("greedy", view, Random(number)))
    print(f"{course or game}: advice took", ", ".join(f"{each:.2f} s" for each in seconds))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="8 games a row")
    parser.add_argument("--release", metavar="PYTHON", help="play its `advised`, not `greedy`")
    parser.add_argument("--game", choices=GAMES, action="append")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), action="append")
    parser.add_argument("--course", default="nutcracker")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--log", type=Path, help="keep each deal's result here, and resume from it")
    parser.add_argument("--times", action="store_true", help="time `game advise` instead")
    arguments = parser.parse_args()
    courses = {"snow-tails": arguments.course, "snapshots": None}
    if arguments.times:
        for game in arguments.game or GAMES:
            report_times(game, courses[game])
        return
    games = 8 if arguments.quick else arguments.games
    against = "release" if arguments.release else "greedy"

    print("| game or course | players | against | games | wins | 95% interval |")
    print("|---|---|---|---|---|---|")
    with ExitStack() as stack:
        rival = Release(arguments.release, stack) if arguments.release else built_in("greedy")
        for game, players in product(arguments.game or GAMES, arguments.players or (2, 4)):
            row = game, courses[game], players, against
            seeds = range(arguments.first_seed, arguments.first_seed + max(2, games // players))
            report(row, measure(row, rival, seeds, arguments.log))


if __name__ == "__main__":
    main()
