"""From a request's JSON to an action's typed argument, and from its end to JSON again."""

import os
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import signature
from typing import Any

import msgspec

from tabletop.cli.installing import install_advice
from tabletop.puzzles import IllegalMoveError, InputError

Fields = dict[str, Any]
Action = Callable[..., Fields]


class Message(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="camel"):
    """What the page sends to an action."""


class Upload(Message, frozen=True):
    """A file that the user chose. Its name is only ever shown."""

    name: str
    content: bytes


class FieldError(Exception):
    """Bad input, with the name of the page's field that holds it."""

    def __init__(self, field: str, error: Exception) -> None:
        super().__init__(field, error)
        self.field, self.error = field, error


@contextmanager
def in_field(field: str) -> Iterator[None]:
    try:
        yield
    except (InputError, IllegalMoveError) as error:
        raise FieldError(field, error) from None


def perform(action: Action, body: bytes, *context: object) -> bytes:
    """`{"result": ...}` or `{"error": ...}`. `body` has the action's first parameter's type."""
    try:
        kind = next(iter(signature(action).parameters.values())).annotation
        request = msgspec.json.decode(body, type=kind)
        return msgspec.json.encode({"result": action(request, *context)})
    except Exception as error:
        return msgspec.json.encode({"error": error_fields(error)})


def error_fields(error: Exception) -> Fields:
    """The library's words, with the field at fault and the settings that would settle it."""
    match error:
        case FieldError():
            return error_fields(error.error) | {"field": error.field}
        case InputError():
            return {"message": str(error), "settings": error.settings, "isInput": True}
        case IllegalMoveError():
            return {"message": error.reason}
        case msgspec.DecodeError():
            return {"message": f"the request is not understood: {error}"}
        case ModuleNotFoundError() if advice := install_advice(error):
            return {"message": advice}
        case MemoryError():
            return {"message": "out of memory"}
    if os.environ.get("TABLETOP_DEBUG"):
        traceback.print_exception(error)
    return {"message": f"a fault in tabletop itself ({error!r}); TABLETOP_DEBUG=1 shows where"}
