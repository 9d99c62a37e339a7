"""From navigation to `ready` with an empty cache, beside stock Pyodide; and `start`'s flow."""

import shutil
import tempfile
from pathlib import Path

import numpy as np

from sitebuild.paths import MODULES
from sitebuild.runtime import numpy_wheel
from support.bench import busy_ms
from support.browser import served_folder
from support.hosts import throttled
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
  if (lab?.shadowRoot?.querySelector("canvas[aria-label]")) times.picture ??= performance.now();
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


def load(context, address):
    page = context.new_page()
    page.add_init_script(WATCH)
    page.goto(address, wait_until="commit")
    page.wait_for_function("times.ready", polling=20, timeout=120_000)
    return page, page.evaluate("times")


def first_visit(browser, address):
    with browser.new_context(**LAPTOP, service_workers="block") as context:
        return load(context, address)[1]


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


def time_landing(bench):
    with throttled(bench.site, bits_per_second=10e6) as line:
        usable = np.median([first_visit(bench.browser, line.url)["usable"] for _ in range(3)])
        bench.report("start: usable at 10 Mbit/s", usable, "ms", 500)


def run(bench):
    time_landing(bench)
    time_flow(bench)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(MODULES / "pyodide", folder, dirs_exist_ok=True)
        shutil.copy(numpy_wheel(), folder)
        Path(folder, "index.html").write_text(STOCK.replace("WHEEL", numpy_wheel().name))
        with served_folder(folder) as stock:
            runs = [
                [first_visit(bench.browser, at)["ready"] for at in (bench.site + PRUNE, stock)]
                for _ in range(11)
            ]
    ours, theirs = np.median(runs, axis=0)
    bench.report(
        "time to ready ÷ the stock page's (goal 0.33)",
        ours / theirs,
        "×",
        0.5,
        f"{ours:.0f} ms against {theirs:.0f}",
    )

    with throttled(bench.site, bits_per_second=10e6) as line:
        times = first_visit(bench.browser, line.url + PRUNE)
        bench.report("bytes before ready (goal 6)", line.sent / 1e6, "MB", 9)
        bench.report(
            "first picture at 10 Mbit/s (goal 500)",
            times["picture"],
            "ms",
            1000,
            f"ready at {times['ready']:.0f}",
        )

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
