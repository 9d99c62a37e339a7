"""Stand-ins for the web servers that courses really use."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote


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
