"""Lets in only the scoreboard's own page, and tells the browser to load nothing else."""

import secrets
from dataclasses import dataclass

from aiohttp import web
from aiohttp.typedefs import Handler

CONTENT_POLICY = "Content-Security-Policy"

_HEADERS = {
    CONTENT_POLICY: (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Guard:
    hosts: frozenset[str]
    """Host headers that mean this server. Any other is a site whose name was pointed at us."""
    token: str
    """The first part of every path. Empty when only this computer can connect."""

    @web.middleware
    async def admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        if host not in self.hosts:
            raise web.HTTPForbidden(
                text="Open the scoreboard at the address that the referee gave."
            )
        own = f"http://{host}"
        if request.headers.get("Origin", own) != own:
            raise web.HTTPForbidden(text="Other sites may not use the scoreboard.")
        offered = request.path[1:].partition("/")[0].encode(errors="replace")
        if self.token and not secrets.compare_digest(offered, self.token.encode()):
            raise web.HTTPForbidden(
                text="That link is wrong or out of date. Scan the QR code again."
            )
        # A form on another site cannot send JSON, even from a browser that names no Origin.
        if request.method == "POST" and request.content_type != "application/json":
            raise web.HTTPUnsupportedMediaType(text="A tap is sent as application/json.")
        return await handler(request)


async def restrict(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
