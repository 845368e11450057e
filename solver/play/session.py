"""A game in progress between people and bots, with no I/O. Every front end drives this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from tabletop.puzzles.catalog import game_named, registered
from tabletop.puzzles.dealing import check_set_up, deal, load_material
from tabletop.puzzles.errors import IllegalMoveError, InputError
from tabletop.puzzles.game import GAME_OVER, State, Value, View, as_move
from tabletop.puzzles.limits import MAX_MOVES, check_limit
from tabletop.puzzles.questions import Choice, Question
from tabletop.puzzles.records import Record
from tabletop.puzzles.registration import Seating
from tabletop.puzzles.steps import one_of
from tabletop.puzzles.text import parse_yes_no
from tabletop.puzzles.words import counted
from tabletop.solver.play.bots import (
    DEFAULT_MAX_MOVES,
    bot_behind,
    checked_move,
    name_of,
    numbered,
    play_for_bot,
)
from tabletop.solver.play.own_bots import Bot


class _Announced(NamedTuple):
    """A move that waits while other players decide whether to block it."""

    move: Any
    offers: tuple[tuple[int, Any], ...]


@dataclass(frozen=True, repr=False)
class Session:
    """A game in progress. It is immutable, and `record` is all that needs saving.

    A player named as one of `BOTS`, or as a key of `bots`, is that bot. No name is ever imported.
    """

    record: Record
    seed: int
    states: tuple[State[Any], ...] = field(compare=False)
    """The first state, then the one after each move."""
    _bots: Mapping[str, Bot] = field(hash=False)
    _choosers: tuple[int, ...] = ()
    """The people who have yet to choose their slot or color."""
    _announced: _Announced | None = None
    _unsettled: Question | None = None

    @classmethod
    def new(
        cls,
        game: str,
        players: Sequence[str | Bot],
        seed: int = 0,
        *,
        bots: Mapping[str, Bot] | None = None,
        material: object = None,
        options: Value | None = None,
        start: str | None = None,
    ) -> "Session":
        """Draw for the first player where the rules do, and deal. The rest is as in `deal`."""
        check_set_up(game, len(players), options, start)
        own = dict(bots or {})
        plain = [name_of(player) for player in players]
        functions = {name_of(player) for player in players if callable(player)}
        names = numbered(plain, lambda name: name in functions or bot_behind(name, own))
        own |= {name: each for name, each in zip(names, players, strict=True) if callable(each)}
        rng, material = Random(seed), load_material(game, material)
        if draw := registered(game).first_player:
            first = draw()(len(names), rng, material)
            names = names[first:] + names[:first]
        record = deal(game, names, rng, material=material, options=options, start=start)
        session = cls.resume(record, seed, bots=own)
        if registered(game).seating is None:
            return session
        people = [seat for seat in range(len(names)) if not session.is_bot(seat)]
        return replace(
            session, _choosers=tuple(rng.sample(people, len(people)))
        )._past_forced_choices()

    @classmethod
    def resume(
        cls, record: Record, seed: int = 0, *, bots: Mapping[str, Bot] | None = None
    ) -> "Session":
        """Go on with a record. Raises `IllegalMoveError` if it is illegal."""
        return cls(record, seed, tuple(record.states()), dict(bots or {}))

    @property
    def state(self) -> State[Any]:
        return self.states[-1]

    @property
    def seat(self) -> int | None:
        """Who must act now: by a move, a block or a choice. None once the game is over."""
        if self._choosers:
            return self._choosers[0]
        return self._announced.offers[0][0] if self._announced else self.state.to_move

    @property
    def view(self) -> View[Any] | None:
        """What that player sees. None at the end, and while the set-up is being chosen."""
        return None if self.seat is None or self._choosers else self.state.view(self.seat)

    def is_bot(self, seat: int) -> bool:
        return bot_behind(self.record.players[seat], self._bots) is not None

    @cached_property
    def question(self) -> Question | None:
        """What a person is to enter next. None on a bot's turn, and once the game is over."""
        if self.seat is None or self.is_bot(self.seat):
            return None
        name = self.record.players[self.seat]
        if self._choosers:
            return self._seating_question(name)
        if self._announced:
            mover = self.state.to_move or 0
            move = self.state.view(mover).describe(self._announced.move)
            card = self._announced.offers[0][1].blocked_by.card
            text = f"{self.record.players[mover]} announces: {move}. {name}, block it with {card}?"
            answers = (
                Choice("yes", f"block it with {card}", "yes"),
                Choice("no", "let it pass", "no"),
            )
            return Question("block", text, answers, "no", name)
        if self._unsettled:
            return replace(self._unsettled, player=name)
        choices = self.state.view(self.seat).choices()
        return Question("move", f"{name} to move.", choices, choices[0].answer, name)

    def enter(self, entry: str | Value | Mapping[str, Any]) -> "Session":
        """The session after a person's answer: typed text, a move, or a choice's `entry`.

        Raises `InputError` or `IllegalMoveError` for one that cannot be right.
        """
        if self.seat is None:
            raise IllegalMoveError(GAME_OVER, "the game is already over")
        if self.is_bot(self.seat):
            raise InputError(f"it is the turn of the bot {self.record.players[self.seat]}")
        if self._choosers or self._announced:
            if not isinstance(entry, str):
                raise InputError("no move is due until the question is answered")
            return self._chosen(entry) if self._choosers else self._block_answered(entry)
        if isinstance(entry, str):
            return self._typed(entry)
        move = self.state.canonical(as_move(entry, game_named(self.record.game).move_type))
        self.state.play(move)
        return self._offered(move, tuple(self.state.blocked_forms(move)))

    def play_bot(self) -> "Session":
        """The session after the move of the bot whose turn it is. Bots block whenever they can."""
        bot = None if self.seat is None else bot_behind(self.record.players[self.seat], self._bots)
        if bot is None:
            raise InputError("it is no bot's turn")
        rng = Random(f"{self.seed}/{len(self.record.moves)}")
        move = checked_move(bot, self.state, rng, lambda: self.record)
        return self._offered(move, tuple(self.state.blocked_forms(move)))

    def play_bots(self, max_moves: int = DEFAULT_MAX_MOVES) -> "Session":
        """Let bots move until a person must act, or the game is over or has `max_moves` moves."""
        session = self
        while session.seat is not None and session.is_bot(session.seat):
            if len(session.record.moves) >= max_moves:
                break
            session = session.play_bot()
        return session

    def undo(self) -> "Session":
        """Take back a person's last move, made or only begun, and the bots' moves since."""
        settled = replace(self, _announced=None, _unsettled=None)
        movers = [state.to_move or 0 for state in self.states]
        begun = self._announced or self._unsettled
        by_people = [
            n for n, seat in enumerate(movers[: None if begun else -1]) if not self.is_bot(seat)
        ]
        if not by_people:
            raise InputError("no person has moved yet, so there is nothing to undo")
        record = replace(self.record, moves=self.record.moves[: by_people[-1]])
        return replace(settled, record=record, states=self.states[: by_people[-1] + 1])

    def _repr_svg_(self) -> str | None:
        return self.view.to_svg() if self.view else None

    def __repr__(self) -> str:
        now = "over" if self.seat is None else f"{self.record.players[self.seat]} to act"
        return f"<Session of {self.record.game}: {counted(len(self.record.moves), 'move')}, {now}>"

    def _typed(self, text: str) -> "Session":
        view, asked = self.state.view(self.seat or 0), self._unsettled
        if asked and (choice := asked.choice_for(text)):
            return replace(self, _unsettled=None).enter(choice.entry)
        try:
            question = view.question_about(text)
            if question is None:
                return self.enter(view.parse_move(text))
        except InputError:
            if asked:
                raise one_of(asked) from None
            raise
        return replace(self, _unsettled=replace(question, default=_as_it_stands(view, text)))

    def _block_answered(self, text: str) -> "Session":
        assert self._announced is not None
        move, offers = self._announced
        if parse_yes_no(text, "the answer"):
            return self._made(offers[0][1])
        return self._offered(move, offers[1:])

    def _offered(self, move: Any, offers: tuple[tuple[int, Any], ...]) -> "Session":
        if not offers:
            return self._made(move)
        if self.is_bot(offers[0][0]):
            return self._made(offers[0][1])
        return replace(self, _announced=_Announced(move, offers), _unsettled=None)

    def _made(self, move: Any) -> "Session":
        check_limit(len(self.states), MAX_MOVES, "moves")
        states = (*self.states, play_for_bot(self.state, move))
        record = self.record.with_moves(move)
        return replace(self, record=record, states=states, _announced=None, _unsettled=None)

    @property
    def _seating(self) -> Seating:
        load = registered(self.record.game).seating
        assert load is not None
        return load()

    def _seating_question(self, name: str) -> Question:
        what, held = self._seating.name, self._seating.held(self.record)
        seats = range(len(held))
        taken = [held[seat] for seat in seats if not (self.is_bot(seat) or seat in self._choosers)]
        free = [each for each in self._seating.offered(self.record) if each not in taken]
        choices = {
            each: Choice(f"{what} {each}" if each.isdecimal() else each, f"{what} {each}", each)
            for each in free
        }
        lot = choices[held[self._choosers[0]]]
        text = f"{name}, which {what} do you choose?"
        return Question(what, text, tuple(choices.values()), lot.answer, name, default=lot)

    def _chosen(self, text: str) -> "Session":
        """A bot, or someone yet to choose, who had it by lot gets the chooser's lot instead."""
        assert self.question is not None
        word = text.casefold().strip().removeprefix(self._seating.name).strip()
        picks = [each.entry for each in self.question.choices if each.entry.startswith(word)]
        if len(picks) != 1:
            raise one_of(self.question)
        held, seat = list(self._seating.held(self.record)), self._choosers[0]
        if picks[0] in held:
            held[held.index(picks[0])] = held[seat]
        held[seat] = picks[0]
        record = self._seating.assigned(self.record, held)
        rest = self._choosers[1:]
        return replace(
            self, record=record, states=(record.start(),), _choosers=rest
        )._past_forced_choices()

    def _past_forced_choices(self) -> "Session":
        """Nobody is asked to choose from one."""
        if self._choosers and self.question and len(self.question.choices) == 1:
            return self._chosen(self.question.choices[0].entry)
        return self


def _as_it_stands(view: View[Any], text: str) -> Choice | None:
    """The move that the text names with nothing added, if that is legal."""
    try:
        move = view.parse_move(text)
    except InputError:
        return None
    is_legal = move in view.legal_moves()
    return Choice(view.move_text(move), view.describe(move), move) if is_legal else None
