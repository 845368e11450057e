"""A session in the terminal, from the first turn until it ends or someone quits."""

import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from tabletop.cli.game.keyboard import Keyboard, QuitRequest, UndoRequest, at_terminal
from tabletop.cli.game.prompts import Prompt
from tabletop.cli.game.verdicts import event_lines, standing
from tabletop.cli.output import say, show, terminal
from tabletop.puzzles import InputError, traits_of
from tabletop.puzzles.front_end import counted, write_text
from tabletop.solver import Session


class TerminalGame:
    """A game at the terminal, whose record is saved whenever it changes."""

    def __init__(self, session: Session, path: str) -> None:
        self.session = session
        self.path = path
        self._keyboard = Keyboard()
        self._at_keyboard: int | None = None

    def run(self, max_moves: int) -> None:
        """Play until the game is over, it has `max_moves` moves, or a person quits."""
        record = self.session.record
        if not Path(self.path).exists():
            write_text(self.path, record.to_text())
        players = ", ".join(record.players)
        say(f"{record.game}: {players}. Seed {self.session.seed}; saved in {self.path}.")
        while (seat := self.session.seat) is not None:
            if len(self.session.record.moves) >= max_moves:
                say(f"Stopped at {counted(max_moves, 'move')}; --max-moves allows more.")
                return
            try:
                self._keep(
                    self.session.play_bot() if self.session.is_bot(seat) else self._ask(seat)
                )
            except UndoRequest:
                self._undo()
            except QuitRequest:
                return
        show(self.session.state.to_terminal(terminal()))

    def say_goodbye(self, own_bots: Sequence[str]) -> None:
        state = self.session.state
        say(standing(self.session.record.game, state))
        if state.outcome:
            say(f"The record is in {self.path}.")
        else:
            words = ["--resume", self.path, *(word for bot in own_bots for word in ("--bot", bot))]
            say(f"The game is unfinished. To go on: tabletop game play {shlex.join(words)}")

    def _ask(self, seat: int) -> Session:
        session = self.session
        assert session.question is not None
        if session.view is not None:
            self._hand_over(seat)
        if session.question.kind == "move":
            say("", standing(session.record.game, session.state))
        return Prompt(session, self._keyboard).ask()

    def _hand_over(self, seat: int) -> None:
        """Where people share a screen, hide one's hand before another's is shown."""
        previous, self._at_keyboard = self._at_keyboard, seat
        record, states = self.session.record, self.session.states
        if previous in (None, seat) or not traits_of(record.game).has_hidden_hands:
            return
        if at_terminal():
            click.clear()
            for number in range(len(states))[1:][-len(record.players) :]:
                say(*event_lines(number, states[number].events))
            self._keyboard.ask(f"Pass the keyboard to {record.players[seat]}, then press Enter. ")

    def _undo(self) -> None:
        made = len(self.session.record.moves)
        try:
            earlier = self.session.undo()
        except InputError as error:
            say(f"{error.cause.capitalize()}.")
            return
        self._keep(earlier)
        say(f"Took back {counted(max(1, made - len(earlier.record.moves)), 'move')}.")

    def _keep(self, session: Session) -> None:
        made = len(session.record.moves)
        is_longer = made > len(self.session.record.moves)
        if session.record != self.session.record:
            write_text(self.path, session.record.to_text())
        self.session = session
        if is_longer:
            say(*event_lines(made, session.state.events))
