"""Asking a person for a move."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tabletop.cli.game.suggestions import say_suggestions
from tabletop.cli.output import say, say_table, show, terminal
from tabletop.puzzles import IllegalMoveError, InputError
from tabletop.puzzles.front_end import as_typed, counted, printable
from tabletop.puzzles.game import State
from tabletop.puzzles.limits import MAX_LINE_LENGTH
from tabletop.puzzles.text import parse_integer
from tabletop.solver.play.advice import advise

_SHORT_LIST = 12
_HINTS = 3
_HELP = (
    ("a number", "make that move of the last list"),
    ("moves", "list the legal moves; 'moves WORD' lists those with that word"),
    ("hint", "show the advised moves"),
    ("show", "draw the picture again"),
    ("undo", "take back the last move by a person, and the bots' moves since"),
    ("quit", "stop; the game is saved"),
)


class QuitRequest(Exception):  # noqa: N818
    """A person typed `quit`, or the input ended."""


class UndoRequest(Exception):  # noqa: N818
    """A person typed `undo`."""


def at_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def ask(prompt: str) -> str:
    """One tidied line. `quit`, `undo` and the end of input are understood at any prompt."""
    try:
        line = _read_line(printable(prompt))
    except EOFError:
        say("")
        raise QuitRequest from None
    except UnicodeDecodeError:
        raise InputError("this is not text", "standard input") from None
    answer = " ".join(as_typed(line).split())
    if answer.casefold() in ("quit", "exit", "q"):
        raise QuitRequest
    if answer.casefold() == "undo":
        raise UndoRequest
    return answer


def _read_line(prompt: str) -> str:
    if at_terminal():
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` editing and history)
        return input(prompt)
    print(prompt, end="", flush=True)
    line = sys.stdin.readline(MAX_LINE_LENGTH) if sys.stdin else ""
    if not line:
        raise EOFError
    say(line.rstrip("\r\n"))
    return line


class MovePrompt:
    """One person's turn: a picture, then questions until a legal move is given."""

    def __init__(self, state: State[Any], seat: int) -> None:
        self._state = state
        self._name = state.players[seat]
        self._view = state.view(seat)
        self._legal = self._view.legal_moves()
        self._numbered: Sequence[Any] = ()

    def ask(self) -> Any:
        self._introduce()
        while True:
            try:
                move = self._understand(ask(f"{self._name}> "))
                if move is not None:
                    self._state.play(move)
                    return self._state.canonical(move)
            except IllegalMoveError as fault:
                say(f"Not allowed: {fault}")
            except InputError as error:
                if error.source:
                    raise
                say(f"Not understood: {error}", "Type 'help' to see what you can type.")

    def _introduce(self) -> None:
        show(self._view.to_terminal(terminal()))
        if len(self._legal) <= _SHORT_LIST:
            self._list(self._legal)
            say("Type a move or its number; or hint, undo, help, quit.")
        else:
            say(f"{counted(len(self._legal), 'legal move')}, such as: {self._example()}")
            say("Type a move; or moves, hint, undo, help, quit.")

    def _understand(self, answer: str) -> Any:
        """The move that an answer names; None when it asked for something else."""
        word, *rest = answer.casefold().split() or [""]
        if word == "moves":
            self._list([move for move in self._legal if self._mentions(move, rest)])
        elif word == "hint" and not rest:
            self._hint()
        elif word == "show" and not rest:
            self._introduce()
        elif word in ("help", "?"):
            say_table(("type", "to"), [(self._example(), "make a move like that"), *_HELP])
        elif word.isdecimal() and not rest:
            return self._from_list(parse_integer(word, "a move's number"))
        elif word:
            return self._view.parse_move(answer)
        return None

    def _list(self, moves: Sequence[Any]) -> None:
        self._numbered = moves
        rows = [
            (f"{number}.", self._typed(move), self._view.describe(move))
            for number, move in enumerate(moves, 1)
        ]
        if rows:
            say_table(("", "type", "to"), rows)
        else:
            say("No legal move has that word.")

    def _hint(self) -> None:
        best = (advise(self._view).answer or ())[:_HINTS]
        self._numbered = [suggestion.move for suggestion in best]
        say_suggestions(self._view, best)

    def _from_list(self, number: int) -> Any:
        if not self._numbered:
            raise InputError("a number picks from a list, which 'moves' or 'hint' gives")
        if not 1 <= number <= len(self._numbered):
            raise InputError(f"the last list runs from 1 to {len(self._numbered)}")
        return self._numbered[number - 1]

    def _mentions(self, move: Any, words: Sequence[str]) -> bool:
        text = f"{self._typed(move)} {self._view.describe(move)}".casefold().split()
        return set(words) <= {word.strip(",.:;()") for word in text}

    def _typed(self, move: Any) -> str:
        return self._view.move_text(move)

    def _example(self) -> str:
        return self._typed(self._legal[0])
