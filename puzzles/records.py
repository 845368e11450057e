"""Game records: a set-up and its moves, read, written and replayed."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

import msgspec

from tabletop.puzzles.catalog import game_named, registered
from tabletop.puzzles.errors import IllegalMoveError, InputError, quoted
from tabletop.puzzles.game import State, Value, as_move
from tabletop.puzzles.limits import MAX_MOVES, MAX_NAME_LENGTH, check_limit
from tabletop.puzzles.pictures.drawable import Drawable
from tabletop.puzzles.positions import is_position
from tabletop.puzzles.text import Document, FilePath, read_document
from tabletop.puzzles.typed_json import check_format, convert, parse_json, to_plain
from tabletop.puzzles.words import counted, listed

if TYPE_CHECKING:
    import typing_extensions

    # The defaults let a plain `Record` stand for any game's. Python has them from 3.13 on.
    StateT = typing_extensions.TypeVar(
        "StateT", bound=State[Any], default=State[Any], covariant=True
    )
    MoveT = typing_extensions.TypeVar("MoveT", default=Any)
else:
    StateT = TypeVar("StateT", covariant=True)
    MoveT = TypeVar("MoveT")

RECORD_FORMAT = "tabletop.record/1"
FOLLOWED_FORMAT = "tabletop.follow/1"


class _Envelope(Value, frozen=True):
    format: str
    game: str
    players: tuple[str, ...]
    setup: dict[str, Any]
    moves: list[Any]
    options: dict[str, Any] = msgspec.field(default_factory=dict)


@dataclass(frozen=True, repr=False)
class Record(Drawable, Generic[StateT, MoveT]):
    """All that is needed to replay a game. The values are of the types that its `Game` names."""

    game: str
    players: tuple[str, ...]
    setup: Value
    options: Value
    moves: tuple[MoveT, ...] = ()

    @classmethod
    def from_json(cls, value: object, source: str = "") -> "Record":
        """The record in a parsed JSON value. Raises `InputError` for anything not understood."""
        check_format(value, RECORD_FORMAT, source)
        envelope = convert(value, _Envelope, source)
        try:
            game = game_named(envelope.game)
            check_limit(len(envelope.moves), MAX_MOVES, "moves")
        except InputError as error:
            raise error.within(source) from None
        record: Any = cls(
            game.name,
            envelope.players,
            convert(envelope.setup, game.setup_type, source, "setup"),
            convert(envelope.options, game.options_type, source, "options"),
            tuple(
                convert(move, game.move_type, source, f"moves[{index}]")
                for index, move in enumerate(envelope.moves)
            ),
        )
        return cast("Record", record)

    def to_json(self) -> dict[str, Any]:
        """The record as plain JSON values."""
        options = to_plain(self.options)
        return {
            "format": RECORD_FORMAT,
            "game": self.game,
            "players": list(self.players),
            **({"options": options} if options else {}),
            "setup": to_plain(self.setup),
            "moves": to_plain(self.moves),
        }

    def to_text(self) -> str:
        """The record as a file, with one move a line."""
        fields = self.to_json()
        moves = ",".join(f"\n  {json.dumps(move)}" for move in fields.pop("moves"))
        head = "".join(f' "{key}": {json.dumps(value)},\n' for key, value in fields.items())
        return f'{{\n{head} "moves": [{moves}\n ]\n}}\n'

    def to_svg(self) -> str:
        """The picture of the last legal state, with the way there where that can be drawn."""
        legal = replace(self, moves=self.moves[: len(check_record(cast("Record", self)).events)])
        return registered(self.game).pictures().state_drawing(list(legal.states())).to_text()

    def with_moves(self, *moves: MoveT | Mapping[str, Any]) -> Self:
        """This record with more moves. They are checked when it is replayed."""
        kind = game_named(self.game).move_type
        return replace(self, moves=(*self.moves, *(as_move(move, kind) for move in moves)))

    def start(self) -> StateT:
        """The state before the first move."""
        game = game_named(self.game)
        check_players(self.players, game.player_counts, game.name)
        return cast("StateT", game.start(self.players, self.setup, self.options))

    def states(self) -> Iterator[StateT]:
        """The first state, then the one after each move. Raises at the first illegal move."""
        state = self.start()
        yield state
        for move in self.moves:
            state = state.play(move)
            yield state

    def replay(self) -> StateT:
        """The state after the last move. Raises `IllegalMoveError` if a move is illegal."""
        state = self.start()
        for move in self.moves:
            state = state.play(move)
        return state

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg()
        except (IllegalMoveError, InputError):
            return None

    def __repr__(self) -> str:
        moves = counted(len(self.moves), "move")
        return f"<Record of {self.game}: {listed(self.players)}; {moves}>"


@dataclass(frozen=True, repr=False)
class Verdict(Drawable):
    """The referee's finding on a record."""

    state: State[Any] | None
    """The last state that was reached; None for a fault in the set-up."""
    events: tuple[tuple[str, ...], ...]
    """What each legal move did."""
    fault: IllegalMoveError | None = None

    @property
    def legal(self) -> bool:
        return self.fault is None

    @property
    def move(self) -> int | None:
        """The index of the illegal move; None if there is none or the set-up is at fault."""
        return None if self.legal or self.state is None else len(self.events)

    def to_json(self) -> dict[str, Any]:
        """The fields of `game check --json`."""
        if self.fault is not None:
            rule, reason = self.fault.rule, self.fault.reason
            return {"status": "illegal", "move": self.move, "rule": rule, "reason": reason}
        assert self.state is not None
        outcome = self.state.outcome
        return {
            "status": "legal",
            "over": outcome is not None,
            "to_move": self.state.to_move,
            "scores": list(self.state.scores),
            "winners": list(outcome.winners) if outcome else [],
            "ending": outcome.ending if outcome else None,
            "state": self.state.summary(),
        }

    def to_svg(self) -> str:
        """The picture of the last state that was reached."""
        if self.state is None:
            raise InputError(f"there is nothing to draw, since the set-up is illegal: {self.fault}")
        return self.state.to_svg()

    def _repr_svg_(self) -> str | None:
        return None if self.state is None else self.to_svg()

    def __repr__(self) -> str:
        if self.fault is None:
            return f"<Verdict legal: {counted(len(self.events), 'move')}, {self.state!r}>"
        where = "the set-up" if self.move is None else f"moves[{self.move}]"
        return f"<Verdict illegal: {where}, {self.fault}>"


