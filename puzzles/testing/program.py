"""The program under test: a child process that answers a line with a line, or misbehaves."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Self

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.limits import MAX_FILE_BYTES

_TICK_SECONDS = 0.05
_EXIT_SECONDS = 1.0
_STDERR_BYTES = 4000
_STDERR_LINES = 15


class ProgramError(Exception):
    """The program crashed, hung or broke the protocol. The message goes on from "the program"."""


class StoppedError(Exception):
    """The user asked to stop while an answer was awaited."""


class Program:
    """Use it in a `with` block, which ends the process and all that it has started.

    Threads do the reading and writing, so that no full or silent pipe can hold up the caller.
    """

    def __init__(self, command: Sequence[str], timeout: float, stopped: Callable[[], bool]) -> None:
        self._timeout = timeout
        self._stopped = stopped
        self._process = _start(command)
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._inbox: SimpleQueue[bytes] = SimpleQueue()
        self._stderr = b""
        self._is_idle = True
        self._listener = Thread(target=self._listen, daemon=True)
        self.last_sent = ""

    def __enter__(self) -> Self:
        Thread(target=self._converse, daemon=True).start()
        self._listener.start()
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self._outbox.put(None)
        try:
            if error is None and self._is_idle and not self._stopped():
                self._exit_code()  # It may have a report to write, such as its own coverage.
        finally:
            self._kill()
        self._listener.join(_TICK_SECONDS)

    @property
    def stderr(self) -> tuple[str, ...]:
        """The last lines that it wrote to stderr."""
        return tuple(self._stderr.decode(errors="replace").splitlines()[-_STDERR_LINES:])

    def send(self, line: str) -> None:
        """Start an exchange and return at once, so that both sides can work."""
        self.last_sent = line
        self._is_idle = False
        self._outbox.put(line.encode() + b"\n")

    def receive(self) -> bytes:
        """The answer to the last line that was sent."""
        line = self._awaited()
        if not line:
            raise ProgramError(self._fate() or "closed its output without an answer")
        if len(line) > MAX_FILE_BYTES:
            raise ProgramError(f"printed more than {MAX_FILE_BYTES:,} bytes on one line")
        self._is_idle = True
        return line

    def _awaited(self) -> bytes:
        deadline = time.monotonic() + self._timeout
        while not self._stopped():
            with suppress(Empty):
                return self._inbox.get(timeout=_TICK_SECONDS)
            if time.monotonic() >= deadline:
                if self._process.poll() is not None:
                    return b""  # It is gone, but a child of its own holds the pipe open.
                raise ProgramError(
                    f"gave no answer within {self._timeout:g} s; "
                    "it must end each answer with a new line and flush it"
                )
        raise StoppedError

    def _fate(self) -> str | None:
        code = self._exit_code()
        if code is None:
            return None
        self._listener.join(_EXIT_SECONDS)
        if code < 0:
            return f"was ended by signal {-code} ({signal.strsignal(-code)}) before it answered"
        return f"exited with code {code} before it answered"

    def _exit_code(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_SECONDS)
        return self._process.returncode

    def _kill(self) -> None:
        if sys.platform == "win32":
            # Killing a process there leaves its children.
            family = ["taskkill", "/T", "/F", "/PID", str(self._process.pid)]
            if self._process.poll() is None:
                with suppress(OSError):
                    subprocess.run(family, capture_output=True, check=False)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()

    def _converse(self) -> None:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None
        assert stdout is not None
        with stdout:
            for line in iter(self._outbox.get, None):
                with suppress(OSError):  # What it printed before it left still explains the most.
                    stdin.write(line)
                    stdin.flush()
                self._inbox.put(stdout.readline(MAX_FILE_BYTES + 1))
            with suppress(OSError):
                stdin.close()
            self._process.wait()

    def _listen(self) -> None:
        assert self._process.stderr is not None
        with self._process.stderr as stream:
            while chunk := os.read(stream.fileno(), 1 << 16):
                self._stderr = (self._stderr + chunk)[-_STDERR_BYTES:]


def _start(command: Sequence[str]) -> subprocess.Popen[bytes]:
    if isinstance(command, str) or not command:
        raise InputError("the command must be a list of words, such as ['node', 'referee.js']")
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
    except (OSError, ValueError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).lower()
        if isinstance(error, FileNotFoundError) and " " in os.fspath(command[0]):
            cause += "; no shell is used, so give each word as its own argument"
        raise InputError(f"cannot be started: {cause}", os.fspath(command[0])) from None
