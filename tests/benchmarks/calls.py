"""Every public Python call at a small, a usual and the largest size."""

import json
from pathlib import Path

from benchmarks import _calls

SIZES = (30, 400, 20_000, 200_000)


def run(bench):
    source = Path(_calls.__file__).read_text()
    with bench.student() as student:
        student.open()
        browser = [
            json.loads(student.python(f"{source}\nimport json; print(json.dumps(time_calls({n})))"))
            for n in (30, *SIZES)
        ][1:]
    native = [_calls.time_calls(n) for n in (30, *SIZES)][1:]
    print(f"The cost of ten times the rows; then ms in the browser (natively) at {SIZES} rows.")
    for name in browser[0]:
        note = "  ".join(
            f"{ours[name]:.0f} ({theirs[name]:.0f})"
            for ours, theirs in zip(browser, native, strict=True)
        )
        bench.report(name, browser[-1][name] / browser[-2][name], "×", None, note)
