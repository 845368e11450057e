"""The best move now, when the rest of the deck is known as a set but not in order."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from tabletop.puzzles.snapshots.components.board import HAWAII
from tabletop.puzzles.snapshots.rules.moves import Move, ends_at
from tabletop.puzzles.snapshots.rules.view import TripView
from tabletop.solver.play.suggestion import Suggestion
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.settings import Settings
from tabletop.solver.trip.advice.greedy import GreedyRanking

# Rounds of a contest: the moves still in it, and the orders of the deck that each is tried on.
_FOR_A_PLAYER = ((60, 48), (12, 240), (5, 720))
_FOR_A_BOT = ((14, 12), (4, 60))
_ORDERS_A_SLICE = 24
_USUAL_NEED = 7


def suggest(view: TripView, budget: Budget) -> list[Suggestion[Move]]:
    """The best few moves with their expected turns to go, as if nobody blocked."""
    return _contest(view, _FOR_A_PLAYER, budget.settings.seed, budget)


def greedy(view: TripView, rng: Random) -> Move:
    """Play an attraction if that is possible; otherwise get as near to one as possible."""
    moves = list(view.legal_moves())
    rng.shuffle(moves)
    return min(moves, key=GreedyRanking(view))


def advised(view: TripView, rng: Random) -> Move:
    """The first of `suggest`, with a fraction of its effort."""
    budget = Budget(Settings(time_limit=None))
    return _contest(view, _FOR_A_BOT, rng.getrandbits(32), budget)[0].move


def _contest(
    view: TripView, rounds: Sequence[tuple[int, int]], seed: int, budget: Budget
) -> list[Suggestion[Move]]:
    with start_up:
        from tabletop.solver.trip.advice.rollouts import Rollouts

    rollouts = Rollouts(view, seed)
    totals, tried = dict.fromkeys(_candidates(view), 0.0), 0
    # Long games get fewer orders, so that the effort stays about the same.
    effort = min(1.0, _USUAL_NEED / (view.options.need - view.played))
    size = max(1, round(_ORDERS_A_SLICE * effort))
    for entrants, orders in rounds:
        moves = sorted(totals, key=totals.__getitem__)[:entrants]
        totals = {move: totals[move] for move in moves}
        to_try = max(1, round(orders * effort)) if view.draws or not tried else 0
        while to_try and not (tried and budget.exhausted):
            batch = min(size, to_try)
            for move, turns in zip(moves, rollouts.total_turns(moves, batch), strict=True):
                totals[move] += float(turns)
            budget.spend(batch * len(moves))
            tried, to_try = tried + batch, to_try - batch
    ranked = sorted(totals, key=totals.__getitem__)
    return [Suggestion(move, turns=totals[move] / tried) for move in ranked]


def _candidates(view: TripView) -> list[Move]:
    """The moves with different effects. Each ticket's best-looking ones come before its others."""
    texts = {card.name: card.text for card in view.hand}
    different: dict[tuple[str, str, str], Move] = {}
    for move in sorted(view.legal_moves(), key=GreedyRanking(view)):
        end = ends_at(move, view.space, view.cards)
        different.setdefault((texts.get(move.ticket, ""), end, texts.get(move.visit, "")), move)
    rivals: Counter[str] = Counter()
    rank = {}
    for (ticket, end, visit), move in different.items():
        rivals[ticket] += not visit
        rank[move] = 0 if visit else rivals[ticket] * (2 if ticket else 1) + 100 * (end == HAWAII)
    return sorted(rank, key=rank.__getitem__)
