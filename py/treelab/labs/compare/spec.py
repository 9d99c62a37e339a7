"""What the comparison is asked, what it answers, and what can be said of that."""

from typing import Literal, TypeAlias

from treelab.arrays import Floats
from treelab.frozen import frozen
from treelab.labs.kit.declarations import choice, dataset, flag, number
from treelab.labs.kit.facts import Gain
from treelab.labs.kit.intervals import Interval
from treelab.labs.kit.metrics import MetricSettings
from treelab.labs.kit.model_choice import NAMES, ModelSettings
from treelab.labs.kit.scene import Scene
from treelab.labs.kit.selectors import ByNumber

Kind: TypeAlias = Literal["baseline", "linear", "tree", "ensemble"]


@frozen
class Settings(MetricSettings, ModelSettings):
    """The comparison's keys. At its defaults the student's model is the pruned tree."""

    data: str = dataset("friedman")
    model: Literal["tree", "bagging", "forest", "boosting", "histogram"] = choice(
        "Your model", "tree", NAMES
    )
    samples: int = number("Samples", 1, 1, 20, about="Fresh data, or new splits of a fixed table")
    effort: int = number("Trees", 100, 1, 100, about="A share of each ensemble's usual trees")
    full: bool = flag(
        "Full effort", about="Grow all those trees even on a large table", reset_by=("data",)
    )
    trees: int | None = number("Trees at the line", None, 1, 2000, blank="all", view_only=True)
    method: int | None = number(
        "Method", None, 0, 11, blank="none", about="The row picked out, from 0", view_only=True
    )


@frozen
class Row:
    """A method at one number of trees. Its numbers are means over the samples."""

    key: str
    kind: Kind
    name: str
    label: str  # the name, with its number of trees if another row shares it
    trees: int | None  # of an ensemble
    errors: list[float]  # on each sample; empty until it is measured
    error: float | None
    spread: float | None
    interval: Interval | None  # with just one sample, the 95% interval of its error
    is_clear: bool  # whether it beats the baseline by more than luck, on most of the samples
    train_error: float | None
    oob_error: float | None
    leaves: float | None
    seconds: float | None
    published: float | None = None
    place: int | None = None  # from 1, shared by ties; none until a sample is finished
    is_winner: bool = False  # whether it has the lowest error, and beats the baseline
    wins: int = 0


@frozen
class Curve:
    """An ensemble's test error as it grows."""

    key: str
    name: str
    errors: Floats
    at: ByNumber  # the point at the line; its starts are the numbers of trees


@frozen
class Result:
    """The samples that every method has finished; until there is one, the first so far."""

    scene: Scene  # the first sample's training rows
    rows: list[
        Row
    ]  # the baseline, the linear model, the tree, the ensembles, and any of the student's
    picked: ByNumber
    curves: list[Curve]
    line: ByNumber
    floor: float | None
    notes: list[str]
    n_samples: int = 0  # finished


@frozen
class Facts:
    """Mean test errors and verdicts. Rankings wait until every method has finished a sample."""

    n_rows: int  # training rows, after holding some out even at holdout=0
    has_test_rows: bool  # always so here
    n_test_rows: int  # how many
    guessing_error: float | None  # for classes, the baseline's error
    metric_name: str  # what the errors are, such as "Mean squared error"
    samples: int  # samples finished
    noise_floor: float | None  # the error of the truth itself, if that is known
    n_winners: int | None  # rows with a star; 0 if none beats the baseline
    winner: str | None  # the first of them
    winner_error: float | None  # its error
    winner_wins: int | None  # the samples that it won
    is_winner_clear: bool | None  # whether it beats the baseline by more than luck
    your_error: float | None  # the error of the student's model, if it has a row of its own
    your_place: int | None  # its place in the ranking, from 1
    n_methods: int  # rows of the table
    picked: str | None  # the row picked out
    picked_error: float | None  # its error
    train_error: float | None  # the training error of that row, or else of the first in the ranking
    test_error: float | None  # the same row's test error
    best_kind: Kind | None  # what sort of method is first in the ranking
    baseline_error: float | None  # that of ignoring the predictors
    linear_error: float | None  # that of the linear model
    tree_error: float | None  # that of the pruned tree
    tree_leaves: int | None  # its leaves, to the nearest one
    ensemble_error: float | None  # the error of the best ensemble
    tree_beats_baseline: bool | None  # whether the tree is placed above the baseline
    gain_over_tree: Gain | None  # the best ensemble against the tree
    fast_best_trees: int | None  # where boosting at λ = 1 has its lowest error
    fast_stop_gain: Gain | None  # that error against its last
