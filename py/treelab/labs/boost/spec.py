"""What the boosting lab is asked, what it answers, and what can be said of that."""

from typing import Literal, TypeAlias

from treelab.arrays import Floats, Indices
from treelab.frozen import frozen
from treelab.labs.kit.declarations import choice, dataset, flag, number
from treelab.labs.kit.facts import Gain
from treelab.labs.kit.pictures import Shades, TreePicture
from treelab.labs.kit.scene import Axis, Scene
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.kit.settings import PlaneSettings, held_out, pinned_curves

MAX_ROUNDS = 5000

_RATE = r"5|[1-4](?:\.\d+)?|0\.0{0,2}[1-9]\d*"
PIN = rf"({_RATE})([ds])([1-8])(?:x([1-9]\d))?"

Method: TypeAlias = Literal["gradient", "adaboost", "histogram"]
Trend: TypeAlias = Literal["falling", "level", "overfits", "unsteady", "diverges"]


@frozen
class Settings(PlaneSettings):
    """The boosting lab's keys."""

    data: str = dataset("curve")
    holdout: int = held_out(25)
    method: Literal["gradient", "adaboost", "histogram"] = choice(
        "Method",
        "gradient",
        {"gradient": "Gradient", "adaboost": "AdaBoost", "histogram": "Histogram"},
        about="AdaBoost needs classes. Only gradient boosting has `subsample`",
    )
    rate: float = number(
        "Rate λ",
        0.1,
        0.001,
        5,
        step=0.001,
        about="The learning rate: the share of each tree that is added to the fit",
    )
    size_by: Literal["depth", "splits"] = choice(
        "Size by", "depth", {"depth": "Depth", "splits": "Splits"}
    )
    size: int = number("Tree size", 2, 1, 8, about="Each tree's depth, or its number of splits")
    round: int | None = number(
        "Round",
        1,
        1,
        MAX_ROUNDS,
        blank="best",
        about="The round on show; none is the one with the lowest CV error",
        view_only=True,
    )
    rounds: int = number("Rounds", 2000, 1, MAX_ROUNDS)
    subsample: int = number("Rows for each tree", 100, 10, 100, step=10)
    folds: int = number("CV folds", 3, 2, 10)
    bins: int = number(
        "Bins", 255, 2, 255, about="In histogram boosting, the most bins that a predictor has"
    )
    penalty: float = number(
        "Leaf penalty",
        0.0,
        0,
        1000,
        step=0.1,
        about="In histogram boosting, the L2 penalty that pulls each leaf towards 0",
    )
    effects: bool = flag(
        "Each predictor's curve", about="With stumps, add up those that split the same predictor"
    )
    rivals: bool = flag(
        "Show rivals", about="Compare the best round with one pruned tree and a linear model"
    )
    tree_for: int = number(
        "Class",
        1,
        1,
        100_000,
        about="With three or more classes, the one whose tree is shown",
        reset_by=("data",),
    )
    pins: str = pinned_curves(PIN, "0.1d2 (rate, depth) or 1s3x50 (rate, splits, % of rows)")


@frozen
class Frame:
    """One round."""

    fit: Shades  # after it
    before: Shades | None  # the fit a round earlier, with one predictor
    residuals: Floats  # what its tree was fitted to
    reach: float  # of the residuals' scale, either side of zero
    tree: TreePicture


@frozen
class AdaBoostFrame:
    """One round of AdaBoost."""

    fit: Shades  # the vote after it
    weights: Floats  # what its tree learned from; 1 is an equal share
    heaviest_tenth: float  # the share of the weight on the heaviest tenth of the rows
    tree: TreePicture
    error: float  # the share of the weight that the tree gets wrong
    say: float  # the tree's weight in the vote


@frozen
class Effect:
    """The sum of the stumps that split one predictor, at each place on the curves."""

    axis: Axis
    heights: list[Floats]  # in equal cells along the axis
    n_stumps: Indices


@frozen
class Effects:
    """The curves of the predictors that gain most, in that order."""

    curves: list[Effect]
    n_used: Indices  # the predictors with any stump, at each place


@frozen
class BinEdges:
    """The borders between bins, along each axis of the plane."""

    x: Floats
    y: Floats


@frozen
class Effort:
    """What one way of boosting cost, and what it gave."""

    cuts: int  # that a root chooses among
    seconds: float
    loss: float  # on the test rows, or else on the training rows


