"""What the tuning lab is asked, what it answers, and what can be said of that."""

from dataclasses import fields
from typing import Any, Literal, TypeAlias

from treelab.arrays import Floats
from treelab.frozen import frozen
from treelab.labs.kit.declarations import choice, flag, number
from treelab.labs.kit.facts import Gain
from treelab.labs.kit.intervals import Interval, Verdict
from treelab.labs.kit.metrics import MetricSettings
from treelab.labs.kit.model_choice import NAMES, ModelSettings
from treelab.labs.kit.pictures import Shades, TreePicture
from treelab.labs.kit.scene import Scene
from treelab.labs.kit.settings import DataSettings, PlaneSettings

CVBias: TypeAlias = Literal["low", "high", "unclear"]
Direction: TypeAlias = Literal["rises", "falls", "same"]

TITLES: dict[Any, str] = {
    "depth": "Depth",
    "leaves": "Leaves",
    "leaf": "Smallest leaf",
    "m": "Predictors tried, m",
    "rate": "Learning rate λ",
    "size": "Trees",
}

NO_LIMIT = "∞"

_ROW_KEYS = ("data", "seed", "rows", "noise", "holdout", "train", "copies")
_MODEL_KEYS = [each.name for each in fields(ModelSettings) if not hasattr(DataSettings, each.name)]


@frozen
class Settings(MetricSettings, ModelSettings, PlaneSettings):
    """The tuning lab's keys. The model picker's say which cell of the search is chosen."""

    model: Literal["tree", "bagging", "forest", "boosting", "histogram"] = choice(
        "Model", "tree", NAMES
    )
    prune: bool = flag("Prune by CV", about="Not used here: vary `leaves`", reset_by=("model",))
    vary: Literal["depth", "leaves", "leaf", "m", "rate", "size"] = choice(
        "Vary", "depth", TITLES, reset_by=("model",)
    )
    also: Literal["none", "depth", "leaves", "leaf", "m", "rate", "size"] = choice(
        "And", "none", {"none": "Nothing else", **TITLES}, reset_by=("model",)
    )
    commit: bool = flag(
        "Commit",
        about="Open the test rows. Any other model seals them again",
        reset_by=(*_ROW_KEYS, *_MODEL_KEYS, "vary", "also", "metric"),
    )
    looks: int = number(
        "Looks",
        0,
        0,
        999,
        about="How often Commit has opened these test rows",
        view_only=True,
        reset_by=_ROW_KEYS,
    )
    show: Literal["search", "repeats", "bias", "stopping"] = choice(
        "Show",
        "search",
        {
            "search": "The search",
            "repeats": "The search, repeated",
            "bias": "Bias and variance",
            "stopping": "Stopping or pruning",
        },
    )
    samples: int = number("Samples", 20, 2, 100, about="For the repeats, and for bias and variance")
    price: float = number(
        "Price of a split",
        5.0,
        0.1,
        20,
        step=0.1,
        about="For stopping or pruning: the gain asked, as a percentage of the root's impurity",
    )


@frozen
class Varied:
    """A setting, and the values that are tried."""

    key: str
    title: str
    values: list[float | None]
    labels: list[str]


@frozen
class Errors:
    """An entry for each candidate. Those not measured yet are NaN."""

    train: Floats
    cv: Floats
    se: Floats
    test: Floats | None  # none while the test rows are sealed
    winner: int | None  # the lowest CV error, once all are measured


@frozen
class Fit:
    """A model fitted to all the training rows: one tree, or else an ensemble's surface."""

    name: str
    tree: TreePicture | None
    surface: Shades | None
    n_leaves: int | None = None  # of one tree; a very large one is drawn with fewer


@frozen
class Tested:
    """One model on the test rows."""

    error: Interval
    against_guessing: Verdict


@frozen
class Repeats:
    """The whole search on each of some other samples, with its winner scored on unseen rows."""

    cv: Floats
    unseen: Floats
    mean_cv: float
    mean_unseen: float
    flattery: Interval  # the mean of unseen less CV
    fixed_cv: float  # the same means for the chosen cell, which did not have to win
    fixed_unseen: float


@frozen
class Decomposition:
    """The squared distance from the truth in its two parts, along the chosen cell's row."""

    bias: Floats  # squared
    variance: Floats
    total: Floats
    n_samples: int


@frozen
class Stopping:
    """Trees that stop early, and trees that are grown and pruned, at each price of a split."""

    prices: Varied
    at: int
    stopped: Errors
    pruned: Errors
    fits: list[Fit]  # the two trees at the chosen price


@frozen
class Result:
    """The search so far. Its cells are numbered along `across`, a row for each value of `up`."""

    scene: Scene
    across: Varied
    up: Varied | None
    cell: int  # the chosen one
    errors: Errors
    n_folds: int
    guessing: float  # the baseline's CV error, or once they are open its error on the test rows
    notes: list[str]
    fit: Fit | None = None
    tested: Tested | None = None
    winner_tested: Tested | None = None
    repeats: Repeats | None = None
    decomposition: Decomposition | None = None
    stopping: Stopping | None = None


@frozen
class Facts:
    """Errors are by the chosen metric. Nothing here rests on the test rows until `commit`."""

    metric_name: str  # such as "Mean squared error"
    varied: str  # the setting that is varied, or the two
    n_candidates: int  # cells of the search
    n_measured: int  # those that have their CV error
    folds: int  # folds of the cross-validation
    chosen: str  # the chosen cell's settings
    train_error: float | None  # its training error; with show=stopping, the stopped tree's
    cv_error: float | None  # the same model's cross-validated error
    baseline_error: float | None  # that of ignoring the predictors: by CV, or on the open test rows
    guessing_error: float | None  # the same, for classes only
    winner: str | None  # the settings with the lowest CV error, once all are measured
    winner_cv_error: float | None  # that error
    is_winner_chosen: bool | None  # whether the chosen cell is the winner
    best_size_trend: Direction | None  # in a grid of λ and trees, the best count as λ shrinks
    n_test_rows: int  # how many test rows there are
    is_sealed: bool  # whether there are test rows, and they are still unopened
    is_clean_test: bool | None  # once open, whether this is the first look at them
    test_error: float | None  # the chosen model's error on them
    test_interval: str | None  # its 95% interval
    against_guessing: Verdict | None  # the chosen model beside the baseline, on the test rows
    winner_test_error: float | None  # the winner's error on the test rows
    flattery: float | None  # that less its CV error
    flattered: Gain | None  # how much lower its CV error was than its test error
    n_repeats: int | None  # with show=repeats, the searches finished
    repeated_cv_error: float | None  # their winners' mean CV error
    repeated_unseen_error: float | None  # their winners' mean error on unseen rows
    n_flattered: int | None  # winners whose CV error was the lower of the two
    cv_bias: CVBias | None  # their CV errors' fault, by a 95% interval
    squared_bias: float | None  # with show=bias, that of the chosen cell
    variance: float | None  # its variance
    bias_trend: Direction | None  # bias² from the first value across to the last
    variance_trend: Direction | None  # variance likewise
    best_balance: str | None  # the value across at which their sum is lowest
    stopped_leaves: int | None  # with show=stopping, leaves of the tree that stops early
    pruned_leaves: int | None  # leaves of the tree that is grown and pruned
    stopped_error: float | None  # the CV error of stopping early
    pruned_error: float | None  # the CV error of growing and pruning
    pruning_gain: Gain | None  # that against stopping early
