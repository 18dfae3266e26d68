"""Serves a published folder on loopback, under a sub-path, much as GitHub Pages would."""

import gzip
import mimetypes
import threading
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit
from zlib import crc32

SUB_PATH = "/some/where/"
compressed = lru_cache(maxsize=400)(lambda data: gzip.compress(data, 6))


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        host, path = self.server.host, unquote(urlsplit(self.path).path)
        file = host.folder / (path.removeprefix(SUB_PATH) + "index.html" * path.endswith("/"))
        if path.endswith(".wasm"):
            host.python_may_load.wait()
        if not path.startswith(SUB_PATH) or not file.is_file():
            self.send_error(404)
            return
        data = file.read_bytes()
        tag = f'"{crc32(data)}"'
        body = b"" if self.headers["If-None-Match"] == tag else compressed(data)
        self.send_response(200 if body else 304)
        self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "text/plain")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("ETag", tag)
        self.send_header("Content-Length", str(len(compressed(data))))
        # So that stopping the server leaves no open connection to be served by.
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)
        host.bytes_sent += len(body)

    def log_message(self, *message):
        pass


class StaticHost:
    def __init__(self, folder):
        self.folder, self.bytes_sent = folder, 0
        self.python_may_load = threading.Event()
        self.python_may_load.set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.host = self
        self._server.handle_error = lambda *request: None  # a browser may hang up at any time
        self.url = f"http://127.0.0.1:{self._server.server_port}{SUB_PATH}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.python_may_load.set()
        self._server.shutdown()
        self._server.server_close()
