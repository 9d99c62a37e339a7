"""Linear and logistic regression in Chromium and natively, beside scikit-learn on one thread."""

import json
from pathlib import Path

import numpy as np
from sklearn import linear_model
from sklearn.preprocessing import StandardScaler

from benchmarks import _linear_jobs
from benchmarks._jobs import best_time
from treelab import Table


def dummies(X):
    if not isinstance(X, Table):
        return X
    blocks = [X[c][:, None] == np.unique(X[c]) if X[c].dtype == object else X[c] for c in X.columns]
    return np.column_stack(blocks)


def scikit_learn(job):
    """Return its ms by default and to the optimum, and its first outputs at the optimum."""
    ours, X, y = _linear_jobs.prepared(job)
    X, model = (
        StandardScaler().fit_transform(dummies(X)),
        getattr(linear_model, type(ours).__name__)(),
    )
    if isinstance(model, linear_model.LinearRegression):
        ms = best_time(lambda: model.fit(X, y), 1)
        return ms, ms, model.predict(X[:20])[:, None]
    usual, exact = (
        best_time(lambda tol=tol: model.set_params(tol=tol, max_iter=9999).fit(X, y), 1)
        for tol in (model.tol, 1e-10)
    )
    return usual, exact, model.predict_proba(X[:20])


def run(bench):
    source = Path(_linear_jobs.__file__).read_text()
    print("The longest wait between yields in the browser. Then ms in the browser, natively, and")
    print("for scikit-learn by default (to the optimum); and the largest difference in outputs.")
    with bench.student() as student:
        student.open().page.wait_for_selector(".badge[data-status=same]")
        for job in _linear_jobs.JOBS:
            ms, wait, outputs = json.loads(student.python(f"{source}\nprint(measure({job!r}))"))
            native, _, _ = _linear_jobs.measure(job)
            usual, exact, theirs = scikit_learn(job)
            difference = np.abs(theirs - outputs).max()
            note = f"{ms:5.0f} | {native:5.0f} | {usual:4.0f} ({exact:.0f}) | {difference:.0e}"
            bench.report(job, wait, "ms", 100, note)
