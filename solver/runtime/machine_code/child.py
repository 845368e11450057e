"""The process in which numba compiles.

There it can skip the optimizing that is done again afterwards, it sees none of the caller's
settings such as `NUMBA_DISABLE_JIT`, and its memory is given back when it ends.
"""

import atexit
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from threading import Lock, Timer

from tabletop.solver.runtime.machine_code.arguments import Signature
from tabletop.solver.runtime.machine_code.target import ANSWER

_IDLE_SECONDS = 20
_PROGRAM = """
import gc, os, pickle, signal, sys, threading, time
signal.signal(signal.SIGINT, signal.SIG_IGN)
gc.disable()
def end_with(parent):
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)
if os.name == "posix":
    threading.Thread(target=end_with, args=[int(sys.argv[1])], daemon=True).start()
sys.modules["scipy"] = None  # numba would import it, for functions that no kernel uses.
sys.path[:] = pickle.load(sys.stdin.buffer)
from tabletop.solver.runtime.machine_code.compiler import serve
serve()
"""


class _Child:
    """It starts at the first request, and ends when none has come for a while."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._lock = Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._idle: Timer | None = None

    def ask(self, request: bytes) -> bytes | None:
        with self._lock:
            if self._idle:
                self._idle.cancel()
            try:
                if self._process is None:
                    self._process = _started()
                    request = pickle.dumps(sys.path) + request
                assert self._process.stdin
                assert self._process.stdout
                self._process.stdin.write(request)
                self._process.stdin.flush()
                # Python's start-up hooks may print, and pickle could wait for ever on their words.
                any(line.endswith(ANSWER) for line in self._process.stdout)
                code: bytes | None = pickle.load(self._process.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                self.end()
                return None
            except BaseException:
                # After Ctrl-C, its answer would be taken for that of the next request.
                self.end()
                raise
            self._idle = Timer(_IDLE_SECONDS, self._end_when_free)
            self._idle.daemon = True
            self._idle.start()
            return code

    def end(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _end_when_free(self) -> None:
        with self._lock:
            self.end()


def _started() -> "subprocess.Popen[bytes]":
    settings = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    # Under other flags it would make other bytecode of a kernel, and so another fingerprint.
    flags = ["-P", *["-O"] * sys.flags.optimize]
    return subprocess.Popen(
        [sys.executable or "", *flags, "-c", _PROGRAM, str(os.getpid())],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=settings | {"NUMBA_OPT": "0", "OPENBLAS_NUM_THREADS": "1"},
    )


_child = _Child()
atexit.register(_child.end)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_child.forget)


def compiled_apart(module: str, name: str, made_from: bytes, signature: Signature) -> bytes | None:
    """A kernel's machine code; None if the child fails, or sees a kernel of another fingerprint."""
    if getattr(sys, "frozen", False):
        return None  # Its executable is the caller's own program, and not Python.
    try:
        request = pickle.dumps((module, name, made_from, signature))
    except (AttributeError, pickle.PicklingError):
        return None
    return _child.ask(request)
