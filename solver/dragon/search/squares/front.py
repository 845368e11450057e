"""Where each open edge waits in the *front*, the word of labels that later steps must meet."""

import math
from typing import NamedTuple


class Input(NamedTuple):
    """A side of a block's cell that faces a tile laid earlier."""

    since: int
    """The step that laid that tile."""
    cell: int
    side: int
    base: int
    """How many values its digit has."""


class Field(NamedTuple):
    """A number whose digits are some inputs of one step, the newest lowest."""

    inputs: list[Input]
    shift: int

    @property
    def mask(self) -> int:
        return (1 << _bits_for(self.inputs)) - 1 << self.shift


class Front(NamedTuple):
    bits: int
    """The bits above these hold what the step just before adds, which goes straight into a key."""
    fields: list[tuple[Field, Field, Field]]
    """[step]: its inputs from the step just before, the newer of the others, and the older."""


def values_of(inputs: list[Input]) -> int:
    """How many numbers those digits can spell."""
    return math.prod(edge.base for edge in inputs)


def front_for(inputs: list[list[Input]]) -> Front | None:
    """`inputs` are by step, newest first. None if they do not fit one word.

    One field a step is the faster, but it takes room for its newest input from the time of its
    oldest. An order that goes round the rim first cannot spare that.
    """
    fresh = [[e for e in edges if e.since == step - 1] for step, edges in enumerate(inputs)]
    waits = [edges[len(first) :] for edges, first in zip(inputs, fresh, strict=True)]
    bits = 64 - max(1, *map(_bits_for, fresh))
    for cut in _CUTS:
        halves = [(edges[: cut(edges)], edges[cut(edges) :]) for edges in waits]
        if shifts := _first_fit(halves, bits):
            fields = [
                (Field(first, bits), Field(newer, at[0]), Field(older, at[1]))
                for first, (newer, older), at in zip(fresh, halves, shifts, strict=True)
            ]
            return Front(bits, fields)
    return None


def _bits_for(inputs: list[Input]) -> int:
    return (values_of(inputs) - 1).bit_length()


def _longest_pause(inputs: list[Input]) -> int:
    """How many inputs come after the longest pause between two of them."""
    cuts = range(1, len(inputs))
    return max(cuts, key=lambda cut: inputs[cut - 1].since - inputs[cut].since, default=len(inputs))


_CUTS = len, _longest_pause


def _first_fit(halves: list[tuple[list[Input], list[Input]]], bits: int) -> list[list[int]] | None:
    """[step][half]: a shift. A field is busy from its first input until the step before its own."""
    shifts = [[0, 0] for _ in halves]
    busy_until = [0] * bits
    openings = (
        (edges[-1].since, step, half)
        for step, both in enumerate(halves)
        for half, edges in enumerate(both)
        if edges
    )
    for since, step, half in sorted(openings):
        width = _bits_for(halves[step][half])
        starts = (
            at
            for at in range(bits + 1 - width)
            if max(busy_until[at : at + width], default=0) <= since
        )
        shift = next(starts, None)
        if shift is None:
            return None
        busy_until[shift : shift + width] = [step - 1] * width
        shifts[step][half] = shift
    return shifts
