"""Warm worker processes that each run one job at a time. One that dies is replaced."""

import asyncio
import itertools
import os
import signal
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from tabletop.cli.web import limits
from tabletop.cli.web.actions.warming import STEPS

_LONGEST_LINE = 1 << 28
_PROGRESS = b'{"progress"'
_DIED = "the job's process ended unexpectedly; nothing that you entered is lost"
_STOPPED = "the job was stopped before it had an answer"


def _line(**fields: object) -> bytes:
    return msgspec.json.encode(fields) + b"\n"


def _kill(process: asyncio.subprocess.Process) -> None:
    """Kill a worker, and with it any compiler that it started."""
    with suppress(ProcessLookupError):
        if sys.platform == "win32":
            process.kill()
        elif process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)


@dataclass
class _Job:
    name: str
    body: bytes
    lines: asyncio.Queue[bytes] = field(default_factory=asyncio.Queue)
    stop: asyncio.Event = field(default_factory=asyncio.Event)


class _Worker:
    """The server's end of `worker.py`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._process: asyncio.subprocess.Process | None = None
        self.is_busy = False
        self.warmed: list[str] = []
        self.last_job = ""

    async def perform(self, job: _Job) -> bytes:
        """Pass on the job's progress, and give its last line."""
        # A process that died while it was idle never began the job, so a new one takes it.
        for _ in range(2 if self._process else 1):
            has_begun, last = await self._attempt(job)
            if last:
                return last
            await self.end()
            if has_begun or job.stop.is_set():
                break
        return _line(error={"message": _STOPPED if job.stop.is_set() else _DIED})

    async def _attempt(self, job: _Job) -> tuple[bool, bytes | None]:
        """Whether the process began the job, and the last line unless it died."""
        process = self._process = self._process or await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "tabletop.cli.web.worker", self._folder),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            limit=_LONGEST_LINE,
            # Ctrl-C is for the server, which then ends its workers.
            process_group=None if sys.platform == "win32" else 0,
        )
        assert process.stdin
        assert process.stdout
        process.stdin.write(job.name.encode() + b" " + job.body + b"\n")
        watchdog = asyncio.create_task(self._watch(job, process))
        try:
            has_begun = bool(await process.stdout.readline())
            while (line := await process.stdout.readline()).endswith(b"\n"):
                if not line.startswith(_PROGRESS):
                    return True, line
                job.lines.put_nowait(line)
        finally:
            watchdog.cancel()
        return has_begun, None

    async def end(self) -> None:
        process, self._process, self.warmed = self._process, None, []
        if process:
            _kill(process)
            await process.wait()

    @staticmethod
    async def _watch(job: _Job, process: asyncio.subprocess.Process) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(job.stop.wait(), limits.LONGEST_JOB_SECONDS)
        assert process.stdin
        process.stdin.write(b"stop\n")
        await asyncio.sleep(limits.GRACE_SECONDS)
        _kill(process)


class Pool:
    def __init__(self, folder: Path) -> None:
        self._workers = [_Worker(folder) for _ in range(limits.RUNNING_JOBS)]
        self._changed = asyncio.Event()
        self._jobs: dict[int, _Job] = {}
        self._numbers = itertools.count(1)
        self._tasks: set[asyncio.Task[None]] = set()
        self._warming_task: asyncio.Task[None] | None = None

    @property
    def job_count(self) -> int:
        """Jobs that are running or waiting."""
        return len(self._jobs)

    @property
    def warming(self) -> str:
        """What is being got ready, until some worker is ready for everything."""
        done = max(len(worker.warmed) for worker in self._workers)
        return next(iter(list(STEPS)[done:]), "")

    def warm_up(self) -> None:
        if self._warming_task is None or self._warming_task.done():
            self._warming_task = self._start(self._warm_each())

    async def run(self, name: str, body: bytes) -> AsyncIterator[bytes]:
        """The job's number, its progress, and its end. A reader who leaves stops the job."""
        number, job = next(self._numbers), _Job(name, body)
        self._jobs[number] = job
        self._start(self._see_through(number, job))
        try:
            yield _line(job=number)
            while (line := await job.lines.get()).startswith(_PROGRESS):
                yield line
            yield line
        finally:
            self.stop(number)

    def stop(self, number: int) -> None:
        """Have a job end with what it has."""
        if job := self._jobs.get(number):
            job.stop.set()
            self._changed.set()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for worker in self._workers:
            await worker.end()

    async def _see_through(self, number: int, job: _Job) -> None:
        last = _line(error={"message": _STOPPED})
        try:
            await self._until(lambda: job.stop.is_set() or bool(self._idle()))
            if not job.stop.is_set():
                # The worker that did the last such job may still hold its photos or tables.
                worker = max(self._idle(), key=lambda w: (len(w.warmed), w.last_job == job.name))
                last = await self._perform(worker, job)
                worker.last_job = job.name
                self.warm_up()
        finally:
            del self._jobs[number]
            job.lines.put_nowait(last)

    async def _warm_each(self) -> None:
        """One worker at a time, so that the others are free and find the kernels compiled."""
        for worker, step in itertools.product(self._workers, STEPS):
            if step not in worker.warmed:
                await self._warm(worker, step)

    async def _warm(self, worker: _Worker, step: str) -> None:
        await self._until(lambda: not worker.is_busy)
        await self._perform(worker, _Job("warm", msgspec.json.encode(step)))
        worker.warmed.append(step)

    async def _perform(self, worker: _Worker, job: _Job) -> bytes:
        worker.is_busy = True
        try:
            return await worker.perform(job)
        except (OSError, ValueError):
            await worker.end()
            return _line(error={"message": _DIED})
        finally:
            worker.is_busy = False
            self._changed.set()

    def _idle(self) -> list[_Worker]:
        return [worker for worker in self._workers if not worker.is_busy]

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
