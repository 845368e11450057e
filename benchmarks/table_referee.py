"""How fast the referee of Snap's table games is, against trying every place near the tiles."""

import argparse
import os
import subprocess
import sys
import time
from itertools import product
from pathlib import Path
from random import Random

from tabletop.puzzles.dealing import deal
from tabletop.puzzles.errors import IllegalMoveError
from tabletop.puzzles.snap.components.tiles import ROTATIONS
from tabletop.puzzles.snap.rules.moves import PASS, TableMove

GAMES = ("snap", "double-snap", "dragon-parade")
RECORD = Path(__file__).parent.parent / "examples" / "snap.json"


def listed(state):
    return state.legal_moves()


def tried(state):
    """The baseline: offer the referee every placement that could touch a tile, without gifts."""
    cells = state.table.covered or [(0, 0)]
    steps = range(-2, 2)
    near = {(x + dx, y + dy) for x, y in cells for dx in steps for dy in steps}
    moves = []
    for tile, (x, y), rotation in product(state.mover.hand, sorted(near), ROTATIONS):
        move = TableMove(tile.name, x, y, rotation)
        try:
            state.play(move)
        except IllegalMoveError:
            continue
        moves.append(move)
    return moves or [PASS]


def games_per_second(game, count, moves_of):
    started = time.process_time()
    for seed in range(count):
        rng = Random(seed)
        state = deal(game, ("North", "South"), rng).start()
        while state.outcome is None:
            state = state.play(rng.choice(moves_of(state)))
    return count / (time.process_time() - started)


def process_seconds(words, runs):
    """The mean CPU time of a Python process."""
    before = os.times()
    for _ in range(runs):
        subprocess.run([sys.executable, *words], check=True, capture_output=True)
    after = os.times()
    user = after.children_user - before.children_user
    return (user + after.children_system - before.children_system) / runs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    games, slow_games, runs = (10, 1, 3) if parser.parse_args().quick else (200, 5, 20)

    print("| game | random games a second | baseline | ratio |\n|---|---|---|---|")
    for game in GAMES:
        ours, plain = (
            games_per_second(game, games, listed),
            games_per_second(game, slow_games, tried),
        )
        print(f"| `{game}` | {ours:.0f} | {plain:.1f} | {ours / plain:.0f}x |")

    check = process_seconds(["-m", "tabletop.cli", "game", "check", str(RECORD)], runs)
    bare = process_seconds(["-c", "import click"], runs)
    print("\n| whole process | CPU seconds | Python importing Click | ratio |\n|---|---|---|---|")
    print(f"| `game check` of a full game | {check:.2f} | {bare:.2f} | {check / bare:.1f}x |")


if __name__ == "__main__":
    main()
