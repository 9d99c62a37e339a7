"""Estimate σ² and ρ over fresh data sets, and measure the variance of an average of B trees."""

import numpy as np

from treelab import RandomForestRegressor, chance, load_dataset

# The settings on screen.
data = "friedman"
noise = 1.0
seed = 1
depth = None
rows = 300
sets = 40
m = 10
B = 50
grown = 50
n_spare = 20


def draw(number: int, n_rows: int = rows) -> tuple[np.ndarray, np.ndarray]:
    """Return a numbered data set, independent of all the others."""
    if data == "ten-points":  # their best stump, with its noise drawn anew
        x, errors = np.arange(1.0, 11), chance.normal(chance.key(seed, data, abs(number)), 10)[0]
        return x[:, None], (np.where(x < 5.5, 2.24, 7.98) + 0.29 * noise * errors).round(6)
    table = load_dataset(data, n_rows=n_rows, noise=noise, seed=seed, sample=2 + number)
    *predictors, y = (table[name] for name in table.columns)
    return np.column_stack(predictors), y


points, _ = draw(-1, n_rows=200)
forest = RandomForestRegressor(n_estimators=grown + n_spare, max_features=m, max_depth=depth)
by_set: list[list[np.ndarray]] = []
for number in range(sets):
    forest.set_params(random_state=1000 * seed + number).fit(*draw(number))
    by_set.append([tree.predict(points) for tree in forest.estimators_])
predictions = np.array(by_set)  # (data sets, trees, points)

average, spare = predictions[:, :B].mean(axis=1), predictions[:, grown:]
own = spare.var(axis=1, ddof=1).mean()  # between trees on one data set
floor = spare.mean(axis=1).var(axis=0, ddof=1).mean() - own / n_spare

print("sigma squared:", floor + own)
print("floor:", floor)
print("rho, before the jackknife:", floor / (floor + own))
print("variance by the formula:", floor + own / B)
print("variance measured:", average.var(axis=0, ddof=1).mean())
