"""What a game hands over when it joins the catalog: all that generic code may know of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from tabletop.puzzles.game import Game, MoveT, State, Value, View

if TYPE_CHECKING:
    from rich.text import Text

    from tabletop.puzzles.pictures.svg import Svg
    from tabletop.puzzles.pictures.text import Terminal
    from tabletop.puzzles.records import Record
    from tabletop.puzzles.tally import Tally
    from tabletop.puzzles.testing.dealer import CaseDealer
    from tabletop.puzzles.text import Line

StateT = TypeVar("StateT", bound=State[Any], contravariant=True)
ViewT = TypeVar("ViewT", bound=View[Any])
ShownViewT = TypeVar("ShownViewT", bound=View[Any], contravariant=True)
ShownMoveT = TypeVar("ShownMoveT", bound=Value, contravariant=True)


class Deal(Protocol):
    def __call__(
        self,
        game: str,
        players: tuple[str, ...],
        rng: Random,
        *,
        material: str | None,
        options: Value | None,
        start: str | None,
    ) -> "Record":
        """A shuffled record with no moves."""


class Notation(Protocol[ShownViewT, MoveT]):
    """The functions of a game's `formats/typed_moves.py`."""

    def typed_move(self, view: ShownViewT, text: str) -> MoveT:
        """The move that a player typed in short form. Raises `InputError`."""

    def move_text(self, view: ShownViewT, move: MoveT) -> str:
        """A move in that short form."""


class Pictures(Protocol[StateT, ShownViewT, ShownMoveT]):
    """The functions of a game's `pictures/display.py`."""

    def state_picture(self, state: StateT, *, terminal: "Terminal") -> "Text":
        """The table with every hand open."""

    def state_drawing(self, states: Sequence[StateT]) -> "Svg":
        """The last of a game's states, with the way there where that can be drawn."""

    def view_picture(
        self, view: ShownViewT, moves: Sequence[ShownMoveT], *, terminal: "Terminal"
    ) -> "Text":
        """What one player sees, with `moves` marked 1, 2, 3."""

    def view_drawing(self, view: ShownViewT, moves: Sequence[ShownMoveT]) -> "Svg":
        """The same as SVG."""


@dataclass(frozen=True, kw_only=True)
class Registration(Generic[StateT, ViewT, MoveT]):
    """Each part but the referee comes from a loader, so that checking a record starts fast."""

    referee: Game[MoveT]
    deal: Callable[[], Deal]
    position_reader: Callable[[], Callable[[str, Sequence["Line"], Path], ViewT]]
    notation: Callable[[], Notation[ViewT, MoveT]]
    pictures: Callable[[], Pictures[StateT, ViewT, MoveT]]
    case_dealer: Callable[[], "CaseDealer[MoveT]"]
    tally: Callable[[], Callable[[Sequence["Record"]], "Tally"]] | None = None
    """Only for a game that has a score over several records."""
    has_start: bool = False
    """Whether `deal` takes a place where the players start."""
