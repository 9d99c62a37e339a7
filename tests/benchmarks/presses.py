"""Bootstrap resample on the baseball data."""

import numpy as np

from support.bench import megabytes, time_action, time_frames

PRESS = "lab.shadowRoot.querySelector('.primary').click()"


def run(bench):
    with bench.student() as student:
        student.open(lab="prune")
        times = [time_action(student, PRESS)["complete"] for _ in range(50)]
        before = megabytes(student)
        times += [time_action(student, PRESS)["complete"] for _ in range(500)]
        note = f"95th percentile {np.percentile(times, 95):.0f}"
        bench.report(
            "press to painted picture, with 10-fold CV (median)", np.median(times), "ms", 100, note
        )
        bench.report(
            "memory gained over 500 presses",
            max(megabytes(student) - before, 0),
            "MB",
            2,
            f"from {before:.0f} MB",
        )
        bench.report(
            "dragging along the path, a frame", time_frames(student, "path", drag=True), "ms", 16
        )
