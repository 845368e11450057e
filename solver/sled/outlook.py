"""What a lone sled can expect from any state of a course, when it cannot know its next cards."""

from functools import cache
from itertools import accumulate, chain, combinations_with_replacement
from typing import NamedTuple

import numpy as np

from tabletop.puzzles.snow_tails.cards import VALUES, Cards, without
from tabletop.puzzles.snow_tails.course import Course
from tabletop.puzzles.snow_tails.moves import HAND_SIZE, WRECKING_DENTS, Mat
from tabletop.solver.budget import MEMORY_BYTES, Budget
from tabletop.solver.sled.landings import MAT_NUMBERS, MATS, SPACE_SHIFT, Landings, build_landings
from tabletop.solver.sled.outlook_kernel import (
    CERTAIN_WRECK,
    ONE_TURN,
    RISK_MASK,
    Hands,
    Table,
    best_prospect,
    fill_space,
)

_SPACES_KEPT = 480
_USUAL_PACE = 4
"""Steps a turn, for counting the turns that a wreck would still have needed."""
_LEAST_WRECK_PENALTY = 40


class Prospect(NamedTuple):
    cost: float
    """The expected turns, plus a penalty for each chance of a wreck."""
    risk: float


class Outlook:
    """A table over space, mat, dents and hand, filled backward from the finish as it is needed.

    A long course keeps only the stretch around the sled.
    """

    def __init__(self, course: Course, place: int, felled: frozenset[int]) -> None:
        landings = build_landings(course, place, felled)
        longest = max(steps or 0 for steps in course.steps_to_go)
        self.wreck_penalty = max(_LEAST_WRECK_PENALTY, longest // 2)
        to_go = [longest if steps is None else steps for steps in course.steps_to_go]
        wrecks = np.array(to_go, np.int64) * (ONE_TURN // _USUAL_PACE)
        wrecks += (1 + self.wreck_penalty) * ONE_TURN + CERTAIN_WRECK
        hands = _hands()
        self._reach = _longest_reach(landings)
        shape = (
            min(course.line, max(_SPACES_KEPT, 3 * self._reach)),
            len(MATS),
            int(hands.offsets[-1]),
        )
        self._fits = 8 * int(np.prod(shape)) <= MEMORY_BYTES // 2
        prospects = np.empty(shape if self._fits else (0, 0, 0), np.int64)
        self._table = Table(landings, hands, prospects, wrecks)
        self._scratch = np.empty((len(MATS), hands.smaller[HAND_SIZE]), np.int64)
        self._filled_from = course.line

    def cover(self, space: int, budget: Budget) -> bool:
        """Get ready for a move from `space`. False if time or memory is too short."""
        if not self._fits:
            return False
        line = self._table.landings.line
        if min(line, space + 2 * self._reach + 1) > self._filled_from + len(self._table.prospects):
            self._filled_from = line
        while self._filled_from > space:
            if budget.exhausted:
                return False
            budget.report(f"{self._filled_from - space} spaces left to weigh")
            fill_space(self._table, self._filled_from - 1, self._scratch)
            budget.spend(self._table.prospects[0].size)
            self._filled_from -= 1
        return True

    def of_state(self, space: int, mat: Mat, dents: int, hand: Cards) -> Prospect:
        """For a sled that is about to play, at most one move on from a covered space."""
        counts = sum(1 << 3 * (card - 1) for card in hand)
        number = MAT_NUMBERS[mat]
        return _unpacked(best_prospect(self._table, space, dents, number, counts, self._scratch[0]))

    def of_wreck(self, space: int) -> Prospect:
        """For a turn that begins on `space` and wrecks the sled."""
        return _unpacked(int(self._table.wrecks[space]))


def _unpacked(prospect: int) -> Prospect:
    return Prospect((prospect & ~RISK_MASK) / ONE_TURN, (prospect & RISK_MASK) / CERTAIN_WRECK)


def _longest_reach(landings: Landings) -> int:
    """The most by which one move raises a space's number."""
    origins = np.repeat(np.arange(landings.line), np.diff(landings.first[:: landings.gears]))
    return int((np.minimum(landings.packed >> SPACE_SHIFT, landings.line) - origins).max())


@cache
def _hands() -> Hands:
    by_size = [list(combinations_with_replacement(VALUES, size)) for size in range(HAND_SIZE + 1)]
    numbers = {hand: number for number, hand in enumerate(chain(*by_size))}
    smaller = [0, *accumulate(map(len, by_size))]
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
