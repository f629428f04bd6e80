"""Live frames over WebSocket. A slow client misses frames, and holds up nobody."""

import asyncio
from contextlib import suppress
from functools import partial

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from fruitfly.errors import FruitFlyError, describe_invalid
from fruitfly.server.loop import Loop
from fruitfly.server.messages import MAX_CLIENTS, FromSocket
from fruitfly.server.session import Session
from fruitfly.storage import to_json


class _Client:
    def __init__(self, ahead: int | None) -> None:
        self.fresh = asyncio.Event()
        self.credit = asyncio.Semaphore(ahead) if ahead else None
        self.watch: int | None = None
        self.held: set[str] = set()  # keys, to be released if the client leaves


class Stream:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._clients: set[_Client] = set()
        events = asyncio.get_running_loop()
        loop.on_frame = lambda: self._clients and events.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        for client in self._clients:
            client.fresh.set()

    def _rewatch(self) -> None:
        self._loop.watched = sorted({client.watch for client in self._clients if client.watch is not None})

    async def serve(self, socket: WebSocket, ahead: int | None) -> None:
        """A browser takes in frames however slowly it draws them, so it sets how many may be `ahead` of it."""
        await socket.accept()
        if len(self._clients) >= MAX_CLIENTS:
            return await socket.close(1013, f"At most {MAX_CLIENTS} clients can watch at once.")
        client = _Client(ahead)
        self._clients.add(client)
        sending = asyncio.create_task(self._send(socket, client))
        try:
            with suppress(WebSocketDisconnect):
                await self._listen(socket, client)
        finally:
            sending.cancel()
            self._clients.remove(client)
            for key in client.held:
                self._loop.ask(partial(Session.press, key=key, down=False))
            self._rewatch()

    async def _send(self, socket: WebSocket, client: _Client) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the latter: the socket closed under us
            while True:
                if client.credit:
                    await client.credit.acquire()
                client.fresh.clear()
                frame = self._loop.frame
                await socket.send_bytes(frame.encoded)
                if frame.activity and client.watch is not None and (trace := frame.activity.traces.get(client.watch)):
                    await socket.send_text(to_json({"cell": client.watch, "voltages": trace}).decode())
                await client.fresh.wait()

    async def _listen(self, socket: WebSocket, client: _Client) -> None:
        while (received := await socket.receive())["type"] == "websocket.receive":
            try:
                message = FromSocket.model_validate_json(received.get("text") or received.get("bytes") or "")
                if message.received and client.credit:
                    client.credit.release()
                if "watch" in message.model_fields_set:
                    client.watch = message.watch
                    self._rewatch()
                if message.key:
                    press = partial(Session.press, key=message.key, down=message.down, resume=message.resume)
                    await asyncio.wrap_future(self._loop.ask(press))
                    if message.down:
                        client.held.add(message.key)
                    else:
                        client.held.discard(message.key)
            except ValidationError as error:
                await socket.send_json({"error": describe_invalid(error.errors())})
            except FruitFlyError as error:
                await socket.send_json({"error": str(error)})
