"""Forests beside npm's ydf-training, which is C++ compiled to WebAssembly, in the same browser."""

import json
from pathlib import Path

import numpy as np

from benchmarks import _jobs
from support.browser import ROOT
from treelab import r2_score

PEER = ROOT / "node_modules/ydf-training/dist"

# The peer takes no settings, so these are its own: a third of the predictors, rounded up.
OURS = """
(X, y), (X_test, y_test) = data({kind!r}, {n}), data({kind!r}, 5000, 1)
model = treelab.RandomForestRegressor(
    300, max_depth=15, min_samples_leaf=5, max_features=-(-X.shape[1] // 3), oob_score=True
)
print([best_time(lambda: model.fit(X, y), 5), model.score(X_test, y_test)])
"""

THEIRS = """async ([training, test]) => {
  window.ydf ??= await YDFTraining({ print() {}, printErr() {} });
  let best = Infinity, predictions;
  for (const _ of [0, 1, 2, 3, 4]) {
    const start = performance.now();
    const model = new ydf.RandomForestLearner("y", "REGRESSION").train(training);
    best = Math.min(best, performance.now() - start);
    predictions ??= [...model.predict(test)];
    model.unload();
  }
  return [best, predictions];
}"""


def as_csv(X, y):
    lines = [[*(f"x{j}" for j in range(X.shape[1])), "y"], *np.column_stack((X, y)).tolist()]
    return "\n".join(",".join(map(str, line)) for line in lines)


def run(bench):
    source = Path(_jobs.__file__).read_text()
    with bench.student() as student:
        student.open().page.wait_for_selector(".badge[data-status=same]")
        peer = student.page.context.new_page()
        peer.route("**/training.wasm", lambda route: route.fulfill(path=PEER / "training.wasm"))
        peer.route("**/peer", lambda route: route.fulfill(content_type="text/html", body=""))
        peer.goto(f"{bench.site}peer")
        peer.add_script_tag(path=PEER / "training.js")
        print("Our time ÷ ydf-training's. Then each one's ms, and each one's R² on fresh rows.")
        for kind, n, floor in [
            ("friedman", 300, 0.8),
            ("friedman", 1000, 0.8),
            ("friedman", 5000, 0.8),
            ("rounded", 420, 1.0),
        ]:
            ours, score = json.loads(student.python(source + OURS.format(kind=kind, n=n)))
            test = _jobs.data(kind, 5000, 1)
            tables = [as_csv(*_jobs.data(kind, n)), as_csv(*test)]
            theirs, predictions = peer.evaluate(THEIRS, tables)
            note = (
                f"{ours:4.0f} | {theirs:4.0f} | {score:.3f} vs {r2_score(test[1], predictions):.3f}"
            )
            bench.report(f"forest of 300, {n:,} rows, {kind}", ours / theirs, "×", floor, note)
