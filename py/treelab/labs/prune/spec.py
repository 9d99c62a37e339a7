"""What the pruning lab is asked, what it answers, and what can be said of that."""

from typing import Literal

from treelab.arrays import Counts, Floats, Indices
from treelab.frozen import frozen
from treelab.labs.kit.badge import Parity
from treelab.labs.kit.declarations import choice, flag, number
from treelab.labs.kit.facts import Gain, HowMany
from treelab.labs.kit.pictures import Boxes, TreePicture
from treelab.labs.kit.scene import Scene
from treelab.labs.kit.selectors import ByChoice
from treelab.labs.kit.settings import MAX_ROW, PlaneSettings


@frozen
class Settings(PlaneSettings):
    """The pruning lab's keys."""

    min_leaf: int = number("Smallest leaf", 1, 1, 30)
    choose: Literal["hand", "cv", "1se"] = choice(
        "Choose by",
        "hand",
        {"hand": "My hand", "cv": "Lowest CV", "1se": "One SE rule"},
        view_only=True,
    )
    leaves: int = number(
        "Leaves",
        6,
        1,
        MAX_ROW,
        about="The most leaves to show when choosing by hand",
        view_only=True,
    )
    resample: int = number(
        "Resample",
        0,
        0,
        999_999,
        about="The bootstrap resample; 0 is the original data",
        reset_by=("data",),
    )
    folds: int = number("CV folds", 10, 2, 20)
    loss: Literal["squared_error", "absolute_error"] = choice(
        "Grow by",
        "squared_error",
        {"squared_error": "Squared error", "absolute_error": "Absolute error"},
    )
    impurity: Literal["gini", "entropy", "misclassification"] = choice(
        "Grow by", "gini", {"gini": "Gini", "entropy": "Entropy", "misclassification": "Error rate"}
    )
    prune_by: Literal["misclassification", "impurity"] = choice(
        "Prune by", "misclassification", {"misclassification": "Error rate", "impurity": "Impurity"}
    )
    cost: bool = flag("Show the cost", about="Plot RSS + α|T| for every subtree", view_only=True)
    check: bool = flag(
        "Check", about="Run the reference even on a large table", reset_by=("data", "rows")
    )


@frozen
class Path:
    """A tree's subtrees, from the largest to the root alone."""

    chosen: ByChoice  # the subtree on screen
    leaves: Indices
    leaf_from: Indices  # for each node, the first subtree in which it is not split
    best: int
    one_se: int
    cost: Floats  # what pruning weighs against the leaves, such as the RSS
    alpha: Floats
    ccp_alpha: Floats
    cp: Floats
    train: Floats
    cv: Floats
    cv_low: Floats
    cv_high: Floats
    se: Floats
    test: Floats | None
    folds: int  # 1 if there is no cross-validation


@frozen
class Resample:
    """A bootstrap resample, beside the tree of the original data."""

    counts: Counts
    left_out: int
    left_out_share: float
    match: Indices  # for each node, the split of the original tree that it repeats, or −1
    original: Path
    original_cuts: Boxes


@frozen
class Result:
    """The unpruned tree, of which the page draws the chosen part."""

    scene: Scene
    tree: TreePicture
    path: Path
    resample: Resample | None
    parity: Parity
    notes: list[str]


@frozen
class Facts:
    """The numbers and verdicts on screen."""

    leaves: int  # leaves of the subtree on screen
    alpha: float  # the lowest price of a leaf at which it is the best subtree
    cost_name: str  # what pruning weighs against the leaves, such as RSS
    penalised_cost: float  # that, plus α for each leaf
    train_error: float | None  # its error on the training rows
    cv_error: float | None  # its cross-validated error, once known; none with only one row
    test_error: float | None  # its error on the test rows, if there are any
    full_leaves: int  # leaves of the unpruned tree
    best_leaves: int | None  # leaves of the subtree with the lowest CV error
    one_se_leaves: int | None  # leaves of the smallest subtree within one standard error of that
    folds: int  # folds of the cross-validation
    full_error: float | None  # the unpruned tree's test error, or CV error without test rows
    pruned_error: float | None  # the same for the subtree with the lowest CV error
    pruning_gain: Gain | None  # how that compares: clear, small, none or loss
    left_out_share: float | None  # the share of the rows that the resample never drew
    original_splits: int | None  # with a resample, the original tree's splits, chosen the same way
    surviving_splits: int | None  # how many of those the resample's tree makes too
    survival: HowMany | None  # the same in a word
