"""A game in the terminal, from the first turn until it ends or someone quits."""

import shlex
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import click

from tabletop.cli.game.prompts import MovePrompt, QuitRequest, UndoRequest, ask, at_terminal
from tabletop.cli.game.verdicts import event_lines, standing
from tabletop.cli.output import say, show, terminal
from tabletop.puzzles import InputError
from tabletop.puzzles.front_end import counted, write_text
from tabletop.puzzles.records import Record
from tabletop.puzzles.text import parse_yes_no
from tabletop.solver.play.bots import bot_behind, bot_move, play_for_bot

_GAMES_WITHOUT_HANDS = ("double-snap", "dragon-parade")


class Sitting:
    """Players with a bot's name are bots, so a record alone is enough to resume a game."""

    def __init__(self, record: Record, path: str, seed: int) -> None:
        self.record = record
        self.path = path
        self._seed = seed
        self._states = list(record.states())
        self._bots = [bot_behind(name) for name in record.players]
        self._at_keyboard: int | None = None

    def run(self, max_moves: int) -> None:
        """Play until the game is over, it has `max_moves` moves, or a person quits."""
        if not Path(self.path).exists():
            self._save(self.record)
        players = ", ".join(self.record.players)
        say(f"{self.record.game}: {players}. Seed {self._seed}; saved in {self.path}.")
        while (seat := self._states[-1].to_move) is not None:
            if len(self.record.moves) >= max_moves:
                say(f"Stopped at {counted(max_moves, 'move')}; --max-moves allows more.")
                return
            try:
                self._take_turn(seat)
            except UndoRequest:
                self._undo()
            except QuitRequest:
                return
        show(self._states[-1].to_terminal(terminal()))

    def say_goodbye(self) -> None:
        state = self._states[-1]
        say(standing(self.record.game, state))
        if state.outcome:
            say(f"The record is in {self.path}.")
        else:
            resume = f"tabletop game play --resume {shlex.quote(self.path)}"
            say(f"The game is unfinished. To go on: {resume}")

    def _take_turn(self, seat: int) -> None:
        state = self._states[-1]
        if bot := self._bots[seat]:
            rng = Random(f"{self._seed}/{len(self.record.moves)}")
            move = self._after_blocks(seat, bot_move(bot, state.view(seat), rng))
            after = play_for_bot(state, move)
        else:
            self._hand_over(seat)
            say("", standing(self.record.game, state))
            move = self._after_blocks(seat, MovePrompt(state, seat).ask())
            after = state.play(move)
        self._save(self.record.with_moves(move))
        self._states.append(after)
        say(*event_lines(len(self.record.moves), after.events))

    def _after_blocks(self, seat: int, move: Any) -> Any:
        """The move with the first block that anyone plays. Bots block whenever they can."""
        state = self._states[-1]
        for blocker, blocked in state.blocked_forms(move):
            if self._bots[blocker]:
                return blocked
            self._hand_over(blocker)
            say(f"{state.players[seat]} announces: {state.view(seat).describe(move)}")
            if _confirm(f"{state.players[blocker]}, block it with {blocked.blocked_by.card}?"):
                return blocked
        return move

    def _hand_over(self, seat: int) -> None:
        """Where people share a screen, hide one's hand before another's is shown."""
        previous, self._at_keyboard = self._at_keyboard, seat
        if previous in (None, seat) or self.record.game in _GAMES_WITHOUT_HANDS:
            return
        if at_terminal():
            click.clear()
            for number in range(len(self._states))[1:][-len(self._bots) :]:
                say(*event_lines(number, self._states[number].events))
            ask(f"Pass the keyboard to {self.record.players[seat]}, then press Enter. ")

    def _undo(self) -> None:
        movers = [state.to_move for state in self._states[:-1]]
        by_people = [
            n for n, seat in enumerate(movers) if seat is not None and not self._bots[seat]
        ]
        if not by_people:
            say("No person has moved yet, so there is nothing to undo.")
            return
        kept = by_people[-1]
        self._save(replace(self.record, moves=self.record.moves[:kept]))
        del self._states[kept + 1 :]
        say(f"Took back {counted(len(movers) - kept, 'move')}.")

    def _save(self, record: Record) -> None:
        write_text(self.path, record.to_text())
        self.record = record


def _confirm(question: str) -> bool:
    while True:
        try:
            return parse_yes_no(ask(f"{question} [y/n] "), "the answer")
        except InputError as error:
            if error.source:
                raise
            say(f"Not understood: {error}")
