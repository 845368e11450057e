"""Keeping up with a game on a real table, from one player's seat, with no I/O."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import msgspec

from tabletop.puzzles.catalog import GAME_NAMES, game_named, registered, traits_of
from tabletop.puzzles.dealing import check_set_up, load_material
from tabletop.puzzles.errors import IllegalMoveError, InputError
from tabletop.puzzles.game import GAME_OVER, Value, View, as_move
from tabletop.puzzles.limits import MAX_LINE_LENGTH, MAX_MOVES, check_limit
from tabletop.puzzles.positions import parse_position
from tabletop.puzzles.questions import Question
from tabletop.puzzles.records import FOLLOWED_FORMAT, check_players
from tabletop.puzzles.registration import Follower
from tabletop.puzzles.steps import Step
from tabletop.puzzles.text import Document, as_typed
from tabletop.puzzles.typed_json import check_format, convert, parse_json
from tabletop.puzzles.words import counted, listed


class _Beginning(Value, frozen=True):
    """The lines of a position, or else a set-up with the lines of its deck or course."""

    game: str
    position: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    seat: int = 0
    material: tuple[str, ...] = ()
    options: dict[str, Any] = msgspec.field(default_factory=dict)
    start: str | None = None


class _Saved(Value, frozen=True):
    format: str
    beginning: _Beginning
    entries: list[str | dict[str, Any]]


@dataclass(frozen=True, repr=False)
class FollowedGame:
    """A real game as one player sees it. It never changes: `enter` and `undo` give another."""

    _beginning: _Beginning = field(hash=False)
    entries: tuple[Any, ...]
    """All that was entered so far: texts and moves."""
    _steps: tuple[Step, ...] = field(compare=False)

    @classmethod
    def new(
        cls,
        game: str,
        players: Sequence[str] = ("You",),
        *,
        seat: int = 0,
        material: object = None,
        options: Value | None = None,
        start: str | None = None,
    ) -> "FollowedGame":
        """A game before its deal. `players` are in order of play, and `seat` is one's own.

        The other arguments are those of `deal`.
        """
        text = _follower(game).material_text(load_material(game, material))
        check_set_up(game, len(players), options, start)
        fields = options.to_json() if options else {}
        lines = tuple(text.splitlines())
        return cls._begun(_Beginning(game, (), tuple(players), seat, lines, fields, start))

    @classmethod
    def from_view(cls, view: View[Any]) -> "FollowedGame":
        """A game from a position, at that player's turn."""
        return cls._begun(_Beginning(view.game, tuple(view.to_text().splitlines())))

    @classmethod
    def from_text(cls, text: str, source: str = "") -> "FollowedGame":
        """The game that `to_text` saved. It opens no file."""
        value = parse_json(Document(text, source))
        check_format(value, FOLLOWED_FORMAT, source)
        saved = convert(value, _Saved, source)
        place = "beginning"
        try:
            followed = cls._begun(saved.beginning)
            for index, entry in enumerate(saved.entries):
                place = f"entries[{index}]"
                followed = followed.enter(entry)
        except (InputError, IllegalMoveError) as error:
            raise InputError(str(error), source, place) from None
        return followed

    @property
    def game(self) -> str:
        return self._beginning.game

    @property
    def view(self) -> View[Any] | None:
        """What the player sees now; None until the set-up is entered."""
        return self._steps[-1].view

    @cached_property
    def question(self) -> Question | None:
        """What is to be entered next; None at the end. A move's choices are the legal moves."""
        question = self._steps[-1].question
        if question is None or question.kind != "move" or self.view is None:
            return question
        choices = self.view.choices()
        return replace(question, choices=choices, example=choices[0].answer)

    @property
    def events(self) -> tuple[str, ...]:
        """What the last entry did, a sentence each."""
        return self._steps[-1].events

    @property
    def ending(self) -> str:
        """How the game ended for this player; empty while it goes on."""
        return self._steps[-1].ending

    def enter(self, entry: str | Value | Mapping[str, Any]) -> "FollowedGame":
        """The game after an answer to `question`: typed text, a move, or a choice's `entry`.

        Raises `InputError` or `IllegalMoveError` for one that cannot be right.
        """
        then = self._steps[-1].then
        if then is None:
            raise IllegalMoveError(GAME_OVER, "the game is already over")
        check_limit(len(self.entries) + 1, MAX_MOVES, "entries")
        if isinstance(entry, str):
            check_limit(len(entry), MAX_LINE_LENGTH, "characters")
            entry = " ".join(as_typed(entry).split())
        else:
            entry = as_move(entry, game_named(self.game).move_type)
        return replace(self, entries=(*self.entries, entry), _steps=(*self._steps, then(entry)))

    def undo(self) -> "FollowedGame":
        """The game before the last entry. A move goes together with the answers that settled it."""
        if not self.entries:
            raise InputError("nothing has been entered yet, so there is nothing to undo")
        kept = len(self.entries) - 1
        while (question := self._steps[kept].question) and question.kind == "which":
            kept -= 1
        return replace(self, entries=self.entries[:kept], _steps=self._steps[: kept + 1])

    def to_json(self) -> dict[str, Any]:
        """The beginning and every entry, as plain JSON values."""
        entries = [each if isinstance(each, str) else each.to_json() for each in self.entries]
        beginning = self._beginning.to_json()
        return {"format": FOLLOWED_FORMAT, "beginning": beginning, "entries": entries}

    def to_text(self) -> str:
        """The game as a file, which needs no other file."""
        return json.dumps(self.to_json(), indent=1) + "\n"

    def _repr_svg_(self) -> str | None:
        return self.view.to_svg() if self.view else None

    def __repr__(self) -> str:
        question = self._steps[-1].question
        now = question.text if question else self.ending
        return f"<FollowedGame of {self.game} at entry {len(self.entries) + 1}: {now}>"

    @classmethod
    def _begun(cls, at: _Beginning) -> "FollowedGame":
        follower, rules = _follower(at.game), game_named(at.game)
        if at.position:
            view = parse_position("\n".join(at.position), files={})
            if view.game != at.game:
                raise InputError(f"the position is one of {view.game}, not {at.game}")
            return cls(at, (), (follower.from_view(view),))
        check_players(at.players, rules.player_counts, at.game)
        if at.seat not in range(len(at.players)):
            raise InputError(
                f"there is no seat {at.seat} with {counted(len(at.players), 'player')}"
            )
        options = convert(at.options, rules.options_type, place="options")
        material = "\n".join(at.material)
        step = follower.from_the_deal(at.players, at.seat, material, options, at.start)
        return cls(at, (), (step,))


def _follower(game: str) -> Follower[Any]:
    load = registered(game).follower
    if load is None:
        games = listed([name for name in GAME_NAMES if traits_of(name).can_be_followed])
        raise InputError(f"{game} cannot be followed; only {games} can")
    return load()
