"""How each candidate move fares against the rivals, by truncated rollouts."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, combinations
from typing import NamedTuple

import numpy as np

from tabletop.puzzles.snow_tails.components.cards import FULL_DECK, without
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.rules.driving import Run, Stop
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, PLACES, WRECKING_DENTS, Move
from tabletop.puzzles.snow_tails.rules.view import RivalSled, SledView
from tabletop.solver.runtime.arrays import Floats, Words
from tabletop.solver.sled.advice import race_kernel as race
from tabletop.solver.sled.advice.kernel import ONE_TURN
from tabletop.solver.sled.advice.outlook import Outlook, packed_cards
from tabletop.solver.sled.tables.landings import GEARS, MAT_NUMBERS

_ROUNDS = 3
"""The rounds that a rollout plays after this one. The value table estimates the rest."""
_SPREAD = 0.13
"""The scale of the logistic noise in the gap of two sleds, in turns for each root turn to go."""
_NO_LIMIT = 99


class Showing(NamedTuple):
    """The means over a move's rollouts."""

    lead_chance: float
    """The chance to finish ahead of every rival that is still on the track."""
    place: int
    """The likeliest place in the next round."""
    rival_costs: tuple[float, ...]
    """For each rival, the turns that it can expect to need."""


class Rollouts:
    """Every move meets the same hidden cards (common random numbers), so that luck cancels."""

    def __init__(self, view: SledView, rivals: Sequence[RivalSled], outlook: Outlook) -> None:
        self._view, self._outlook = view, outlook
        self._rivals = [self._rival(rival) for rival in rivals]
        # Sleds that have finished, or are too far back for the table, take no part.
        lead_place = max(1, view.lead_place) + len(view.round.finishers)
        # A typed place may leave no room for the rivals that are listed behind it.
        lead_place = min(lead_place, max(PLACES) - len(rivals))
        order = [
            seat for seat in view.round.order if seat in {view.seat, *(r.seat for r in rivals)}
        ]
        for row, rival in zip(self._rivals, rivals, strict=True):
            if rival.seat in view.round.waiting and rival.seat in order:
                row[race.PLACE], row[race.TURNS] = lead_place + order.index(rival.seat), 0
        spaces = _spaces(view.course).copy()
        spaces[list(view.felled), race.SAPLING] = 0
        self._track = race.Track(spaces, *_paths(), lead_place)

    def run(self, options: Sequence[tuple[Move, Run]], count: int, seed: int) -> list[Showing]:
        starts = np.array([[self._own(*option), *self._rivals] for option in options], np.int64)
        felled = [(*run.felled, *[-1] * WRECKING_DENTS)[:WRECKING_DENTS] for _, run in options]
        lots = _lots(count, starts.shape[1], seed)
        field = race.Field(starts, np.array(felled, np.int64), lots, _ROUNDS)
        ends = np.empty((len(options), count, *starts.shape[1:]), np.int64)
        places = np.empty((len(options), count), np.int64)
        race.race_on(self._outlook.table, self._track, field, starts[0].copy(), ends, places)
        costs = ends[..., race.TURNS] + ends[..., race.VALUE] / ONE_TURN
        chances = self._lead_chances(ends, costs).mean(axis=1)
        # A wreck's penalty would swamp the mean.
        rival_costs = np.minimum(costs, np.median(costs, axis=(0, 1)) + 2).mean(axis=1)[:, 1:]
        return [
            Showing(float(chance), int(np.bincount(place).argmax()), tuple(rivals.tolist()))
            for chance, place, rivals in zip(chances, places, rival_costs, strict=True)
        ]

    def _lead_chances(self, ends: Words, costs: Floats) -> Floats:
        """Exact once a sled has finished, and otherwise a multinomial logit of the costs."""
        spaces = ends[..., race.SPACE]
        is_home = spaces >= self._view.course.line
        to_go = np.where(is_home, 0, ends[..., race.VALUE] / ONE_TURN)
        scale = _SPREAD * np.sqrt(2 * np.minimum(to_go[..., :1], to_go[..., 1:]) + 0.25)
        odds = np.exp(((costs[..., :1] - costs[..., 1:]) / scale).clip(-40, 40))
        turns, standing = ends[..., race.TURNS], self._track.spaces[spaces, race.STANDING]
        rank = np.where(is_home, turns * len(self._track.spaces) - standing, np.iinfo(np.int64).max)
        is_settled = is_home[..., :1] | is_home[..., 1:] | (spaces[..., 1:] < 0)
        odds = np.where(is_settled, np.where(rank[..., 1:] < rank[..., :1], np.inf, 0), odds)
        return np.where(spaces[..., 0] < 0, 0, 1 / (1 + odds.sum(axis=-1)))

    def _own(self, move: Move, run: Run) -> list[int]:
        view = self._view
        rest = without(view.hand, move.cards + move.discard)
        collided = run.stop is Stop.SLED
        dents = run.dents + (collided and not rest)
        to_draw = 0 if collided and rest else max(0, HAND_SIZE - dents - len(rest))
        space, mat = -1 if run.wrecked else run.end, MAT_NUMBERS[view.mat.after(move)]
        return _sled(space, mat, dents, packed_cards(rest), packed_cards(view.unseen), to_draw)

    def _rival(self, rival: RivalSled) -> list[int]:
        """Its hand is drawn from a full deck, since a view does not count a rival's cards."""
        assert rival.space is not None
        dents, cards = rival.dents + (rival.cards == 0), rival.cards
        mat = MAT_NUMBERS[rival.mat] if rival.mat else self._outlook.likely_mat(rival.space)
        to_draw = cards or max(0, HAND_SIZE - dents)
        return _sled(rival.space, mat, dents, 0, packed_cards(FULL_DECK), to_draw)


def _sled(space: int, mat: int, dents: int, hand: int, deck: int, to_draw: int) -> list[int]:
    """The row of a sled that has moved in this round."""
    return [space, mat, dents, hand, deck, to_draw, 0, 1, 0, 0]


def _lots(count: int, sleds: int, seed: int) -> Floats:
    """A Latin hypercube sample, so that each draw meets every card in proportion."""
    rng = np.random.default_rng(seed % 2**64)
    shape = count, sleds, HAND_SIZE + 2 + 3 * _ROUNDS
    strata = rng.permuted(np.broadcast_to(np.arange(count)[:, None, None], shape), axis=0)
    return np.ascontiguousarray((strata + 0.5) / count)


@lru_cache(maxsize=1)
def _spaces(course: Course) -> Words:
    by_standing = sorted(range(len(course.spaces)), key=course.standing)
    standings = {space: rank for rank, space in enumerate(by_standing)}
    limits = [section.piece.limit for section in course.sections]
    rows = [
        (
            *(-1 if ahead is None else ahead for ahead in space.ahead),
            _NO_LIMIT if limits[space.section] is None else limits[space.section],
            space.section,
            space.sapling,
            standings[number],
            0,
            0,
        )
        for number, space in enumerate(course.spaces)
    ]
    return np.array(rows, np.int64)


@cache
def _paths() -> tuple[Words, Words]:
    by_gear = [list(_paths_of(speed, drift)) for speed, drift in GEARS]
    firsts = [0, *accumulate(map(len, by_gear))]
    return np.array(firsts, np.int64), np.array([p for each in by_gear for p in each], np.int64)


def _paths_of(speed: int, drift: int) -> Iterator[tuple[int, int, int, int]]:
    for drifts in combinations(range(speed), abs(drift)):
        yield speed, 1 if drift < 0 else 2, sum(1 << step for step in drifts), 0
    if speed and not drift:
        yield speed, 0, 0, 1
