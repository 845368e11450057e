"""Kernels in a module of their own, each run in a new process with a cache of its own."""

import os
import shutil
import subprocess
import sys
from enum import IntEnum
from types import ModuleType

import numpy as np
import pytest

from tabletop.solver.runtime.jit import lean_kernel, lowest_bit, popcount
from tabletop.solver.runtime.machine_code.source import fingerprint
from tests.support import posix_only

CONSTANTS = """
from typing import NamedTuple
from tabletop.solver.runtime.jit import lean_helper

FACTOR = 2

class Pair(NamedTuple):
    first: int
    second: int

@lean_helper
def shifted(number):
    return number + 0
"""
KERNELS = """
import numpy as np
from parts import FACTOR, shifted
from tabletop.solver.runtime.jit import disjoint_from, lean_kernel, lowest_bit, popcount, prefetch

@lean_kernel
def scaled(pair):
    "Python drops this line under -OO."
    return FACTOR * shifted(pair.first)

@lean_kernel
def every_kind(table, column, nested, word, step):
    total = 0.0
    for row in range(0, len(table), step):
        total += table[row, 1] * column[row] + nested[0]
        table[row, 0] = -1
    return total, nested[1], word, popcount(word), lowest_bit(word)

@lean_kernel
def apart(words, first, bits):
    prefetch(words, first)
    return disjoint_from(words, first, bits)
"""
PROGRAM = """
import sys, kernels, parts
{before}
from tabletop.solver import Settings
from tabletop.solver.runtime.budget import Budget
told = []
budget = Budget(Settings(progress=told.append))
print(kernels.scaled(parts.Pair(first=21, second=5)), "compiled" if told else "cached")
assert ("numba" in sys.modules) == {on_numba}
"""


def python(folder, program, *flags, **settings):
    environment = {k: v for k, v in os.environ.items() if not k.startswith("NUMBA_")}
    environment |= {"NUMBA_CACHE_DIR": str(folder / "cache"), **settings}
    command = [sys.executable, "-B", *flags, "-c", program]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).strip()


def answer(folder, before="", on_numba=False, **settings):
    return python(folder, PROGRAM.format(before=before, on_numba=on_numba), **settings)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kernels")
    (folder / "parts.py").write_text(CONSTANTS)
    (folder / "kernels.py").write_text(KERNELS)
    assert answer(folder) == "42 compiled"
    return shutil.copytree(folder, folder.with_name("kernels-as-compiled")), folder


@pytest.fixture
def folder(original):
    """The same path each time, since the cache is kept by path."""
    saved, folder = original
    shutil.rmtree(folder)
    return shutil.copytree(saved, folder)


def test_cached_code_runs_without_numba(folder):
    assert answer(folder) == "42 cached"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("FACTOR = 2", "FACTOR = 3", 63),
        ("number + 0", "number + 1", 44),
        ("first: int\n    second: int", "second: int\n    first: int", 42),
    ],
    ids=["constant", "callee", "fields"],
)
def test_a_change_in_another_file_is_compiled_in(folder, old, new, expected):
    (folder / "parts.py").write_text(CONSTANTS.replace(old, new))
    assert answer(folder) == f"{expected} compiled"


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda code: code[:-100], lambda code: code[:100] + bytes(200) + code[300:]],
    ids=["empty", "truncated", "zeroed"],
)
def test_a_damaged_file_is_rebuilt(folder, damage):
    (file,) = (folder / "cache").rglob("*.kernel")
    file.write_bytes(damage(file.read_bytes()))
    assert [answer(folder), answer(folder)] == ["42 compiled", "42 cached"]


def test_the_switch_of_coverage_jobs_changes_nothing(folder):
    shutil.rmtree(folder / "cache")
    assert answer(folder, NUMBA_DISABLE_JIT="1") == "42 compiled"


def test_the_switch_of_coverage_jobs_changes_nothing_without_a_child(folder):
    shutil.rmtree(folder / "cache")
    program = """
import sys, numpy as np, kernels
sys.executable = None
print(kernels.every_kind(np.ones((1, 2)), np.ones(1), (0.5, True), 12, 1))
"""
    assert python(folder, program, NUMBA_DISABLE_JIT="1") == "(1.5, True, 12, 2, 2)"


def test_what_python_prints_as_it_starts_is_not_taken_for_code(folder):
    shutil.rmtree(folder / "cache")
    (folder / "sitecustomize.py").write_text("print('Banner', end=' ')")
    assert answer(folder, PYTHONPATH=str(folder)) == "Banner 42 compiled"


