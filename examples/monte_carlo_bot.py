"""A flat Monte Carlo bot for Snow Tails: try the likeliest moves on a few deals of the cards.

tabletop game simulate snow-tails --bots examples/monte_carlo_bot.py:choose,greedy --games 10
"""

from random import Random

from tabletop.puzzles.snow_tails import Move, Race, SledView
from tabletop.solver import bot_move

CANDIDATES, DEALS, TURNS_AHEAD = 8, 3, 2


def choose(view: SledView, rng: Random) -> Move:
    # Every move meets the same deals, so that luck cancels out when they are compared.
    deals = [view.sample_state(rng) for _ in range(DEALS)]
    moves = sorted(view.legal_moves(), key=lambda move: -worth(deals[0].play(move), view.seat))

    def total(move: Move) -> float:
        return sum(worth(played_on(deal.play(move), view.seat, rng), view.seat) for deal in deals)

    return max(moves[:CANDIDATES], key=total)


def played_on(race: Race, seat: int, rng: Random) -> Race:
    """The race after everyone has played greedily for a few more of this sled's turns."""
    turns = 0
    while race.to_move is not None and turns < TURNS_AHEAD and race.sleds[seat].space is not None:
        turns += race.to_move == seat
        race = race.play(bot_move("greedy", race.view(race.to_move), rng))
    return race


def worth(race: Race, seat: int) -> float:
    """Spaces are numbered in race order, about five to a row. A dent costs a few rows."""
    sled = race.sleds[seat]
    if sled.space is None:
        return -1000
    if race.course.past_line(sled.space):
        return 2000 + sled.space - 20 * race.round
    return sled.space - 20 * sled.dents
