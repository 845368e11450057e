"""A Monte Carlo bot for Snap and Dragon Parade: try moves on several deals of the hidden tiles.

tabletop game simulate snap --bots examples/monte_carlo_bot.py:choose,greedy --games 10
"""

from random import Random
from typing import Any

from tabletop.puzzles import State, View
from tabletop.solver import bot_move

# Successive halving: how many moves each round keeps, and on how many new deals it tries them.
ROUNDS = ((24, 1), (6, 2), (3, 2))


def choose(view: View[Any], rng: Random) -> Any:
    # The Parade has no hands, so more of it is luck, and that takes more deals.
    effort = 3 if view.game == "dragon-parade" else 1
    # A few greedy moves always take part. The others are drawn by lot.
    moves = list(view.legal_moves())
    rng.shuffle(moves)
    totals = dict.fromkeys([bot_move("greedy", view, rng) for _ in range(3)] + moves, 0.0)
    for kept, deals in ROUNDS:
        best = sorted(totals, key=totals.__getitem__, reverse=True)[:kept]
        totals = {move: totals[move] for move in best}
        for _ in range(deals * effort):
            # Every move meets the same deal, so that luck cancels out when they are compared.
            state = view.sample_state(rng)
            for move in totals:
                totals[move] += gain(state, move, rng)
    return max(totals, key=totals.__getitem__)


def gain(state: State[Any], move: Any, rng: Random) -> float:
    """The mover's lead after this move and a round of greedy play. Sure points count for more."""
    seat = state.to_move or 0
    state = state.play(move)
    sure = state.scores[seat]
    for _ in state.players:
        if state.to_move is not None:
            state = state.play(bot_move("greedy", state.view(state.to_move), rng))
    others = [score for player, score in enumerate(state.scores) if player != seat]
    return 0.3 * sure + 0.7 * state.scores[seat] - sum(others) / len(others)
