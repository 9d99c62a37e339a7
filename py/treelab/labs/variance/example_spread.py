"""Compare the spread of an average of B trees with that of one tree, along one predictor."""

import numpy as np

from treelab import DecisionTreeRegressor, RandomForestRegressor, chance, load_dataset

# The settings on screen.
data = "friedman"
noise = 1.0
seed = 1
depth = None
rows = 300
sets = 40
m = 10
B = 50
column = 3


def draw(number: int, n_rows: int = rows) -> tuple[np.ndarray, np.ndarray]:
    """Return a numbered data set, independent of all the others."""
    if data == "ten-points":  # their best stump, with its noise drawn anew
        x, errors = np.arange(1.0, 11), chance.normal(chance.key(seed, data, abs(number)), 10)[0]
        return x[:, None], (np.where(x < 5.5, 2.24, 7.98) + 0.29 * noise * errors).round(6)
    table = load_dataset(data, n_rows=n_rows, noise=noise, seed=seed, sample=2 + number)
    *predictors, y = (table[name] for name in table.columns)
    return np.column_stack(predictors), y


points, _ = draw(-1, n_rows=200)
x, line = points[:, column], np.tile(np.median(points, axis=0), (90, 1))
line[:, column] = x.min() + np.ptp(x) * (np.arange(90) + 0.5) / 90

tree = DecisionTreeRegressor(max_depth=depth)
forest = RandomForestRegressor(n_estimators=B, max_features=m, max_depth=depth)
single, average = [], []
for number in range(sets):
    X, y = draw(number)
    single.append(tree.fit(X, y).predict(line))
    average.append(forest.set_params(random_state=1000 * seed + number).fit(X, y).predict(line))

varies = np.std(single, axis=0) > 1e-10
ratio = np.std(average, axis=0)[varies] / np.std(single, axis=0)[varies]
print("mean ratio:", ratio.mean() if varies.any() else None)
print("highest ratio:", max(ratio, default=None))
