"""What the evaluation lab is asked, what it answers, and what can be said of that."""

from typing import Literal, TypeAlias

import numpy as np

from treelab.arrays import Counts, Floats
from treelab.frozen import frozen
from treelab.labs.kit.declarations import choice, dataset, number
from treelab.labs.kit.intervals import Interval, Intervals, Verdict
from treelab.labs.kit.model_choice import ModelSettings
from treelab.labs.kit.pictures import TreePicture
from treelab.labs.kit.scene import Scene
from treelab.labs.kit.selectors import ByChoice

THRESHOLDS = np.arange(1001) / 1000
"""Every score is worked out at each of these, so that moving the threshold is a look-up."""

Third: TypeAlias = Literal["low", "middle", "high"]
Shift: TypeAlias = Literal["down", "same", "up"]


@frozen
class Settings(ModelSettings):
    """The evaluation lab's keys."""

    data: str = dataset("caravan")
    positive: int | None = number(
        "Class to find",
        None,
        1,
        1000,
        blank="the rarest",
        about="Its place among the sorted classes",
        reset_by=("data",),
    )
    choose: Literal["hand", "cost"] = choice(
        "Threshold set",
        "hand",
        {"hand": "by hand", "cost": "by cost"},
        about="By cost, it is the cheapest for training rows that were held out",
        view_only=True,
    )
    threshold: float = number(
        "Threshold, %",
        50.0,
        0,
        100,
        step=0.1,
        about="A row is flagged if its chance is above this",
        view_only=True,
    )
    miss: float = number("A miss costs", 1.0, 0.1, 1000, step=0.1)
    alarm: float = number("A false alarm costs", 1.0, 0.1, 1000, step=0.1)
    site: Literal["same", "other"] = choice(
        "Test at",
        "same",
        {"same": "the same hospital", "other": "the other hospital"},
        about="For the simulated hospitals, where the test rows come from",
        reset_by=("data",),
    )


@frozen
class Outcomes:
    """The confusion matrix of one class against the rest, at each threshold."""

    caught: Counts
    missed: Counts
    false_alarms: Counts
    cleared: Counts


@frozen
class Scores:
    """How a model does on some test rows, at each threshold."""

    outcomes: Outcomes
    accuracy: Intervals  # among more than two classes it is the likeliest's, at any threshold
    precision: Intervals  # NaN where nothing is flagged
    recall: Intervals
    false_rate: Floats  # the share of the other rows that are flagged
    prevalence: float  # the share of the rows that are of the class


@frozen
class Piles:
    """How many test rows of the class, and how many others, have a chance in each bin."""

    edges: Floats
    positive: Counts
    negative: Counts


@frozen
class Roc:
    """The corners of the ROC curve, and the area under it."""

    false_rate: Floats
    recall: Floats
    area: Interval


@frozen
class Calibration:
    """For each tenth of the scale that has test rows: their mean chance, and what came of them."""

    name: str
    predicted: Floats
    observed: Intervals
    sizes: Counts


@frozen
class Costs:
    """The cost for each 100 rows, at each threshold."""

    test: Floats
    unaided: float  # of flagging every test row or none, whichever suited the training rows
    flags_all: bool  # which that was
    held_out: Floats | None = None  # of the training rows, once they have been predicted
    cheapest: int | None = None  # the threshold at which that is lowest
    cheapest_if_equal: int | None = None  # and would be, if the two mistakes cost the same


@frozen
class Classes:
    """A classifier on its test rows."""

    positive: int
    names: tuple[str, str]  # of the class to find, and of the rest
    commonest: int  # among the training rows
    guessing: Interval  # the accuracy of always answering that
    shown: ByChoice  # the threshold on screen
    test: Scores
    home: Scores | None  # if the test rows are another hospital's, the scores at its own
    train_error: Floats
    matrix: list[Counts] | None  # for more than two: each true class's rows, by the likeliest
    piles: Piles
    roc: Roc | None  # if the test rows are of both kinds
    calibrations: list[Calibration]  # the model's; then a forest's by its other way of voting
    shares_gain: Interval | None  # how far a forest's shares are below its votes in Brier score
    costs: Costs
    held_out_name: str  # "Out of bag" or "Out of fold"


@frozen
class Numbers:
    """A model of a number on its test rows, and the places where it could be cut in two."""

    observed: Floats
    predicted: Floats
    error: Interval
    train_error: float
    guessing_error: float
    cuts: Floats  # on the scale of the response, even if that is a logarithm
    cut_keys: list[float]  # each as the key `above`


@frozen
class Result:
    """The chosen model, judged."""

    name: str
    scene: Scene
    tree: TreePicture | None
    leaves: int | None
    copies: float  # of the average test row
    gain: Interval  # over guessing, in the error of the model's own predictions
    classes: Classes | None
    numbers: Numbers | None
    notes: list[str]


@frozen
class Facts:
    """The numbers and verdicts on screen. Scores are on the test rows, with 95% intervals."""

    n_rows: int  # training rows; if no test rows were chosen, a quarter are held out
    has_test_rows: bool  # always true
    n_test_rows: int  # test rows
    model: str  # the model in words
    leaves: int | None  # its leaves, if it is one tree
    questions: int | None  # its splits, if it is one tree
    train_error: float  # its error rate at the threshold, or its mean squared error
    test_error: float  # the same on the test rows
    error_interval: str | None  # the interval of that
    guessing_error: float  # the test error of always guessing the commonest class, or the mean
    against_guessing: Verdict  # better or worse, if an interval for the difference shows it
    n_classes: int | None = None  # the classes; this and all below are none for a number
    accuracy: float | None = None  # the share of rows whose class is predicted rightly
    guessing_accuracy: float | None = None  # the same for always guessing
    commonest: str | None = None  # the class that is guessed
    positive: str | None = None  # the class to find
    threshold: float | None = None  # a row is flagged if its chance of that class is above this
    caught: int | None = None  # rows of the class that are flagged
    missed: int | None = None  # rows of the class that are not
    false_alarms: int | None = None  # other rows that are flagged
    cleared: int | None = None  # other rows that are not
    prevalence: float | None = None  # the share of rows that are of the class
    precision: float | None = None  # the share of flagged rows that are of the class
    precision_interval: str | None = None  # the interval of that
    recall: float | None = None  # the share of the class that is flagged
    recall_interval: str | None = None  # the interval of that
    recall_third: Third | None = None  # the third of the scale that it is in: low, middle or high
    auc: float | None = None  # the area under the ROC curve
    auc_interval: str | None = None  # the interval of that
    ranking: Verdict | None = None  # that interval against the 0.5 of guessing
    cost: float | None = None  # the cost of the mistakes, for each 100 rows
    cost_interval: str | None = None  # the interval of that
    unaided_cost: float | None = None  # the cost of flagging all or none, as suited the training
    against_unaided: Verdict | None = None  # the cost against that
    cheapest: float | None = None  # the cheapest threshold, out of bag or out of fold
    cheapest_shift: Shift | None = None  # if a miss is dearer: down, same or up from equal costs
    top_said: float | None = None  # the mean chance in the highest tenth that has 20 rows
    top_observed: float | None = None  # the share of those rows that are of the class
    top_verdict: Literal["high", "fits", "low"] | None = None  # the chance against its interval
    shares_against_votes: Verdict | None = None  # for a forest, by the Brier score
    home_recall: float | None = None  # when testing at the other hospital, the recall at its own
    against_home: Verdict | None = None  # the recall against that, if their intervals are apart
