"""What a game hands over when it joins the catalog: all that generic code may know of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from tabletop.puzzles.game import Game, MoveT, State, Value, View

if TYPE_CHECKING:
    from rich.text import Text

    from tabletop.puzzles.pictures.svg import Svg
    from tabletop.puzzles.pictures.text import Terminal
    from tabletop.puzzles.position_text import PositionText
    from tabletop.puzzles.questions import Question
    from tabletop.puzzles.records import Record
    from tabletop.puzzles.steps import Step
    from tabletop.puzzles.taking_turns import NextPosition
    from tabletop.puzzles.tally import Tally
    from tabletop.puzzles.testing.dealer import CaseDealer

StateT = TypeVar("StateT", bound=State[Any], contravariant=True)
ViewT = TypeVar("ViewT", bound=View[Any])
ShownViewT = TypeVar("ShownViewT", bound=View[Any], contravariant=True)
ShownMoveT = TypeVar("ShownMoveT", bound=Value, contravariant=True)


@dataclass(frozen=True, kw_only=True)
class Traits:
    """What a front end needs to know of a game, beside its rules."""

    material: str
    """What the game is dealt from, in a word."""
    score_name: str = "points"
    has_hidden_hands: bool = True
    """Whether people who share a screen must not see each other's view."""
    has_start: bool = False
    """Whether `deal` takes a place where the players start."""
    can_be_followed: bool = False
    """Whether `FollowedGame` takes it."""


class Dealer(Protocol):
    """The functions of a game's `deal.py`."""

    def load_material(self, material: Any) -> Any:
        """The value that `deal` takes, from a value, a file's name, or None for ours."""

    def deal(
        self,
        game: str,
        players: tuple[str, ...],
        rng: Random,
        *,
        material: Any,
        options: Value | None,
        start: str | None,
    ) -> "Record":
        """A shuffled record with no moves."""


class Seating(Protocol):
    """Something that each player chooses before the game, and that no two may share."""

    name: str
    is_the_seat: bool
    """Whether it takes the place of the order of play in statistics."""

    def offered(self, record: "Record") -> tuple[str, ...]:
        """All that there is to choose from."""

    def held(self, record: "Record") -> tuple[str, ...]:
        """What each player has."""

    def assigned(self, record: "Record", held: Sequence[str]) -> "Record":
        """The record in which each player has that."""


class Positions(Protocol[ViewT]):
    """The functions of a game's `formats/position.py`."""

    def parse_position(self, text: "PositionText") -> ViewT:
        """The view of the player to move."""

    def position_lines(self, view: ViewT) -> Sequence[tuple[str, object]]:
        """The keys and values that read back as this view."""


class Follower(Protocol[ShownViewT]):
    """The functions of a game's `formats/live_position.py`."""

    def material_text(self, material: Any) -> str:
        """A value of `load_material` as the text of a file."""

    def from_the_deal(
        self, players: tuple[str, ...], seat: int, material: str, options: Any, start: str | None
    ) -> "Step":
        """The first step of a game that has not begun."""

    def from_view(self, view: ShownViewT) -> "Step":
        """The step at which the view's player is to move."""


class Notation(Protocol[ShownViewT, MoveT]):
    """The functions of a game's `formats/typed_moves.py`."""

    def typed_move(self, view: ShownViewT, text: str) -> MoveT:
        """The move that a player typed in short form. Raises `InputError`."""

    def move_text(self, view: ShownViewT, move: MoveT) -> str:
        """A move in that short form."""

    def question_about(self, view: ShownViewT, text: str) -> "Question | None":
        """What to ask when the text could mean several moves."""

    def move_end(self, view: ShownViewT, move: MoveT) -> str | None:
        """Where a legal move ends."""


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
    traits: Traits
    dealer: Callable[[], Dealer]
    positions: Callable[[], Positions[ViewT]]
    notation: Callable[[], Notation[ViewT, MoveT]]
    pictures: Callable[[], Pictures[StateT, ViewT, MoveT]]
    labeled_picture: Callable[[ViewT, Sequence[MoveT], "Terminal"], "Text"] | None = None
    """Only where the usual picture of a view does not name its spaces."""
    sampler: Callable[[], Callable[[ViewT, Random], State[MoveT]]]
    """Its function deals the cards that a view hides."""
    follower: Callable[[], Follower[ViewT]] | None = None
    after_turn: Callable[[], Callable[[ViewT, MoveT, str], "NextPosition"]] | None = None
    """For a game with no follower: the position after a move and the draw that is named."""
    case_dealer: Callable[[], "CaseDealer[MoveT]"]
    tally: Callable[[], Callable[[Sequence["Record"]], "Tally"]] | None = None
    """Only for a game that has a score over several records."""
    seating: Callable[[], Seating] | None = None
    first_player: Callable[[], Callable[[int, Random, Any], int]] | None = None
    """Only where a draw decides: from the number of players, chance and the material."""