@frozen
class ExactComparison:
    """Histogram boosting beside boosting that tries every cut and has no penalty."""

    histogram: Effort
    exact: Effort
    round: int  # the last that both reached
    time_share: float  # the first's time over the second's


@frozen
class ComparedCurve:
    """The loss by which runs are compared: on the test rows, or failing that by CV."""

    x: Indices
    y: Floats
    lowest: float
    lowest_at: int
    is_whole: bool  # whether no more rounds are to come


@frozen
class Curves:
    """The loss at the rounds that have frames."""

    x: Indices
    train: Floats
    test: Floats | None
    cv: Floats | None
    cv_se: Floats | None
    best: int
    has_diverged: bool
    compared: ComparedCurve


@frozen
class Pin:
    """Boosting at other settings, on the same data."""

    name: str  # in a link
    label: str
    rate: float
    curve: ComparedCurve | None  # once it has some rounds


@frozen
class Rivals:
    """The test error, or error rate, of boosting at its best round and of two simple models."""

    boosting: float
    tree: float
    line: float
    trees: int
    leaves: int
    line_name: str


@frozen
class Result:
    """Boosting after many numbers of rounds, so that dragging through them is free."""

    scene: Scene
    method: Method  # gradient, if AdaBoost was asked for without classes
    rows: Indices  # those whose residuals or weights are drawn
    truth: Floats | None  # along a simulation's one predictor
    tree_for: str | None  # the class whose score the trees on show change
    loss_name: str  # "error", "log loss" or "error rate"
    compared_by: Literal["test", "CV", "training"]
    curves: Curves
    frames: list[Frame | AdaBoostFrame]  # one for each place on the curves
    shown: ByNumber  # the place on screen
    pins: list[Pin]
    notes: list[str]
    effects: Effects | None
    bin_edges: BinEdges | None
    rivals: Rivals | None = None
    versus_exact: ExactComparison | None = None


@frozen
class Facts:
    """The numbers and verdicts on screen. `loss_name` says what kind each loss is."""

    method: Method  # the kind of boosting on screen: gradient, adaboost or histogram
    loss_name: str  # "error"; for classes "log loss", or with AdaBoost "error rate"
    round: int  # the round on screen
    train_loss: float  # the loss after it, on the training rows
    cv_loss: float | None  # the same by cross-validation
    test_loss: float | None  # the same on the test rows
    guessing_loss: float | None  # for classes, the loss of ignoring the predictors
    cv_se: float | None  # the standard error of the CV loss
    best_round: int  # the round with the lowest CV loss; until that is known, the last
    best_cv_loss: float | None  # that loss
    last_round: int  # the rounds done
    trend: Trend | None  # of CV loss at the end: falling, level, overfits, unsteady or diverges
    compared_by: str  # the loss that pins show: "test", or failing that "CV" or "training"
    lowest_curve: str | None  # which of the present and pinned curves gets lowest, once all end
    lowest_loss: float | None  # how low it gets
    lowest_round: int | None  # and where
    slow_gain: Gain | None  # the lowest loss with the smallest λ against that with the largest
    rivals: Literal["off", "waiting", "shown"]  # off if not asked for, or without test rows
    boosting_error: float | None  # with rivals, the test error or error rate at the best round
    tree_error: float | None  # that of one pruned tree
    linear_error: float | None  # that of the linear model
    rival_error: float | None  # the lower of those two
    trees: int | None  # boosting's trees up to the best round
    leaves: int | None  # the pruned tree's leaves
    gain_over_tree: Gain | None  # boosting against the pruned tree: clear, small, none or loss
    gain_over_linear: Gain | None  # against the linear model
    gain_over_rivals: Gain | None  # against the better of the two
    predictors_used: int | None  # with `effects`, those that some stump has split by this round
    strongest_predictor: str | None  # the one whose stumps gain most over all the rounds
    heaviest_tenth: float | None  # in AdaBoost, the share of the weight on a tenth of the rows
    weighted_error: float | None  # the share of the weight that this round's tree gets wrong
    say: float | None  # that tree's weight in the vote
    smallest_leaf: int  # the rows in the smallest leaf of this round's tree
    step_kept: float | None  # for numbers, the share of its mean residual that it keeps
    binned_cuts: int | None  # in histogram boosting, the cuts that a root chooses among
    exact_cuts: int | None  # the same without bins
    exact_loss: float | None  # the last test loss, or training loss, without bins or penalty
    gain_over_exact: Gain | None  # histogram boosting's against that
    time_share: float | None  # its time to fit as a share of exact boosting's; it varies by run
