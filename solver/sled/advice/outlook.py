"""What a lone sled can expect from any state of a course, when it cannot know its next cards."""

from functools import cache, lru_cache
from itertools import accumulate, chain, combinations_with_replacement
from typing import NamedTuple

import numpy as np

from tabletop.puzzles.snow_tails.components.cards import VALUES, Cards, without
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, WRECKING_DENTS, Mat
from tabletop.solver.runtime.arrays import Floats
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.sled.advice.kernel import (
    CERTAIN_WRECK,
    ONE_TURN,
    RISK_MASK,
    Hands,
    Prospects,
    ValueTables,
    best_prospect,
    fill_space,
    fill_turns_in_any_gear,
)
from tabletop.solver.sled.tables.landings import MAT_NUMBERS, MATS, Landings, build_landings

_STRETCH = 480
"""The most spaces that are weighed exactly. Every built-in course has fewer."""
_STRIDE = 160
"""A stretch serves a sled for this many spaces, so that a race needs few of them."""
_USUAL_PACE = 4
"""Steps a turn, for counting the turns that a wreck would still have needed."""
_LEAST_WRECK_PENALTY = 200
"""In turns. It must outweigh the slow crawl of a sled with four dents, or that sled gives up."""

# Beyond the stretch, by dents: the turns taken, and the chance of a wreck, for each turn of a sled
# that may choose any gear. They are typical of the built-in courses, weighed whole.
_SLOWDOWN = np.array([1.24, 1.31, 1.47, 2, 6])
_HAZARD = np.array([0, 0, 0, 0.0001, 0.015])
_DEAD_END = 1e9

_ROWS_A_TURN = 10
"""In a race, finishing this many rows further past the line is as good as a turn sooner."""
_MARGIN_BITS = 13
_WHOLE_MARGIN = 1 << 10


class Prospect(NamedTuple):
    cost: float
    """The expected turns, plus a penalty for each chance of a wreck."""
    risk: float
    margin: float = 0.0
    """The part of the cost that is charged for finishing only a little past the line."""


