"""How the `game` commands picture each game."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from rich.text import Text

    from tabletop.cli.svg import Svg

_GROUPS = {"snapshots": "trip", "snow-tails": "sled"}


class Display(Protocol):
    """The functions of a `display` module. States, views and moves are that game's own."""

    def state_picture(self, state: Any) -> "Text":
        """The table with every hand open, for the terminal."""

    def state_drawing(self, states: Sequence[Any]) -> "Svg":
        """The last of a game's states, with the way there where that can be drawn."""

    def view_picture(self, view: Any, moves: Sequence[Any] = ()) -> "Text":
        """What one player sees, with `moves` marked 1, 2, 3."""

    def view_drawing(self, view: Any, moves: Sequence[Any] = ()) -> "Svg":
        """The same as SVG."""

    def typed_move(self, view: Any, text: str) -> Any:
        """The move that a player typed in short form. Raises `InputError`."""

    def move_text(self, view: Any, move: Any) -> str:
        """A move in that short form."""


def display_for(game: str) -> Display:
    display: Any = import_module(f"tabletop.cli.{_GROUPS.get(game, 'dragon')}.display")
    found: Display = display
    return found