def test_code_is_cached_under_python_s_optimizing_flags(folder):
    program = PROGRAM.format(before="", on_numba=False) + "print('numba' in sys.modules)"
    assert python(folder, program, "-OO") == "42 compiled\nFalse"


def test_a_frozen_program_is_not_started_again_as_the_compiler(folder):
    shutil.rmtree(folder / "cache")
    assert answer(folder, before="sys.frozen = True", on_numba=True) == "42 compiled"


@posix_only
def test_a_fork_while_another_thread_loads_a_kernel_does_not_hang(folder):
    before = """
import os, signal
from tabletop.solver.runtime.machine_code import loader
kernels.scaled._loading.acquire(), loader._linking.acquire()
if os.fork():
    os._exit(os.waitstatus_to_exitcode(os.wait()[1]))
signal.alarm(100)
"""
    assert answer(folder, before=before) == "42 cached"


@posix_only
def test_the_child_ends_with_a_parent_that_is_killed(folder):
    """The child holds a pipe, and never ends its import, so the pipe closes only if it is ended."""
    os.mkfifo(folder / "alive")
    (folder / "endless.py").write_text(
        "import os, time\nalive = open('alive', 'w')\nos.kill(os.getppid(), 9)\ntime.sleep(100)\n"
        "print('outlived', file=alive, flush=True)"
    )
    program = "from tabletop.solver.runtime.machine_code.child import compiled_apart as ask\n"
    program += "ask('endless', 'kernel', b'', ())"
    with subprocess.Popen([sys.executable, "-B", "-c", program], cwd=folder):
        assert (folder / "alive").read_text() == ""


def holding(value):
    outer, inner = ModuleType("outer"), ModuleType("inner")
    outer.inner, inner.outer, inner.FIRST = inner, outer, value
    return outer


@pytest.mark.parametrize(
    ("expression", "make"),
    [("held.FIRST", lambda n: IntEnum("Kind", {"FIRST": n})), ("held.inner.FIRST", holding)],
    ids=["enumeration", "module in a module"],
)
def test_the_fingerprint_follows_attributes(expression, make):
    kernels = [lean_kernel(eval(f"lambda: {expression}", {"held": make(n)})) for n in (1, 1, 2)]
    one, same, other = map(fingerprint, kernels)
    assert one == same != other


def test_a_cache_that_cannot_be_made_costs_no_answer(folder):
    assert answer(folder, NUMBA_CACHE_DIR=str(folder / "parts.py" / "cache")) == "42 compiled"


@posix_only
def test_a_full_disk_under_the_cache_costs_no_answer(folder):
    shutil.rmtree(folder / "cache")
    full = (
        "import resource, signal; signal.signal(signal.SIGXFSZ, signal.SIG_IGN);"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    )
    assert answer(folder, before=full) == "42 compiled"
    assert not [path for path in (folder / "cache").rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    ("before", "expected"),
    [("sys.executable = None; kernels.FACTOR = 4", 84), ("kernels.FACTOR = 5", 105)],
    ids=["no child", "changed in memory"],
)
def test_what_the_child_cannot_compile_runs_on_numba(folder, before, expected):
    assert answer(folder, before=before, on_numba=True) == f"{expected} compiled"


@pytest.mark.parametrize("checked", ["0", "1"])
def test_every_kind_of_argument_and_result_crosses_over(folder, checked):
    program = """
import numpy as np, kernels
table = np.arange(6, dtype=np.int16).reshape(3, 2)
column = np.arange(9, dtype=np.float32)[::3]
print(kernels.every_kind(table, column, (0.5, True), 2**63 + 4, 2), table[:, 0].tolist())
try:
    kernels.every_kind(table, column, (0.5, True), 2**63, 0)
except Exception:
    print("raised")
"""
    printed = python(folder, program, NUMBA_BOUNDSCHECK=checked)
    assert printed == f"(31.0, True, {2**63 + 4}, 2, 2) [-1, 2, -1]\nraised"


def test_the_bit_instructions_also_run_as_python():
    words = [0, 12, -1, np.uint64(2**63)]
    assert [(popcount(w), lowest_bit(w)) for w in words] == [(0, 64), (2, 2), (64, 0), (1, 63)]


def test_a_vector_instruction_gives_what_its_python_gives(folder):
    program = """
import numpy as np, kernels
arguments = np.arange(12, dtype=np.uint64) << np.uint64(60), 3, np.uint64(5 << 60)
print(kernels.apart(*arguments), kernels.apart.function(*arguments))
"""
    assert python(folder, program) == f"{0b10100000} {0b10100000}"
