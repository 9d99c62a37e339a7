"""Fit each candidate to several fresh samples, and see how its predictions miss the truth."""

from typing import Any

import numpy as np

from treelab import DecisionTreeRegressor, load_dataset

# The settings on screen.
samples = [
    (load_dataset("curve", sample=k), load_dataset("curve", n_rows=400, sample=k + 1))
    for k in range(2, 42, 2)
]
response = "y"
model: Any = DecisionTreeRegressor()
candidates = [{"max_depth": 1}, {"max_depth": 2}, {"max_depth": 3}]
truth = load_dataset("curve", n_rows=400, noise=0, sample=3)["y"]

points = samples[0][1].drop(response)
is_classes = hasattr(model, "predict_proba")
for settings in candidates:
    predictions = []
    for table, _ in samples:
        model.set_params(**settings).fit(table.drop(response), table[response])
        predictions.append(
            model.predict_proba(points)[:, -1] if is_classes else model.predict(points)
        )
    variance = np.var(predictions, axis=0, ddof=1).mean()
    # The mean of a few fits still holds some of their variance, which is no part of the bias.
    bias = np.square(np.mean(predictions, axis=0) - truth).mean() - variance / len(samples)
    print(f"bias² with {settings}:", max(bias, 0))
    print(f"variance with {settings}:", variance)
