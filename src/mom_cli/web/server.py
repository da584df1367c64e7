"""Serves the page and its functions to this machine alone."""

import json
import os
import secrets
import socket
import threading
import webbrowser
from collections.abc import Awaitable, Callable
from http import HTTPStatus

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route

from mom_cli.console.terminal import say, write
from mom_cli.web import functions
from mom_cli.web.page_files import page_files
from mom_cli.web.start import Start
from mom_cli.web.study.actions import Actions
from mom_cli.web.study.session import Session
from mom_core import Linter, MomError

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADER_WITH_KEY = "Mom-Key"
_LOOPBACK = "127.0.0.1"
_LARGEST_REQUEST_BYTES = 300 * 1024 * 1024
_KEY_BYTES = 12

_CONTENT_SECURITY_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'self'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_CONTENT_SECURITY_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def serve(paths: list[str], port: int, *, browse: bool) -> None:
    """Runs until it is interrupted. A folder among `paths` is the study, and files are opened."""
    Linter()  # This raises for a broken plugin, so that it is named once and not at each keystroke.
    start = Start(paths)
    key = secrets.token_urlsafe(_KEY_BYTES)
    listener = _listen(port)
    port = listener.getsockname()[1]  # For port 0, the system has now chosen one.
    address = f"http://{_LOOPBACK}:{port}/#{key}"
    write(f"{address}\n")
    say("mom is open at that address, on this computer only. Press Ctrl-C to stop it.")
    if browse:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    application = _application(port, key, start)
    config = uvicorn.Config(application, log_level="critical", lifespan="off", proxy_headers=False)
    uvicorn.Server(config).run([listener])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise MomError(f"cannot use port {port}: {cause}; choose another with --port") from None


def _application(port: int, key: str, start: Start) -> Starlette:
    study = Actions(Session(start.study))

    async def guard(request: Request, onward: Callable[[Request], Awaitable[Response]]) -> Response:
        if _is_from_our_page(request, port):
            response = await onward(request)
        else:
            refusal = "This page is only for this computer."
            response = PlainTextResponse(refusal, HTTPStatus.FORBIDDEN)
        response.headers.update(_HEADERS)
        return response

    def without_key(name: str, arguments: object) -> functions.Json:
        if name == "given":
            return {"files": start.every_file() if arguments == {"key": key} else []}
        return functions.call(name, arguments)

    def with_key(name: str, arguments: object) -> functions.Json:
        return start.for_the_page() if name == "start" else study.call(name, arguments)

    async def api(request: Request) -> Response:
        return await _answer(request, without_key)

    async def api_of_study(request: Request) -> Response:
        # Other users of this machine can reach the port, but they have not seen the key.
        given = request.headers.get(_HEADER_WITH_KEY, "")
        if not secrets.compare_digest(given.encode(), key.encode()):
            refusal = "this needs the address that mom printed when it started"
            return _json({"error": refusal}, HTTPStatus.FORBIDDEN)
        return await _answer(request, with_key)

    routes = [
        Route("/api/study/{name}", api_of_study, methods=["POST"]),
        Route("/api/{name}", api, methods=["POST"]),
        Route("/{path:path}", _static_file),
    ]
    return Starlette(routes=routes, middleware=[Middleware(BaseHTTPMiddleware, dispatch=guard)])


async def _answer(request: Request, call: Callable[[str, object], functions.Json]) -> Response:
    body = await _body_within_limit(request)
    if body is None:
        refusal = "these files are too large to send at once; drop fewer"
        return _json({"error": refusal}, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    try:
        arguments = json.loads(body)
    except (ValueError, RecursionError):
        return _json({"error": "the request is not JSON"}, HTTPStatus.BAD_REQUEST)
    return _json(await run_in_threadpool(call, request.path_params["name"], arguments))


def _static_file(request: Request) -> Response:
    """The system's own table of types is not asked, as some say that .js is plain text."""
    file = page_files().get(request.path_params["path"] or "index.html")
    if file is None:
        return PlainTextResponse("There is no such page.", HTTPStatus.NOT_FOUND)
    return FileResponse(file, media_type=_TYPES[file.suffix])


def _is_from_our_page(request: Request, port: int) -> bool:
    """Any web site that is open in the browser can send a request to this port.

    The Origin header gives such a site away. So does the Host header, if the site has pointed
    a name of its own at this machine.
    """
    # A browser leaves out the default port.
    our_hosts = [f"{name}:{port}".removesuffix(":80") for name in (_LOOPBACK, "localhost")]
    host = request.headers.get("host")
    origin = request.headers.get("origin")
    return host in our_hosts and origin in (None, f"http://{host}")


async def _body_within_limit(request: Request) -> bytearray | None:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LARGEST_REQUEST_BYTES:
            return None
    return body


def _json(value: object, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(json.dumps(value), status, media_type="application/json")
