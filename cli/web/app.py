"""The routes, all under the token."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from mimetypes import add_type
from pathlib import Path

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.templating import Jinja2Templates
from starlette.types import ASGIApp

from tabletop.cli.web import limits
from tabletop.cli.web.actions import CALLS, JOBS
from tabletop.cli.web.actions.catalog import catalog
from tabletop.cli.web.guard import Guard
from tabletop.cli.web.messages import Upload, error_fields, perform
from tabletop.cli.web.pool import Pool
from tabletop.cli.web.store import Store
from tabletop.puzzles import InputError, __version__

_HERE = Path(__file__).parent


def make_app(token: str, port: int, store: Store, pool: Pool) -> ASGIApp:
    # The Windows registry may give another type, and a browser would then refuse the modules.
    add_type("text/javascript", ".js")
    site = _Site(store, pool)
    routes = [
        Route("/", site.page),
        Route("/status", site.status),
        Route("/work/{name}", site.work, methods=["GET", "PUT"]),
        Route("/photos", site.upload, methods=["POST"]),
        Route("/calls/{name}", site.call, methods=["POST"]),
        Route("/jobs/{name}", site.job, methods=["POST"]),
        Route("/stop/{number:int}", site.stop, methods=["POST"]),
        Mount("/static", StaticFiles(directory=_HERE / "static")),
    ]
    app = Starlette(
        routes=[Mount(f"/{token}", routes=routes)],
        exception_handlers=dict.fromkeys((HTTPException, InputError, ClientDisconnect), _refuse),
        lifespan=site.lifespan,
    )
    return Guard(app, token, port)


class _Site:
    def __init__(self, store: Store, pool: Pool) -> None:
        self._store, self._pool = store, pool
        self._templates = Jinja2Templates(_HERE / "templates")

    @asynccontextmanager
    async def lifespan(self, _app: Starlette) -> AsyncIterator[None]:
        self._store.drop_unused_photos()
        self._pool.warm_up()
        yield
        await self._pool.close()

    def page(self, request: Request) -> Response:
        values = {"version": __version__, "catalog": catalog()}
        return self._templates.TemplateResponse(request, "page.html", values)

    async def status(self, _request: Request) -> Response:
        return JSONResponse({"warming": self._pool.warming, "jobs": self._pool.job_count})

    async def work(self, request: Request) -> Response:
        name = request.path_params["name"]
        if request.method != "PUT":
            return Response(self._store.work(name), media_type="application/json")
        await run_in_threadpool(self._store.save_work, name, await _json_body(request))
        return JSONResponse({"result": None})

    async def upload(self, request: Request) -> Response:
        """A job whose request is a photo's bytes. They reach no disk as they are."""
        name = request.query_params.get("name", "photo")
        photo = Upload(name, await _body(request, limits.PHOTO_BYTES))
        return self._start("photo.keep", msgspec.json.encode(photo))

    async def call(self, request: Request) -> Response:
        """Quick work of the referees, done in this process."""
        if (action := CALLS.get(request.path_params["name"])) is None:
            raise HTTPException(404, "there is no such call")
        answer = await asyncio.to_thread(perform, action, await _json_body(request))
        return Response(answer, media_type="application/json")

    async def job(self, request: Request) -> Response:
        """Work for a worker process. Each line of the answer is a JSON object."""
        if (name := request.path_params["name"]) not in JOBS:
            raise HTTPException(404, "there is no such job")
        return self._start(name, await _json_body(request))

    async def stop(self, request: Request) -> Response:
        self._pool.stop(request.path_params["number"])
        return JSONResponse({"result": None})

    def _start(self, name: str, body: bytes) -> Response:
        if self._pool.job_count >= (most := limits.RUNNING_JOBS + limits.WAITING_JOBS):
            raise HTTPException(429, f"{most} jobs are running or waiting; stop one, or wait")
        return StreamingResponse(self._pool.run(name, body), media_type="application/x-ndjson")


async def _body(request: Request, limit: int) -> bytes:
    too_large = HTTPException(413, f"larger than the page's limit of {limit:,} bytes")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


async def _json_body(request: Request) -> bytes:
    """The body as JSON on one line."""
    body = await _body(request, limits.REQUEST_BYTES)
    try:
        return msgspec.json.encode(msgspec.json.decode(body))
    except (ValueError, RecursionError):
        raise HTTPException(400, "the request is not JSON") from None


async def _refuse(_request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": {"message": error.detail}}, error.status_code)
    return JSONResponse({"error": error_fields(error)}, 400)
