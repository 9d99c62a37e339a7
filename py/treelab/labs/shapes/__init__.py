"""When does a straight line beat a tree? Three methods on truths of different shapes."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import scale_progress
from treelab.labs.kit.pictures import partition_picture
from treelab.labs.kit.plane import RESPONSE, Plane, domain_of
from treelab.labs.kit.protocol import Picture, Settings, Updates
from treelab.labs.kit.study import study_of
from treelab.labs.shapes.experiment import METHODS, N_FOLDS, Experiment, Fits
from treelab.models.estimator import Training
from treelab.reference import forest, tree

TEACHES = (tree.predict, forest.bagging, forest.predict_forest)

CELL = 0.05
"""The distance between the places that the query can take."""

REACH = 0.8
"""The picture reaches this share of the data's width each way from their middle."""


def run(settings: Settings) -> Updates:
    """Yield the fits to one training set, and then the test errors of more and more sets."""
    experiment = Experiment(study_of(settings), settings["angle"], settings["trees"])
    n_sets, shown = settings["sets"], shown_set(settings)
    training = experiment.training_set(shown)
    fits = yield from scale_progress(experiment.fit(training), 0, 1 / n_sets)
    errors = _known_errors(experiment)
    errors.setdefault(shown, experiment.test_errors(fits))
    yield {
        **_fits_picture(experiment, training, fits),
        "shown": {"number": shown, "errors": errors[shown], "leaves": fits.tree.get_n_leaves()},
        "floor": experiment.floor,
        "race": _race_picture(errors, n_sets),
        "notes": _notes(training, fits),
    }
    while waiting := [number for number in range(1, n_sets + 1) if number not in errors]:
        numbers, done = waiting[: experiment.sets_per_batch], n_sets - len(waiting)
        shares = done / n_sets, (done + len(numbers)) / n_sets
        found = yield from scale_progress(experiment.refit(fits, numbers), *shares)
        errors.update(zip(numbers, found, strict=True))
        yield {"race": _race_picture(errors, n_sets)}


def shown_set(settings: Settings) -> int:
    """Return the number of the training set whose fits are drawn."""
    return int(min(settings["shown"], settings["sets"]))


@lru_cache(maxsize=8)
def _known_errors(experiment: Experiment) -> dict[int, Floats]:
    """Return the test errors so far by training set, kept so that showing another is quick."""
    return {}


def _race_picture(known: dict[int, Floats], n_sets: int) -> Picture:
    numbers = [number for number in range(1, n_sets + 1) if number in known]
    errors = np.array([known[number] for number in numbers])
    by_tree, by_line, _ = errors.T
    return {
        "numbers": numbers,
        "errors": errors.T,
        "means": errors.mean(axis=0),
        "treeWins": (by_tree < by_line).sum(),
        "lineWins": (by_line < by_tree).sum(),
    }


def _fits_picture(experiment: Experiment, training: Training, fits: Fits) -> Picture:
    plane, stops = _wide_plane(experiment)
    is_flat = plane.y.column == RESPONSE
    grid = plane.grid(len(stops)).round(6)
    truth, predictions = experiment.truth(grid), fits.predict(grid)
    scene = plane.picture()
    up = training.y if is_flat else training.X[:, 1]
    scene["points"] = {"x": training.X[:, 0], "y": up, "value": training.y}
    scene["response"]["domain"] = [experiment.test.y.min(), experiment.test.y.max()]
    heights = domain_of(np.hstack((training.y, truth, *predictions)))
    if is_flat:
        scene["y"] = scene["y"] | {"domain": heights}
    return {
        "scene": scene,
        "stops": stops,
        "heights": heights,
        "truth": truth,
        "predictions": predictions,
        "cuts": partition_picture(fits.tree.tree_, plane)["cuts"],
        "observed": {"low": training.X.min(axis=0), "high": training.X.max(axis=0)},
    }


def _wide_plane(experiment: Experiment) -> tuple[Plane, Floats]:
    """Return a plane with room beyond the data at any angle, and the centres of its cells."""
    study, plane = experiment.study, Plane(experiment.study, {})
    assert study.test
    low, high = study.test.X.min().round(1), study.test.X.max().round(1)
    each_way = round(REACH * (high - low) / CELL)
    stops = ((low + high) / 2 + CELL * np.arange(-each_way, each_way + 1)).round(6)
    domain = (stops[0] - CELL / 2, stops[-1] + CELL / 2)
    plane.x, plane.y = replace(plane.x, domain=domain), replace(plane.y, domain=domain)
    if experiment.degrees and plane.y.column != RESPONSE:
        # Each axis now mixes both of the predictors that the data set names.
        plane.x = replace(plane.x, name="x1", title="x1")
        plane.y = replace(plane.y, name="x2", title="x2")
    return plane, stops


def _notes(training: Training, fits: Fits) -> list[str]:
    if len(training.y) == 1:
        return ["With only one row, every method predicts that row’s response everywhere."]
    if fits.tree.get_n_leaves() == 1:
        return ["No split lowers the CV error on this training set, so the tree is a single leaf."]
    return []


def script(settings: Settings) -> str:
    """Return code that prints each method's mean test error, and its error on the set shown."""
    study = study_of(settings)
    response, n_rows = repr(study.dataset.response), len(study.table)
    options = f"{study.name!r}, n_rows=n_rows, noise={study.noise:g}, seed=seed"
    predictors = f"table.drop({response})"
    turning, shown = "", shown_set(settings)
    if settings["angle"] and study.training.X.shape[1] == 2:
        across, up = study.training.schema.names
        turn = f"np.exp(1j * np.radians({settings['angle']}))"
        turning = f"\n    z = (table[{across!r}] + 1j * table[{up!r}]) * {turn}"
        predictors = "dict(x1=z.real.round(6), x2=z.imag.round(6))"
    return f"""import numpy as np
from treelab import DecisionTreeRegressor, LinearRegression, RandomForestRegressor
from treelab import cross_validate_pruning, load_dataset

seed = {study.seed}

def draw(sample, n_rows):
    table = load_dataset({options}, sample=sample){turning}
    return {predictors}, table[{response}]

X_test, y_test = draw(1, {study.n_test_rows})
bagging = RandomForestRegressor(
    n_estimators={settings["trees"]}, max_features=None, random_state=seed
)

def fit(number):
    X, y = draw(0 if number == 1 else number, {n_rows})  # sample 1 is the test set
    curve = cross_validate_pruning(DecisionTreeRegressor(), X, y, cv={N_FOLDS}, random_state=seed)
    return curve.best_estimator, LinearRegression().fit(X, y), bagging.fit(X, y)

def test_errors(models):
    return [np.mean((model.predict(X_test) - y_test) ** 2) for model in models]

names = {METHODS!r}
errors = [test_errors(fit(number)) for number in range(1, {settings["sets"] + 1})]
for name, error in zip(names, np.mean(errors, axis=0)):
    print(f"{{name}}:", error)

tree, line, bagging = shown = fit({shown})
for name, error in zip(names, test_errors(shown)):
    print(f"{{name}}, training set {shown}:", error)
tree
"""
