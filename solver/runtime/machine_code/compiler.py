"""Compiling a kernel to an object file with one C function, which takes a row of words."""

import pickle
import sys
from collections.abc import Iterator
from importlib import import_module
from itertools import count
from typing import Any

import numba
import numpy as np
from llvmlite import binding as llvm
from llvmlite import ir
from numba import types

from tabletop.solver.runtime.machine_code.arguments import MOST_RESULTS, Signature
from tabletop.solver.runtime.machine_code.dispatchers import dispatcher_of
from tabletop.solver.runtime.machine_code.source import Source, fingerprint
from tabletop.solver.runtime.machine_code.target import ANSWER, ENTRY, target_machine

_WORD = ir.IntType(64)
_ADDRESS_OF_THIS_PROCESS = "numba.dynamic.globals"


def serve() -> None:
    """Answer the requests on standard input until an error, or its end, ends the process."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    while True:
        module, name, made_from, signature = pickle.load(sys.stdin.buffer)
        source = getattr(import_module(module), name)
        is_same = fingerprint(source) == made_from
        answers.write(ANSWER + pickle.dumps(machine_code(source, signature) if is_same else None))
        answers.flush()


def machine_code(source: Source, signature: Signature) -> bytes | None:
    """The format of what it returns, a line feed, and the object file."""
    kernel = dispatcher_of(source, for_python=False)
    arguments = tuple(_type_of(kind) for kind in signature)
    kernel.compile(arguments)
    compiled = kernel.overloads[arguments]
    module = llvm.parse_assembly(kernel.inspect_llvm(arguments))
    module.link_in(llvm.parse_assembly(str(_entry(compiled))))
    image = _object_file(module)
    return image and f"{_format_of(compiled.signature.return_type)}\n".encode() + image


def _entry(compiled: Any) -> ir.Module:
    """A C function that calls the kernel, and returns whether it raised an exception.

    `numba.cfunc` would make one too, but it takes half as long again and needs numba to run.
    """
    context, signature = compiled.target_context, compiled.signature
    module = context.create_module(ENTRY)
    entry = ir.Function(module, ir.FunctionType(_WORD, [_WORD.as_pointer()]), ENTRY)
    builder = ir.IRBuilder(entry.append_basic_block())
    row = entry.args[0]
    words = (builder.load(builder.gep(row, [_WORD(index)])) for index in count())
    values = [_read(context, builder, kind, words) for kind in signature.args]
    callee = context.declare_function(module, compiled.fndesc)
    returned = signature.return_type
    status, result = context.call_conv.call_function(
        builder, callee, returned, signature.args, values
    )
    for index, kind in enumerate(_scalars_in(returned)):
        value = result if kind is returned else builder.extract_value(result, index)
        wide = context.cast(builder, value, kind, _widened(kind)[0])
        builder.store(builder.bitcast(wide, _WORD), builder.gep(row, [_WORD(index)]))
    builder.ret(builder.zext(status.is_error, _WORD))
    return module


def _object_file(module: llvm.ModuleRef) -> bytes | None:
    for symbol in (*module.functions, *module.global_variables):
        is_kept = symbol.name == ENTRY or symbol.name.startswith(_ADDRESS_OF_THIS_PROCESS)
        if not (is_kept or symbol.is_declaration):
            symbol.linkage = "internal"
    machine = target_machine()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    if any(each.name.startswith(_ADDRESS_OF_THIS_PROCESS) for each in module.global_variables):
        return None
    return bytes(machine.emit_object(module))


def _type_of(kind: Any) -> Any:
    if isinstance(kind, str):
        return numba.from_dtype(np.dtype(kind))
    if isinstance(kind[0], type):
        return types.BaseTuple.from_types([_type_of(each) for each in kind[1]], kind[0])
    dtype, dimensions, is_contiguous = kind
    return types.Array(numba.from_dtype(dtype), dimensions, "C" if is_contiguous else "A")


def _widened(scalar: Any) -> tuple[Any, str]:
    """The type in which a scalar fills a word, and its `struct` format."""
    if isinstance(scalar, types.Float):
        return types.float64, "d"
    if isinstance(scalar, types.Boolean):
        return types.int64, "?7x" if sys.byteorder == "little" else "7x?"
    return (types.int64, "q") if scalar.signed else (types.uint64, "Q")


def _scalars_in(returned: Any) -> list[Any]:
    if isinstance(returned, types.BaseTuple):
        return list(returned)
    return [] if returned == types.none else [returned]


def _format_of(returned: Any) -> str:
    scalars = _scalars_in(returned)
    assert len(scalars) <= MOST_RESULTS
    comma = "," * isinstance(returned, types.BaseTuple)
    return "".join(_widened(scalar)[1] for scalar in scalars) + comma


def _read(context: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    if isinstance(kind, types.BaseTuple):
        return context.make_tuple(builder, kind, [_read(context, builder, k, words) for k in kind])
    if isinstance(kind, types.Boolean):
        return builder.trunc(next(words), ir.IntType(1))
    if not isinstance(kind, types.Array):
        wide = _widened(kind)[0]
        word = builder.bitcast(next(words), context.get_value_type(wide))
        return context.cast(builder, word, wide, kind)
    array = context.make_array(kind)(context, builder)
    data = builder.inttoptr(next(words), array.data.type)
    shape = [next(words) for _ in range(kind.ndim)]
    item = _WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))
    if kind.layout == "C":
        strides = [item][: kind.ndim]
        for length in shape[:0:-1]:
            strides.insert(0, builder.mul(strides[0], length))
    else:
        strides = [next(words) for _ in shape]
    context.populate_array(
        array, data=data, shape=shape, strides=strides, itemsize=item, meminfo=None
    )
    return array._getvalue()
