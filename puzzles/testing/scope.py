"""Which part of a game a run of cases keeps to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tabletop.puzzles.game import Value


@dataclass(frozen=True, kw_only=True)
class Scope:
    """A part of a game, by the coverage report's names. The default is the first release's."""

    game: str
    added: frozenset[str] = frozenset()
    """Later options, features and record fields that were asked for."""
    left_out: frozenset[str] = frozenset()
    """What was left out by name, and all that needs it."""
    waived: frozenset[str] = frozenset()
    """The ids of rules that a house rule changes."""
    players: int | None = None
    material: Any = field(default=None, hash=False)
    """The tiles, deck or course of every game, as `load_material` gives it."""
    options: Value | None = None

    def settled(self, drawn: Mapping[str, Any], kind: type[Value]) -> Any:
        """A game's options: the pinned ones, or else those drawn, less those left out."""
        if self.options is not None:
            return self.options
        return kind(**{name: value for name, value in drawn.items() if name not in self.left_out})
