"""The protocol that all five games share."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

import msgspec

from tabletop.puzzles.errors import IllegalMoveError, InputError
from tabletop.puzzles.pictures.drawable import Drawable
from tabletop.puzzles.pictures.text import ANY_TERMINAL, Terminal
from tabletop.puzzles.questions import Choice, Question
from tabletop.puzzles.typed_json import convert, to_plain
from tabletop.puzzles.words import by_player

if TYPE_CHECKING:
    from rich.text import Text

    from tabletop.puzzles.catalog import AnyRegistration

GAME_OVER = "game.over"

_MOST_SAMPLES = 500


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of what a record holds: immutable, with no unknown field and no default written."""

    def to_json(self) -> dict[str, Any]:
        """The value as it stands in a record."""
        fields: dict[str, Any] = to_plain(self)
        return fields


MoveT = TypeVar("MoveT", bound=Value)


def as_move(move: object, kind: type[MoveT]) -> MoveT:
    """A move from itself, or from its fields as they stand in a record."""
    if isinstance(move, kind):
        return move
    if isinstance(move, Mapping):
        return convert(dict(move), kind, place="move")
    fields = ", ".join(kind.__struct_encode_fields__)
    typed = "; a view's parse_move reads typed text" if isinstance(move, str) else ""
    raise InputError(
        f"a move is one of legal_moves(), or a dictionary as in a record ({fields}), "
        f"not this {type(move).__name__}{typed}"
    )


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

    def question_about(self, text: str) -> Question | None:
        """What to ask when typed words leave a move open, such as which card to discard."""
        return _registered(self.game).notation().question_about(self, text)

    def choices(self) -> tuple[Choice, ...]:
        """Each legal move with its short form, its words and where it ends."""
        notation = _registered(self.game).notation()
        return tuple(
            Choice(self.move_text(move), self.describe(move), move, notation.move_end(self, move))
            for move in self.legal_moves()
        )

    def to_text(self) -> str:
        """The view as a position, which `parse_position` reads without any other file."""
        lines = _registered(self.game).positions().position_lines(self)
        return "".join(f"{key}: {value}\n" for key, value in [("game", self.game), *lines])

    def sample_state(self, rng: Random) -> "State[MoveT]":
        """A whole state that looks the same to this player, with the hidden cards dealt by lot."""
        deal_hidden = _registered(self.game).sampler()
        # This is rejection sampling: some deals would have ended the game, which is still on.
        for _ in range(_MOST_SAMPLES):
            state: State[MoveT] = deal_hidden(self, rng)
            if state.to_move is not None:
                break
        return state

    def to_svg(self, moves: Sequence[MoveT] = ()) -> str:
        """The picture of what this player sees, with `moves` marked 1, 2, 3."""
        return _registered(self.game).pictures().view_drawing(self, moves).to_text()

    def to_terminal(
        self,
        terminal: Terminal = ANY_TERMINAL,
        moves: Sequence[MoveT] = (),
        *,
        labels: bool = False,
    ) -> "Text":
        """The same picture as styled text. `labels` names the spaces, where it does not anyway."""
        if labels and (labeled := _registered(self.game).labeled_picture):
            return labeled(self, moves, terminal)
        return _registered(self.game).pictures().view_picture(self, moves, terminal=terminal)

    @abstractmethod
    def _in_brief(self) -> str:
        """A few words that tell this view from others."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.game}: {self._in_brief()}>"


class State(Drawable, Generic[MoveT]):
    """One moment of a game. It never changes: `play` gives the next one."""

    _move_type: ClassVar[type[Any]]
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

    def play(self, move: MoveT | Mapping[str, Any]) -> Self:
        """The state after `move`, which may be a dictionary as it stands in a record.

        Raises `IllegalMoveError` for the first rule that it breaks.
        """
        if self.to_move is None:
            raise IllegalMoveError(GAME_OVER, "the game is already over")
        return self._after(as_move(move, self._move_type))

    def canonical(self, move: MoveT) -> MoveT:
        """The spelling of `move` that `legal_moves` lists exactly when the move is legal."""
        return move

    def blocked_forms(self, move: MoveT) -> Sequence[tuple[int, MoveT]]:
        """Each way to stop a legal move out of turn: who can, and the move with `blocked_by`."""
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
    later_options: tuple[str, ...] = ()
    """The options that the first release lacked. Generated cases have them only on request."""


def _registered(game: str) -> "AnyRegistration":
    from tabletop.puzzles.catalog import registered

    return registered(game)
