"""Lines that a person types, or that a script pipes in."""

import sys
from contextlib import suppress

from tabletop.cli.output import say
from tabletop.puzzles import InputError
from tabletop.puzzles.front_end import as_typed, printable

_LONGEST_LINE = 20_000


class QuitRequest(Exception):  # noqa: N818
    """A person typed `quit`, or the input ended."""


class UndoRequest(Exception):  # noqa: N818
    """A person typed `undo`."""


def at_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


class Keyboard:
    def __init__(self) -> None:
        self._waiting: str | None = None

    def ask(self, prompt: str) -> str:
        """One tidied line. `quit`, `undo` and the end of input are understood at any prompt."""
        try:
            answer = _tidied(self._read(printable(prompt)))
        except EOFError:
            say("")
            raise QuitRequest from None
        if answer.casefold() in ("quit", "exit", "q"):
            raise QuitRequest
        if answer.casefold() == "undo":
            raise UndoRequest
        return answer

    def peek(self) -> str:
        """The next line of a script, which `ask` will still give."""
        if self._waiting is None:
            try:
                self._waiting = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
            except UnicodeDecodeError:
                raise _not_text() from None
        return _tidied(self._waiting)

    def _read(self, prompt: str) -> str:
        if at_terminal():
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives `input` editing and history)
            try:
                return input(prompt)
            except UnicodeDecodeError:
                raise _not_text() from None
        print(prompt, end="", flush=True)
        self.peek()
        line, self._waiting = self._waiting, None
        if not line:
            raise EOFError
        say(line.rstrip("\r\n"))
        return line


def _tidied(line: str) -> str:
    return " ".join(as_typed(line).split())


def _not_text() -> InputError:
    return InputError("this is not text", "standard input")
