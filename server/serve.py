"""Runs the app on a port."""

import secrets
import signal
import socket
import threading
import webbrowser

import uvicorn

from fruitfly.arrays import share_freed_memory
from fruitfly.errors import FruitFlyError
from fruitfly.server.app import create_app
from fruitfly.server.guard import is_loopback
from fruitfly.server.messages import MAX_MESSAGE_BYTES
from fruitfly.server.session import Start
from fruitfly.stopping import retrying, stop_signals


def serve(start: Start, host: str, port: int, open_browser: bool) -> None:
    share_freed_memory()
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise FruitFlyError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. If it is in use, choose another with --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    token = None if is_loopback(host) else secrets.token_urlsafe(24)
    shown = (
        "127.0.0.1" if host in ("0.0.0.0", "") else "[::1]" if host == "::" else f"[{host}]" if ":" in host else host
    )
    address = f"http://{shown}:{listener.getsockname()[1]}/" + (f"?token={token}" if token else "")
    config = uvicorn.Config(
        app := create_app(start, host, token),
        log_level="warning",
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=0.4,  # type: ignore[arg-type]
    )
    print(f"FruitFly is at {address}  (Ctrl+C stops it)", flush=True)
    if token:
        print(
            "Others on your network can use this machine's address with the same token. It travels unencrypted.",
            flush=True,
        )
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server = uvicorn.Server(config)
    # uvicorn takes over the first two while it runs. None of them may cut short the save that follows.
    for stop in stop_signals():
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    try:
        server.run([listener])
    finally:
        if hasattr(app.state, "services"):
            retrying(app.state.services.close)  # after a second Ctrl+C, uvicorn skips the app's own shutdown
