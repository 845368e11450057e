"""Ranking a turn's moves: by a lone sled's outlook, and then against the rivals."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from tabletop.puzzles.snow_tails.components.cards import FULL_DECK, Cards, without
from tabletop.puzzles.snow_tails.rules.driving import Run, Stop
from tabletop.puzzles.snow_tails.rules.moves import (
    HAND_SIZE,
    WRECKING_DENTS,
    Move,
    kept_after,
    kept_cards,
)
from tabletop.puzzles.snow_tails.rules.view import SledView
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.sled.advice.outlook import Outlook, Prospect
from tabletop.solver.sled.advice.rollouts import Rollouts

_CHANCE_A_TURN = 0.06
"""The outlook's say beside the rollouts. It steadies them, and decides a race that is settled."""
_HINDRANCE = 0.15
"""The turns that a rival must lose by a move for that to be worth saying."""


class Weighed(NamedTuple):
    move: Move
    run: Run
    prospect: Prospect
    turns: float
    lead_chance: float | None = None
    """The chance to finish ahead of every rival on the track, if there were rollouts."""
    place: int | None = None
    """The likeliest place in the next round."""
    hinders: str = ""
    """Of the rivals behind, the one that this move costs most time, if it costs any much."""


def by_outlook(
    view: SledView, options: Sequence[tuple[Move, Run]], outlook: Outlook, *, counts_cards: bool
) -> list[Weighed]:
    """Best first. With `counts_cards`, the next draw comes from the cards not yet seen."""
    weighed = []
    for move, run in options:
        cost, risk, margin = prospect = _weigh(view, move, run, outlook, counts_cards)
        turns = max(1.0, cost - risk * outlook.wreck_penalty - margin)
        weighed.append(Weighed(move, run, prospect, turns))
    return sorted(weighed, key=lambda each: round(each.prospect.cost, 6))


def against_rivals(
    view: SledView,
    ranked: list[Weighed],
    outlook: Outlook,
    rounds: Sequence[tuple[int, int]],
    seed: int,
    budget: Budget,
) -> list[Weighed]:
    """The moves ranked again by rollouts, of which each round gives more to fewer moves."""
    spaces = {
        rival: rival.space
        for rival in view.others
        if rival.space is not None
        and rival.space >= outlook.stretch.start
        and rival.seat not in view.round.finishers
    }
    if not spaces or not outlook.cover(min(spaces.values()), budget):
        return ranked
    rivals, standings = list(spaces), list(map(view.course.standing, spaces.values()))
    rollouts, least = Rollouts(view, rivals, outlook), ranked[0].prospect.cost

    def cost(each: Weighed) -> float:
        # The cap lets a sled gamble on a wreck when only that can win.
        behind = each.prospect.cost - least
        return _CHANCE_A_TURN * min(1, behind) + behind / 1e5 - (each.lead_chance or 0)

    for number, (entrants, count) in enumerate(rounds):
        if budget.exhausted:
            break
        best, rest = ranked[:entrants], ranked[entrants:]
        showings = rollouts.run([(each.move, each.run) for each in best], count, seed + number)
        budget.spend(count * len(best))
        unhindered = [min(costs) for costs in zip(*(s.rival_costs for s in showings), strict=True)]
        for index, (chance, place, costs) in enumerate(showings):
            losses = [lost - usual for lost, usual in zip(costs, unhindered, strict=True)]
            # A rival that stays ahead is not blocked: it only misses the bonus of a worse place.
            own = view.course.standing(best[index].run.end)
            losses = [loss * (at < own) for loss, at in zip(losses, standings, strict=True)]
            name = rivals[losses.index(max(losses))].name if max(losses) >= _HINDRANCE else ""
            best[index] = best[index]._replace(lead_chance=chance, place=place, hinders=name)
        ranked = sorted(best, key=cost) + rest
    return ranked


def _weigh(view: SledView, move: Move, run: Run, outlook: Outlook, counts_cards: bool) -> Prospect:
    """The prospect of a move, this turn included."""
    if view.course.past_line(run.end):
        return outlook.of_finish(run.end)
    rest, dents = without(view.hand, move.cards + move.discard), run.dents
    collided = run.stop is Stop.SLED
    if collided and not rest:
        dents += 1
    if dents >= WRECKING_DENTS:
        return outlook.of_wreck(view.space or 0)
    wanted = 0 if collided and rest else HAND_SIZE - dents - len(rest)
    cost, risk, margin, mat = 1.0, 0.0, 0.0, view.mat.after(move)
    if wanted and not counts_cards:
        prospect = outlook.before_draw(run.end, mat, dents, rest)
        return prospect._replace(cost=1 + prospect.cost)
    for drawn, chance in _draws(view, move, rest, wanted):
        prospect = outlook.of_state(run.end, mat, dents, rest + drawn)
        cost += chance * prospect.cost
        risk += chance * prospect.risk
        margin += chance * prospect.margin
    return Prospect(cost, risk, margin)


def _draws(view: SledView, move: Move, rest: Cards, wanted: int) -> list[tuple[Cards, float]]:
    """Each set of cards that could be drawn, with its chance."""
    deck = view.unseen
    if wanted <= len(deck):
        return _samples(deck, wanted)
    fresh = without(FULL_DECK, rest + deck + kept_cards(kept_after(view.kept, move)))
    return [(deck + drawn, chance) for drawn, chance in _samples(fresh, wanted - len(deck))]


@lru_cache(maxsize=256)
def _samples(deck: Cards, size: int) -> list[tuple[Cards, float]]:
    ways = Counter(combinations(deck, size))
    return [(cards, count / ways.total()) for cards, count in ways.items()]
