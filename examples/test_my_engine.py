"""Testing an engine that keeps its state: play, refused moves and undo. Run it with pytest.

`Engine` wraps tabletop's own referee. Put your engine's calls in its four methods.
"""

from tabletop.puzzles import IllegalMoveError, Record
from tabletop.puzzles.testing.strategies import engine_machine


class Engine:
    def __init__(self, record):
        self.history = [Record.from_json(record).start()]

    def play(self, move):
        try:
            self.history.append(self.history[-1].play(move))
        except IllegalMoveError:
            return False
        return True

    def undo(self):
        self.history.pop()

    def observe(self):
        state = self.history[-1]
        return {"to_move": state.to_move, "scores": state.scores, "state": state.summary()}


TestEngine = engine_machine("snapshots", Engine, players=2, without="four_corners").TestCase
