"""Putting cases to a running program, and shrinking the first that it gets wrong."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice, takewhile
from random import Random

from tabletop.puzzles.records import Record, check_record
from tabletop.puzzles.testing.answers import Disagreement, disagreements, offered
from tabletop.puzzles.testing.cases import Case, cases_ending
from tabletop.puzzles.testing.coverage import Coverage
from tabletop.puzzles.testing.generation import endless_cases
from tabletop.puzzles.testing.program import Program
from tabletop.puzzles.testing.protocol import Question, check_greeting, greeting
from tabletop.puzzles.testing.simpler import simpler_records, size

_SHORTER_GAME_CASES = 300
_MOST_CUTS = 3000


class Examiner:
    """What it has found stays in its fields when the program fails or time runs out."""

    def __init__(
        self, program: Program, game: str, seed: int, may_go_on: Callable[[], bool]
    ) -> None:
        self._program = program
        self._game = game
        self._seed = seed
        self._may_go_on = may_go_on
        self._rng = Random(seed)
        self.coverage = Coverage(game)
        self.moves_tried = 0
        self.skipped = 0
        self.compared: set[str] = set()
        self.question: Question | None = None
        """The last that was asked."""
        self.shortest: Disagreement | None = None
        self.is_done = False

    def examine(self, cases: Iterator[Case]) -> None:
        """Greet the program and ask it about each case, up to the first that it gets wrong."""
        self._program.send(greeting(self._game))
        case = next(cases, None)
        check_greeting(self._program.receive())
        while case and self._may_go_on():
            question = self._send(case)
            case = next(cases, None)  # While the program thinks.
            answer = question.read_answer(self._program.receive())
            if answer is None:
                self.skipped += 1
                continue
            self.coverage.add(question.case)
            self.moves_tried += len(question.tries)
            self.compared |= offered(answer)
            self.shortest = next(disagreements(question, answer), None)
            if self.shortest:
                self._shrink()
                return
        self.is_done = case is None

    @property
    def _record(self) -> Record:
        assert self.shortest is not None
        return self.shortest.record

    def _shrink(self) -> None:
        self._go_to_first_fault()
        self._cut_down()
        if self._try_shorter_games():
            self._go_to_first_fault()
            self._cut_down()

    def _go_to_first_fault(self) -> None:
        record = self._record
        starts = (replace(record, moves=record.moves[:made]) for made in range(len(record.moves)))
        self._improves(case for start in starts for case in cases_ending(start, self._rng))

    def _try_shorter_games(self) -> bool:
        before = self.shortest
        for round_ in range(len(self._record.moves)):
            seed, max_moves = f"{self._seed} again {round_}", len(self._record.moves) - 1
            cases = endless_cases(self._game, seed, Coverage(self._game), max_moves)
            if max_moves < 1 or not self._improves(islice(cases, _SHORTER_GAME_CASES)):
                break
        return self.shortest is not before

    def _cut_down(self) -> None:
        allowance = iter(range(_MOST_CUTS))
        while self._improves(
            case
            for record, _ in zip(simpler_records(self._record), allowance, strict=False)
            if self._may_go_on() and _reaches_its_last_move(record)
            for case in cases_ending(record, self._rng)
        ):
            pass

    def _improves(self, cases: Iterable[Case]) -> bool:
        """Ask about cases until one shows a shorter disagreement than the shortest so far."""
        for case in takewhile(lambda _: self._may_go_on(), cases):
            question = self._send(case)
            answer = question.read_answer(self._program.receive())
            found = next(disagreements(question, answer), None) if answer else None
            if found and size(found.record) < size(self._record):
                self.shortest = found
                return True
        return False

    def _send(self, case: Case) -> Question:
        self.question = Question.about(case, self._rng)
        self._program.send(self.question.line())
        return self.question


def _reaches_its_last_move(record: Record) -> bool:
    return len(check_record(record).events) >= len(record.moves) - 1
