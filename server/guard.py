"""Refuses requests that a foreign web page or a stranger on the network could have sent."""

import ipaddress
import secrets
import socket
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fruitfly.server.messages import MAX_MESSAGE_BYTES

_COOKIE = "fruitfly_token"


def is_loopback(host: str) -> bool:
    return host == "localhost" or bool((address := _address(host)) and address.is_loopback)


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


class Guard:
    """With a `token`, the app is meant to be reached over the network, by an address or by this machine's name."""

    def __init__(self, app: ASGIApp, host: str, token: str | None) -> None:
        self._app, self._token = app, token
        machine = socket.gethostname().lower()
        self._names = {host.lower(), machine, f"{machine}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        if refusal := self._refusal(connection):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            return await JSONResponse({"detail": refusal[1]}, refusal[0])(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update({"X-Content-Type-Options": "nosniff", "Cache-Control": "no-cache"})
                if self._token and "token" in connection.query_params:
                    headers.append("Set-Cookie", f"{_COOKIE}={self._token}; HttpOnly; SameSite=Strict; Path=/")
            await send(message)

        return await self._app(scope, receive, send_with_headers)

    def _refusal(self, connection: HTTPConnection) -> tuple[int, str] | None:
        headers = connection.headers
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return 403, "The Host header does not name this server."
        if headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}"):
            return 403, "The request's Origin is another site."
        if self._token:
            bearer = headers.get("authorization", "").removeprefix("Bearer ")
            given = connection.query_params.get("token") or bearer or connection.cookies.get(_COOKIE, "")
            if not secrets.compare_digest(given.encode(), self._token.encode()):
                return 401, "This server needs its token. Open the address that it printed when it started."
        if "transfer-encoding" in headers:
            return 411, "Send a Content-Length."
        if int(headers.get("content-length", 0)) > MAX_MESSAGE_BYTES:
            return 413, f"A request body may have at most {MAX_MESSAGE_BYTES} bytes."
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        return "@" not in host and (is_loopback(name) or bool(self._token and (name in self._names or _address(name))))
