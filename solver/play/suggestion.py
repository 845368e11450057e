"""One move of a piece of advice."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic

from tabletop.puzzles.game import MoveT

_FIGURES = ("turns", "wreck_risk", "advantage", "win_chance")


@dataclass(frozen=True, repr=False)
class Suggestion(Generic[MoveT]):
    """A legal move with what can be expected of it. Each game fills in the figures that it has."""

    move: MoveT
    turns: float | None = None
    """Expected turns to go, this one included."""
    wreck_risk: float | None = None
    """The chance that the sled is wrecked before the finish."""
    advantage: float | None = None
    """Expected gain over the other players, in the game's own score."""
    _: KW_ONLY
    why: str = ""
    """The reason for it, in a line."""
    safer: bool = False
    """Whether it is offered because it risks less than the best move, and costs little more."""
    win_chance: float | None = None
    """The estimated chance of beating every rival, in a race or on a trip that has rivals."""

    @property
    def outlook(self) -> str:
        """Its figures in words."""
        figures = []
        if self.turns is not None:
            figures.append(f"about {self.turns:.1f} turns to go")
        if self.wreck_risk is not None:
            figures.append(f"{self.wreck_risk:.1%} risk of a wreck")
        if self.advantage is not None:
            figures.append(f"expected gain on the other players: {self.advantage:+z.2f}")
        if self.win_chance is not None:
            figures.append(f"{self.win_chance:.0%} chance to win")
        return ", ".join(figures) or "no estimate"

    def to_json(self) -> dict[str, Any]:
        """The move as in a record, with the figures and the reason that it has."""
        figures = {name: getattr(self, name) for name in _FIGURES}
        known = {name: round(value, 4) for name, value in figures.items() if value is not None}
        notes = {name: value for name in ("why", "safer") if (value := getattr(self, name))}
        return {"move": self.move.to_json(), **known, **notes}

    def __repr__(self) -> str:
        return f"<Suggestion {self.move.to_json()}: {self.outlook}>"


def safer_choice(
    costs: Sequence[float], risks: Sequence[float], *, price: float, relief: float
) -> int | None:
    """The rank of the safer choice among moves that are ranked best first, if there is one.

    It is the first that risks at least `relief` less than the best, and costs at most `price` more.
    """
    for rank in range(1, len(costs)):
        if risks[rank] <= risks[0] - relief and costs[rank] <= costs[0] + price:
            return rank
    return None
