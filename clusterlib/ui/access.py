"""Who is let in. This guards every route, Dash's among them."""

import hmac
import ipaddress
import secrets
import socket
from urllib.parse import urlsplit

from flask import Flask, Response, g, request

from clusterlib.ui.hosting import LOCAL_HOSTS, Hosting
from clusterlib.workspace.registry import FullError

LARGEST_REQUEST = 2_000_000  # bytes, but for an upload
RELAYED = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>clusterlib</title>
<link rel="icon" href="data:,">
<style>
  html {{ color-scheme: light dark; font: 17px/1.5 system-ui, sans-serif }}
  main {{ max-width: 30rem; margin: 28vh auto 0; padding: 0 1.5rem }}
  h1 {{ font-size: 1.6rem; line-height: 1.2; margin: 0.3rem 0 0.8rem }}
  strong {{ color: light-dark(#4263eb, #91a7ff) }}
</style>
<main><strong>clusterlib</strong><h1>{}</h1><p>{}</p></main>
"""


def visitor() -> str:
    """Who made this request. Without a token there is only one."""
    return g.get("visitor", "")


def guard(server: Flask, hosting: Hosting) -> None:
    server.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    own = socket.gethostname().lower()
    names = {*LOCAL_HOSTS, *((*hosting.names, own, f"{own}.local") if hosting.token else ())}

    def signed(text: str) -> str:
        return hmac.new(str(hosting.token).encode(), text.encode(), "sha256").hexdigest()[:32]

    cookie = f"clusterlib-{signed('the cookie')[:8]}"  # servers on one host share their cookies

    def refuse_strangers() -> Response | None:
        """Another site must reach this one neither by a form nor by rebinding its own name."""
        if request.environ.get("wsgi.multiprocess"):
            advice = "Its tabs live in memory, so run it in one process, with threads."
            return _refusal(500, "This server has several processes", advice)
        host = _host_in(f"//{request.host}")
        is_known = host in names or (hosting.token and _address(host))
        if not is_known or not (hosting.token or _is_from_this_machine()):
            advice = "Whoever runs it can add the name with --allow-host, or CLUSTERLIB_ALLOW_HOST."
            return _refusal(403, "This server does not answer to that name", advice)
        origin = request.origin
        if origin and origin.partition("://")[2] != request.host:
            # A proxy may pass a request on under the name by which it knows this server.
            is_relayed = _host_in(origin) != host and _host_in(origin) not in LOCAL_HOSTS
            if not (is_relayed and _host_in(origin) in hosting.names):
                return _refusal(403, "That came from another site", "Open the app itself.")
        return ask_for_token() if hosting.token else None

    def ask_for_token() -> Response | None:
        name, _, signature = request.cookies.get(cookie, "").partition(".")
        if _is_same(signature, signed(name)):
            g.visitor = name
        elif _is_same(request.args.get("token", ""), str(hosting.token)):
            g.visitor, g.is_new = secrets.token_hex(16), True
        else:
            advice = (
                "Open the whole link that you were given, with its <code>token=</code> part."
                " If the server has been started again, ask for the new link."
            )
            return _refusal(403, "You need the link to this server", advice)
        return None

    # Ahead of Dash's own, which sets itself up for whoever comes first.
    server.before_request_funcs.setdefault(None, []).insert(0, refuse_strangers)

    @server.after_request
    def remember(response: Response) -> Response:
        if g.get("is_new"):
            value = f"{g.visitor}.{signed(g.visitor)}"
            response.set_cookie(
                cookie, value, httponly=True, samesite="Lax", secure=request.is_secure
            )
            response.headers["Cache-Control"] = "no-store"
        response.headers["Referrer-Policy"] = "same-origin"  # the address has the token
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    @server.errorhandler(FullError)
    def refuse_more(_: FullError) -> Response:
        return _refusal(503, "This server is full", "Try again in a few minutes.")


def _refusal(status: int, title: str, advice: str) -> Response:
    return Response(PAGE.format(title, advice), status)


def _is_same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())


def _host_in(address: str) -> str:
    try:
        return urlsplit(address).hostname or ""
    except ValueError:
        return ""


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """Only a name can be rebound, so any address will do as a host."""
    try:
        return ipaddress.ip_address(host.removeprefix("::ffff:"))
    except ValueError:
        return None


def _is_from_this_machine() -> bool:
    peer = _address(request.remote_addr or "")
    return bool(peer and peer.is_loopback) and not any(each in request.headers for each in RELAYED)
