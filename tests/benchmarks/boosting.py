"""Exact and histogram boosting in Chromium, beside scikit-learn's natively on one thread."""

import json
from pathlib import Path

from sklearn import ensemble

from benchmarks import _boosting_jobs
from benchmarks._boosting_jobs import JOBS, measure

SOURCE = Path(_boosting_jobs.__file__).read_text()
REPEATS = 5


def run(bench):
    print("Browser time ÷ scikit-learn's. Then ms in the browser and for scikit-learn; and scores.")
    with bench.student() as student:
        student.open().page.wait_for_selector(".badge[data-status=same]")

        def in_browser(call):
            return json.loads(student.python(f"{SOURCE}\nprint({call})"))

        for job, (*_, floor) in JOBS.items():
            # Turn about, so that a busy spell slows both alike.
            turns = [
                (in_browser(f"measure({job!r})"), measure(job, ensemble)) for _ in range(REPEATS)
            ]
            (ours, score), (theirs, their_score) = map(min, zip(*turns, strict=True))
            note = f"{ours:5.0f} | {theirs:4.0f} | {score:.3f} vs {their_score:.3f}"
            bench.report(job, ours / theirs, "×", floor, note)

        job = "histograms, 31 leaves"
        few, many = (in_browser(f"measure({job!r}, n_rows={n})")[0] for n in (20_000, 200_000))
        bench.report("cost of ten times the rows (20,000 to 200,000)", many / few, "×", 13)
        wait = in_browser("longest_wait('histograms, 31 leaves, stopping early as by default')")
        bench.report("the longest wait between yields, 30,000 × 14", wait, "ms", 100)
