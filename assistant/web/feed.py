"""Streams the latest snapshot as server-sent events. Every browser is sent the same bytes."""

import asyncio
import contextlib
from dataclasses import replace

from aiohttp import web

from assistant.evening.snapshot import Snapshot
from assistant.web.game_view import View
from assistant.web.views import scoreboard_json

MOST_WATCHERS = 64

# The page takes three missed heartbeats for a dead connection, and makes a new one.
_HEARTBEAT_S = 4
_HEARTBEAT = b"event: heartbeat\ndata:\n\n"
_LONGEST_STALL_S = 20


class Feed:
    """Nothing queues: a browser that falls behind skips to the present."""

    def __init__(self, shared: bool) -> None:
        self.snapshot: Snapshot | None = None
        """Any thread may set it, and then have the server's loop call `notify`."""
        self.asks: list[View] = []
        """The phones that are waiting for leave to see a fleet."""
        self._shared = shared
        self._encoded: tuple[object, bytes] = (None, _HEARTBEAT)
        self._watchers: set[asyncio.Event] = set()
        self._closed = False

    def latest_snapshot(self) -> Snapshot:
        if not self.snapshot:
            raise web.HTTPConflict(text="The referee is still starting.")
        return self.snapshot

    def notify(self) -> None:
        for news in self._watchers:
            news.set()

    def close(self) -> None:
        self._closed = True
        self.notify()

    async def stream(self, request: web.Request) -> web.StreamResponse:
        if len(self._watchers) >= MOST_WATCHERS:
            raise web.HTTPServiceUnavailable(text="The scoreboard has too many screens open.")
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        news = asyncio.Event()
        self._watchers.add(news)
        try:
            await response.prepare(request)
            await self._follow(response, news)
        except (ConnectionError, TimeoutError):
            if request.transport:
                request.transport.abort()
        finally:
            self._watchers.remove(news)
        return response

    async def _follow(self, response: web.StreamResponse, news: asyncio.Event) -> None:
        clock = asyncio.get_running_loop()
        sent, sent_at_s = b"", 0.0
        while True:
            news.clear()
            closing, latest = self._closed, self._latest()
            if latest != sent or clock.time() - sent_at_s >= _HEARTBEAT_S:
                async with asyncio.timeout(_LONGEST_STALL_S):
                    await response.write(_HEARTBEAT if latest == sent else latest)
                sent, sent_at_s = latest, clock.time()
            if closing:
                return
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout_at(sent_at_s + _HEARTBEAT_S):
                    await news.wait()

    def _latest(self) -> bytes:
        snapshot = self.snapshot
        # Most snapshots bring only a tick of the clock, which the view leaves out.
        basis = snapshot and (replace(snapshot, now_s=0), snapshot.water_in_minutes, self.asks)
        if snapshot and basis != self._encoded[0]:
            view = scoreboard_json(snapshot, self._shared, self.asks)
            self._encoded = (basis, f"data: {view}\n\n".encode())
        return self._encoded[1]
