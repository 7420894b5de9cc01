"""The scoreboard's server. It runs in a thread of its own, so browsers never hold up the game."""

import asyncio
import io
import logging
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Self

import segno
from aiohttp import web
from aiohttp.typedefs import Handler

from assistant.evening.snapshot import OwnFleet, Snapshot
from assistant.host.taps import Tap, TapVerdict
from assistant.web import assets
from assistant.web.addresses import LOOPBACK, listen
from assistant.web.feed import Feed
from assistant.web.fleet_routes import FleetRoutes
from assistant.web.game_view import View
from assistant.web.guard import CONTENT_POLICY, Guard, restrict
from assistant.web.recap_page import recap_file_name, recap_page
from assistant.web.taps import LARGEST_TAP_BYTES, TapError, read_tap
from assistant.web.views import verdict_view

LONGEST_VERDICT_S = 2.0

_TOKEN_BYTES = 12
_MOST_RECENT_TAPS = 500
_LONGEST_EXIT_S = 0.5

# aiohttp logs a traceback for every malformed request, which would land on the table's screen.
_LOG = logging.getLogger(__name__)
_LOG.addHandler(logging.NullHandler())


class Scoreboard:
    """Use it as a context manager. `on_tap` is called in the server's thread and must not block.

    With `share_on`, one of this computer's addresses, it listens there too and asks for a token.
    `recap` is called in a thread of its own, and gives None before the evening has begun.
    `own_fleet` gives the fleet that was sealed under a key, from the key's digest.
    """

    def __init__(
        self,
        on_tap: Callable[[Tap], Future[TapVerdict]],
        port: int | None = None,
        share_on: str | None = None,
        recap: Callable[[], View | None] = lambda: None,
        own_fleet: Callable[[str], OwnFleet | None] = lambda _: None,
    ) -> None:
        self._on_tap, self._recap_view = on_tap, recap
        addresses = list(dict.fromkeys([LOOPBACK, share_on or LOOPBACK]))
        self._sockets = listen(addresses, port)
        self.port: int = self._sockets[0].getsockname()[1]
        token = secrets.token_urlsafe(_TOKEN_BYTES) if share_on else ""
        self._root = f"/{token}" if token else ""
        self.url = f"http://{addresses[-1]}:{self.port}{self._root}/"
        self.own_url = f"http://{LOOPBACK}:{self.port}{self._root}/"
        """For this computer's browser, which trusts loopback more than the network."""
        self.qr_code = segno.make_qr(self.url) if share_on else None
        # Browsers leave the port out of the Host header when it is the default.
        suffix = "" if self.port == 80 else f":{self.port}"
        self._guard = Guard(frozenset(host + suffix for host in [*addresses, "localhost"]), token)
        self._files = _files(self.qr_code)
        self._feed = Feed(shared=bool(share_on))
        self._fleet_routes = FleetRoutes(self._feed, own_fleet)
        self._recent_taps: dict[bytes, Tap] = {}
        """One that is sent again is not read again: its first copy may have struck its shot."""
        # Windows' default loop stops listening for good when one browser resets its connection.
        self._loop = asyncio.SelectorEventLoop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="scoreboard", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def show(self, snapshot: Snapshot) -> None:
        """Returns at once, whatever the browsers are doing."""
        self._feed.snapshot = snapshot
        self._loop.call_soon_threadsafe(self._feed.notify)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        adding_slash = web.normalize_path_middleware(merge_slashes=False)
        middlewares = [self._guard.admit, adding_slash, _explaining_bad_requests]
        app = web.Application(middlewares=middlewares, client_max_size=LARGEST_TAP_BYTES)
        app.on_response_prepare.append(restrict)
        app.router.add_get(f"{self._root}/events", self._feed.stream, allow_head=False)
        app.router.add_post(f"{self._root}/tap", self._tap)
        app.router.add_routes(self._fleet_routes.routes(self._root))
        app.router.add_get(f"{self._root}/recap", self._recap)
        app.router.add_get(self._root + "/{name:[^/]*}", self._file)
        runner = web.AppRunner(
            app,
            logger=_LOG,
            access_log=None,
            auto_decompress=False,
            handler_cancellation=True,
            shutdown_timeout=_LONGEST_EXIT_S,
        )
        await runner.setup()
        for socket in self._sockets:
            await web.SockSite(runner, socket).start()
        await self._closing.wait()
        self._feed.close()
        await runner.cleanup()

    async def _file(self, request: web.Request) -> web.Response:
        if not (file := self._files.get(request.match_info["name"])):
            raise web.HTTPNotFound
        content_type, text = file
        response = web.Response(text=text, content_type=content_type)
        response.enable_compression()
        return response

    async def _recap(self, _: web.Request) -> web.Response:
        if not (view := await asyncio.to_thread(self._recap_view)):
            raise web.HTTPNotFound(text="The evening has not begun.")
        # The file carries the rest of its policy itself, so that a saved copy keeps it.
        headers = {
            CONTENT_POLICY: "frame-ancestors 'none'",
            "Content-Disposition": f'inline; filename="{recap_file_name(view)}"',
        }
        return web.Response(text=recap_page(view), content_type="text/html", headers=headers)

    async def _tap(self, request: web.Request) -> web.Response:
        body, snapshot = await request.read(), self._feed.latest_snapshot()
        tap = self._recent_taps.get(body) or read_tap(body, snapshot)
        if tap.id:
            self._recent_taps[body] = tap
        if len(self._recent_taps) > _MOST_RECENT_TAPS:
            del self._recent_taps[next(iter(self._recent_taps))]
        # A tap that has come in is taken, whether or not its sender waits for the verdict.
        pending = asyncio.wrap_future(self._on_tap(tap))
        await asyncio.wait([pending], timeout=LONGEST_VERDICT_S)
        if not pending.done() and tap.id:
            raise web.HTTPServiceUnavailable(text="The referee is busy. Send the same tap again.")
        if not pending.done() or not (verdict := pending.result()).refusal:
            return web.Response(status=web.HTTPAccepted.status_code)
        if not tap.id:  # to such a sender, a conflict means that the referee is still starting
            raise web.HTTPBadRequest(text=verdict.refusal)
        return web.json_response(verdict_view(verdict), status=web.HTTPConflict.status_code)


@web.middleware
async def _explaining_bad_requests(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except TapError as error:
        raise web.HTTPBadRequest(text=str(error)) from error


def _files(qr_code: segno.QRCode | None) -> dict[str, tuple[str, str]]:
    """Each one's content type and text. Requests choose among these, and never name a path."""
    files = {
        "": ("text/html", assets.read_asset("scoreboard.html")),
        "page.css": ("text/css", assets.joined(assets.SCOREBOARD_STYLES, ".css")),
        "page.js": ("text/javascript", assets.joined(assets.SCOREBOARD_SCRIPTS, ".js")),
        "icon.svg": ("image/svg+xml", assets.read_asset("icon.svg")),
    }
    if qr_code:
        qr_code.save(picture := io.BytesIO(), "svg", omitsize=True, light="white", border=3)
        files["join.svg"] = ("image/svg+xml", picture.getvalue().decode())
    return files
