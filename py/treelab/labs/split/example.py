"""Score one cut by hand, and then make it as a tree."""

import numpy as np

from treelab import DecisionTreeRegressor, HandCut, fit_with_cuts, load_dataset

# The settings on screen.
table = load_dataset("ten-points")
X, y = table.drop("y"), table["y"]
model = DecisionTreeRegressor(max_depth=1)
centre = "mean"
predictor = "x"
threshold = 2.5
is_best = False


def leaf(y: np.ndarray) -> tuple[object, float]:
    """Return what a leaf of these responses predicts, and its score."""
    if centre == "mean":
        return np.mean(y), np.square(y - np.mean(y)).sum()
    if centre == "median":
        return np.median(y), np.abs(y - np.median(y)).sum()
    # The Gini total: each row adds the share of the rows that are of another class.
    classes, counts = np.unique(y, return_counts=True)
    return classes[counts.argmax()], (counts * (1 - counts / len(y))).sum()


if len(y):
    prediction, score = leaf(y)
    print(f"{centre}:", prediction)
    print("score with no cut:", score)
else:
    print("points:", 0)

tree: object = None
if threshold is not None:
    goes_left = X[predictor] < threshold
    left, left_score = leaf(y[goes_left])
    right, right_score = leaf(y[~goes_left])
    print("left leaf:", left)
    print("right leaf:", right)
    print("score:", left_score + right_score)
    if is_best:  # a tree tries every cut, and keeps the best
        tree = model.fit(X[[predictor]], y)
    else:
        tree = fit_with_cuts(model, X[[predictor]], y, [HandCut("", predictor, threshold)], 1)
tree
