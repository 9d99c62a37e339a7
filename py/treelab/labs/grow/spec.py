"""What the growing lab is asked, what it answers, and what can be said of that."""

from typing import Literal, TypeAlias

from treelab.arrays import Floats
from treelab.frozen import frozen
from treelab.labs.kit.declarations import choice, flag, number, predictor, text
from treelab.labs.kit.edits import EditSettings, brush
from treelab.labs.kit.facts import Gain
from treelab.labs.kit.pictures import TreePicture
from treelab.labs.kit.scene import Scene
from treelab.labs.kit.settings import slice_row

MAX_SPLITS = 100

Race: TypeAlias = Literal["ahead", "behind", "level"]
Search: TypeAlias = Literal["all", "ordered", "fewer"]

_MOVE = r"\d+_\d+_(root|[LR]+)_\d+_(inf|in(\d+|m)(\.(\d+|m))*|-?[\d.]+(e[+-]?\d+)?)"


@frozen
class Settings(EditSettings):
    """The growing lab's keys."""

    splits: int = number("Splits", 1, 0, MAX_SPLITS, about="How many splits to make, best first")
    depth: int | None = number("Depth", None, 1, 8, blank="any", about="The most splits to a leaf")
    min_leaf: int = number("Smallest leaf", 1, 1, 50)
    min_split: int = number("Smallest node to split", 2, 2, 100)
    min_gain: float = number(
        "Smallest gain", 0, 0, 10, step=0.25, about="As a share of the root's impurity"
    )
    cuts: str = text(
        "Cuts",
        f"^{_MOVE}(,{_MOVE})*$",
        "a list of moves, such as 0_1_root_0_4.5",
        about="The splits made by hand, and the runners-up taken",
        reset_by=("data",),
        made="cuts",
    )
    node: str = text(
        "Node",
        "^(root|[LR]+)$",
        "root, or the turns from it, such as LR",
        about="The selected node; by default the latest to be split",
        reset_by=("data", "splits"),
    )
    predictor: str = predictor(
        "Predictor",
        about="The one whose score curve is drawn large; by default the winner",
        reset_by=("data", "splits", "node"),
    )
    groupings: bool = flag(
        "Groupings", about="Show the ways to group that predictor's levels, or to place its blanks"
    )
    play: bool = flag("Play", view_only=True, is_transient=True, reset_by=("data", "step"))
    row: int | None = slice_row(
        "Follow row", "The row to follow; predictors off the axes are held at its values", "none"
    )
    tool: Literal["select", "down", "across", "move", "add", "delete"] = choice(
        "Tool",
        "select",
        {
            "select": "Select",
            "down": "Cut down",
            "across": "Cut across",
            "move": "Move",
            "add": "Add",
            "delete": "Delete",
        },
        view_only=True,
    )
    brush: int = brush()


@frozen
class RankedCut:
    """One of the leading cuts at a node."""

    text: str
    rule: str  # as a move spells it
    column: int
    gain: float
    margin: float  # by which it trails the best
    behind: str  # the same as a percentage
    is_made: bool


@frozen
class Curve:
    """One predictor's gain at each of its cuts."""

    column: int
    name: str
    x: Floats
    gain: Floats
    best: float | None  # none if no cut is allowed
    is_date: bool = False
    groupings: list[tuple[str, str]] | None = None  # each cut of a category, as text and as a rule
    levels: list[str] | None = None  # in order of their means, unless the groupings are best first
    means: Floats | None = None
    share_of: str | None = None  # the class whose share the means are


@frozen
class NodeContest:
    """How the cuts at the selected node compare."""

    node: int
    cuts: int  # how many are allowed
    best: RankedCut | None
    next_best: RankedCut | None
    rival: RankedCut | None  # the best on another predictor
    runner_up: RankedCut | None  # the rival, or failing that the next best cut
    curves: list[Curve]  # best first
    focus: int  # the curve drawn large


@frozen
class Group:
    """The rows of one level; or those below a cut, above it, or blank."""

    name: str
    rows: int
    mean: float


