"""Test another implementation of the five table games against the referee.

The Hypothesis strategies are in `tabletop.puzzles.testing.strategies`; all here works without it.
"""

from tabletop.puzzles.testing.answers import Disagreement
from tabletop.puzzles.testing.cases import Attempt, Case
from tabletop.puzzles.testing.conformance import Conformance, conform
from tabletop.puzzles.testing.coverage import Coverage
from tabletop.puzzles.testing.generation import generate_cases
from tabletop.puzzles.testing.move_counts import perft
from tabletop.puzzles.testing.replay import read_cases

__all__ = [
    "Attempt",
    "Case",
    "Conformance",
    "Coverage",
    "Disagreement",
    "conform",
    "generate_cases",
    "perft",
    "read_cases",
]
