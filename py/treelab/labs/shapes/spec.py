"""What the shapes lab is asked, what it answers, and what can be said of that."""

from typing import Literal

from treelab.arrays import Flags, Floats, Indices
from treelab.frozen import frozen
from treelab.labs.kit.declarations import dataset, flag, number
from treelab.labs.kit.facts import Gain
from treelab.labs.kit.pictures import Boxes
from treelab.labs.kit.scene import Scene
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.kit.settings import DataSettings

CELL = 0.05  # between the places that the query can take, on data with no units

IN_OWN_UNITS = {"dose": (10, 90, 1.0), "machine": (0, 100, 0.5)}
"""The query's first place, its last, and the cell between. These data cannot be rotated."""

# A truth must be known and drawable.
TRUTHS = (
    "smooth",
    "step",
    "line",
    "curve",
    "plane",
    "box",
    "interaction",
    "xor",
    "slant",
    *IN_OWN_UNITS,
)

TILT_STEP = 5  # degrees between the slanted cuts that are tried


def _query(label: str) -> float | None:
    return number(
        label, None, -100, 100, step=CELL, blank="middle", view_only=True, reset_by=("data",)
    )


@frozen
class Settings(DataSettings):
    """The shapes lab's keys."""

    data: str = dataset("line", only=TRUTHS)
    holdout: int = 0
    train: str = ""
    copies: Literal["auto"] = "auto"
    angle: int = number(
        "Rotate the truth",
        0,
        0,
        90,
        step=5,
        about="Turns the truth and the points together, anticlockwise",
        reset_by=("data",),
    )
    sets: int = number("Training sets", 50, 2, 200)
    trees: int = number("Bagged trees", 25, 1, 100)
    shown: int = number("Training set shown", 1, 1, 200, reset_by=("data", "sets"))
    query_x: float | None = _query("Query, across")
    query_y: float | None = _query("Query, up")
    slanted: bool = flag("One slanted cut", about="Also fit a stump that may cut at any angle")
    tilt: int | None = number(
        "Tilt the cut",
        None,
        0,
        180 - TILT_STEP,
        step=TILT_STEP,
        blank="best",
        about="The slanted cut's angle from upright, anticlockwise",
        view_only=True,
    )


@frozen
class Predictor:
    """Where the query is along one predictor, and where the training rows are."""

    name: str
    query: ByNumber  # one of the stops
    observed: tuple[float, float]
    is_outside: Flags  # at each stop


@frozen
class SlantedCut:
    """The best single cut at one tilt: a threshold on the distance along its normal."""

    tilt: int
    normal: tuple[float, float]
    threshold: float
    below: float  # the prediction on either side
    above: float
    training_error: float
    test_error: float


@frozen
class SlantedCuts:
    """A cut at every tilt, so that turning it is free."""

    cuts: list[SlantedCut]
    chosen: ByNumber  # with no tilt given, the one with the least training error


@frozen
class Result:
    """The fits to one training set, and the errors on many. Methods go tree, line, bagging."""

    scene: Scene
    stops: Floats  # the centres of the grid's cells, along either axis
    decimals: int  # to write them with
    has_units: bool
    can_turn: bool
    predictors: list[Predictor]
    surfaces: list[Floats]  # on the grid: the truth, then each method
    heights: tuple[float, float]  # a range that holds them all
    cuts: Boxes  # of the pruned tree
    leaves: int
    shown: int  # the number of the training set that is drawn
    shown_errors: Floats  # of each surface
    training_errors: Floats  # of each method, on the set that is drawn
    sets: Indices  # the numbers of the training sets that are done
    errors: list[Floats]  # of each method, on each of those
    means: Floats
    notes: list[str]
    slanted: SlantedCuts | None = None


@frozen
class Facts:
    """The numbers and verdicts on screen. Errors are mean squared errors on the test rows."""

    sets: int  # training sets that are done
    tree_error: float  # the pruned tree's mean error over them
    line_error: float  # linear regression's
    bagging_error: float  # bagging's
    noise_error: float  # the truth's own error, from noise alone
    tree_wins: int  # training sets on which the tree beats the line
    line_wins: int  # those on which the line beats the tree
    tree_gain: Gain | None  # the tree against the line: clear, small, none or loss
    bagging_gain: Gain | None  # bagging against the pruned tree
    leaves: int  # of the pruned tree on the training set shown
    tree_train_error: float  # that tree's error on its own training set
    tree_test_error: float  # and on the test rows
    line_train_error: float  # linear regression's error on that training set
    line_test_error: float  # and on the test rows
    line_trend: Literal["rises", "falls", "flat"]  # along the first predictor
    can_turn: bool  # whether there are two predictors with a common unit to rotate in
    query_truth: float  # the truth at the query
    query_tree: float  # the pruned tree's prediction there
    query_line: float  # linear regression's
    query_bagging: float  # bagging's
    outside: str | None  # a predictor whose observed range the query has left
    slant_train_error: float | None  # the slanted cut's error on the training set shown
    slant_test_error: float | None  # and on the test rows
    slant_gain: Gain | None  # the latter against the pruned tree's
