"""Kernels: hot loops in plain Python, compiled by numba on first use.

A kernel takes arrays, numbers, and tuples of those, and returns nothing, a number or a flat tuple
of numbers. It may make no array and assign no slice. It runs without the GIL.
"""

import os
from collections.abc import Callable
from functools import update_wrapper
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar, cast

from tabletop.solver.runtime.clock import start_up

with start_up:
    from tabletop.solver.runtime.machine_code.arguments import Signature, flatten
    from tabletop.solver.runtime.machine_code.source import Instruction, Source

if TYPE_CHECKING:
    from tabletop.solver.runtime.machine_code.loader import Routine

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R")

_ALL_BITS = 2**64 - 1


class Kernel(Source):
    """Called from Python, it runs as machine code made for the types of its arguments."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        update_wrapper(self, function)
        self.routines: dict[Signature, Routine] = {}
        self._unlock()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._unlock)

    def _unlock(self) -> None:
        """A forked process has none of the threads that may have been loading this kernel."""
        self._loading = Lock()

    def __call__(self, *arguments: Any) -> Any:
        words: list[int] = []
        signature = flatten(arguments, words)
        return (self.routines.get(signature) or self._load(signature))(words, arguments)

    def after(self, leading: tuple[Any, ...]) -> Callable[..., Any]:
        known: list[int] = []
        start = flatten(leading, known)
        routines: dict[Signature, Routine] = {}

        def call(*arguments: Any) -> Any:
            words = known.copy()
            rest = flatten(arguments, words)
            if rest not in routines:
                routines[rest] = self.routines.get(start + rest) or self._load(start + rest)
            return routines[rest](words, leading + arguments)

        return call

    def _load(self, signature: Signature) -> "Routine":
        with start_up, self._loading:
            from tabletop.solver.runtime.machine_code.loader import routine_for

            if signature not in self.routines:
                self.routines[signature] = routine_for(self, signature)
            return self.routines[signature]


def lean_kernel(function: F) -> F:
    """Compile on first use, and cache the machine code. Pass its arguments by position."""
    return cast(F, Kernel(function))


def prepared(kernel: Callable[..., R], *leading: Any) -> Callable[..., R]:
    """Like `functools.partial`. Passing an array costs microseconds, and these are passed once."""
    return cast(Kernel, kernel).after(leading)


def lean_helper(function: F) -> F:
    """A helper that only kernels call, compiled into each of them."""
    return cast(F, Source(function, inline=True))


def _instruction(function: F) -> F:
    return cast(F, Instruction(function))


@_instruction
def popcount(word: Any) -> int:
    """The number of set bits of a word."""
    return (int(word) & _ALL_BITS).bit_count()


@_instruction
def lowest_bit(word: Any) -> int:
    """The index of the lowest set bit of a word; 64 for zero."""
    return (int(word) & -int(word)).bit_length() - 1 if word else 64


@_instruction
def disjoint_from(words: Any, first: Any, bits: Any) -> Any:
    """A mask of those of the eight words from `first` on that have none of the bits."""
    return sum(1 << at for at in range(8) if not words[int(first) + at] & bits)


@_instruction
def prefetch(words: Any, index: Any) -> None:
    """Start to bring that word into the cache."""
