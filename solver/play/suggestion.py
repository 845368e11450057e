"""One move of a piece of advice."""

from dataclasses import dataclass
from typing import Generic

from tabletop.puzzles.game import MoveT


@dataclass(frozen=True)
class Suggestion(Generic[MoveT]):
    """A legal move with what can be expected of it. Each game fills in the figures that it has."""

    move: MoveT
    turns: float | None = None
    """Expected turns to go, this one included."""
    wreck_risk: float | None = None
    """The chance that the sled is wrecked before the finish."""
    advantage: float | None = None
    """Expected gain over the other players, in the game's own score."""
