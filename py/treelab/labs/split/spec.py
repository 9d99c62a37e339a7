"""What the lab of one split is asked, what it answers, and what can be said of that."""

from typing import Literal, TypeAlias

from treelab.arrays import Array, Floats, Indices
from treelab.frozen import frozen
from treelab.labs.kit.declarations import choice, dataset, number, predictor
from treelab.labs.kit.edits import EditSettings
from treelab.labs.kit.scene import Scene
from treelab.labs.kit.selectors import ByChoice

Criterion: TypeAlias = Literal["squared_error", "absolute_error", "gini"]
Lead: TypeAlias = Literal["tie", "close", "clear"]
Comparison: TypeAlias = Literal["above", "below", "same"]


@frozen
class Settings(EditSettings):
    """The keys of the lab of one split."""

    data: str = dataset("ten-points")
    holdout: int = 0
    train: str = ""
    x: str = predictor("Predictor")
    y: str = ""
    row: int | None = None
    loss: Literal["squared_error", "absolute_error"] = choice(
        "Score by",
        "squared_error",
        {"squared_error": "Squared error", "absolute_error": "Absolute error"},
    )
    choose: Literal["none", "hand", "best"] = choice(
        "Cut",
        "hand",
        {"none": "None", "hand": "My own", "best": "The best"},
        about="Which cut to show",
        view_only=True,
    )
    cut: float | None = number(
        "Threshold",
        None,
        -1e300,
        1e300,
        step=0.5,
        blank="near the left",
        about="Where the cut made by hand is",
        view_only=True,
        reset_by=("data", "x", "seed", "rows"),
    )
    tool: Literal["move", "add", "delete"] = choice(
        "Tool", "move", {"move": "Move", "add": "Add", "delete": "Delete"}, view_only=True
    )


@frozen
class Nodes:
    """The root alone, or the leaf on one side of each cut."""

    size: Indices
    value: Array  # the mean, the median or the number of the commonest class
    share: Floats | None  # of that class
    mix: Floats | None  # (nodes, classes), flattened: the share of each class
    score: Floats
    rounded_score: Floats


@frozen
class Cuts:
    """The cuts from left to right. Their rounded numbers add up exactly."""

    chosen: ByChoice  # the cut on screen, if there is one
    threshold: Floats
    low: Floats  # the ends of its gap
    high: Floats
    decimals: Indices  # enough to tell those three apart
    left: Nodes
    right: Nodes
    score: Floats
    rounded_score: Floats
    rounded_gain: Floats
    gain_share: Floats
    tried: int  # more than are listed, if there are very many
    best: int
    second: int | None
    lead: Lead | None  # of the best over the second
    helps: bool  # whether the best gains anything


@frozen
class Result:
    """The points and all their cuts, so that moving the cut needs no refit."""

    scene: Scene
    offered: list[int]  # the predictors that a threshold can cut
    criterion: Criterion
    decimals: int  # of the rounded scores
    root: Nodes | None  # none without points
    cuts: Cuts | None
    notes: list[str]


@frozen
class Facts:
    """The numbers and verdicts on screen. Scores are rounded as they are there."""

    predictor: str  # the name of the one that is cut
    n_numeric: int  # predictors that a threshold can cut
    criterion: Criterion  # how a leaf is scored: squared_error, absolute_error or gini
    obstacle: Literal["categories", "points"] | None  # what keeps any cut from gaining, if anything
    root_prediction: float | str | None = None  # the prediction with no cut
    root_score: float | None = None  # the score with no cut
    n_cuts: int = 0  # cuts that are possible
    best_threshold: float | None = None  # where the best cut is
    best_score: float | None = None  # its score
    best_gain_share: float | None = None  # its gain, as a share of the score with no cut
    second_threshold: float | None = None  # where the next best cut is
    lead: Lead | None = None  # the best cut's lead over that: tie, close or clear
    winner: Literal["left", "right"] | None = None  # which of those two is the best
    threshold: float | None = None  # where the cut on screen is
    left_prediction: float | str | None = None  # what its left leaf predicts
    left_mean_is: Comparison | None = None  # above, below or the same as that leaf's median
    right_prediction: float | str | None = None  # what its right leaf predicts
    left_score: float | None = None  # the score of its left leaf
    right_score: float | None = None  # the score of its right leaf
    score: float | None = None  # the sum of those two
    gain: float | None = None  # the score with no cut, less that
    is_best: bool | None = None  # whether no cut scores lower
    train_error: float | None = None  # of the tree on screen, per row, or its error rate
    test_error: float | None = None  # the same on a simulation's fresh rows
    is_outside: bool = False  # whether the key `cut` has every point on one side
