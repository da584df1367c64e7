"""A real HTTP server on loopback that answers as an OpenAI-compatible endpoint does."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-very-secret"


def completion(content, **choice):
    content = json.dumps(content) if isinstance(content, dict) else content
    return (
        200,
        {"choices": [{"message": {"content": content}, "finish_reason": "stop", **choice}]},
        {},
    )


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append(
            {**request, "path": self.path, "key": self.headers["Authorization"]}
        )
        if (reply := self.server.reply(request)) is None:
            self.server.over.wait(60)
            return
        if reply == "drop":
            return
        self.send_response(reply[0])
        for name, value in reply[2].items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(reply[1]).encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder, reply):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.reply, server.over = [], reply, threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        folder.env |= {
            "MAS_LLM_BASE_URL": f"http://127.0.0.1:{server.server_port}/v1/",
            "MAS_LLM_MODEL": "m",
            "MAS_LLM_API_KEY": KEY,
        }
        yield server
        server.over.set()
        server.shutdown()