@frozen
class Grouping:
    """One way to send the groups to two sides."""

    name: str  # the levels of one side, or the side that the blanks join
    gain: float
    is_marked: bool  # for levels, whether the tree tries it; for blanks, whether it keeps it


@frozen
class Groupings:
    """How one predictor's levels, or its blanks, can be shared out at the selected node."""

    predictor: str
    is_category: bool
    groups: list[Group]  # levels are in order of their means
    share_of: str | None  # the class whose share the means are
    ways: list[Grouping]  # those that the smallest leaf allows; of levels, the best first


@frozen
class FollowedRow:
    """One row's way down the tree."""

    row: int
    leaf: int
    reasons: list[tuple[str, bool, str]]  # each question, its answer, and the row's own value


@frozen
class Stage:
    """The tree after the splits made so far."""

    tree: TreePicture
    paths: list[str]  # each node's name in a link
    order: list[int]  # the splits, as they were made
    gain: Floats  # of each node's split, made or still to come
    stop: list[str]  # why each leaf is one, such as "max_depth"
    next: int | None  # the leaf that a step would split
    by_hand: list[int]
    near_ties: list[int]
    fit_noise: list[int]  # splits where a simulated truth is flat
    fit_truth: list[int]  # splits that find most of its change
    failed_cuts: list[int]  # positions among the moves
    contest: NodeContest
    impurity: Floats  # what is left after 0, 1, 2, … splits
    greedy_impurity: Floats  # the same with no cuts by hand, and a little further
    followed: FollowedRow | None
    groupings: Groupings | None  # if they are asked for, and the predictor has any
    train_error: float
    test_error: float | None
    shallow_test_error: float | None  # of greedy's tree with a depth of 2


@frozen
class Result:
    """The points, and a tree unless there are none."""

    scene: Scene
    stage: Stage | None
    notes: list[str]


@frozen
class Facts:
    """The numbers and verdicts on screen. With no points, all but the first are none."""

    measure: str  # the name of the impurity: RSS, or Gini total
    splits: int | None = None  # splits made
    leaves: int | None = None  # leaves of the tree
    stopped_leaves: int | None = None  # those that will not be split
    near_ties: int | None = None  # splits whose runner-up gains at least 95% as much
    train_error: float | None = None  # the tree's mean squared error, or error rate
    test_error: float | None = None  # the same on test rows
    shallow_test_error: float | None = None  # that of the greedy tree of depth 2
    depth_gain: Gain | None = None  # the test error against that
    last_split: str | None = None  # the latest split
    last_gain: float | None = None  # its gain
    impurity: float | None = None  # the impurity left in the leaves
    explained: float | None = None  # the share of the root's impurity that is gone
    greedy_impurity: float | None = None  # what greedy leaves with up to as many leaves
    greedy_at_four: float | None = None  # and with up to four
    race: Race | None = None  # after a cut by hand: ahead of greedy, behind, or level
    cuts: int | None = None  # cuts allowed at the selected node
    best_split: str | None = None  # the one that gains most, if any gains
    runner_up: str | None = None  # the best on another predictor, or else the next best cut
    runner_up_margin: float | None = None  # the share of the best gain by which it trails
    has_rival: bool | None = None  # whether it is on another predictor
    category: str | None = None  # the predictor drawn large, if its levels are put in order
    grouped: str | None = None  # with `groupings`, the predictor whose levels or blanks are shown
    levels: int | None = None  # its q levels at the node
    all_groupings: int | None = None  # the 2^(q−1) − 1 ways to part them in two
    tried_groupings: int | None = None  # how many of those the tree tries
    search: Search | None = None  # all that are allowed, the q − 1 cuts in order, or fewer
    tries_best: bool | None = None  # whether the best allowed grouping is among them
    blanks: int | None = None  # for a number, the node's rows that lack it
    blank_side: str | None = None  # the side of its cut that they join: below or above
    true_splits: int | None = None  # splits that find most of a simulated truth's change
    noise_split: str | None = None  # the first split where that truth is flat
    questions: int | None = None  # questions that the followed row answers
    prediction: str | None = None  # what its leaf predicts
