"""The routes that give a sealed fleet to its owner's phone, and to any other with its consent.

A phone makes up a key for each fleet that it seals, and the referee keeps only the key's digest.
"""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from itertools import count
from random import SystemRandom
from typing import Any

from aiohttp import web

from assistant.errors import BattleshotsError
from assistant.evening.snapshot import OwnFleet, SealingView
from assistant.game.fleet import hide_fleet
from assistant.web.feed import Feed
from assistant.web.taps import key_digest, read_fields

MOST_ASKS = 8

_FIRST_NUMBERS = range(10, 80)


@dataclass(frozen=True)
class _Ask:
    game: int
    seat: int
    person: str
    """Whoever the asking phone says that it is. Only the number on its screen proves anything."""
    key_digest: str = field(repr=False)


class FleetRoutes:
    """Consent hands the owner's key to the phone that asked, so it too keeps its seat."""

    def __init__(self, feed: Feed, own_fleet: Callable[[str], OwnFleet | None]) -> None:
        self._feed, self._own_fleet = feed, own_fleet
        self._asks: dict[int, _Ask] = {}
        self._numbers = count(secrets.choice(_FIRST_NUMBERS))
        self._shared_keys: dict[str, str] = {}
        """An owner's key, by the digest of the key that was used to ask for it."""

    def routes(self, root: str) -> list[web.RouteDef]:
        handlers = {
            "layout": self._layout,
            "fleet": self._fleet,
            "ask": self._ask,
            "consent": self._consent,
        }
        return [web.post(f"{root}/{name}", handler) for name, handler in handlers.items()]

    async def _layout(self, request: web.Request) -> web.Response:
        """A fresh draw, which the referee forgets."""
        await self._fields(request)
        try:
            fleet = await asyncio.to_thread(hide_fleet, self._sealing.rules, SystemRandom())
        except BattleshotsError as error:
            raise web.HTTPConflict(text=str(error)) from error
        return web.json_response({"ships": fleet.named_ships, "mines": fleet.mines})

    async def _fleet(self, request: web.Request) -> web.Response:
        key = (await self._fields(request, "key"))["key"]
        key = self._shared_keys.get(key_digest(key), key)
        return web.json_response({**asdict(self._opened_by(key)), "key": key})

    async def _ask(self, request: web.Request) -> web.Response:
        fields, sealing = await self._fields(request, "key", "person"), self._sealing
        person = fields["person"]
        seats = (n for n, s in enumerate(sealing.seats) if s.by_phone and person in s.people)
        if (seat := next(seats, None)) is None:
            raise web.HTTPConflict(text="No phone holds a fleet for that side.")
        number = next(self._numbers)
        self._asks[number] = _Ask(sealing.game, seat, person, key_digest(fields["key"]))
        if len(self._asks) > MOST_ASKS:
            del self._asks[min(self._asks)]
        self._show_asks()
        return web.json_response({"number": number})

    async def _consent(self, request: web.Request) -> web.Response:
        fields = await self._fields(request, "key", "ask", "allow")
        fleet, ask = self._opened_by(fields["key"]), self._asks.get(fields["ask"])
        if not ask or (ask.game, ask.seat) != (fleet.game, fleet.seat):
            raise web.HTTPForbidden(text="Nobody is asking for your fleet under that number.")
        if fields["allow"]:
            self._shared_keys[ask.key_digest] = fields["key"]
        del self._asks[fields["ask"]]
        self._show_asks()
        return web.json_response({})

    def _opened_by(self, key: str) -> OwnFleet:
        if not (fleet := self._own_fleet(key_digest(key))):
            raise web.HTTPForbidden(text="That key opens no fleet.")
        return fleet

    def _show_asks(self) -> None:
        self._feed.asks = [
            {"number": number, "game": ask.game, "seat": ask.seat, "person": ask.person}
            for number, ask in self._asks.items()
        ]
        self._feed.notify()

    @property
    def _sealing(self) -> SealingView:
        snapshot = self._feed.latest_snapshot()
        if not snapshot.sealing or snapshot.phase == "setup":
            raise web.HTTPConflict(text="Finish setting up first.")
        return snapshot.sealing

    async def _fields(self, request: web.Request, *names: str) -> dict[str, Any]:
        return read_fields(await request.read(), names, self._feed.latest_snapshot())
