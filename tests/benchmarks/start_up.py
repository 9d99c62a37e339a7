"""From navigation to `ready` with an empty cache, beside stock Pyodide; first pictures; a flow."""

import shutil
import tempfile
from pathlib import Path

import numpy as np

from sitebuild.paths import MODULES
from sitebuild.runtime import numpy_wheel
from support.bench import busy_ms
from support.browser import ROOT, served_folder
from support.hosts import host, throttled
from support.student import LAPTOP

STOCK = """<tree-lab></tree-lab><script type="module">
  import { loadPyodide } from "./pyodide.mjs";
  const pyodide = await loadPyodide();
  await pyodide.loadPackage(new URL("WHEEL", location).href);
  pyodide.runPython("import numpy.random");
  document.querySelector("tree-lab").setAttribute("state", "ready");
</script>"""

WATCH = """window.times = {};
(function look() {
  const lab = document.querySelector("tree-lab");
  if (lab?.shadowRoot?.querySelector(".panel :is(canvas[aria-label], button)") && !lab.shadowRoot.querySelector("canvas:not([aria-label])")) times.picture ??= performance.now();
  const hasWords = lab?.session?.shown && lab.session.hasFacts && lab.shadowRoot.querySelector("[name=next]:enabled");
  if (times.picture && hasWords) times.usable ??= performance.now();
  if (lab?.getAttribute("state") === "ready") times.ready = performance.now();
  else setTimeout(look, 5);
})();"""

COUNT_FRAMES = """async (ms) => {
  let n = 0;
  for (const end = performance.now() + ms; performance.now() < end; n++) await new Promise(requestAnimationFrame);
  return n;
}"""

PRUNE = "#lab=prune"


SLOW_LINE = 10e6


def load(context, address, until="ready"):
    page = context.new_page()
    page.add_init_script(WATCH)
    page.goto(address, wait_until="commit")
    page.wait_for_function(f"times.{until}", polling=20, timeout=120_000)
    return page, page.evaluate("times")


def first_visit(browser, address, until="ready"):
    with browser.new_context(**LAPTOP, service_workers="block") as context:
        return load(context, address, until)[1]


def slow_visit(bench, site, keys, until):
    """Return the median milliseconds and megabytes of three first visits on a slow line."""
    visits = []
    for _ in range(3):
        with throttled(site, SLOW_LINE) as line:
            ms = first_visit(bench.browser, line.url + keys, until)[until]
            visits.append((ms, line.sent / 1e6))
    return np.median(visits, axis=0)


def time_flow(bench):
    """Report the main thread's work for a frame, while the applicants flow down the tree."""
    with bench.student() as student:
        session = student.page.context.new_cdp_session(student.page)
        session.send("Performance.enable")
        for crowd, step in (("120 applicants", 5), ("1,000 new ones", 8)):
            student.open(lab="start", step=step).still().press("Send everyone down")
            before = busy_ms(session)
            n_frames = student.page.evaluate(COUNT_FRAMES, 3500)
            spent = (busy_ms(session) - before) / n_frames
            bench.report(
                f"start: the flow of {crowd}, a frame", spent, "ms", 16, f"{n_frames} frames"
            )


def time_first_pictures(bench):
    usable, _ = slow_visit(bench, bench.site, "", "usable")
    bench.report("start: usable at 10 Mbit/s", usable, "ms", 500)
    for lab in bench.labs:
        ms, _ = slow_visit(bench, bench.site, f"#lab={lab}", "picture")
        bench.report(f"{lab}: first picture at 10 Mbit/s (goal 500)", ms, "ms", 1000)


def time_slow_line(bench):
    with host(ROOT / "dist") as plain:
        for name, site in (("", bench.site), (", a host that compresses nothing", plain.url)):
            ms, megabytes = slow_visit(bench, site, PRUNE, "ready")
            bench.report(f"bytes before ready{name} (goal 5)", megabytes, "MB", 6)
            bench.report(f"ready at 10 Mbit/s{name} (goal 4500)", ms, "ms", 5500)


def time_against_stock(bench):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(MODULES / "pyodide", folder, dirs_exist_ok=True)
        shutil.copy(numpy_wheel(), folder)
        Path(folder, "index.html").write_text(STOCK.replace("WHEEL", numpy_wheel().name))
        with served_folder(folder) as stock:
            runs = [
                [first_visit(bench.browser, at)["ready"] for at in (bench.site + PRUNE, stock)]
                for _ in range(21)
            ]
    ours, theirs = np.median(runs, axis=0)
    bench.report(
        "time to ready ÷ the stock page's (goal 0.33)",
        ours / theirs,
        "×",
        0.5,
        f"{ours:.0f} ms against {theirs:.0f}",
    )


def count_offline_bytes(bench):
    with (
        throttled(bench.site, bits_per_second=1e10) as line,
        bench.browser.new_context(**LAPTOP) as context,
    ):
        page, _ = load(context, line.url)
        page.wait_for_function("navigator.serviceWorker.controller")
        bench.report("bytes with everything kept for offline use", line.sent / 1e6, "MB")
        page.close()
        line.sent = 0
        page, times = load(context, line.url)
        page.evaluate("async () => { await (await navigator.serviceWorker.ready).update(); }")
        bench.report(
            "bytes on a second visit, with the version check",
            line.sent / 1e3,
            "kB",
            10,
            f"ready at {times['ready']:.0f} ms",
        )


def run(bench):
    time_against_stock(bench)
    time_slow_line(bench)
    time_first_pictures(bench)
    count_offline_bytes(bench)
    time_flow(bench)
