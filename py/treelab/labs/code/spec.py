"""What the coding lab is asked, what it answers, and what can be said of that.

The labs' Python gives the `Result`, and never sees the student's code. That runs in the students'
own Python, which gives an `Attempt`.
"""

from dataclasses import field
from typing import Literal, TypeAlias, get_args

from treelab.arrays import Floats, Indices
from treelab.frozen import frozen
from treelab.labs.kit.declarations import choice, dataset, flag, number
from treelab.labs.kit.facts import Gain
from treelab.labs.kit.pictures import Boxes, TreePicture
from treelab.labs.kit.scene import Scene
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.kit.settings import DataSettings, held_out

Name: TypeAlias = Literal[
    "sum_of_squares",
    "best_cut",
    "best_split",
    "grow",
    "predict",
    "weakest_link",
    "bagging",
    "boosting_update",
    "impurity",
]
NAMES: tuple[Name, ...] = get_args(Name)

Verdict: TypeAlias = Literal["unwritten", "passed", "wrong", "error"]

MAX_DEPTH = 8


@frozen
class Settings(DataSettings):
    """The coding lab's keys. None of them holds code."""

    data: str = dataset("curve", only=("curve", "step", "line", "hitters", "salary", "smooth"))
    rows: int | None = number("Rows", None, 10, 300, blank="usual", reset_by=("data",))
    holdout: int = held_out(25)
    write: Name = choice(
        "Function",
        "sum_of_squares",
        {name: name for name in NAMES},
        about="The function in the editor",
    )
    depth: int = number("Depth", 3, 1, MAX_DEPTH)
    trees: int = number("Trees", 10, 1, 30, about="How many trees are bagged")
    rounds: int = number("Rounds", 20, 1, 100, about="How many rounds of boosting are run")
    rate: float = number("Learning rate", 0.5, 0.05, 2, step=0.05)
    at: int | None = number(
        "Line at",
        None,
        1,
        999,
        blank="usual",
        about="The cut, subtree or round that the orange line is at, counted from 1",
        view_only=True,
        reset_by=("write", "data", "rows", "rounds"),
    )
    finished: bool = flag(
        "Finished code",
        about="Draw from the student's code that has passed, or else from the reference's",
        reset_by=("write",),
    )
    outcome: str = ""  # JSON from the page: the verdict on the student's code, and its `Scores`


@frozen
class Scores:
    """How good each of the models is that the orange line chooses among. Often there is one."""

    shown: ByNumber
    train: Floats  # mean squared errors
    test: Floats  # NaN without test rows
    leaves: Floats  # NaN for an ensemble


@frozen
class Cuts:
    """Cuts of one predictor, with what the code says of their sides."""

    thresholds: Floats
    left_mean: Floats
    right_mean: Floats
    left: Floats  # the sum of squares of the left side
    right: Floats
    total: Floats
    reference: Floats  # the reference's total
    chosen: int | None  # the cut that the code chose, if it was asked to


@frozen
class Surface:
    """What the code predicts in each cell of a grid."""

    cells: Boxes
    value: Floats


@frozen
class Links:
    """The α that the code gives for each subtree, from the smallest with a split to the largest."""

    leaves: Indices
    alpha: Floats
    reference: Floats
    present_from: Indices  # for each node, the first subtree in which it is split
    cut: list[list[int]]  # for each subtree, the branches that are not worth the code's α


@frozen
class Fits:
    """An ensemble's predictions along one predictor."""

    x: Floats
    fits: list[Floats]  # one for each place of the orange line
    members: list[Floats]  # each bagged tree's own


@frozen
class Drawing:
    """What some code returned for the table on screen. Each function fills in some of the parts."""

    scene: Scene
    scores: Scores
    tree: TreePicture | None = None
    ringed: int | None = None  # the first node that differs from the reference's
    difference: str = ""  # how it differs, in words
    cuts: Cuts | None = None
    surface: Surface | None = None
    links: Links | None = None
    fits: Fits | None = None


@frozen
class Call:
    """The arguments of one call, as text."""

    head: list[str]  # of the table that its arrays make
    rows: list[list[str]]
    others: list[str]  # such as "max_depth = 2", or a tree in outline


@frozen
class Fault:
    """What went wrong in one call of the student's function."""

    message: str
    hints: tuple[str, ...] = ()  # one for each usual mistake that would give this
    is_error: bool = False  # whether there is no answer to compare
    is_runaway: bool = False  # whether it would never have ended
    lines: dict[str, int] = field(default_factory=dict)  # by function, the innermost last
    node: int | None = None


@frozen
class Attempt:
    """One run of the student's code."""

    verdict: Verdict
    drawing: Drawing | None = None
    tables: dict[str, bool] = field(default_factory=dict)  # whether it agrees, by their titles
    fault: Fault | None = None  # on the smallest table that has it
    hint: str = ""
    call: Call | None = None
    printed: str = ""
    authors: dict[str, bool] = field(default_factory=dict)  # whether each one it ran on is theirs
    needs_restart: bool = False  # only a new Python gives its memory back


ALSO_SENT = (Attempt,)


@frozen
class Result:
    """What the page needs before any of the student's code has run."""

    scene: Scene
    given: str
    starter: str
    solution: str
    drawing: Drawing | None  # by the reference's code, if the finished code is asked for
    usual_tree: TreePicture | None  # grown by the sum of squares, to set beside another impurity's
    shallow_error: float | None
    deep_error: float | None


@frozen
class Facts:
    """The numbers and verdicts on screen. Outside the page there is no student's code."""

    function: str  # the function in the editor
    verdict: Verdict  # on its last run: unwritten, passed, wrong or error
    n_passed: int  # how many of the nine functions the student has passed
    leaves: int | None  # of the tree that the code on screen gives
    train_error: float | None  # the mean squared error of that code's model on the training rows
    test_error: float | None  # the same on the test rows, of which at most 200 are simulated
    shallow_error: float | None  # with `predict`, the test error of the reference's tree of depth 2
    deep_error: float | None  # the same at depth 8
    depth_gain: Gain | None  # how the deep tree compares: clear, small, none or loss
