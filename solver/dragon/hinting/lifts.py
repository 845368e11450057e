"""The fewest given tiles to lift so that the rest lead to a solution.

This is the implicit hitting set algorithm. A *core* is a set of given tiles that cannot all stay.
Every answer lifts a tile of each core, so the smallest sets that do are tried, and each that fails
is grown into a new core. Sets of given tiles are bit masks.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from math import inf, isqrt
from operator import or_
from random import Random

from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.hinting.probes import Prober, given_faults
from tabletop.solver.result import Status
from tabletop.solver.runtime.budget import Budget

_EFFORT_GROWTH = 4
_MOST_UNDECIDED = 4
_EASY_TRIES = 40
"""A wrong tile or two is found within this many, and needs nothing costlier."""
_WORTH_TRIMMING = 3
"""A solution that lifts fewer than this many more than the best may shrink below it."""
_WIDE_GAP = 6
"""When the best answer is this far above the bound, only a smaller answer can close the gap."""
_PATIENCE = 1 / 6
"""The share of the time limit for which that smaller answer is awaited."""


class Lifts:
    """After `run`: the `best` tiles to lift, with a `layout` of the rest, and a proved `bound`."""

    def __init__(
        self,
        puzzle: Puzzle,
        liftable: Sequence[Placement],
        budget: Budget,
        *,
        stuck: bool,
        as_answer: Callable[["Lifts"], object] = lambda _: None,
    ) -> None:
        self.layout: Layout | None = None
        self._puzzle, self._budget, self._as_answer = puzzle, budget, as_answer
        self._tiles = sorted(liftable, key=_distances_to_gaps(puzzle).__getitem__)
        self._effort = self._clearing_effort = 1
        self._tries = self._guesses = self._guesswork = self._next_clearing = 0
        self._patient_until = inf
        self._bits = {at.tile: 1 << index for index, at in enumerate(self._tiles)}
        self._all = (1 << len(liftable)) - 1
        self._best = 2 * self._all + 1  # More than all, until a way on is found.
        self.prober = Prober(budget)
        self._rng = Random(budget.settings.seed)
        self._cores = [sum(self._bits.get(name, 0) for name in names) for names in _clashes(puzzle)]
        self._clashing = reduce(or_, self._cores, 0)
        self._cores += [self._all] * stuck
        self.bound = int(stuck)

    @property
    def best(self) -> list[Placement]:
        return [at for at in self._tiles if self._bits[at.tile] & self._best]

    @property
    def hopeless(self) -> bool:
        """Whether it is proved that lifting them all is not enough."""
        return 0 in self._cores

    def run(self) -> None:
        while not self._is_over:
            if self._rule_out_bound():
                self.bound += 1
            else:
                self._effort *= _EFFORT_GROWTH

    @property
    def _is_over(self) -> bool:
        return self._gap <= 0 or self.hopeless or self._budget.exhausted or self._has_stalled

    @property
    def _gap(self) -> int:
        return self._best.bit_count() - self.bound

    @property
    def _has_stalled(self) -> bool:
        """Some tiles must go, a way on is known, and the player has waited long for a better."""
        return (
            self.bound > 0 and self._gap >= _WIDE_GAP and self._budget.seconds > self._patient_until
        )

    def _rule_out_bound(self) -> bool:
        """Try every set of `bound` tiles that meets all the cores, and say whether all failed."""
        decided = True
        waiting = [(0, 0)]
        while waiting and not self._is_over:
            lifted, barred = waiting.pop()
            unmet = sorted((c & ~barred for c in self._cores if not c & lifted), key=int.bit_count)
            if unmet:
                if lifted.bit_count() + _disjoint(unmet) <= self.bound:
                    waiting += reversed(list(_branches(lifted, barred, unmet[0])))
                continue
            failed = self._try(lifted, self._effort) is Status.IMPOSSIBLE
            decided &= failed
            self._tries += 1
            if hard := self._tries > _EASY_TRIES or not decided:
                self._find_a_way_on()
                self._guess_smaller()
            if failed:
                self._cores.append(self._all & ~(self._grown(lifted) if hard else lifted))
            self._report()
        return decided and not self._is_over

    def _report(self) -> None:
        way = f"lifting {self._best.bit_count()} will do" if self.layout else "no way on yet"
        message = f"{way}; tiles that must go: at least {self.bound}"
        self._budget.report(message, best=lambda: self._as_answer(self), bound=self.bound)

    def _find_a_way_on(self) -> None:
        """Clear ever more of the board around the gaps, until that is enough."""
        if self.layout or self._budget.work < self._next_clearing:
            return
        started, lifted, count = self._budget.work, self._clashing, 1
        while self.layout is None and not self._is_over:
            lifted |= (1 << count) - 1 & self._all
            self._try(lifted, self._clearing_effort)
            if lifted == self._all:
                break
            count += count // 2 + 1
        self._next_clearing = 2 * self._budget.work - started
        self._clearing_effort *= _EFFORT_GROWTH

    def _guess_smaller(self) -> None:
        """On a loose set the bound stalls, so a share of the work tries to shrink the answer."""
        while self.layout and not self._is_over and self._gap > 2:
            thirds = 2 if self._gap >= _WIDE_GAP else 1
            if 3 * self._guesswork > thirds * self._budget.work:
                return
            before = self._budget.work
            lifted = [bit for bit in self._bits.values() if bit & self._best]
            kept = [bit for bit in self._bits.values() if not bit & self._best]
            traded = self._rng.randint(0, min(len(lifted) - 1, len(kept), 2))
            put_back = _mostly_the_first(lifted[::-1], traded + 1, self._rng)
            self._guesses += 1
            effort = isqrt(self._guesses & -self._guesses)  # Every 4th doubles, every 16th again.
            self._try(self._best - put_back + _mostly_the_first(kept, traded, self._rng), effort)
            self._guesswork += max(self._budget.work - before, self._budget.work // 1000 + 1)

    def _grown(self, lifted: int) -> int:
        """Lift more for as long as a quick search shows that it still is not enough."""
        rest = [bit for bit in self._bits.values() if not bit & lifted]
        self._rng.shuffle(rest)
        step, undecided = 1, 0
        while rest and undecided < _MOST_UNDECIDED and not self._is_over:
            more = sum(rest[:step])
            status = self._try(lifted | more, 0)
            if status is Status.IMPOSSIBLE:
                lifted, rest, step = lifted | more, rest[step:], step + 1 + step // 2
            elif step > 1:
                step //= 2
            else:
                rest, undecided = rest[1:], undecided + (status is Status.UNKNOWN)
        return lifted

    def _try(self, lifted: int, effort: int) -> Status:
        status, layout = self._probe(lifted, effort)
        if status is Status.IMPOSSIBLE and lifted == self._all:
            self._cores.append(0)
        if layout and self._moved(layout).bit_count() < self._best.bit_count() + _WORTH_TRIMMING:
            layout = self._trimmed(layout)
            if self._moved(layout).bit_count() < self._best.bit_count():
                self._best, self.layout = self._moved(layout), layout
                limit = self._budget.seconds + self._budget.seconds_left
                self._patient_until = self._budget.seconds + _PATIENCE * limit
        return status

    def _trimmed(self, layout: Layout) -> Layout:
        """Put back each lifted tile that a quick search finds room for, far from the gaps first."""
        undecided = 0
        for bit in reversed(self._bits.values()):
            if undecided >= _MOST_UNDECIDED or self._budget.exhausted:
                break
            if bit & (moved := self._moved(layout)):
                status, better = self._probe(moved & ~bit, 0)
                layout, undecided = better or layout, undecided + (status is Status.UNKNOWN)
        return layout

    def _probe(self, lifted: int, effort: int) -> tuple[Status, Layout | None]:
        if not all(core & lifted for core in self._cores):
            return Status.IMPOSSIBLE, None
        kept = tuple(at for at in self._puzzle.given if not self._bits.get(at.tile, 0) & lifted)
        return self.prober.probe(replace(self._puzzle, given=kept), effort)

    def _moved(self, layout: Layout) -> int:
        laid = set(layout.placements)
        return sum(self._bits[at.tile] for at in self._tiles if at not in laid)


def _clashes(puzzle: Puzzle) -> Iterator[set[str]]:
    """Groups of given tiles that break a rule by themselves."""
    for fault in given_faults(puzzle):
        names = set(fault.tiles)
        # A dragon also looks closed where a tile that does not fit, and may go, cuts it off.
        if fault.rule != "king.dragon" or given_faults(
            replace(puzzle, given=tuple(at for at in puzzle.given if at.tile in names))
        ):
            yield names


def _branches(lifted: int, barred: int, core: int) -> Iterator[tuple[int, int]]:
    """Lift each tile of the core in turn, and bar it afterward so that no set comes twice."""
    while core:
        bit = core & -core
        yield lifted | bit, barred
        barred, core = barred | bit, core ^ bit


def _mostly_the_first(bits: Sequence[int], count: int, rng: Random) -> int:
    ranked = sorted((rng.random() * (index + 2), bit) for index, bit in enumerate(bits))
    return sum(bit for _, bit in ranked[:count])


def _disjoint(cores: Sequence[int]) -> int:
    """How many of these cores share no tile, which is a bound on the tiles to lift."""
    seen = count = 0
    for core in cores:
        if not core & seen:
            seen, count = seen | core, count + 1
    return count


def _distances_to_gaps(puzzle: Puzzle) -> dict[Placement, int]:
    cells = {at: puzzle.lay(at).cells for at in puzzle.given}
    board = {(x, y) for x in range(puzzle.width) for y in range(puzzle.height)}
    gaps = sorted(board.difference(*cells.values()))
    distance = dict.fromkeys(gaps, 0)
    for x, y in gaps:
        for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if cell in board and cell not in distance:
                distance[cell] = distance[x, y] + 1
                gaps.append(cell)
    return {at: sum(distance.get(cell, 0) for cell in cells[at]) for at in cells}
