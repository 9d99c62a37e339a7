"""The public classes in Chromium and natively, beside scikit-learn on one thread."""

import json
import subprocess
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from sklearn import ensemble, tree
from sklearn.model_selection import GridSearchCV

from benchmarks import _jobs
from support.browser import ROOT
from treelab import Table

SOURCE = Path(_jobs.__file__).read_text()
SKLEARN = SimpleNamespace(**vars(ensemble) | vars(tree))

SCALING = """
def fit(n):
    X, y = data("friedman", n)
    return best_time(lambda: treelab.RandomForestRegressor(n_estimators=20).fit(X, y), 3)
print(fit(30_000) / fit(3_000))
"""

MEMORY = """
import pyodide_js
X = treelab.chance.uniform(treelab.chance.branch(treelab.chance.key(0, "bench"), np.arange(15)), 30_000).T
treelab.RandomForestRegressor(n_estimators=100, oob_score=True).fit(X, X[:, :5].sum(axis=1)).predict(X)
print(pyodide_js._module.HEAPU8.length / 1e6)
"""

RIVAL = """([X, y]) => {
  const start = performance.now();
  new rival.RandomForestRegression({ nEstimators: 300, maxFeatures: 10, replacement: false, seed: 1, noOOB: true, treeOptions: { minNumSamples: 1 } }).train(X, y);
  return performance.now() - start;
}"""


def dummies(X):
    if not isinstance(X, Table):
        return X
    blocks = [X[c][:, None] == np.unique(X[c]) if X[c].dtype == object else X[c] for c in X.columns]
    return np.column_stack(blocks)


def grid_search(model, X, y):
    alphas = model.cost_complexity_pruning_path(X, y).ccp_alphas.clip(0)
    return GridSearchCV(model, {"ccp_alpha": alphas}, cv=10).fit(X, y)


def run(bench):
    with bench.student() as student:
        student.open().page.wait_for_selector(".badge[data-status=same]")

        def in_browser(code):
            return json.loads(student.python(f"{SOURCE}\n{code}"))

        bench.report(
            "100 trees on 30,000 × 15, and predicting: Python's heap", in_browser(MEMORY), "MB", 500
        )
        print(
            "Browser time ÷ scikit-learn's. Then ms in the browser, natively (÷) and for scikit-learn; and scores."
        )
        times = {}
        for job, (*_, timed, floor) in _jobs.JOBS.items():
            times[job], score = in_browser(f"print(list(measure({job!r})))")
            native, _ = _jobs.measure(job)
            theirs, their_score = _jobs.measure(
                job, SKLEARN, dummies, grid_search, 1 if timed == "path" else 5
            )
            note = f"{times[job]:4.0f} | {native:4.0f} ({native / theirs:.2g}) | {theirs:4.0f} | {score:.3f} vs {their_score:.3f}"
            bench.report(job, times[job] / theirs, "×", floor, note)
        bench.report("cost of ten times the rows (3,000 to 30,000)", in_browser(SCALING), "×", 13)

        esbuild = [
            ROOT / "node_modules/.bin/esbuild",
            "--bundle",
            "--external:crypto",
            "--global-name=rival",
            "--log-level=error",
        ]
        script = subprocess.check_output(
            esbuild, input='export * from "ml-random-forest"', text=True, cwd=ROOT
        )
        student.page.add_script_tag(content=script)
        theirs = student.page.evaluate(
            RIVAL, [each.tolist() for each in _jobs.data("friedman", 300)]
        )
        ours = times["bagging, 300 trees, 300 rows"]
        bench.report(
            "bagging ÷ ml-random-forest in the same browser",
            ours / theirs,
            "×",
            0.1,
            f"{theirs:.0f} ms",
        )
