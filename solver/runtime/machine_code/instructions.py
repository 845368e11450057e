"""The functions of `jit.py` that compile to an instruction or a few, each under the same name."""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils


def popcount(_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return context.cast(builder, builder.ctpop(arguments[0]), word, numba.int64)

    return numba.int64(word), generate


def lowest_bit(_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zeros = builder.cttz(arguments[0], context.get_constant(numba.boolean, False))
        return context.cast(builder, zeros, word, numba.int64)

    return numba.int64(word), generate


def disjoint_from(_context: Any, words: Any, first: Any, bits: Any) -> Any:
    """Written as a loop, this is vector code only when the compiler happens not to unroll it."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        word = ir.IntType(64)
        eight = ir.VectorType(word, 8)
        address = builder.bitcast(_address(context, builder, words, arguments), eight.as_pointer())
        spread = ir.Constant(eight, None)
        for lane in range(8):
            spread = builder.insert_element(spread, arguments[2], word(lane))
        common = builder.and_(builder.load(address, align=8, typ=eight), spread)
        lanes = builder.icmp_unsigned("==", common, ir.Constant(eight, None))
        return builder.zext(builder.bitcast(lanes, ir.IntType(8)), word)

    return numba.uint64(words, first, bits), generate


def prefetch(_context: Any, words: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        address, flag = _address(context, builder, words, arguments), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, flag, flag, flag])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        to_read, keep_close, as_data = flag(0), flag(3), flag(1)
        builder.call(
            function, [builder.bitcast(address, cgutils.voidptr_t), to_read, keep_close, as_data]
        )

    return numba.void(words, index), generate


def _address(context: Any, builder: Any, words: Any, arguments: Any) -> Any:
    """Of an item of a contiguous array. The array and the index are the first two arguments."""
    return builder.gep(
        context.make_array(words)(context, builder, arguments[0]).data, [arguments[1]]
    )
