"""The one gate that every request passes: its token, host and origin."""

from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_REFUSAL = (
    "Refused. Open the whole address that `tabletop ui` printed; it is new at each start.\n"
    "What you entered is saved, and will be there.\n"
)
_HTTP_PORT = 80


class Guard:
    """The token is the first part of every path, so no cookie can leak it to another port."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token.encode()
        suffix = "" if port == _HTTP_PORT else f":{port}"
        self._hosts = {name + suffix for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SAFETY_HEADERS)
            await send(message)

        is_admitted = scope["type"] == "lifespan" or self._admits(scope)
        app = self._app if is_admitted else PlainTextResponse(_REFUSAL, 403)
        await app(scope, receive, send_with_headers)

    def _admits(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        token = scope["path"].removeprefix("/").partition("/")[0]
        return (
            host in self._hosts
            and all(origin == f"http://{host}" for origin in headers.getlist("origin"))
            and compare_digest(token.encode(errors="replace"), self._token)
        )
