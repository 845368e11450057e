"""A Python function under test, in the place of a program."""

import inspect
import json
import traceback
from collections.abc import Callable
from typing import Any, Self

from tabletop.puzzles.testing.program import ProgramError
from tabletop.puzzles.typed_json import to_plain

_TRACEBACK_LINES = 15


class Function:
    """Wraps a function so that it is asked like a `Program`, in plain JSON values."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._takes_both = _takes_two(function)
        self.last_sent = ""
        self.stderr: tuple[str, ...] = ()
        """The end of its traceback, once it has raised."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def send(self, line: str) -> None:
        self.last_sent = line

    def receive(self) -> bytes:
        question = json.loads(self.last_sent)
        if "protocol" in question:
            return self.last_sent.encode()
        arguments = (question["record"], question["tries"]) if self._takes_both else (question,)
        try:
            answer = self._function(*arguments)
        except Exception as error:
            self.stderr = tuple(traceback.format_exc().splitlines()[-_TRACEBACK_LINES:])
            raise ProgramError(f"raised {error!r}") from error
        if not isinstance(answer, dict):
            raise ProgramError(f"returned a {type(answer).__name__}, not a dictionary")
        try:
            return json.dumps(to_plain(answer)).encode()
        except (TypeError, ValueError) as error:
            raise ProgramError(f"returned what JSON cannot hold: {error}") from None


def _takes_two(function: Callable[..., Any]) -> bool:
    try:
        inspect.signature(function).bind(None, None)
    except TypeError:
        return False
    return True
