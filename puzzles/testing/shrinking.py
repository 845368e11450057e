"""Making a disagreement as short as it can be, by delta debugging."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice, takewhile
from random import Random

from tabletop.puzzles.records import Record, check_record
from tabletop.puzzles.testing.answers import Disagreement
from tabletop.puzzles.testing.cases import Case, cases_ending, trimmed
from tabletop.puzzles.testing.coverage import coverage_of
from tabletop.puzzles.testing.generation import endless_cases
from tabletop.puzzles.testing.scope import Scope
from tabletop.puzzles.testing.scoping import admits
from tabletop.puzzles.testing.simpler import simpler_records, size

_SHORTER_GAME_CASES = 300
_MOST_CUTS = 3000


class Shrinker:
    """Shrinks one disagreement. `shortest` holds the best so far, even after a crash."""

    def __init__(
        self,
        first: Disagreement,
        ask: Callable[[Case], Disagreement | None],
        scope: Scope,
        seed: int,
        may_go_on: Callable[[], bool],
    ) -> None:
        self.shortest = first
        self._ask, self._scope, self._seed, self._may_go_on = ask, scope, seed, may_go_on
        self._rng = Random(seed)

    def shrink(self) -> None:
        self._go_to_first_fault()
        self._cut_down()
        if self._try_shorter_games():
            self._go_to_first_fault()
            self._cut_down()

    def _go_to_first_fault(self) -> None:
        record = self.shortest.record
        self._improves_on(replace(record, moves=record.moves[:n]) for n in range(len(record.moves)))

    def _try_shorter_games(self) -> bool:
        before = self.shortest
        for round_ in range(len(before.record.moves)):
            seed, max_moves = f"{self._seed} again {round_}", len(self.shortest.record.moves) - 1
            cases = endless_cases(self._scope, seed, coverage_of(self._scope), max_moves)
            if max_moves < 1 or not self._improves(islice(cases, _SHORTER_GAME_CASES)):
                break
        return self.shortest is not before

    def _cut_down(self) -> None:
        allowance = iter(range(_MOST_CUTS))
        while self._improves_on(
            record
            for record, _ in zip(simpler_records(self.shortest.record), allowance, strict=False)
            if self._may_go_on() and _reaches_its_last_move(record) and admits(self._scope, record)
        ):
            pass

    def _improves_on(self, records: Iterable[Record]) -> bool:
        cases = (case for record in records for case in cases_ending(record, self._rng))
        return self._improves(trimmed(case, self._scope) for case in cases)

    def _improves(self, cases: Iterable[Case]) -> bool:
        """Ask about cases until one shows a shorter disagreement than the shortest so far."""
        for case in takewhile(lambda _: self._may_go_on(), cases):
            found = self._ask(case)
            if found and size(found.record) < size(self.shortest.record):
                self.shortest = found
                return True
        return False


def _reaches_its_last_move(record: Record) -> bool:
    return len(check_record(record).events) >= len(record.moves) - 1
