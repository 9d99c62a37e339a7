"""What the impurity lab is asked, what it answers, and what can be said of that."""

from typing import Literal, TypeAlias

from treelab.arrays import Floats, Indices
from treelab.frozen import frozen
from treelab.labs.kit.declarations import choice, dataset, number
from treelab.labs.kit.facts import Gain
from treelab.labs.kit.pictures import TreePicture
from treelab.labs.kit.scene import Scene
from treelab.labs.kit.settings import PlaneSettings, held_out

MEASURES = ("misclassification", "gini", "entropy")
MAX_POINTS = 1000

Preference: TypeAlias = Literal["split 1", "split 2", "neither"]


def _in_node(label: str) -> int:
    about = "Points of this class in the node to be split"
    return number(f"Class {label}", 400, 0, MAX_POINTS, about=about)


def _sent_left(label: str, split: int, initial: int) -> int:
    about = f"Points of class {label} that split {split} sends to its left leaf"
    return number(f"{label} sent left", initial, 0, MAX_POINTS, about=about)


@frozen
class Settings(PlaneSettings):
    """The impurity lab's keys. By default, the error rate cannot tell the two splits apart."""

    show: Literal["splits", "trees"] = choice(
        "Compare", "splits", {"splits": "Two splits", "trees": "Whole trees"}
    )
    a: int = _in_node("A")
    b: int = _in_node("B")
    left_a1: int = _sent_left("A", 1, 300)
    left_b1: int = _sent_left("B", 1, 100)
    left_a2: int = _sent_left("A", 2, 200)
    left_b2: int = _sent_left("B", 2, 400)
    chords: Literal["none", "first", "second", "both"] = choice(
        "Chords",
        "both",
        {"none": "None", "first": "Split 1", "second": "Split 2", "both": "Both"},
        about="The splits that are drawn on the curves",
        view_only=True,
    )
    data: str = dataset("moons", only="classes")
    holdout: int = held_out(30)
    depth: int = number("Greatest depth", 3, 1, 10)


@frozen
class Node:
    """Some points of the classes A and B."""

    a: int
    b: int
    share: float  # of B


@frozen
class Measure:
    """What one measure makes of the node and its splits, per point."""

    curve: Floats
    node: float
    leaves: list[Floats]  # by split and side
    scores: Floats  # by split
    gains: Floats
    prefers: Preference


@frozen
class Splits:
    """A node, and two ways to split it."""

    node: Node
    leaves: list[list[Node]]  # by split and side
    shares: Floats  # of B, along the curves
    measures: list[Measure]  # the error rate, Gini and entropy


@frozen
class Grown:
    """The tree that one measure grows."""

    tree: TreePicture
    leaves: int
    stuck: Indices  # the mixed leaves that no cut improves
    train: float
    test: float | None


@frozen
class Trees:
    """A tree for each measure."""

    scene: Scene
    grown: list[Grown]  # by the error rate, Gini and entropy
    agreement: float  # of the last two


@frozen
class Result:
    """The two splits or the three trees, whichever are on show."""

    splits: Splits | None
    trees: Trees | None
    notes: list[str]


@frozen
class Facts:
    """The numbers and verdicts on screen. Those of the half that is not on show are None."""

    n_points: int | None = None  # points in the node
    chords: str | None = None  # the splits that are drawn: none, first, second or both
    share_b: float | None = None  # the share of them that are of class B
    node_error: float | None = None  # the node's error rate
    node_gini: float | None = None  # its Gini index
    node_entropy: float | None = None  # its entropy, in bits
    error_1: float | None = None  # the score of split 1 by the error rate
    error_2: float | None = None  # the score of split 2 by the error rate
    gini_1: float | None = None  # the score of split 1 by Gini
    gini_2: float | None = None  # the score of split 2 by Gini
    entropy_1: float | None = None  # the score of split 1 by entropy
    entropy_2: float | None = None  # the score of split 2 by entropy
    error_gain_1: float | None = None  # the gain of split 1 by the error rate
    error_gain_2: float | None = None  # the gain of split 2 by the error rate
    gini_gain_1: float | None = None  # the gain of split 1 by Gini
    gini_gain_2: float | None = None  # the gain of split 2 by Gini
    entropy_gain_1: float | None = None  # the gain of split 1 by entropy
    entropy_gain_2: float | None = None  # the gain of split 2 by entropy
    error_prefers: Preference | None = None  # "split 1", "split 2" or "neither"
    gini_prefers: Preference | None = None  # the same for Gini
    entropy_prefers: Preference | None = None  # the same for entropy
    gini_choice: int | None = None  # the number of the split that Gini prefers, or 0 for neither
    has_pure_leaf: bool | None = None  # whether that split makes one
    marks_1: int | None = None  # leaves of split 1 that are drawn on the curves
    classes_differ_2: bool | None = None  # whether the leaves of split 2 favour different classes
    mixes_differ_2: bool | None = None  # whether they differ at all in their shares of the classes
    error_leaves: int | None = None  # leaves of the tree grown by the error rate
    gini_leaves: int | None = None  # leaves of Gini's tree
    entropy_leaves: int | None = None  # leaves of entropy's tree
    error_stuck: int | None = None  # mixed leaves of the error rate's tree that no cut improves
    error_train: float | None = None  # the training error of the error rate's tree
    gini_train: float | None = None  # the training error of Gini's tree
    entropy_train: float | None = None  # the training error of entropy's tree
    error_test: float | None = None  # the test error of the error rate's tree, if there is one
    gini_test: float | None = None  # the test error of Gini's tree
    entropy_test: float | None = None  # the test error of entropy's tree
    training_gain: Gain | None = None  # how much lower Gini's training error is than its test error
    agreement: float | None = None  # the share of rows on which Gini's and entropy's trees agree
    mostly_agree: bool | None = None  # whether that is at least 90%
