"""One move of a piece of advice."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic

from tabletop.puzzles.game import MoveT

_FIGURES = ("turns", "wreck_risk", "advantage")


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
        return ", ".join(figures) or "no estimate"

    def to_json(self) -> dict[str, Any]:
        """The move as in a record, with the figures and the reason that it has."""
        figures = {name: getattr(self, name) for name in _FIGURES}
        known = {name: round(value, 4) for name, value in figures.items() if value is not None}
        notes = {name: value for name in ("why", "safer") if (value := getattr(self, name))}
        return {"move": self.move.to_json(), **known, **notes}

    def __repr__(self) -> str:
        return f"<Suggestion {self.move.to_json()}: {self.outlook}>"
