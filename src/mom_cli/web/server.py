"""Serves the page and its functions to this machine alone."""

import json
import os
import secrets
import socket
import threading
import webbrowser
from base64 import b64encode
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from mom_cli.console.terminal import say, tell, write
from mom_cli.web import functions
from mom_core import Linter, MomError, Options, Run, Source

_STATIC_FILES = Path(__file__).with_name("static")
_STYLES_OF_REPORTS = Path(__file__).parent.parent / "templates" / "html" / "page.css"
_LOOPBACK = "127.0.0.1"
_LARGEST_REQUEST_BYTES = 300 * 1024 * 1024
_KEY_BYTES = 12

_CONTENT_SECURITY_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self' 'unsafe-inline'",  # A review brings its own styles.
    "img-src data:",
    "connect-src 'self'",
    "frame-src blob:",  # A review is shown in a frame.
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
    """Runs until it is interrupted. The page opens with the files at `paths`."""
    Linter()  # This raises for a broken plugin, so that it is named once and not at each keystroke.
    given_files = _load(paths)
    key = secrets.token_urlsafe(_KEY_BYTES)
    listener = _listen(port)
    port = listener.getsockname()[1]  # For port 0, the system has now chosen one.
    address = f"http://{_LOOPBACK}:{port}/"
    if given_files:
        address += f"#{key}"
    write(f"{address}\n")
    say("mom is open at that address, on this computer only. Press Ctrl-C to stop it.")
    if browse:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    application = _application(port, key, given_files)
    config = uvicorn.Config(application, log_level="critical", lifespan="off", proxy_headers=False)
    uvicorn.Server(config).run([listener])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise MomError(f"cannot use port {port}: {cause}; choose another with --port") from None


def _load(paths: list[str]) -> list[functions.Json]:
    """The files that were named, and those in the folders that were, as the page takes them."""
    run = Run(Options(isolated=True))
    files = []
    for path in paths:
        if os.path.isdir(path):
            files += [script.path for script in run.read(path)]
        else:
            files.append(path)
    tell(run.problems)
    return [_load_file(file) for file in files]


def _load_file(path: str) -> functions.Json:
    try:
        data = Source.of(path).data
    except MomError as error:
        raise MomError(f"{path}: {error}") from None
    return {"name": os.path.basename(path), "data": b64encode(data).decode()}


def _application(port: int, key: str, given_files: list[functions.Json]) -> Starlette:
    async def guard(request: Request, onward: Callable[[Request], Awaitable[Response]]) -> Response:
        if _is_from_our_page(request, port):
            response = await onward(request)
        else:
            refusal = "This page is only for this computer."
            response = PlainTextResponse(refusal, HTTPStatus.FORBIDDEN)
        response.headers.update(_HEADERS)
        return response

    async def api(request: Request) -> Response:
        body = await _body_within_limit(request)
        if body is None:
            refusal = "these files are too large to send at once; drop fewer"
            return _json({"error": refusal}, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        try:
            arguments = json.loads(body)
        except (ValueError, RecursionError):
            return _json({"error": "the request is not JSON"}, HTTPStatus.BAD_REQUEST)
        name = request.path_params["name"]
        if name == "given":
            # Other users of this machine can reach the port, but they have not seen the key.
            has_key = arguments == {"key": key}
            return _json({"files": given_files if has_key else []})
        return _json(await run_in_threadpool(functions.call, name, arguments))

    routes = [
        Route("/api/{name}", api, methods=["POST"]),
        Route("/page.css", lambda _: FileResponse(_STYLES_OF_REPORTS)),
        Mount("/", StaticFiles(directory=_STATIC_FILES, html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(BaseHTTPMiddleware, dispatch=guard)])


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
