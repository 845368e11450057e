"""The functions of `jit.py` that compile to one instruction, each under the same name."""

from typing import Any

import numba


def popcount(_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return context.cast(builder, builder.ctpop(arguments[0]), word, numba.int64)

    return numba.int64(word), generate


def lowest_bit(_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zeros = builder.cttz(arguments[0], context.get_constant(numba.boolean, False))
        return context.cast(builder, zeros, word, numba.int64)

    return numba.int64(word), generate
