"""A Hypothesis state machine for an engine that keeps its state from move to move."""

import json
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any, Unpack

from hypothesis import HealthCheck, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tabletop.puzzles.records import Record, Verdict
from tabletop.puzzles.testing.answers import disagreements
from tabletop.puzzles.testing.cases import Case, near_misses, trimmed
from tabletop.puzzles.testing.dealer import some
from tabletop.puzzles.testing.generation import steered_move
from tabletop.puzzles.testing.pins import Pins, pinned_scope
from tabletop.puzzles.testing.program import ProgramError
from tabletop.puzzles.testing.protocol import Inquiry
from tabletop.puzzles.testing.scope import Scope
from tabletop.puzzles.testing.scoping import admits_move, dealt_within
from tabletop.puzzles.typed_json import to_plain

_SEEDS = st.integers(0, 2**24)
_MISSES_AT_ONCE = 4


def engine_machine(
    game: str, new_engine: Callable[[dict[str, Any]], Any], **pins: Unpack[Pins]
) -> type[RuleBasedStateMachine]:
    """A machine that plays, tries illegal moves, undoes and compares. Run its `TestCase`.

    `new_engine` gets a record with no moves, as plain JSON values. The engine has `play(move)`,
    which returns whether it took the move; `observe()`, which returns any of the fields of an
    answer to `game conform`; and, if it can, `undo()`.
    """
    members = {"scope": pinned_scope(game, pins), "new_engine": staticmethod(new_engine)}
    machine: Any = type("EngineMachine", (_Machine,), members)
    machine.TestCase.settings = settings(
        deadline=None, suppress_health_check=[HealthCheck.too_slow]
    )
    return machine  # type: ignore[no-any-return]


class _Machine(RuleBasedStateMachine):
    scope: Scope
    new_engine: Callable[[dict[str, Any]], Any]
    record: Record

    @initialize(seed=_SEEDS)
    def deal(self, seed: int) -> None:
        self.record = dealt_within(self.scope, Random(seed))
        self.states = [self.record.start()]
        note(f"new engine: {json.dumps(self.record.to_json())}")
        self.engine = self.new_engine(self.record.to_json())

    @rule(seed=_SEEDS, moves=st.integers(1, 6))
    def play(self, seed: int, moves: int) -> None:
        """Several moves at a step, so that games get as far as their endings."""
        rng = Random(seed)
        for _ in range(moves):
            state = self.states[-1]
            move = steered_move(self.scope, state, rng) if state.legal_moves() else None
            if move is None:
                return
            if not self._takes(move):
                raise AssertionError("the engine refuses a legal move")
            self.record = self.record.with_moves(move)
            self.states.append(state.play(move))
            self.agrees()

    @rule(seed=_SEEDS)
    def try_illegal_moves(self, seed: int) -> None:
        rng, state = Random(seed), self.states[-1]
        misses = [each for each in near_misses(self.record, state, rng) if each.rule]
        for miss in some(misses, _MISSES_AT_ONCE, rng):
            if admits_move(self.scope, state, miss.move):
                if self._takes(miss.move):
                    why = f"{miss.reason} ({miss.rule})"
                    raise AssertionError(f"the engine takes an illegal move: {why}")
                self.agrees()

    @precondition(lambda self: self.record.moves and hasattr(self.engine, "undo"))
    @rule()
    def undo(self) -> None:
        note("undo()")
        self.engine.undo()
        self.record = replace(self.record, moves=self.record.moves[:-1])
        self.states.pop()

    @invariant()
    def agrees(self) -> None:
        seen, state = self.engine.observe(), self.states[-1]
        if not seen:
            raise AssertionError("observe() must give at least one field to compare")
        listed = tuple(state.legal_moves()) if "moves" in seen else ()
        question = Inquiry(trimmed(Case(self.record, Verdict(state, ()), listed), self.scope), ())
        try:
            answer = question.read_answer(json.dumps(to_plain({**seen, "legal": True})).encode())
            assert answer is not None
            for found in disagreements(question, answer, self.scope.waived):
                raise AssertionError(found.reason.replace("the program", "the engine"))
        except ProgramError as error:
            raise AssertionError(f"observe() {error}") from None

    def _takes(self, move: Any) -> bool:
        note(f"play({json.dumps(to_plain(move))})")
        taken = self.engine.play(to_plain(move))
        if not isinstance(taken, bool):
            raise AssertionError(f"play() must return True or False, not {taken!r}")
        return taken
