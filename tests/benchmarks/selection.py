"""Metrics, searches and AdaBoost in the browser, beside native scikit-learn."""

import json
from pathlib import Path
from types import SimpleNamespace

from sklearn import ensemble, metrics, model_selection, tree

from benchmarks import _selection_jobs

SCIKIT_LEARN = SimpleNamespace(
    **{
        name: getattr(module, name)
        for module in (ensemble, metrics, model_selection, tree)
        for name in module.__all__
        if name in vars(module)
    }
)


def run(bench):
    source = Path(_selection_jobs.__file__).read_text()
    with bench.student() as student:
        printed = student.open().python(f"{source}\nimport json; print(json.dumps(time_jobs()))")
    native, theirs = _selection_jobs.time_jobs(), _selection_jobs.time_jobs(SCIKIT_LEARN)
    print("Time in the browser ÷ scikit-learn's; then ms in the browser, natively, and theirs.")
    for name, (time, score) in json.loads(printed).items():
        their_time, their_score = theirs[name]
        note = f"{time:.0f}, {native[name][0]:.0f}, {their_time:.0f} ms"
        bench.report(
            name, time / their_time, "×", None, f"{note}; {score:.3f} against {their_score:.3f}"
        )
