"""What the forest lab is asked, what it answers, and what can be said of that."""

from typing import Literal

from treelab.arrays import Array, Counts, Floats, Indices
from treelab.frozen import frozen
from treelab.labs.kit.declarations import choice, dataset, number
from treelab.labs.kit.facts import Gain
from treelab.labs.kit.pictures import Shades, TreePicture
from treelab.labs.kit.scene import Scene
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.kit.settings import PlaneSettings, held_out, pinned_curves, slice_row

MAX_TREES = 500


@frozen
class Settings(PlaneSettings):
    """The forest lab's keys."""

    data: str = dataset("smooth")
    holdout: int = held_out(25)
    row: int | None = slice_row(
        "Picked row", "The ringed row; predictors off the axes are held at its values", "typical"
    )
    m: int | None = number(
        "Predictors m",
        None,
        1,
        100_000,
        blank="all",
        about="How many predictors, drawn at random, each split may choose from; all is bagging",
    )
    depth: int | None = number("Depth", None, 1, 10, blank="full")
    look: Literal["average", "tree", "point", "predictors"] = choice(
        "Look at",
        "average",
        {
            "average": "The average",
            "tree": "One tree",
            "point": "One point",
            "predictors": "The effect of m",
        },
    )
    size: int = number("Trees grown", 100, 1, MAX_TREES)
    trees: int = number(
        "Trees averaged",
        MAX_TREES,
        1,
        MAX_TREES,
        about="How many of the trees grown are averaged",
        view_only=True,
    )
    tree: int = number(
        "Opened tree", 1, 1, MAX_TREES, about="The tree shown when looking at one tree"
    )
    pins: str = pinned_curves(r"(?:all|[1-9]\d{0,4})", "3 (a value of m) or all (bagging)")


@frozen
class Errors:
    """A forest's error after its first tree, its second, and so on."""

    trees: Indices
    oob: Floats  # NaN while no row has been left out
    test: Floats | None
    oob_trees: Floats  # how many trees have left out the average row
    unscored: Indices  # how many rows no tree has left out

    @property
    def compared(self) -> Floats:
        """The errors by which forests are compared: on the test rows, or else out of bag."""
        return self.oob if self.test is None else self.test


@frozen
class SingleTree:
    """One tree on all the training rows. Errors are on the test rows or, lacking those, by CV."""

    error: float
    pruned_error: float


@frozen
class PickedRow:
    """What each tree says of one row."""

    row: int
    copies: Counts  # in each tree's bag
    predictions: Array
    oob_trees: Indices  # after each tree, how many have left it out
    oob_average: Shades  # and what those say together


@frozen
class Roots:
    """The predictors that some tree starts with, and each one's tally after each tree."""

    columns: Indices  # −1 for a tree that is one leaf
    tallies: list[Indices]


@frozen
class OpenedTree:
    """One tree and its bag."""

    number: int  # from 0
    tree: TreePicture
    leaves: int
    drawn_depth: int | None  # if it is too large to draw whole
    counts: Counts
    left_out: int
    left_out_share: float


@frozen
class Sweep:
    """The errors at each m that has been tried, after each number of trees."""

    m: Indices
    oob: list[Floats]
    test: list[Floats] | None
    is_whole: bool  # whether every m has had its turn


@frozen
class Pin:
    """A forest at another m, on the same bags."""

    name: str  # in a link
    label: str
    m: int
    errors: Floats | None  # on the test rows or else out of bag, after each tree; once it is grown


@frozen
class Result:
    """The forest after every number of trees, so that dragging through them is free."""

    scene: Scene
    last: ByNumber  # the last tree in the average on screen
    alone: list[Shades]  # each tree over the plane
    average: list[Shades]  # the average up to each tree
    m: int
    errors: Errors
    point: PickedRow
    roots: Roots
    opened: OpenedTree | None
    notes: list[str]
    pins: list[Pin]
    single: SingleTree | None = None  # once the forest is grown
    sweep: Sweep | None = None


@frozen
class Facts:
    """The numbers and verdicts on screen. Without test rows, errors are out of bag or by CV."""

    trees: int  # trees in the average on screen
    m: int  # predictors that each split chooses from
    oob_error: float | None  # the average's out-of-bag error; none if no row has been left out
    test_error: float | None  # its error on the test rows
    error: float | None  # its test error, or else its out-of-bag error
    oob_gain: Gain | None  # the out-of-bag error against the test error; a loss if it is higher
    tree_error: float | None  # the error of one unpruned tree, once it is known
    pruned_error: float | None  # the error of one tree pruned by CV
    gain_over_tree: Gain | None  # the average against the unpruned tree: clear, small, none or loss
    gain_over_pruned: Gain | None  # the average against the pruned tree
    row: int  # the picked row, from 1
    row_oob_trees: int  # the trees on screen that left it out
    row_prediction: str | None  # what those say of it together
    row_response: str  # its observed response
    best_m: int | None  # the m with the lowest error, once all have been tried
    best_m_gain: Gain | None  # that against bagging
    best_m_error: float | None  # that m's error
    n_pins: int  # pinned curves
    lowest_pin_m: int | None  # of the pinned m and the present one, that with the lowest error
    lowest_pin_error: float | None  # that error, with the trees on screen
