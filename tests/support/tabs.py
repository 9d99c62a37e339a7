"""New tabs that start Python quickly.

Most of a cold start goes on compiling WebAssembly, and the code then runs slowly until it has been
optimised. V8 reuses both results within a process, for as long as any page holds the module. So tests'
tabs share one context and one process (`--process-per-site`) with a tab that stays open.
"""

from contextlib import contextmanager
from urllib.parse import urlsplit

from support.browser import ROOT
from support.hosts import host
from support.student import LAPTOP, Student


class Tabs:
    def __init__(self, browser):
        self.context = browser.new_context(**LAPTOP, service_workers="block")
        with host(ROOT / "dist") as server:  # another origin, so that it shares no storage
            self.keeper = Student(self.context.new_page(), server.url).open(lab="split").page
        self.devtools = self.context.new_cdp_session(self.keeper)

    @contextmanager
    def new(self):
        """Yield a page with nothing loaded or stored. One may be in use at a time."""
        origins = set()

        def note_origin(request):
            if request.is_navigation_request() and request.url.startswith("http"):
                origins.add(f"http://{urlsplit(request.url).netloc}")

        self.devtools.send("Network.clearBrowserCache")
        self.context.on("request", note_origin)
        try:
            yield self.context.new_page()
        finally:
            for page in set(self.context.pages) - {self.keeper}:
                page.close()
            self.context.remove_listener("request", note_origin)
            self.context.unroute_all(behavior="ignoreErrors")
            for origin in origins:
                self.devtools.send(
                    "Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"}
                )
