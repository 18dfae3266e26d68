"""Serves a published folder on loopback, under a sub-path, as common static hosts would."""

import gzip
import re
import threading
import time
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit
from zlib import crc32

SUB_PATH = "/some/where/"
# No more than every host knows: stock nginx lacks `.mjs`, and older ones `.wasm`.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "application/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".txt": "text/plain",
}
compressed = lru_cache(maxsize=1000)(lambda data: gzip.compress(data, 6))


class Line:
    """A connection that all of a browser's requests share, those of its workers too."""

    PACKET = 8192

    def __init__(self, megabits, round_trip_ms):
        self.bytes_a_second, self.round_trip = megabits * 1e6 / 8, round_trip_ms / 1000
        self._free_at, self._turn = 0.0, threading.Lock()

    def carry(self, body, write):
        for start in range(0, len(body), self.PACKET):
            packet = body[start : start + self.PACKET]
            with self._turn:
                # A sleep runs a little over, which the next packet makes up for.
                begins = max(self._free_at, time.monotonic() - 0.002)
                arrives = self._free_at = begins + len(packet) / self.bytes_a_second
            time.sleep(max(0, arrives - time.monotonic()))
            write(packet)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        host, path = self.server.host, unquote(urlsplit(self.path).path)
        host.asked.append(path)
        if host.line:
            time.sleep(host.line.round_trip)
        if path.endswith(".wasm"):
            host.python_may_load.wait()
        fault = next((fault for part, fault in host.faults.items() if part in path), None)
        if fault == "stall":
            host.unstalled.wait()
        if host.drops_html and path.endswith(".html"):
            self.send_response(308)
            self.send_header("Location", re.sub(r"(/index)?\.html", "", self.path))
            self.send_header("Connection", "close")
            self.end_headers()
            return
        status, file = 200, None if fault == "missing" else host.find(path)
        if not file:
            status, name = (200, "index.html") if host.index_for_unknown else (404, "404.html")
            if not (file := host.find(SUB_PATH + name)):
                self.send_error(404)
                return
        data = file.read_bytes()
        tag = f'"{crc32(data)}"'
        body = b"" if self.headers["If-None-Match"] == tag else compressed(data)
        self.send_response(status if body else 304)
        self.send_header("Content-Type", TYPES.get(file.suffix, "application/octet-stream"))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("ETag", tag)
        self.send_header("Content-Length", str(len(compressed(data))))
        # So that stopping the server leaves no open connection to be served by.
        self.send_header("Connection", "close")
        self.end_headers()
        body = body[: len(body) // 2] if fault == "cut" else body
        if host.line:
            host.line.carry(body, self.wfile.write)
        else:
            self.wfile.write(body)
        host.bytes_sent += len(body)

    def log_message(self, *message):
        pass


class StaticHost:
    def __init__(self, folder, drops_html=False, index_for_unknown=False):
        self.folder, self.bytes_sent, self.asked = folder, 0, []
        self.line = None  # a `Line`, to throttle it
        self.drops_html, self.index_for_unknown = drops_html, index_for_unknown
        # For paths that contain a key: "missing", "cut", or "stall" until `unstalled` is set.
        self.faults, self.unstalled = {}, threading.Event()
        self.python_may_load = threading.Event()
        self.python_may_load.set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.host = self
        self._server.handle_error = lambda *request: None  # a browser may hang up at any time
        self.url = f"http://127.0.0.1:{self._server.server_port}{SUB_PATH}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def find(self, path):
        path = re.sub("/+", "/", path)
        if not f"{path}/".startswith(SUB_PATH):
            return None
        endings = ("", "index.html", *((".html", "/index.html") if self.drops_html else ()))
        files = (self.folder / (path + ending)[len(SUB_PATH) :] for ending in endings)
        return next((file for file in files if file.is_file()), None)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.python_may_load.set()
        self.unstalled.set()
        self._server.shutdown()
        self._server.server_close()
