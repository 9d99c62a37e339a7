"""Every control, step and canvas of every lab, at default sizes."""

from functools import partial

import numpy as np

from support.bench import megabytes, time_action, time_frames
from treelab.labs.claims.experiment import claims

FIRST_PICTURE_MS = 100

# The labs that stream, and the ms in which any of their controls or steps should finish.
STREAMING = {
    "stability": 2000,
    "shapes": 2000,
    "forest": 1500,
    "variance": 8000,
    "boost": 1500,
    "compare": 6000,
    "importance": 3000,
    "tune": 6000,
    "explain": 1500,
    "evaluate": 4000,
    "claims": 3000,
}

# Stricter targets, for a lab's default run.
DEFAULT_RUNS = {"compare": ("", 1000), "variance": ("&show=measure", 1850), "boost": ("", 1500)}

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
        ("first", "first picture", FIRST_PICTURE_MS * slowdown),
        ("longest", "longest task over 50 ms", 50 * slowdown),
    ]
    if lab in STREAMING and slowdown == 1:
        rows.append(("complete", "complete", STREAMING[lab]))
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


def time_default_run(bench, student, lab):
    keys, target = DEFAULT_RUNS[lab]
    links = [f"lab={lab}&all=1{keys}&seed={seed}" for seed in (11, 12, 13)]
    times = [time_action(student, OPEN, link)["complete"] for link in links]
    bench.report(f"{lab}: the default run, median", np.median(times), "ms", target)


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
    for name, title, target in (
        ("first", "first picture", FIRST_PICTURE_MS),
        ("complete", "complete", STREAMING["claims"]),
    ):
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
            if lab in DEFAULT_RUNS:
                time_default_run(bench, student, lab)
        if "explain" in bench.labs:
            time_typed_cases(bench, student)
        if "claims" in bench.labs:
            time_claims(bench, student)
        bench.report("memory after all of that", megabytes(student), "MB", 400)
