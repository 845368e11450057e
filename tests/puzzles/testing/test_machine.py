from dataclasses import replace

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from examples.test_my_engine import Engine
from tabletop.puzzles import GAME_NAMES
from tabletop.puzzles.testing.strategies import engine_machine


def drive(game, engine, examples=30):
    brief = settings(max_examples=examples, stateful_step_count=12, phases=[Phase.generate])
    run_state_machine_as_test(engine_machine(game, engine), settings=brief)


class SpendsARefusedCard(Engine):
    def play(self, move):
        if super().play(move):
            return True
        state = self.history[-1]
        self.history[-1] = replace(state, deck=state.deck[1:])
        return False


class ForgetsACardOnUndo(Engine):
    def undo(self):
        later = self.history.pop()
        self.history[-1] = replace(self.history[-1], deck=later.deck)


class TakesEverything(Engine):
    def play(self, move):
        return super().play(move) or True


class TakesNothing(Engine):
    def play(self, move):
        return False


class ShowsNothing(Engine):
    def observe(self):
        return {}


class Misspells(Engine):
    def observe(self):
        return {"score": [0]}


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_right_engine_passes_after_play_refusals_and_undo(game):
    seen = set()

    class Watched(Engine):
        def play(self, move):
            seen.add(taken := super().play(move))
            return taken

        def undo(self):
            seen.add("undo")
            super().undo()

    drive(game, Watched, examples=8)
    assert seen == {True, False, "undo"}


@pytest.mark.parametrize(
    ("engine", "report"),
    [
        (SpendsARefusedCard, "the engine gives state.deck"),
        (ForgetsACardOnUndo, "the engine gives state.deck"),
        (TakesEverything, "takes an illegal move"),
        (TakesNothing, "refuses a legal move"),
        (ShowsNothing, "at least one field"),
        (Misspells, "did you mean 'scores'"),
    ],
)
def test_a_planted_bug_is_caught(engine, report):
    with pytest.raises(AssertionError, match=report):
        drive("snapshots", engine)
