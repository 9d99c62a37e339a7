"""Working a lab as a student does. It waits on the element's state, never on the clock."""

import base64
import re
from contextlib import contextmanager
from functools import cached_property
from urllib.parse import urlencode

import numpy as np

from support.browser import LABS, ROOT
from support.labs import as_on_page, screen_of

TIMEOUT_MS = 90_000
"""How long any wait may last: enough that only a fault, and no busy machine, runs it out."""

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {
    "viewport": {"width": 390, "height": 664},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}
COLUMN = {"viewport": {"width": 800, "height": 760}}

FEW_TREES = {
    "boost": {"rounds": 50},
    "compare": {"effort": 5},
    "explain": {"size": 10},
    "evaluate": {"size": 5, "depth": 4},
    "importance": {"size": 10},
    "shapes": {"sets": 2},
    "stability": {"resamples": 10},
}
"""Settings that make the slow labs quick, for tests that are not about their numbers."""

NO_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError"); } });
}"""

PLAIN = """const plain = (item) => ArrayBuffer.isView(item) ? Array.from(item)
  : Array.isArray(item) ? item.map(plain)
  : item && typeof item === "object" ? Object.fromEntries(Object.entries(item).map(([k, v]) => [k, plain(v)]))
  : item;"""


def assert_same(page, native, where="result", ignore=(), rtol=1e-9):
    """Compare a result from the browser with a native one, number by number."""
    if isinstance(native, dict):
        assert page.keys() == native.keys(), where
        for key in native.keys() - set(ignore):
            assert_same(page[key], native[key], f"{where}.{key}", ignore, rtol)
    elif isinstance(native, list | tuple):
        assert len(page) == len(native), where
        for number, (ours, theirs) in enumerate(zip(page, native, strict=True)):
            assert_same(ours, theirs, f"{where}[{number}]", ignore, rtol)
    elif isinstance(native, str) or native is None:
        assert page == native, where
    else:
        np.testing.assert_allclose(
            np.asarray(page, float), np.asarray(native, float), rtol, rtol, err_msg=where
        )


class Student:
    def __init__(self, page, site):
        self.page, self.site, self.errors = page, site, []
        self.lab = page.locator("tree-lab").first
        getattr(page, "page", page).set_default_timeout(TIMEOUT_MS)  # it may be a frame
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    @cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def become(self, device):
        """Emulate another device without a reload. Playwright can change only the size."""
        is_mobile, scale = device.get("is_mobile", False), device.get("device_scale_factor", 1)
        self.devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": is_mobile})
        self.devtools.send(
            "Emulation.setDeviceMetricsOverride",
            device["viewport"] | {"mobile": is_mobile, "deviceScaleFactor": scale},
        )
        self.until(
            f"lab.offsetWidth === {device['viewport']['width']} && devicePixelRatio === {scale}"
            f" && +matchMedia('(pointer: coarse)').matches === {is_mobile:d}"
        )
        return self

    def open(self, **keys):
        """Follow a link, with no question answered. Within the page, that keeps Python running."""
        keys = keys or {"lab": "prune"}
        if self.page.url.startswith(self.site):
            self.page.evaluate(
                """(hash) => { try { localStorage.removeItem("tree-lab:progress.v1"); } catch {}
                  history.pushState(null, "", hash); dispatchEvent(new PopStateEvent("popstate")); }""",
                f"#{urlencode(keys)}",
            )
        else:
            self.page.goto(f"{self.site}#{urlencode(keys)}")
        return self.ready()

    def open_quickly(self, lab):
        return self.open(lab=lab, **FEW_TREES.get(lab, {}))

    def ready(self):
        state = self.until("['ready', 'error'].find((it) => it === lab.getAttribute('state'))")
        assert state == "ready", self.ask("lab => lab.session.failure")
        assert not self.errors, self.errors
        return self

    def until(self, expression):
        """Wait until an expression about `lab` is truthy, and return its value.

        Playwright's own waits for a selector slow down to two looks a second.
        """
        look = f"() => {{ const lab = document.querySelector('tree-lab'); return lab && ({expression}); }}"
        return self.page.wait_for_function(look, polling=10).json_value()

    def checked(self):
        """Wait until the badge says that the reference grows the same tree."""
        self.until("!!lab.shadowRoot?.querySelector('.badge[data-status=same]')")
        return self

    def ask(self, function, argument=None):
        """Call a function of the element: as `lab.evaluate` does, in one message for its three."""
        call = f"(argument) => ({function})(document.querySelector('tree-lab'), argument)"
        return self.page.evaluate(call, argument)

    @contextmanager
    def python_held_back(self):
        """Keep Python from arriving until the block ends."""
        held, is_holding = [], True
        self.page.route(
            re.compile("wasm-"),
            lambda route: held.append(route) if is_holding else route.continue_(),
        )
        yield
        assert self.lab.get_attribute("state") == "loading"
        is_holding = False
        for route in held:
            route.continue_()
        self.ready()

    def still(self):
        """Wait until the fonts have come and the canvases have stopped animating."""
        self.ask("""async () => {
          const { prototype } = CanvasRenderingContext2D, { clearRect } = prototype;
          let hasDrawn = true;
          prototype.clearRect = function (...box) { hasDrawn = true; clearRect.apply(this, box); };
          while (hasDrawn) {
            hasDrawn = false;
            await document.fonts.ready;
            for (const _ of [0, 1, 2]) await new Promise(requestAnimationFrame);
          }
          prototype.clearRect = clearRect;
        }""")
        return self

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        return self.ready()

    def unfold(self, selector, opener):
        """Return a part of the page, pressing the button that it is folded behind, if it is."""
        found = self.page.locator(selector)
        if not found.count() and self.page.locator(opener).count():
            self.page.locator(opener).click()
        return found

    def lab_link(self, title):
        """Return the navigation's link to a lab, by its title or its name, and bring it in sight."""
        links = self.unfold("nav", ".menu").locator("a")
        link = (
            links.filter(has_text=title)
            if title not in LABS
            else links.and_(self.page.locator(f"[href$='lab={title}']"))
        )
        if not link.is_visible():
            link.locator("xpath=preceding-sibling::summary").click()
        return link

    def visit(self, title):
        """Go to a lab through the navigation."""
        self.lab_link(title).click()
        return self.ready()

    def tool(self, name):
        """Press one of the buttons at the top, such as "export"."""
        self.unfold(f"[name={name}]", "[name=tools]").click()
        return self.ready()

    def next_step(self):
        self.page.locator("[name=next]").click()
        return self.ready()

    def go_back(self):
        """Press the browser's Back."""
        self.page.evaluate(
            "new Promise((done) => { addEventListener('popstate', () => done()); history.back(); })"
        )
        return self.ready()

    def control(self, key):
        """Return a setting's control, unfolding More if it is in there."""
        found = self.page.locator(f"[name={key}]")
        if not found.count():
            self.page.locator("[name=more]").click()
        return found

    def pick_data(self, name):
        self.control("data").click()
        self.page.locator(f"dialog [value={name}]").click()
        return self.ready()

    def open_data_panel(self):
        self.control("data").click()
        self.page.locator("[name=prepare]").click()
        self.until("!!lab.shadowRoot.querySelector('dialog [name=use][aria-busy=false]')")
        return self

    def prepare(self, response=None, log=False, above=None, train=None, first=None, without=()):
        """Make some choices in the Data panel, and use them."""
        dialog = self.open_data_panel().page.locator("dialog")
        if response:
            dialog.locator("[name=response]").select_option(response)
        if log or above is not None:
            dialog.locator("[name=form]").select_option("log" if log else "cut")
        if above is not None:
            dialog.locator("[name=above]").fill(str(above))
        if train or first:
            dialog.locator("[name=split]").select_option("count" if train else "first")
            dialog.locator("[name=train]").fill(str(train or first))
        for name in without:
            dialog.locator(f"[data-column='{name}'] input").uncheck()
        dialog.locator("[name=use]").click()
        self.until("!lab.shadowRoot.querySelector('dialog')")
        return self.ready()

    def text(self, selector):
        return " ".join(self.page.locator(selector).first.inner_text().split())

    def canvas(self, panel):
        return self.panel(panel).locator("canvas")

    def panel(self, name):
        """Return a panel, pressing its tab if it shares its place with others."""
        tab = self.page.locator(f"[data-tab={name}][aria-pressed=false]")
        if tab.count():
            tab.click()
        return self.page.locator(f"[data-panel={name}]")

    def answer(self, choice):
        self.page.locator(".question").get_by_role("button", name=choice, exact=True).click()
        return self.ready()

    def description(self, panel):
        return self.canvas(panel).get_attribute("aria-label")

    def point(self, panel, x, y):
        """Return the place on the screen of a point in a plot's own units."""
        self.canvas(panel).scroll_into_view_if_needed()
        return self.canvas(panel).evaluate(
            """(canvas, [x, y]) => {
              const { memory: { scales }, scale } = canvas.parentElement, box = canvas.getBoundingClientRect();
              const pixels = (scale * box.width) / parseFloat(canvas.style.width); // a slide scales it
              return [box.left + pixels * scales.x(x), box.top + pixels * scales.y(y)];
            }""",
            [x, y],
        )

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        self.page.mouse.up()
        return self.ready()

    def swipe(self, *fingers):
        """Move some fingers, each from a start to an end."""
        for share in np.linspace(0, 1, 8):
            at = [np.add(start, share * np.subtract(end, start)) for start, end in fingers]
            touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(at)]
            self.devtools.send(
                "Input.dispatchTouchEvent",
                {"type": "touchMove" if share else "touchStart", "touchPoints": touches},
            )
        self.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self.ready()

    @property
    def settings(self):
        return self.ask("lab => lab.session.state.values")

    @property
    def result(self):
        return self.ask(f"lab => {{ {PLAIN} return plain(lab.session.shown.result); }}")

    @property
    def facts(self):
        return self.ask("lab => lab.session.shown.facts")

    def native(self):
        """Return native Python's result for the present settings, as the page would name it."""
        lab = self.ask("lab => lab.session.state.id")
        return as_on_page(screen_of(lab, **self.settings).result)

    def upload(self, name, content):
        """Drop a file on the page, and wait until it has been read or refused."""
        self.ask(
            """async (lab, [name, base64]) => { const dataTransfer = new DataTransfer();
              dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
              lab.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true })); }""",
            [name, base64.b64encode(content).decode()],
        )
        self.until(
            "!!lab.shadowRoot.querySelector('dialog[open] :is([name=response], [role=alert])')"
        )
        return self

    def use_table(self):
        self.page.get_by_role("button", name="Use this table").click()
        self.until("!lab.shadowRoot.querySelector('dialog')")
        return self.ready()

    def download(self, row, button):
        """Press a button in one row of the Export dialog, and return the file."""
        with self.page.expect_download() as download:
            line = self.page.locator(
                ".exports tr", has=self.page.get_by_role("rowheader", name=row, exact=True)
            )
            line.get_by_role("button", name=button, exact=True).click()
        return download.value.path().read_bytes()

    def python(self, code):
        return self.ask("(lab, code) => lab.python(code)", code)

    def overflow(self):
        """Return how far the page scrolls sideways and down."""
        return tuple(
            self.page.evaluate("""() => { const page = document.documentElement;
          return [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight]; }""")
        )

    def accessibility_faults(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
        violations = self.page.evaluate("""axe.run({ rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] })
          .then(({ violations }) => violations)""")
        return [(fault["id"], [node["target"] for node in fault["nodes"]]) for fault in violations]
