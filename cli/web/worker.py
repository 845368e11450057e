"""A worker process. It reads `NAME JSON` or `stop` on each line, and writes lines of JSON."""

import gc
import os
import signal
import sys
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import BinaryIO

from tabletop.cli.web.actions import JOBS
from tabletop.cli.web.actions.warming import warm
from tabletop.cli.web.job import Job
from tabletop.cli.web.messages import perform
from tabletop.cli.web.store import Store

_Order = tuple[str, bytes, Event]
# A picture makes many objects, and each full collection walks all that the solvers imported.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main(folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from_server, to_server = _private_pipes()
    orders: SimpleQueue[_Order] = SimpleQueue()
    Thread(target=_listen, args=(from_server, orders), daemon=True).start()
    store, writing = Store(Path(folder)), Lock()

    def send(line: bytes) -> None:
        with writing:
            to_server.write(line + b"\n")
            to_server.flush()

    while True:
        name, body, stop = orders.get()
        send(b"")  # An empty line says that the job has begun.
        send(perform(warm if name == "warm" else JOBS[name], body, Job(store, stop, send)))


def _private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the server's pipes off the standard streams, which libraries and children may use."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return pipes


def _listen(from_server: BinaryIO, orders: SimpleQueue[_Order]) -> None:
    stop = Event()
    for line in from_server:
        name, _, body = line.strip().partition(b" ")
        if name == b"stop":
            stop.set()
        else:
            stop = Event()
            orders.put((name.decode(), body, stop))
    # The server is gone, so nobody wants the answer.
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
