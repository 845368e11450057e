"""The best move now, when the rest of the deck is known as a set but not in order."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from tabletop.puzzles.snapshots.components.board import HAWAII
from tabletop.puzzles.snapshots.rules.moves import Move, ends_at
from tabletop.puzzles.snapshots.rules.view import TripView
from tabletop.solver.play.suggestion import Suggestion, safer_choice
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.settings import Settings
from tabletop.solver.trip.advice.greedy import GreedyRanking
from tabletop.solver.trip.advice.reasons import reason_for

if TYPE_CHECKING:
    from tabletop.solver.trip.advice.rollouts import Estimate

# Successive halving: for each round, the moves still in it and the orders that each is tried on.
_FOR_A_PLAYER = ((60, 48), (12, 240), (5, 720))
_FOR_A_BOT = ((20, 20), (6, 60), (3, 160))
_ORDERS_A_SLICE = 24
_USUAL_NEED = 7
_TURNS_A_WIN = 30
"""With rivals, moves rank by turns less this much for a sure win. Turns decide a lost game."""
# A safer choice costs at most so many turns, counting the chance to win as above, and is so much
# less likely to be blocked or to get stuck.
_SAFER_PRICE = 0.5
_SAFER_RELIEF = 0.05


def suggest(view: TripView, budget: Budget) -> list[Suggestion[Move]]:
    """The best few moves with their expected turns to go and, with rivals, their chance to win."""
    contest = _Contest(view, budget.settings.seed)
    moves = contest.run(_FOR_A_PLAYER, budget)
    safer = contest.safer_among(moves)
    suggestions = []
    for move in moves:
        estimate, stops = contest.rollouts.estimate(move), contest.rollouts.stops(move)
        why = reason_for(view, move, stops, contest.rivals.risks(move), estimate.stuck)
        chance = estimate.win_chance if view.rivals else None
        suggestions.append(
            Suggestion(move, estimate.turns, why=why, safer=move == safer, win_chance=chance)
        )
    return suggestions


def greedy(view: TripView, rng: Random) -> Move:
    """Play an attraction if that is possible; otherwise get as near to one as possible."""
    moves = list(view.legal_moves())
    rng.shuffle(moves)
    return min(moves, key=GreedyRanking(view))


def advised(view: TripView, rng: Random) -> Move:
    """The first of `suggest`, with a fraction of its effort."""
    budget = Budget(Settings(time_limit=None))
    return _Contest(view, rng.getrandbits(32)).run(_FOR_A_BOT, budget)[0]


class _Contest:
    """Rollouts for the candidate moves, of which fewer go on to each round."""

    def __init__(self, view: TripView, seed: int) -> None:
        with start_up:
            from tabletop.solver.trip.advice.rivals import Rivals
            from tabletop.solver.trip.advice.rollouts import Rollouts

        self._view, self._moves = view, _candidates(view)
        self.rivals = Rivals(view)
        self.rollouts = Rollouts(view, self._moves, self.rivals, seed)

    def run(self, rounds: Sequence[tuple[int, int]], budget: Budget) -> list[Move]:
        """The moves of the last round, best first."""
        view, moves, tried = self._view, self._moves, 0
        # Long games get fewer orders, so that the effort stays about the same.
        effort = min(1.0, _USUAL_NEED / (view.options.need - view.played))
        size = max(1, round(_ORDERS_A_SLICE * effort))
        for entrants, orders in rounds:
            safer = self.safer_among(moves) if tried and view.rivals else None
            moves = [move for rank, move in enumerate(moves) if rank < entrants or move == safer]
            is_uncertain = view.draws or self.rivals.blockers
            to_try = max(1, round(orders * effort)) if is_uncertain or not tried else 0
            while to_try and not (tried and budget.exhausted):
                batch = min(size, to_try)
                self.rollouts.run(moves, batch)
                budget.spend(batch * len(moves))
                tried, to_try = tried + batch, to_try - batch
            moves.sort(key=lambda move: self._cost(self.rollouts.estimate(move)))
        return moves

    def safer_among(self, ranked: Sequence[Move]) -> Move | None:
        estimates = [self.rollouts.estimate(move) for move in ranked]
        risks = [
            self.rivals.risks(move).either + estimate.stuck
            for move, estimate in zip(ranked, estimates, strict=True)
        ]
        costs = list(map(self._cost, estimates))
        rank = safer_choice(costs, risks, price=_SAFER_PRICE, relief=_SAFER_RELIEF)
        return None if rank is None else ranked[rank]

    def _cost(self, estimate: "Estimate") -> float:
        return estimate.turns - (_TURNS_A_WIN * estimate.win_chance if self._view.rivals else 0)


def _candidates(view: TripView) -> list[Move]:
    """The moves with different effects. Each ticket's best-looking ones come before its others."""
    texts = {card.name: card.text for card in view.hand}
    different: dict[tuple[str, str, str], Move] = {}
    for move in sorted(view.legal_moves(), key=GreedyRanking(view)):
        end = ends_at(move, view.space, view.cards)
        different.setdefault((texts.get(move.ticket, ""), end, texts.get(move.visit, "")), move)
    alike: Counter[str] = Counter()
    rank = {}
    for (ticket, end, visit), move in different.items():
        alike[ticket] += not visit
        rank[move] = 0 if visit else alike[ticket] * (2 if ticket else 1) + 100 * (end == HAWAII)
    return sorted(rank, key=rank.__getitem__)
