"""The lab's experiments as a student would write them."""

from treelab.labs.variance import sources
from treelab.labs.variance.repeats import Design


def formula(rho: float, n_trees: int) -> str:
    """Return code for the formula's two levers."""
    return f"""def variance(rho, B, sigma2=1):
    return rho * sigma2 + (1 - rho) * sigma2 / B


rho, B = {rho:g}, {n_trees}
print("variance:", variance(rho, B))
print("with endless trees:", variance(rho, float("inf")))
print("with a quarter of rho:", variance(rho / 4, B))
"""


def measure(design: Design, n_sets: int, size: int) -> str:
    """Return code that estimates σ² and ρ, and measures the variance of an average."""
    return f"""{_opening(design, "RandomForestRegressor")}
said = []
for number in range({n_sets}):
    forest = {_forest(design)}
    forest.fit(*fresh(number))
    said.append([tree.predict(points) for tree in forest.estimators_])
said = np.array(said)  # (data sets, trees, points)

average, spare = said[:, :{size}].mean(axis=1), said[:, {design.n_trees}:]
own = spare.var(axis=1, ddof=1).mean()  # between trees on one data set
floor = spare.mean(axis=1).var(axis=0, ddof=1).mean() - own / {design.n_spare}

print("sigma squared:", floor + own)
print("floor:", floor)
print("rho, before the jackknife:", floor / (floor + own))
print("variance by the formula:", floor + own / {size})
print("variance measured:", average.var(axis=0, ddof=1).mean())
"""


def spread(design: Design, n_sets: int, size: int) -> str:
    """Return code that compares the spread of an average with that of one tree."""
    column, n = design.source.column, sources.N_ALONG
    return f"""{_opening(design, "DecisionTreeRegressor, RandomForestRegressor")}
x = points[:, {column}]
line = np.tile(np.median(points, axis=0), ({n}, 1))
line[:, {column}] = x.min() + np.ptp(x) * (np.arange({n}) + 0.5) / {n}

tree = DecisionTreeRegressor(max_depth={design.depth})
single, average = [], []
for number in range({n_sets}):
    X, y = fresh(number)
    forest = {_forest(design, size)}
    single.append(tree.fit(X, y).predict(line))
    average.append(forest.fit(X, y).predict(line))

varies = np.std(single, axis=0) > 1e-10
ratio = np.std(average, axis=0)[varies] / np.std(single, axis=0)[varies]
print("mean ratio:", ratio.mean() if varies.any() else None)
print("highest ratio:", max(ratio, default=None))
"""


def _forest(design: Design, size: int | None = None) -> str:
    return f"""RandomForestRegressor(
        n_estimators={size or design.n_trees + design.n_spare}, max_features={design.m}, \
max_depth={design.depth}, random_state={1000 * design.source.study.seed} + number
    )"""


def _opening(design: Design, models: str) -> str:
    """Return code that defines `points`, and `fresh` to draw a data set."""
    study, noise = design.source.study, design.source.noise
    if not study.simulation:
        low, high = sources.STEP_LEVELS
        return f"""import numpy as np
from treelab import {models}, chance

points = np.arange(1.0, 11)[:, None]


def fresh(number):
    truth = np.where(points[:, 0] < {sources.STEP_AT}, {low}, {high})
    luck = chance.normal(chance.key({study.seed}, {study.name!r}, number), 10)[0]
    return points, (truth + {sources.STEP_NOISE * noise:g} * luck).round(6)

"""
    response = repr(study.dataset.response)
    return f"""import numpy as np
from treelab import {models}, load_dataset


def fresh(number, n_rows={len(study.table)}):
    table = load_dataset(
        {study.name!r}, n_rows=n_rows, noise={noise:g}, seed={study.seed}, \
sample={sources.FIRST_SAMPLE} + number
    )
    X = np.column_stack([table[name] for name in table.drop({response}).columns])
    return X, table[{response}]


points, _ = fresh(-1, n_rows={sources.N_POINTS})"""