def outlook_for(
    course: Course, space: int, place: int, felled: frozenset[int], *, racing: bool
) -> "Outlook":
    """The outlook for a sled: of the whole course, or of as much of it as is quick to weigh."""
    end = min(course.line, space // _STRIDE * _STRIDE + _STRETCH)
    felled_ahead = frozenset(sapling for sapling in felled if sapling > space)
    return _latest_outlook(course, range(max(0, end - _STRETCH), end), place, felled_ahead, racing)


class Outlook:
    """A table over space, mat, dents and hand, filled backward along a stretch as it is needed."""

    def __init__(
        self, course: Course, stretch: range, place: int, felled: frozenset[int], racing: bool
    ) -> None:
        self.stretch = stretch
        landings, hands = build_landings(course, place, felled), _hands()
        longest = max(steps or 0 for steps in course.steps_to_go)
        self.wreck_penalty = max(_LEAST_WRECK_PENALTY, 2 * longest)
        to_go = np.array([longest if steps is None else steps for steps in course.steps_to_go])
        wreck_costs = to_go / _USUAL_PACE + 1 + self.wreck_penalty
        prospects = np.empty((len(stretch), len(MATS), int(hands.offsets[-1])), np.int64)
        beyond = _beyond(landings, stretch.stop, wreck_costs)
        self._margins = np.zeros(len(course.spaces))
        if racing:
            short = (1 - landings.past_line / _ROWS_A_TURN).clip(0)
            self._margins = np.where(landings.past_line > 0, short, 0)
            beyond &= -1 << _MARGIN_BITS
        margins = self._margins[stretch.stop :, np.newaxis]
        beyond += _packed(margins, 0 * margins) + (margins * _WHOLE_MARGIN).astype(np.int64)
        wrecks = _packed(wreck_costs, np.ones_like(wreck_costs))
        self.table = ValueTables(
            landings, hands, stretch.start, prospects, beyond, wrecks, _MARGIN_BITS * racing
        )
        self._scratch = np.empty((len(MATS), hands.smaller[HAND_SIZE]), np.int64)
        self._filled_from = stretch.stop

    def cover(self, space: int, budget: Budget) -> bool:
        """Get ready for a move from a space of the stretch. False if time is too short."""
        while self._filled_from > space:
            if budget.exhausted:
                return False
            fill_space(self.table, self._filled_from - 1, self._scratch)
            budget.spend(self.table.prospects[0].size)
            self._filled_from -= 1
        return True

    def of_state(self, space: int, mat: Mat, dents: int, hand: Cards) -> Prospect:
        """For a sled that is about to play, on a covered space or any further on."""
        cards, number = packed_cards(hand), MAT_NUMBERS[mat]
        return self._unpacked(
            best_prospect(self.table, space, dents, number, cards, self._scratch[0])
        )

    def before_draw(self, space: int, mat: Mat, dents: int, hand: Cards) -> Prospect:
        """For a sled that has moved, and will fill its hand from an endless deck."""
        table, row = self.table, space - self.stretch.start
        if space >= self.stretch.stop:
            return self._unpacked(int(table.beyond[space - self.stretch.stop, dents]))
        column = int(table.hands.offsets[dents]) + _hand_numbers()[hand]
        return self._unpacked(int(table.prospects[row, MAT_NUMBERS[mat], column]))

    def of_finish(self, space: int) -> Prospect:
        """For a turn that ends on `space`, past the line."""
        margin = float(self._margins[space])
        return Prospect(1 + margin, 0.0, margin)

    def of_wreck(self, space: int) -> Prospect:
        """For a turn that begins on `space` and wrecks the sled."""
        return self._unpacked(int(self.table.wrecks[space]))

    def likely_mat(self, space: int) -> int:
        """A guess at a rival's mat: one that suits its space better than nine in ten do."""
        if space not in self.stretch:
            return MAT_NUMBERS[Mat()]
        by_prospect = self.table.prospects[space - self.stretch.start, :, 0].argsort(kind="stable")
        return int(by_prospect[len(MATS) // 10])

    def _unpacked(self, prospect: int) -> Prospect:
        margin = prospect % (1 << self.table.margin_bits)
        risk = ((prospect & RISK_MASK) - margin) / CERTAIN_WRECK
        return Prospect((prospect & ~RISK_MASK) / ONE_TURN, risk, margin / _WHOLE_MARGIN)


_latest_outlook = lru_cache(maxsize=1)(Outlook)


def packed_cards(cards: Cards) -> int:
    """Three bits for the count of each value, as the kernels take them."""
    return sum(1 << 3 * (card - 1) for card in cards)


def _packed(costs: Floats, risks: Floats) -> Prospects:
    whole = (costs * ONE_TURN).astype(np.int64) & ~RISK_MASK
    return np.array(whole | (risks * CERTAIN_WRECK).astype(np.int64), np.int64)


def _beyond(landings: Landings, first: int, wreck_costs: Floats) -> Prospects:
    """A rough prospect by space and dents, from the space `first` on. Past the line it is 0."""
    turns = np.where(landings.past_line > 0, 0.0, _DEAD_END)
    fill_turns_in_any_gear(landings, first, turns)
    turns, wreck_costs = turns[first:, np.newaxis], wreck_costs[first:, np.newaxis]
    risks = np.where(turns < _DEAD_END, 1 - (1 - _HAZARD) ** turns, 1)
    finishing = np.minimum(turns * _SLOWDOWN, wreck_costs)
    return _packed((1 - risks) * finishing + risks * wreck_costs, risks)


@cache
def _hand_numbers() -> dict[Cards, int]:
    by_size = (combinations_with_replacement(VALUES, size) for size in range(HAND_SIZE + 1))
    return {hand: number for number, hand in enumerate(chain(*by_size))}


@cache
def _hands() -> Hands:
    numbers = _hand_numbers()
    smaller = [sum(len(hand) < size for hand in numbers) for size in range(HAND_SIZE + 2)]
    plus = [
        [[numbers.get(tuple(sorted(hand + (v,) * n)), 0) for hand in numbers] for n in range(5)]
        for v in VALUES
    ]
    sizes = [HAND_SIZE - dents for dents in range(WRECKING_DENTS)]
    trimmed = [[numbers[_trimmed(hand, size)] for hand in numbers] for size in sizes]
    offsets = [0, *accumulate(smaller[size + 1] for size in sizes)]
    return Hands(*(np.array(part, np.uint16) for part in (smaller, plus, trimmed, offsets)))


def _trimmed(hand: Cards, size: int) -> Cards:
    """A fair guess at the best discards: doubles first, then the cards furthest from 3."""
    while len(hand) > size:
        hand = without(hand, [max(hand, key=lambda card: (hand.count(card), abs(card - 3)))])
    return hand
