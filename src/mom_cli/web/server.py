"""Serves the page and its functions to this machine alone."""

import json
import os
import secrets
import socket
import threading
import webbrowser
from base64 import b64encode
from collections.abc import Awaitable, Callable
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

_HERE = Path(__file__).parent
_MOST_MB = 300
_HEADERS = {
    # The review is shown in a frame, and brings its own styles.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; connect-src 'self'; frame-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _json(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value), status, media_type="application/json")


def _application(port: int, key: str, given: list[functions.Json]) -> Starlette:
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def guard(request: Request, onward: Callable[[Request], Awaitable[Response]]) -> Response:
        host = request.headers.get("host")
        is_ours = (
            host in hosts and request.headers.get("origin", f"http://{host}") == f"http://{host}"
        )
        response = (
            await onward(request)
            if is_ours
            else PlainTextResponse("This page is only for this computer.", 403)
        )
        response.headers.update(_HEADERS)
        return response

    async def function(request: Request) -> Response:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > _MOST_MB << 20:
                return _json(
                    {"error": "these files are too large to send at once; drop fewer"}, 413
                )
        try:
            arguments = json.loads(body)
        except (ValueError, RecursionError):
            return _json({"error": "the request is not JSON"}, 400)
        if (name := request.path_params["name"]) == "given":
            # Other users of this machine can reach the port, but only the printed address has the key.
            return _json({"files": given if arguments == {"key": key} else []})
        return _json(await run_in_threadpool(functions.call, name, arguments))

    routes = [
        Route("/api/{name}", function, methods=["POST"]),
        Route("/page.css", lambda _: FileResponse(_HERE.parent / "templates/html/page.css")),
        Mount("/", StaticFiles(directory=_HERE / "static", html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(BaseHTTPMiddleware, dispatch=guard)])


def _files(paths: list[str]) -> list[functions.Json]:
    run = Run(Options(isolated=True))
    names = [
        each
        for path in paths
        for each in ([e.path for e in run.read(path)] if os.path.isdir(path) else [path])
    ]
    tell(run.problems, ())
    files = []
    for name in names:
        try:
            files.append(
                {"name": os.path.basename(name), "data": b64encode(Source.of(name).data).decode()}
            )
        except MomError as error:
            raise MomError(f"{name}: {error}") from None
    return files


def serve(paths: list[str], port: int, *, browse: bool) -> None:
    Linter()  # A broken plugin is named here, and not on every keystroke.
    given, key = _files(paths), secrets.token_urlsafe(12)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise MomError(
            f"cannot use port {port}: {os.strerror(error.errno or 0)}; choose another with --port"
        ) from None
    port = listener.getsockname()[1]
    address = f"http://127.0.0.1:{port}/" + f"#{key}" * bool(given)
    write(f"{address}\n")
    say("mom is open at that address, on this computer only. Press Ctrl-C to stop it.")
    if browse:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    config = uvicorn.Config(
        _application(port, key, given), log_level="critical", lifespan="off", proxy_headers=False
    )
    uvicorn.Server(config).run([listener])
