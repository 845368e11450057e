"""A kernel's arguments as one row of 64-bit words, and the signature that says how to read it.

A scalar takes a word. An array takes its address and its shape, and its strides unless it is
C-contiguous. A tuple is its members in turn. The kernel writes what it returns over the row.
"""

import struct
from typing import Any

import numpy as np

Signature = tuple[Any, ...]
"""For each value: a scalar's dtype by name, `(dtype, dimensions, is_contiguous)` for an array,
or `(class, signature)` for a tuple."""

MOST_RESULTS = 16

_SIGN = 1 << 63
_FLOAT, _WORD = struct.Struct("d"), struct.Struct("q")


def flatten(values: tuple[Any, ...], words: list[int]) -> Signature:
    """Append the values to `words`."""
    signature: list[Any] = []
    for value in values:
        if isinstance(value, np.ndarray):
            contiguous = value.flags.c_contiguous
            words += value.ctypes.data, *value.shape, *(() if contiguous else value.strides)
            signature.append((value.dtype, value.ndim, contiguous))
        elif isinstance(value, tuple):
            signature.append((type(value), flatten(value, words)))
        else:
            kind, word = _scalar(value)
            words.append(word)
            signature.append(kind)
    return tuple(signature)


def _scalar(value: Any) -> tuple[str, int]:
    if isinstance(value, (bool, np.bool_)):
        return "bool", int(value)
    if isinstance(value, (int, np.integer)):
        number = int(value)
        if isinstance(value, np.uint64) or number >= _SIGN:
            return "uint64", number - 2 * _SIGN if number >= _SIGN else number
        return "int64", number
    if isinstance(value, (float, np.floating)):
        kind = "float32" if isinstance(value, np.float32) else "float64"
        return kind, _WORD.unpack(_FLOAT.pack(value))[0]
    raise TypeError(f"a kernel cannot take a {type(value).__name__}")


def described(signature: Signature) -> str:
    """The signature as text, with the names of each tuple's fields in their order."""

    def part(kind: Any) -> str:
        if isinstance(kind, str):
            return kind
        if isinstance(kind[0], type):
            return f"{getattr(kind[0], '_fields', '')}({described(kind[1])})"
        return f"{kind[0].str}{kind[1:]}"

    return ",".join(map(part, signature))
