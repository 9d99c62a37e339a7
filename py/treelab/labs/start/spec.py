"""What the first lab is asked, what it answers, and what can be said of that."""

from typing import Literal

from treelab.arrays import Counts, Floats, Indices
from treelab.frozen import frozen
from treelab.labs.kit.declarations import choice, flag, number
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.kit.settings import LabSettings

MAX_APPLICANTS = 200


@frozen
class Settings(LabSettings):
    """The first lab's keys."""

    applicants: int = number("Earlier applicants", 120, 60, MAX_APPLICANTS, step=20)
    leaves: int | None = number(
        "Leaves",
        3,
        1,
        MAX_APPLICANTS,
        blank="no tree",
        about="The most leaves to show",
        view_only=True,
    )
    line: float | None = number(
        "Line",
        None,
        0,
        70,
        step=0.5,
        blank="no line",
        about="The debt, in percent, at which to split by hand; it takes the place of the tree",
        view_only=True,
    )
    crowd: Literal["training", "test"] = choice(
        "Show",
        "training",
        {"training": "Earlier applicants", "test": "New applicants"},
        view_only=True,
    )
    follow: bool = flag("Follow one applicant", about="Show the “?” and its path", view_only=True)
    income: int = number(
        "Income", 76, 15, 130, about="That applicant's income, in thousands", view_only=True
    )
    debt: int = number(
        "Debt", 55, 3, 67, about="That applicant's debt, in percent of income", view_only=True
    )
    flow: bool = flag("Flow", about="Send the applicants down the tree at once", view_only=True)


@frozen
class Crowd:
    """Some applicants."""

    income: Counts
    debt: Counts
    outcome: Indices


@frozen
class Tally:
    """How one crowd fares at each node."""

    reached: Counts
    correct: Counts  # those whom the node would predict rightly, as a leaf


@frozen
class Nodes:
    """The nodes of one tree or of several, with parents before their children."""

    left: Indices
    right: Indices
    column: Indices  # 0 for income, 1 for debt, −1 if it is never split
    threshold: Floats
    split_from: Indices  # the fewest leaves that a tree has in which the node is split
    prediction: Indices
    training: Tally
    test: Tally


@frozen
class Result:
    """Every tree that the student can reach by dragging."""

    outcomes: list[str]
    training: Crowd
    test: Crowd
    stumps: Nodes  # a tree of one split for each place of the line
    stump: ByNumber  # the root of the one on screen
    grown: Nodes
    size: ByNumber  # the splits of the grown tree that are on screen
    training_accuracy: Floats  # after 0, 1, 2, … splits
    test_accuracy: Floats


@frozen
class Facts:
    """The numbers and verdicts on screen."""

    n_training: int  # earlier applicants, from whom the tree is grown
    n_test: int  # new applicants
    commonest: Literal["repaid", "defaulted", "tie"]  # the earlier applicants' usual outcome
    guessing_accuracy: float  # the share of the crowd on screen for which that guess is right
    leaves: int | None  # leaves of the tree on screen, if there is one
    n_correct: int | None  # earlier applicants whom it predicts rightly
    training_accuracy: float | None  # the same as a share
    test_accuracy: float | None  # its share of the new applicants, once they are on screen
    is_best_line: bool | None  # with a line, whether no other place gets more right
    full_leaves: int  # leaves of the fully grown tree
    growth: Literal["growing", "perfect", "stuck"]  # stuck: full grown, and still not always right
    small_accuracy: float  # the share of the new applicants that three leaves get right
    full_accuracy: float  # the same for the fully grown tree
    winner: Literal["small", "full", "tie"]  # which of those is higher, to the nearest percent
    best_leaves: int  # leaves of the smallest tree that does best on the new applicants
    overfits: bool  # whether the fully grown tree does worse on them than that one
