"""The public classes in Chromium and natively, beside scikit-learn on one thread."""

import json
from pathlib import Path
from types import SimpleNamespace

from sklearn import ensemble, tree
from sklearn.model_selection import GridSearchCV

from benchmarks import _jobs
from benchmarks.own_data import REAL_FILES
from treelab import read_table
from treelab.data.schema import Schema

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

FILES = {  # the file, its response and the columns that are no predictors, all by position
    "heart": ("processed.cleveland.data", 13, ()),
    "white wines": ("winequality-white.csv", 11, ()),
    "bike hire": ("bike_hour.csv", 16, (0, 1, 14, 15)),
    "adult": ("adult.data", 14, ()),
}


def real_tables():
    """Yield the real tables that lie beside the project."""
    for name, (file, response, dropped) in FILES.items():
        if (REAL_FILES / file).exists():
            table = read_table(REAL_FILES / file)
            columns = [table[column].tolist() for column in table.columns]
            kept = {f"x{j}": x for j, x in enumerate(columns) if j not in (response, *dropped)}
            yield name, (kept, columns[response])


def as_numbers(X, X_test):
    """Give scikit-learn each level's code, which is quicker for it than dummies."""
    schema, matrix = Schema.learn(X)
    return matrix, schema.encode(X_test)


def grid_search(model, X, y):
    alphas = model.cost_complexity_pruning_path(X, y).ccp_alphas.clip(0)
    return GridSearchCV(model, {"ccp_alpha": alphas}, cv=10).fit(X, y)


def run(bench):
    _jobs.REAL.update(real_tables())
    with bench.student() as student:
        student.open().page.wait_for_selector(".badge[data-status=same]")

        def in_browser(code, kind=None):
            real = json.dumps({kind: _jobs.REAL[kind]} if kind in _jobs.REAL else {})
            return json.loads(
                student.python(f"{SOURCE}\nimport json\nREAL = json.loads({real!r})\n{code}")
            )

        bench.report(
            "100 trees on 30,000 × 15, and predicting: Python's heap", in_browser(MEMORY), "MB", 500
        )
        print(
            "Browser time ÷ scikit-learn's. Then ms in the browser, natively (÷) and for scikit-learn; and scores."
        )
        for job, (_, kind, _, timed, floor) in _jobs.JOBS.items():
            if kind in FILES and kind not in _jobs.REAL:
                continue
            ours, score = in_browser(f"print(list(measure({job!r})))", kind)
            native, _ = _jobs.measure(job)
            theirs, their_score = _jobs.measure(
                job, SKLEARN, as_numbers, grid_search, 1 if timed == "path" else 5
            )
            note = f"{ours:4.0f} | {native:4.0f} ({native / theirs:.2g}) | {theirs:4.0f} | {score:.3f} vs {their_score:.3f}"
            bench.report(job, ours / theirs, "×", floor, note)
        bench.report("cost of ten times the rows (3,000 to 30,000)", in_browser(SCALING), "×", 13)
