"""Starting the server on a loopback port, and saying where it is."""

import asyncio
import os
import secrets
import socket
import sys
import webbrowser
from threading import Thread

import uvicorn

from tabletop.cli.output import say, say_aside
from tabletop.cli.web.app import make_app
from tabletop.cli.web.pool import Pool
from tabletop.cli.web.store import Store, default_folder
from tabletop.puzzles import InputError

HOST = "127.0.0.1"
USUAL_PORT = 8642


def serve(port: int | None, *, open_browser: bool) -> None:
    """Run until Ctrl-C or a signal to end."""
    with _listener(port) as listener:
        port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
        store = Store(default_folder())
        pool = Pool(store.folder)
        config = uvicorn.Config(
            make_app(token, port, store, pool),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=3,
        )
        server = _Server(config, f"http://{HOST}:{port}/{token}/", pool, open_browser)
        asyncio.run(server.serve([listener]))


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, address: str, pool: Pool, browse: bool) -> None:
        super().__init__(config)
        self._address, self._pool, self._browse = address, pool, browse

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        say(self._address)
        sys.stdout.flush()
        say_aside("The page is at this address, on this computer only. Ctrl-C ends it.")
        if self._browse:
            # Opening a browser that runs in the terminal does not return until it quits.
            Thread(target=webbrowser.open, args=[self._address], daemon=True).start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Running jobs would hold their connections open.
        await self._pool.close()
        await super().shutdown(sockets)


def _listener(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listener(0)
        cause = os.strerror(error.errno).lower() if error.errno else str(error)
        raise InputError(f"cannot listen on port {port}: {cause}; try --port 0") from None
    # Connections inherit this. Without it, Nagle's algorithm holds each answer back for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
