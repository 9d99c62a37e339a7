"""Working a lab in Firefox or WebKit, with the pointer and the keys of WebDriver."""

import base64
import glob
import os
import shutil
import subprocess
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.support.select import Select

from support.student import PLAIN

# WebDriver has no way to a download or to a page's errors, so the page keeps both.
WATCH = """window.errors = [], window.downloads = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(`${event.reason}`));
  HTMLAnchorElement.prototype.click = function () { downloads.push(this.href); };"""

HELPERS = f"""{PLAIN}
  const lab = document.querySelector("tree-lab"), deadline = Date.now() + 90000;
  const until = async (test) => {{
    for (;;) {{
      await new Promise((go) => setTimeout(go, 20));
      const found = test();
      if (found) return found;
      if (Date.now() > deadline) throw new Error(`Waited in vain for ${{test}} at: ${{lab.shadowRoot.querySelector(".main").innerText}}`);
    }}
  }};
  const settled = () => until(() => /ready|error/.test(lab.getAttribute("state")));
  const find = (selector, text = "") => [...lab.shadowRoot.querySelectorAll(selector)].find(
    (each) => each.textContent.replace(/\\s+/g, " ").includes(text) && !each.disabled && each.getClientRects().length);"""


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.exit(
        f"{names[0]} is needed.", 1
    )


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(display):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program(
        "MiniBrowser", *glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")
    )
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(
        program("WebKitWebDriver"), env=os.environ | {"DISPLAY": display}
    )
    return webdriver.WebKitGTK(options, service)


@contextmanager
def started(name):
    """Yield the driver of "firefox" or "webkit"."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            with firefox() if name == "firefox" else webkit(display) as driver:
                driver.set_window_size(1366, 850)
                driver.set_script_timeout(120)
                yield driver
        finally:
            screen.terminate()


class Visit:
    def __init__(self, driver, site):
        self.driver = driver
        driver.get(site)
        driver.execute_script(WATCH)

    def run(self, code, *arguments):
        """Run the body of an async function, which has `lab`, `until`, `settled` and `find`."""
        answer = self.driver.execute_async_script(
            f"""const done = arguments[arguments.length - 1]; {HELPERS}
            (async () => {{ {code} }})().then((value) => done({{ value }}), (error) => done({{ fault: `${{error}}` }}));""",
            *arguments,
        )
        assert "fault" not in answer, (answer["fault"], arguments)
        return answer.get("value")

    def ready(self):
        assert self.run("await settled(); return [lab.session.failure, errors.splice(0)]") == [
            None,
            [],
        ]
        return self

    def open(self, **keys):
        self.run(
            """await settled(); history.pushState(null, "", arguments[0]); dispatchEvent(new PopStateEvent("popstate"))""",
            f"#{urlencode(keys)}",
        )
        return self.ready()

    def reload(self):
        self.driver.refresh()
        self.driver.execute_script(WATCH)
        return self.ready()

    def find(self, selector, text=""):
        """Wait for a part of the page that is there, is enabled and has some text."""
        return self.run("return until(() => find(arguments[0], arguments[1]))", selector, text)

    def text(self, selector, text=""):
        return " ".join(self.find(selector, text).get_property("textContent").split())

    def click(self, selector, text=""):
        self.find(selector, text).click()
        return self.ready()

    def press(self, text):
        return self.click(self.run("return find('dialog') ? 'dialog button' : 'button'"), text)

    def choose(self, name, value):
        Select(self.find(f"select[name={name}]")).select_by_value(value)
        return self.ready()

    def type(self, selector, *keys):
        """Type over whatever a field holds."""
        field = self.find(selector)
        self.run("arguments[0].focus(); arguments[0].select?.()", field)
        ActionChains(self.driver).send_keys(*keys).perform()
        return self.ready()

    def drag(self, panel, *places):
        """Press at the first of some places in a plot's own units, and let go at the last."""
        points = self.run(
            """const figure = await until(() => find(`[data-panel=${arguments[0]}] tree-lab-figure`));
            const { x, y } = await until(() => figure.memory.scales), box = figure.canvas.getBoundingClientRect();
            return arguments[1].map(([a, b]) => [box.left + figure.scale * x(a), box.top + figure.scale * y(b)].map(Math.round));""",
            panel,
            places,
        )
        actions = ActionChains(self.driver)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(*points[0]).pointer_down()
        for point in points[1:]:
            mouse.move_to_location(*point)
        mouse.pointer_up()
        actions.perform()
        return self.ready()

    def drop(self, name, content, selector=".app"):
        self.run(
            """const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([Uint8Array.from(arguments[2])], arguments[1]));
            const drop = new Event("drop", { bubbles: true, composed: true });
            (await until(() => find(arguments[0]))).dispatchEvent(Object.assign(drop, { dataTransfer }));""",
            selector,
            name,
            list(content),
        )
        return self

    def download(self, text):
        """Press a button, and return the file that it hands over."""
        address = self.press(text).run("""const blob = await (await fetch(await until(() => downloads.pop()))).blob();
          const reader = new FileReader();
          reader.readAsDataURL(blob);
          return until(() => reader.result);""")  # fmt: skip
        return base64.b64decode(address.partition(",")[2])

    @property
    def facts(self):
        return self.run("await settled(); return lab.facts")

    @property
    def settings(self):
        return self.run("return lab.session.state.values")
