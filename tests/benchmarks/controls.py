"""Every control, step and canvas of every lab, at default sizes."""

from functools import partial

import numpy as np

from support.bench import megabytes, time_action, time_frames
from treelab.labs.claims.experiment import claims

# The targets in ms for the first picture and the finished one, where they are not 100.
STREAMING = {
    "stability": (200, 2000),
    "shapes": (200, 2000),
    "forest": (100, 1500),
    "variance": (200, 8000),
    "boost": (100, 1500),
    "compare": (200, 6000),
    "importance": (100, 3000),
    "tune": (200, 6000),
    "explain": (100, 1500),
    "evaluate": (200, 4000),
    "claims": (200, 3000),
}

# For each control that applies now, the values next to its present one.
NEIGHBOURS = """(lab) => {
  const { lab: { settings }, values } = lab.session.state;
  return Object.entries(settings).flatMap(([key, s]) => {
    if (s.when?.(values) === false || s.place === "none" || !["number", "choice", "flag"].includes(s.kind)) return [];
    const now = values[key];
    if (s.kind !== "number") return [[key, s.kind === "flag" ? [!now] : Object.keys(s.options).filter((v) => v !== now)]];
    const from = now ?? (key === "rows" ? 200 : s.min);
    const stops = s.stops ?? [-2, -1, 1, 2].map((n) => +(from + n * s.step).toFixed(8));
    const allowed = stops.filter((v) => v !== now && v >= s.min && v <= Math.min(s.max, s.limit?.(values) ?? s.max));
    return [[key, allowed.sort((a, b) => Math.abs(a - from) - Math.abs(b - from)).slice(0, 2)]];
  }).filter(([, others]) => others.length);
}"""

OPEN = "return lab.session.open(new URLSearchParams(argument))"
SET = "lab.session.set(argument)"


def time_lab(bench, student, lab, slowdown=1):
    """Report a lab's slowest control, and its slowest step."""
    first_target, complete_target = (slowdown * ms for ms in STREAMING.get(lab, (100, 100)))
    # Slowed, only first pictures are timed.
    act = partial(time_action, student, stop_after=0 if slowdown > 1 else None)
    timings = {}
    act(OPEN, f"lab={lab}&all=1")
    for key, values in student.lab.evaluate(NEIGHBOURS):
        runs = []
        for value in values:
            act(OPEN, f"lab={lab}&all=1")
            runs.append(act(SET, {key: value}))
        timings[key] = {name: np.median([run[name] for run in runs]) for name in runs[0]}
    act(OPEN, f"lab={lab}&seed=2")
    for step in range(2, student.lab.evaluate("lab => lab.session.state.lab.steps.length") + 1):
        timings[f"step {step}"] = act("lab.session.steps.goTo(argument)", step)
    rows = [
        ("first", "first picture", first_target),
        ("longest", "longest task over 50 ms", 50 * slowdown),
    ]
    if complete_target > first_target and slowdown == 1:
        rows.append(("complete", "complete", complete_target))
    for name, title, target in rows if timings else []:
        worst = max(timings, key=lambda key: timings[key][name])
        median = np.median([timing[name] for timing in timings.values()])
        over = [f"{key} {each[name]:.0f}" for key, each in timings.items() if each[name] > target]
        note = f"{', '.join(over) or worst}; median of {len(timings)} is {median:.0f}"
        bench.report(
            f"{lab}{', slowed' * (slowdown > 1)}: {title}, at worst",
            timings[worst][name],
            "ms",
            target,
            note,
        )


def time_canvases(bench, student, lab):
    panels = (
        student.open(lab=lab, all=1)
        .page.locator("[data-panel]:has(canvas)")
        .evaluate_all("all => all.map((p) => p.dataset.panel)")
    )
    for drag in (False, True) if panels else ():
        frames = {
            panel: time_frames(student.open(lab=lab, all=1).still(), panel, drag)
            for panel in panels
        }
        worst = max(frames, key=frames.get)
        bench.report(
            f"{lab}: {'drag' if drag else 'hover'}, a frame, at worst",
            frames[worst],
            "ms",
            16,
            worst,
        )


def time_claims(bench, student):
    times = {
        n: time_action(student.open(lab="claims", claim=n), SET, {"samples": 1}) for n in claims()
    }
    for name, title, target in (("first", "first picture", 200), ("complete", "complete", 3000)):
        worst = max(times, key=lambda n: times[n][name])
        bench.report(
            f"claims: an experiment's {title}, at worst",
            times[worst][name],
            "ms",
            target,
            f"claim {worst}",
        )


def time_typed_cases(bench, student):
    for data in ("loans", "carseats", "penguins", "oj", "hitters-full"):
        student.open(lab="explain", data=data)
        times = [time_action(student, SET, {"case": f"2,{n}"})["complete"] for n in range(40, 47)]
        bench.report(f"explain: a typed case on {data}, median", np.median(times), "ms", 100)


def run(bench):
    with bench.student() as student:
        student.open()
        for lab in bench.labs:
            time_lab(bench, student, lab)
            time_canvases(bench, student, lab)
        if "explain" in bench.labs:
            time_typed_cases(bench, student)
        if "claims" in bench.labs:
            time_claims(bench, student)
        bench.report("memory after all of that", megabytes(student), "MB", 400)
