"""Stand-ins for the web servers that courses really use."""

import select
import socket
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import unquote, urlsplit


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(unquote(self.path))
        if self.path in self.server.pages:
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(self.server.pages[self.path].encode())
        else:
            super().do_GET()

    def guess_type(self, path):
        """Know only the oldest types, as Moodle does."""
        known = path.endswith((".html", ".js", ".css", ".svg"))
        return super().guess_type(path) if known else "text/plain"

    def end_headers(self):
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def host(folder, pages=(), headers=()):
    """Yield a plain server on the loopback address, with its `url` and the `requests` it has had."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.pages, server.headers, server.requests = dict(pages), dict(headers), []
        server.url, server.handle_error = f"http://127.0.0.1:{server.server_port}/", lambda *_: None
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Relay(BaseRequestHandler):
    def handle(self):
        line = self.server
        with socket.create_connection(line.upstream) as upstream, suppress(OSError):
            while True:
                for source in select.select([self.request, upstream], [], [])[0]:
                    if not (data := source.recv(4096)):
                        return
                    if source is upstream:
                        with line.lock:
                            line.sent += len(data)
                            line.free_at = due = (
                                max(line.free_at, time.monotonic()) + 8 * len(data) / line.speed
                            )
                        time.sleep(max(due - time.monotonic() - 0.004, 0))
                    (self.request if source is upstream else upstream).sendall(data)


@contextmanager
def throttled(address, bits_per_second):
    """Yield a slow line to a local server, shared by all connections, that counts the bytes `sent`."""
    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as line:
        line.upstream, line.url = (
            ("127.0.0.1", urlsplit(address).port),
            f"http://127.0.0.1:{line.server_address[1]}/",
        )
        line.speed, line.sent, line.free_at, line.lock, line.daemon_threads = (
            bits_per_second,
            0,
            0,
            threading.Lock(),
            True,
        )
        threading.Thread(target=line.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield line
        finally:
            line.shutdown()
