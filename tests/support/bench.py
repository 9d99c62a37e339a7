"""Timing the page, and reporting figures beside their targets."""

from contextlib import contextmanager

import numpy as np

from support.student import LAPTOP, Student

# Python answers Stop only between messages, so this notes the longest that any answer has taken.
WATCH_WORKERS = """{ const { postMessage } = Worker.prototype;
Worker.prototype.postMessage = function (...message) {
  const asked = performance.now();
  const note = () => { window.longestWait = Math.max(window.longestWait ?? 0, performance.now() - asked); };
  this.addEventListener("message", note, { once: true });
  postMessage.apply(this, message);
} }"""

# Does something, and times it to the first new picture and to the finished one, both painted.
TIME_ACTION = """async (lab, [action, argument, stopAfter]) => {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const until = async (test) => { while (!test()) await new Promise((resolve) => setTimeout(resolve)); };
  let longest = 0;
  window.longestWait = 0;
  const tasks = new PerformanceObserver((list) => { for (const t of list.getEntries()) longest = Math.max(longest, t.duration); });
  tasks.observe({ type: "longtask" });
  const start = performance.now();
  await new Function("lab", "argument", action)(lab, argument);
  await until(() => lab.session.isShowingRun || lab.session.failure);
  await painted();
  const first = performance.now() - start, wasReady = lab.getAttribute("state") === "ready";
  const isOver = () => /ready|error/.test(lab.getAttribute("state"));
  await until(() => isOver() || performance.now() - start - first >= (stopAfter ?? Infinity));
  if (!isOver()) lab.session.stop();
  await until(isOver);
  if (!wasReady) await painted();
  tasks.disconnect();
  if (lab.session.failure) throw new Error(lab.session.failure);
  return { first, complete: wasReady ? first : performance.now() - start, longest, wait: longestWait };
}"""


class Bench:
    def __init__(self, browser, site, labs):
        self.browser, self.site, self.labs, self.rows = browser, site, labs, []

    @contextmanager
    def student(self):
        with self.browser.new_context(**LAPTOP, service_workers="block") as context:
            context.add_init_script(WATCH_WORKERS)
            yield Student(context.new_page(), self.site)

    def report(self, name, value, unit, target=None, note=""):
        verdict = "" if target is None else f"{'within' if value <= target else 'OVER'} {target:g}"
        line = f"{name:<62}{value:>9.{3 if value < 0.1 else 2 if value < 10 else 0}f} {unit:<3} {verdict:<13}{note}"
        print(line.rstrip(), flush=True)
        if target:
            self.rows.append((value / target, line.rstrip()))

    def summarise(self):
        print(
            f"\n== the ten worst against their targets ({sum(share > 1 for share, _ in self.rows)} of {len(self.rows)} over) =="
        )
        print(*(line for _, line in sorted(self.rows, reverse=True)[:10]), sep="\n")


def time_action(student, action, argument=None, stop_after=None):
    """With `stop_after`, a run is stopped so many ms after its first picture."""
    return student.lab.evaluate(TIME_ACTION, [action, argument, stop_after])


def busy_ms(session):
    """Return the time that a page's main thread has spent on tasks, from a DevTools session."""
    metrics = session.send("Performance.getMetrics")["metrics"]
    return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def time_frames(student, panel, drag):
    """Return the main thread's work for each pointer move across a canvas, in ms.

    It is all that Chromium counts as task time (script, layout, drawing), not the wait for a frame.
    """
    session = student.page.context.new_cdp_session(student.page)
    session.send("Performance.enable")

    box, mouse = student.canvas(panel).first.bounding_box(), student.page.mouse
    shares = np.linspace(0.15, 0.8, 30)
    mouse.move(box["x"] + 0.15 * box["width"], box["y"] + 0.5 * box["height"])
    if drag:
        mouse.down()
    student.page.evaluate(
        "window.frames_ = 0; (function count() { frames_++; window.counting = requestAnimationFrame(count); })()"
    )
    before = busy_ms(session)
    for share in shares:
        mouse.move(box["x"] + share * box["width"], box["y"] + (0.3 + share / 2) * box["height"])
    spent, frames = (
        busy_ms(session) - before,
        student.page.evaluate("cancelAnimationFrame(counting), frames_"),
    )
    if drag:
        mouse.up()
    student.ready()
    return spent / min(frames, len(shares))


def megabytes(student):
    """Return Python's heap and the page's JavaScript heap, after collecting garbage."""
    return student.lab.evaluate(
        "async (lab) => { gc(); await new Promise((go) => setTimeout(go, 50)); gc(); return (await lab.memory() + performance.memory.usedJSHeapSize) / 1e6; }"
    )
