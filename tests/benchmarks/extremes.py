"""Every number of every lab at its smallest and largest, on the usual data and on real files."""

from playwright.sync_api import Error

from benchmarks.controls import OPEN, SET
from benchmarks.large import BUSIEST_VIEW, takes_own_data
from benchmarks.own_data import drop, like_wine, real_or
from support.bench import time_action

WATCHED_MS = 700
"""A run is followed for so long after its first picture, and then stopped."""

# For each number that has a control and applies now, the two ends of that control.
ENDS = """(lab) => {
  const { lab: { settings }, values } = lab.session.state;
  return Object.entries(settings).flatMap(([key, s]) => {
    if (s.kind !== "number" || s.place === "none" || s.viewOnly || s.isTyped || s.when?.(values) === false) return [];
    const max = Math.min(s.max, s.limit?.(values) ?? s.max);
    const stops = s.stops?.filter((stop) => stop <= max) ?? [s.min, max];
    return [stops[0], stops.at(-1)].filter((end) => end !== values[key]).map((end) => [key, end]);
  });
}"""


def time_ends(bench, student, lab, data):
    link, timings = f"lab={lab}&all=1{BUSIEST_VIEW.get(lab, '')}", {}
    if data == "wine":
        link += "&data=own&holdout=25"
    elif lab == "split":  # its usual ten points have no setting to move
        link += "&data=salary"
    time_action(student, OPEN, link, stop_after=0)
    for key, end in student.lab.evaluate(ENDS):
        time_action(student, OPEN, link, stop_after=0)
        try:
            timings[f"{key}={end}"] = time_action(student, SET, {key: end}, WATCHED_MS)
        except Error as refusal:
            if "Traceback" in refusal.message:
                raise
    for name, title, target in (("first", "first picture", 1000), ("wait", "longest wait", 100)):
        ranked = sorted(timings, key=lambda change: -timings[change][name])
        if note := ", ".join(f"{change} {timings[change][name]:.0f}" for change in ranked[:3]):
            bench.report(f"{lab}, {data}: {title}", timings[ranked[0]][name], "ms", target, note)


def run(bench):
    with bench.student() as student:
        student.open(lab="grow")
        for lab in bench.labs:
            time_ends(bench, student, lab, "usual data")
        drop(student.open(lab="grow", all=1), real_or("winequality-white.csv", like_wine))
        student.use_table()
        for lab in filter(takes_own_data, bench.labs):
            time_ends(bench, student, lab, "wine")