def check_record(record: Record) -> Verdict:
    """Replay a record up to its first illegal move."""
    last = None
    events = []
    try:
        for state in record.states():
            if last is not None:
                events.append(state.events)
            last = state
    except IllegalMoveError as fault:
        return Verdict(last, tuple(events), fault)
    return Verdict(last, tuple(events))


def parse_record(text: str, source: str = "") -> Record:
    """The record in a file's text, or in the `record` field of a solver's JSON answer."""
    document = Document(text, source)
    if is_position(document):
        cause = "this is a position, not a record; `game advise` and `game follow` read one"
        raise InputError(cause, source)
    value = parse_json(document)
    if isinstance(value, dict) and value.get("format") == FOLLOWED_FORMAT:
        raise InputError("this is a followed game, not a record; `game follow` reads one", source)
    if isinstance(value, dict) and "format" not in value and "record" in value:
        value = value["record"]
    record = Record.from_json(value, source)
    try:
        record.start()  # The lines of a set-up are read here, where errors can name the file.
    except InputError as error:
        raise error.within(source, "setup") from None
    except IllegalMoveError:
        pass  # That is a verdict on the game, for `check_record` to give.
    return record


def read_record(path: FilePath) -> Record:
    """The record in a file."""
    document = read_document(path)
    return parse_record(document.text, document.source)


def check_players(players: tuple[str, ...], counts: range, game: str) -> None:
    if len(players) not in counts:
        cause = f"{game} takes {counts[0]} to {counts[-1]} players, not {len(players)}"
        raise InputError(cause, place="players")
    for index, name in enumerate(players):
        if not name.strip() or len(name) > MAX_NAME_LENGTH:
            cause = f"a name needs 1 to {MAX_NAME_LENGTH} characters"
            raise InputError(cause, place=f"players[{index}]")
        if name in players[:index]:
            raise InputError(f"{quoted(name)} is listed twice", place=f"players[{index}]")
