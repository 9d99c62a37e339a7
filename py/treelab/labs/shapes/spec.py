"""What the shapes lab is asked, what it answers, and what can be said of that."""

from dataclasses import dataclass
from typing import Literal

from treelab.arrays import Flags, Floats, Indices
from treelab.labs.kit.declarations import dataset, number
from treelab.labs.kit.facts import Gain
from treelab.labs.kit.pictures import Boxes
from treelab.labs.kit.scene import Scene
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.kit.settings import DataSettings

# A truth must be known and drawable. Salary's years and hits have no common unit to rotate in.
TRUTHS = ("smooth", "step", "line", "curve", "plane", "box", "interaction", "xor")

CELL = 0.05  # between the places that the query can take


def _query(label: str) -> float | None:
    return number(
        label, None, -100, 100, step=CELL, blank="middle", view_only=True, reset_by=("data",)
    )


@dataclass(frozen=True)
class Settings(DataSettings):
    """The shapes lab's keys."""

    data: str = dataset("line", only=TRUTHS)
    holdout: int = 0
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


@dataclass(frozen=True)
class Predictor:
    """Where the query is along one predictor, and where the training rows are."""

    name: str
    query: ByNumber  # one of the stops
    observed: tuple[float, float]
    is_outside: Flags  # at each stop


@dataclass(frozen=True)
class Result:
    """The fits to one training set, and the errors on many. Methods go tree, line, bagging."""

    scene: Scene
    stops: Floats  # the centres of the grid's cells, along either axis
    predictors: list[Predictor]
    surfaces: list[Floats]  # on the grid: the truth, then each method
    heights: tuple[float, float]  # a range that holds them all
    cuts: Boxes  # of the pruned tree
    leaves: int
    shown: int  # the number of the training set that is drawn
    shown_errors: Floats  # of each surface
    sets: Indices  # the numbers of the training sets that are done
    errors: list[Floats]  # of each method, on each of those
    means: Floats
    notes: list[str]


@dataclass(frozen=True)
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
    query_truth: float  # the truth at the query
    query_tree: float  # the pruned tree's prediction there
    query_line: float  # linear regression's
    query_bagging: float  # bagging's
    outside: str | None  # a predictor whose observed range the query has left
