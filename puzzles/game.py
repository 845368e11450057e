"""The protocol that all five games share."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

import msgspec

from tabletop.puzzles.errors import IllegalMoveError
from tabletop.puzzles.pictures.drawable import Drawable
from tabletop.puzzles.pictures.text import ANY_TERMINAL, Terminal
from tabletop.puzzles.words import by_player

if TYPE_CHECKING:
    from rich.text import Text

    from tabletop.puzzles.catalog import AnyRegistration

GAME_OVER = "game.over"


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of what a record holds: immutable, with no unknown field and no default written."""


MoveT = TypeVar("MoveT", bound=Value)


@dataclass(frozen=True)
class Outcome:
    """How a game ended: one of its `Game.endings`, and who won, if anyone did."""

    ending: str
    winners: tuple[int, ...]
    reason: str


class View(Drawable, Generic[MoveT]):
    """What one player can see. Advice and bots get only this, so they cannot peek."""

    @property
    @abstractmethod
    def game(self) -> str:
        """The game's name."""

    @abstractmethod
    def legal_moves(self) -> Sequence[MoveT]:
        """The canonical moves that this player could make from here."""

    @abstractmethod
    def describe(self, move: MoveT) -> str:
        """A legal move in a player's words."""

    def parse_move(self, text: str) -> MoveT:
        """The move that a player typed, legal or not. Raises `InputError`."""
        move: MoveT = _registered(self.game).notation().typed_move(self, text)
        return move

    def move_text(self, move: MoveT) -> str:
        """The short form of a move, which `parse_move` reads."""
        return _registered(self.game).notation().move_text(self, move)

    def to_svg(self, moves: Sequence[MoveT] = ()) -> str:
        """The picture of what this player sees, with `moves` marked 1, 2, 3."""
        return _registered(self.game).pictures().view_drawing(self, moves).to_text()

    def to_terminal(self, terminal: Terminal = ANY_TERMINAL, moves: Sequence[MoveT] = ()) -> "Text":
        """The same picture as styled text."""
        return _registered(self.game).pictures().view_picture(self, moves, terminal=terminal)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.game}>"


class State(Drawable, Generic[MoveT]):
    """One moment of a game. It never changes: `play` gives the next one."""

    players: tuple[str, ...]
    events: tuple[str, ...]
    """What the move that led here did, a sentence each, with every score explained."""

    @property
    @abstractmethod
    def to_move(self) -> int | None:
        """Whose turn it is, from 0; None once the game is over."""

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...]:
        """Each player's score so far."""

    @property
    @abstractmethod
    def outcome(self) -> Outcome | None:
        """How the game ended; None while it goes on."""

    @abstractmethod
    def legal_moves(self) -> Sequence[MoveT]:
        """Every legal move once, in canonical form and a fixed order; none once it is over."""

    @abstractmethod
    def view(self, player: int) -> View[MoveT]:
        """What `player` can see."""

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """The whole state as plain JSON values: the `state` field of `game check`."""

    @abstractmethod
    def _after(self, move: MoveT) -> Self:
        """Check `move` against the game's own rules, in their order, and make it."""

    def play(self, move: MoveT) -> Self:
        """The state after `move`. Raises `IllegalMoveError` for the first rule that it breaks."""
        if self.to_move is None:
            raise IllegalMoveError(GAME_OVER, "the game is already over")
        return self._after(move)

    def canonical(self, move: MoveT) -> MoveT:
        """The spelling of `move` that `legal_moves` lists exactly when the move is legal."""
        return move

    def blocked_forms(self, move: MoveT) -> Sequence[tuple[int, MoveT]]:
        """Each way to stop a legal move out of turn: who can, and the move with that block."""
        return ()

    @property
    def game(self) -> str:
        """The game's name."""
        return self.view(0).game

    def to_svg(self) -> str:
        """The picture with every hand open. `Record.to_svg` also draws the way here."""
        return _registered(self.game).pictures().state_drawing([self]).to_text()

    def to_terminal(self, terminal: Terminal = ANY_TERMINAL) -> "Text":
        """The same picture as styled text."""
        return _registered(self.game).pictures().state_picture(self, terminal=terminal)

    def __repr__(self) -> str:
        turn = "over" if self.to_move is None else f"{self.players[self.to_move]} to move"
        scores = by_player(self.players, self.scores)
        return f"<{type(self).__name__} of {self.game}: {turn}; {scores}>"


@dataclass(frozen=True)
class Game(Generic[MoveT]):
    """A game's rules: the types of its record, and how it starts."""

    name: str
    player_counts: range
    setup_type: type[Value]
    options_type: type[Value]
    move_type: type[MoveT]
    start: Callable[[tuple[str, ...], Any, Any], State[MoveT]]
    """From players, set-up and options. Raises `InputError` or `IllegalMoveError`."""
    rules: tuple[str, ...]
    """The ids of its rules, in the order in which they are checked."""
    endings: tuple[str, ...]


def _registered(game: str) -> "AnyRegistration":
    from tabletop.puzzles.catalog import registered

    return registered(game)
