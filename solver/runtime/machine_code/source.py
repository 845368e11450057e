"""The marks on functions that numba is to compile, and a fingerprint of all that they depend on."""

import hashlib
from collections.abc import Callable, Iterator
from enum import EnumType
from types import CodeType, ModuleType
from typing import Any

import numpy as np

_LIBRARIES = ("math", "numpy")


class Source:
    """A Python function for numba. Called from Python, it runs as it is written."""

    def __init__(self, function: Callable[..., Any], *, inline: bool = False) -> None:
        self.function = function
        self.inline = inline

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)


class Instruction(Source):
    """It compiles to an instruction or a few, which `instructions.py` has under its name."""


def names_in(code: CodeType) -> list[str]:
    """The globals and attributes that a function, or one inside it, may look up."""
    inner = (names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return sorted(set(code.co_names).union(*inner))


def is_library(module: ModuleType) -> bool:
    return module.__name__.partition(".")[0] in _LIBRARIES


def fingerprint(source: Source) -> bytes:
    """A hash of the code of a kernel and its callees, and of the value of each global they read.

    Values are hashed, not files, because a constant may come from any module or from data.
    """
    return hashlib.sha256(repr(list(_described(source, [], set()))).encode()).digest()


def _described(
    value: Any, names: list[str], seen: set[int], inside: tuple[int, ...] = ()
) -> Iterator[object]:
    """`inside` are the modules that led to the value, which may refer to one another."""
    if isinstance(value, Source):
        function = value.function
        yield function.__module__, function.__qualname__, value.inline
        if id(value) not in seen:
            seen.add(id(value))
            yield from _described((function.__code__, function.__defaults__), names, seen)
            yield from _looked_up(function.__globals__, names_in(function.__code__), seen)
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names, value.co_varnames, value.co_argcount
        yield from _described(value.co_consts, names, seen)
    elif isinstance(value, ModuleType):
        yield value.__name__
        if not is_library(value) and id(value) not in inside:
            yield from _looked_up(vars(value), names, seen, (*inside, id(value)))
    elif isinstance(value, EnumType):
        yield value.__name__, repr(value.__members__)
    elif isinstance(value, np.ndarray):
        yield value.dtype.str, value.shape, hashlib.sha256(value.tobytes()).digest()
    elif isinstance(value, tuple):
        yield getattr(value, "_fields", ()), [list(_described(v, names, seen)) for v in value]
    elif isinstance(value, frozenset):
        yield sorted(map(repr, value))
    elif callable(value):
        yield getattr(value, "__name__", type(value).__name__), getattr(value, "_fields", ())
    else:
        yield type(value).__name__, repr(value)


def _looked_up(
    space: dict[str, Any], names: list[str], seen: set[int], inside: tuple[int, ...] = ()
) -> Iterator[object]:
    for name in names:
        if name in space:
            yield name, list(_described(space[name], names, seen, inside))
