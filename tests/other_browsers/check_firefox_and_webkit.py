"""Every lab, and parity, in Firefox and WebKit: `./build.sh browsers`.

It needs Firefox with geckodriver, and WebKitGTK's driver with Xvfb, on the PATH.
"""

import glob
import json
import os
import shutil
import subprocess

import pytest
from selenium import webdriver

from support.browser import LABS, ROOT, served
from support.labs import as_on_page, result_of
from support.student import PLAIN, assert_same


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


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def visit(request):
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with served() as site, subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            with firefox() if request.param == "firefox" else webkit(display) as driver:
                driver.set_window_size(1366, 850)
                driver.set_script_timeout(120)
                yield Visit(driver, site)
        finally:
            screen.terminate()


class Visit:
    def __init__(self, driver, site):
        self.driver = driver
        driver.get(site)

    def run(self, code, *arguments):
        answer = self.driver.execute_async_script(
            f"""const done = arguments[arguments.length - 1], lab = document.querySelector("tree-lab"); {PLAIN}
            const until = async (test) => {{ do await new Promise((go) => setTimeout(go, 20)); while (!test()); }};
            const settled = () => until(() => /ready|error/.test(lab.getAttribute("state")));
            (async () => {{ {code} }})().then((value) => done({{ value }}), (error) => done({{ error: `${{error}}` }}));""",
            *arguments,
        )
        assert "error" not in answer, answer["error"]
        return answer.get("value")

    def open(self, keys):
        opening = "await settled(); location.hash = arguments[0]; await new Promise((go) => addEventListener('hashchange', go)); await settled();"
        assert self.run(f"{opening} return lab.session.failure", keys) is None
        return self


@pytest.mark.parametrize("lab", LABS)
def test_every_lab_starts_and_draws(visit, lab):
    shades = visit.open(f"lab={lab}&theme=light").run("""return [...lab.shadowRoot.querySelectorAll("canvas")].map((c) =>
      new Set(new Uint32Array(c.getContext("2d").getImageData(0, 0, c.width, c.height).data.buffer)).size)""")  # fmt: skip
    assert min(shades, default=99 * (lab == "claims")) > 5


@pytest.mark.parametrize(
    "data", ["hitters", "penguins", "loans&rows=80", "salary&rows=60&loss=absolute_error"]
)
def test_each_press_gives_the_native_tree_and_passes_the_reference(visit, data):
    visit.open(f"lab=prune&data={data}")
    for _ in range(5):
        page = visit.run("""lab.shadowRoot.querySelector(".primary").click(); await settled();
          await until(() => lab.session.shown.result.parity.status !== "checking");
          return JSON.stringify([lab.session.state.values, plain(lab.session.shown.result)], (_, v) => typeof v === "number" && !isFinite(v) ? `${v}` : v)""")  # fmt: skip
        settings, result = json.loads(
            page.replace('"NaN"', "NaN").replace('"Infinity"', "Infinity")
        )
        assert result["parity"]["status"] == "same"
        assert_same(result, as_on_page(result_of("prune", **settings)), ignore=["parity"])


def test_the_exact_figures_and_edge_cases_hold(visit):
    for file in (ROOT / "tests/portable").glob("test_*.py"):
        code = (
            file.read_text()
            + "\nprint(len([test() for name, test in list(globals().items()) if name.startswith('test_')]))"
        )
        assert int(
            visit.run("await settled(); return lab.python(arguments[0])", code)
        ) == code.count("\ndef test_")


def test_a_dropped_table_is_read(visit):
    title = visit.open("lab=prune").run("""const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["a;y\\n1,5;2\\n2,5;3\\n3;9"], "t.csv"));
      lab.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
      await until(() => lab.shadowRoot.querySelector("dialog :is(.primary, [role=alert])"));
      lab.shadowRoot.querySelector("dialog .primary").click();
      await until(() => lab.session.shown.values.data === "own");
      return lab.session.shown.result.scene.x.title""")  # fmt: skip
    assert title == "a"
