"""New tabs that start Python quickly.

Most of a cold start goes on compiling WebAssembly, and the code then runs slowly until it has been
optimised. V8 reuses both results within a process, for as long as any page holds the module. So tests'
tabs share one context and one process (`--process-per-site`) with a tab that stays open.
"""

from contextlib import contextmanager
from urllib.parse import urlsplit

from support.browser import ROOT, served
from support.hosts import host
from support.student import LAPTOP, Student


class Tabs:
    def __init__(self, browser):
        self.context = browser.new_context(**LAPTOP, service_workers="block")
        with host(ROOT / "dist") as server:  # another origin, so that it shares no storage
            keeper = Student(self.context.new_page(), server.url).open(lab="split")
        self.devtools = self.context.new_cdp_session(keeper.page)

    @contextmanager
    def lasting(self):
        """Yield a student for many tests, with a site and so a storage of their own."""
        with served() as site, self.context.new_page() as page:
            yield Student(page, site)

    @contextmanager
    def new(self):
        """Yield a page with nothing loaded or stored. One may be in use at a time."""
        origins, others = set(), set(self.context.pages)

        def note_origin(request):
            is_visit = request.is_navigation_request() and request.url.startswith("http")
            if is_visit and request.frame.page not in others:
                origins.add(f"http://{urlsplit(request.url).netloc}")

        self.devtools.send("Network.clearBrowserCache")
        self.context.on("request", note_origin)
        try:
            yield self.context.new_page()
        finally:
            for page in set(self.context.pages) - others:
                page.close()
            self.context.remove_listener("request", note_origin)
            self.context.unroute_all(behavior="ignoreErrors")
            for origin in origins:
                self.devtools.send(
                    "Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"}
                )
