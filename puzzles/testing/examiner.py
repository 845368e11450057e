"""Putting cases to a running program, and keeping what it gets wrong."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random

from tabletop.puzzles.testing.answers import Disagreement, disagreements, kind_of, offered
from tabletop.puzzles.testing.cases import Case
from tabletop.puzzles.testing.coverage import coverage_of
from tabletop.puzzles.testing.function import Function
from tabletop.puzzles.testing.program import Program
from tabletop.puzzles.testing.protocol import Answer, Inquiry, check_greeting, greeting
from tabletop.puzzles.testing.scope import Scope
from tabletop.puzzles.testing.shrinking import Shrinker

MOST_KINDS = 20


@dataclass(frozen=True, kw_only=True)
class Manner:
    """How to go about the cases."""

    seed: int
    keep_going: bool
    is_replay: bool
    """A replay tries every move of each case, and does not shrink a disagreement."""


class Examiner:
    """Asks a program about cases. Its findings survive a crash or the end of the time."""

    def __init__(
        self,
        program: Program | Function,
        scope: Scope,
        manner: Manner,
        may_go_on: Callable[[], bool],
    ) -> None:
        self._program, self._scope, self._manner = program, scope, manner
        self._may_go_on = may_go_on
        self._rng = Random(manner.seed)
        self._kinds: dict[str, Shrinker] = {}
        self.coverage = coverage_of(scope)
        self.skipped = coverage_of(scope)
        self.moves_tried = 0
        self._took_legal_moves: set[bool] = set()
        self.compared: set[str] = set()
        self.question: Inquiry | None = None
        """The last that was asked."""
        self.is_done = False

    @property
    def found(self) -> tuple[Disagreement, ...]:
        """The shortest disagreement of each kind, in the order in which they were met."""
        return tuple(shrinker.shortest for shrinker in self._kinds.values())

    @property
    def untested(self) -> list[str]:
        """The rules and features that came up only in cases that the program skipped."""
        skipped = self.skipped.rules | self.skipped.features
        answered = self.coverage.rules | self.coverage.features
        return [name for name, count in skipped.items() if count and not answered[name]]

    @property
    def refused_every_legal_move(self) -> bool:
        """Whether the program took none. Refusals that name a waived rule are no disagreement."""
        return self._took_legal_moves == {False}

    def examine(self, cases: Iterator[Case]) -> None:
        """Greet the program, and ask it about each case until it has got enough wrong."""
        self._program.send(greeting(self._scope.game))
        case = next(cases, None)
        check_greeting(self._program.receive())
        while case and self._may_go_on():
            question = self._send(case)
            case = next(cases, None)  # While the program thinks.
            answer = self._answer_to(question)
            if answer is None:
                self.skipped.add(question.case)
                continue
            self.coverage.add(question.case)
            self.moves_tried += len(question.tries)
            self.compared |= offered(answer)
            rulings = zip(question.tries, answer.rulings, strict=False)
            self._took_legal_moves |= {theirs.legal for ours, theirs in rulings if not ours.rule}
            for found in disagreements(question, answer, self._scope.waived):
                self._keep(found)
                if not self._manner.keep_going or len(self._kinds) == MOST_KINDS:
                    return
        self.is_done = case is None

    def _keep(self, found: Disagreement) -> None:
        kind = kind_of(found)
        if kind not in self._kinds:
            ask = partial(self._disagreement, kind if self._manner.keep_going else None)
            shrinker = Shrinker(found, ask, self._scope, self._manner.seed, self._may_go_on)
            self._kinds[kind] = shrinker
            if not self._manner.is_replay:
                shrinker.shrink()

    def _disagreement(self, kind: str | None, case: Case) -> Disagreement | None:
        question = self._send(case)
        answer = self._answer_to(question)
        every = disagreements(question, answer, self._scope.waived) if answer else ()
        return next((found for found in every if kind in (None, kind_of(found))), None)

    def _send(self, case: Case) -> Inquiry:
        self.question = Inquiry.about(case, self._rng, whole=self._manner.is_replay)
        self._program.send(self.question.line())
        return self.question

    def _answer_to(self, question: Inquiry) -> Answer | None:
        """A record that the program refuses by a waived rule counts as skipped."""
        answer = question.read_answer(self._program.receive())
        return None if answer and not answer.legal and answer.rule in self._scope.waived else answer
