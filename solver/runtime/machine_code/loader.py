"""Finding or making a kernel's machine code, and linking it into this process."""

import ctypes
import hashlib
import os
import struct
import sys
from array import array
from collections.abc import Callable
from functools import cache as cached
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any

from llvmlite import binding as llvm

from tabletop.solver.runtime.clock import announce_compilation
from tabletop.solver.runtime.machine_code import cache, target
from tabletop.solver.runtime.machine_code.arguments import MOST_RESULTS, Signature, described
from tabletop.solver.runtime.machine_code.source import Source, fingerprint
from tabletop.solver.runtime.machine_code.target import ENTRY

Routine = Callable[[list[int], tuple[Any, ...]], Any]
"""It takes the arguments both as words and as they are."""

_ROOM_FOR_RESULTS = array("q", [0] * MOST_RESULTS)
_linking = Lock()
_library_numbers = count()
_libraries: list[object] = []
"""LLVM unloads code once nothing refers to its library."""


def _unlock() -> None:
    global _linking
    _linking = Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unlock)


def routine_for(source: Source, signature: Signature) -> Routine:
    """The kernel as machine code; or on numba itself, where that cannot be made or linked."""
    is_debugged = os.environ.get("NUMBA_BOUNDSCHECK", "0") not in ("", "0")
    code = None if is_debugged else _machine_code(source, signature)
    if code and (routine := _linked(code, source.function.__name__)):
        return routine
    announce_compilation()
    from tabletop.solver.runtime.machine_code.dispatchers import dispatcher_of

    dispatcher = dispatcher_of(source)
    return lambda _words, arguments: dispatcher(*arguments)


def _machine_code(source: Source, signature: Signature) -> bytes | None:
    function = source.function
    beside = Path(function.__code__.co_filename).absolute()
    variant = f"{described(signature)} {target.described()} {sys.implementation.cache_tag}"
    short = hashlib.sha256(variant.encode()).hexdigest()[:12]
    name = f"{beside.stem}.{function.__name__}.{short}.kernel"
    made_from = fingerprint(source)
    key = made_from + _compiler_fingerprint() + variant.encode()
    code = cache.load(beside, name, key)
    if code is None:
        from tabletop.solver.runtime.machine_code.child import compiled_apart

        announce_compilation()
        code = compiled_apart(function.__module__, function.__name__, made_from, signature)
        if code:
            cache.save(beside, name, key, code)
    return code


@cached
def _compiler_fingerprint() -> bytes:
    files = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()


def _linked(code: bytes, name: str) -> Routine | None:
    """`code` is the `struct` format of what the kernel returns, a line feed, and an object file."""
    returns, _, image = code.partition(b"\n")
    is_tuple, results = returns.endswith(b","), struct.Struct(returns.rstrip(b","))
    builder = llvm.JITLibraryBuilder().add_object_img(image).add_current_process()
    with _linking:
        try:
            library = builder.export_symbol(ENTRY).link(_linker(), f"k{next(_library_numbers)}")
        except RuntimeError:
            return None
        _libraries.append(library)
    # ctypes lets go of the GIL for the call.
    entry = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(library[ENTRY])

    def run(words: list[int], _arguments: tuple[Any, ...]) -> Any:
        row = array("q", words) + _ROOM_FOR_RESULTS
        if entry(row.buffer_info()[0]):
            raise RuntimeError(f"the kernel {name} raised an exception")
        values = results.unpack_from(row)
        return values if is_tuple else values[0] if values else None

    return run


@cached
def _linker() -> Any:
    return llvm.create_lljit_compiler(target.target_machine(), suppress_errors=True)
