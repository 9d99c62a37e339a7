"""Shapley values beside the shap package, permutation importance beside growing, and predicting."""

import json
from pathlib import Path

import shap

from benchmarks import _explaining_jobs, _jobs
from benchmarks._jobs import best_time, data
from benchmarks.engine import FILES, SKLEARN, SOURCE, as_numbers, real_tables


def peers(name):
    """Return the ms of scikit-learn's model of the same settings, and of shap on it."""
    model, _, (X, _) = _explaining_jobs.fitted(name, data, SKLEARN, as_numbers)
    return {
        "50 rows": best_time(lambda: shap.TreeExplainer(model).shap_values(X[:50]), 1),
        "predict": best_time(lambda: model.predict(X), 5),
    }


def run(bench):
    _jobs.REAL.update(real_tables())
    source = f"{SOURCE}\n{Path(_explaining_jobs.__file__).read_text()}\nimport json"
    print("In the browser. Beside a ratio are the ms in the browser, natively, and for the peer.")
    with bench.student() as student:
        student.open().page.wait_for_selector(".badge[data-status=same]")
        for name, (_, _, kind, _) in _explaining_jobs.MODELS.items():
            if kind in FILES and kind not in _jobs.REAL:
                continue
            real = json.dumps({kind: _jobs.REAL[kind]} if kind in FILES else {})
            call = f"print(json.dumps(measure({name!r}, data, best_time)))"
            ours = json.loads(student.python(f"{source}\nREAL = json.loads({real!r})\n{call}"))
            native, theirs = _explaining_jobs.measure(name, data, best_time), peers(name)
            print(name)
            limit = 100 if "400 rows" in name else None
            bench.report("  Shapley values of one row", ours["one row"], "ms", limit)
            bench.report("  their longest wait between yields", ours["wait"], "ms", 100)
            for job, label in (
                ("50 rows", "of 50 rows ÷ native shap"),
                ("predict", "predicting ÷ native scikit-learn"),
            ):
                note = f"{ours[job]:5.0f} | {native[job]:5.0f} | {theirs[job]:5.0f}"
                bench.report(f"  {label}", ours[job] / theirs[job], "×", None, note)
            for job in ("out of bag", "held out") if "fit" in ours else ():
                note = f"{ours[job]:5.0f} | {native[job]:5.0f} | {ours['fit']:5.0f}"
                label = f"  permutation importance, {job}, ÷ growing"
                bench.report(label, ours[job] / ours["fit"], "×", 1, note)
