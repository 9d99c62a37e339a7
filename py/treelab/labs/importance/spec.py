"""What the importance lab is asked, what it answers, and what can be said of that."""

from typing import Literal

from treelab.arrays import Floats
from treelab.frozen import frozen
from treelab.labs.kit import declarations
from treelab.labs.kit.declarations import choice, dataset, flag, number
from treelab.labs.kit.facts import Gain
from treelab.labs.kit.intervals import Interval
from treelab.labs.kit.model_choice import ModelSettings
from treelab.labs.kit.pictures import TreePicture
from treelab.labs.kit.scene import Axis, Scene


@frozen
class Settings(ModelSettings):
    """The importance lab's keys."""

    data: str = dataset("friedman")
    decoy: Literal["none", "two", "ten", "many"] = choice(
        "Noise column",
        "none",
        {"none": "None", "two": "2 values", "ten": "10 values", "many": "Many values"},
        about="Add a column of random numbers, unrelated to the response",
    )
    copy: bool = flag(
        "Copy the strongest",
        about="Add an exact copy of the predictor with the greatest impurity importance",
    )
    scored: Literal["oob", "test"] = choice(
        "Shuffle",
        "oob",
        {"oob": "Out-of-bag rows", "test": "Test rows"},
        about="Where a forest's permutation importance is measured; other models use test rows",
    )
    metric: Literal["accuracy", "auc"] = choice(
        "Score",
        "accuracy",
        {"accuracy": "Accuracy", "auc": "AUC"},
        about="For classes, what a shuffle lowers. AUC can see a rare class.",
    )
    size: int | None = number(
        "Trees",
        100,
        1,
        5000,
        blank="usual",
        about="With none, fewer than 100 on a large table",
        reset_by=("model",),
    )
    predictor: str = declarations.predictor(
        "Predictor",
        about="The one whose partial dependence is shown; by default the strongest",
        reset_by=("data", "decoy", "copy"),
    )
    pair: bool = flag("Two predictors", about="Show partial dependence on two predictors at once")
    second: str = declarations.predictor(
        "Second predictor",
        about="With `pair`, the one up the side; by default the strongest other",
        reset_by=("data", "decoy", "copy"),
    )


@frozen
class Measure:
    """One kind of importance, for every predictor."""

    value: Floats
    spread: Floats | None  # the standard deviation over shuffles
    before: float | None  # the copied predictor's value without its copy


@frozen
class Dependence:
    """The mean prediction as one predictor moves."""

    axis: Axis
    x: Floats
    average: list[Floats]  # one curve, or one for each of `classes`
    classes: list[str]
    span: Floats  # the least range of the vertical axis, so that a weak effect looks weak
    truth: Floats | None


@frozen
class Surface:
    """The mean prediction as two predictors move."""

    across: Axis
    up: Axis
    x: Floats
    y: Floats
    value: Floats  # (y, x), flattened; for classes, the probability that the first curve gives
    interaction: float  # the share of its variance that is no sum of two curves


@frozen
class TreeCheck:
    """Whether one tree can be read as a ranking."""

    root_share: float  # of bootstrap resamples whose tree starts with the same predictor
    n_unused: int  # the predictors that it never splits on
    unused_error: float  # out of bag, of a forest on those alone; NaN if there are none
    baseline_error: float  # of always predicting the mean, or the commonest class


@frozen
class Result:
    """A model's importances and a small tree. Predictors go by their places in `names`."""

    scene: Scene
    tree: TreePicture
    model: str  # in words
    n_trees: int
    train_error: float  # the model's
    oob_error: float  # NaN if it has no bags, or every row is in them all
    test_error: Interval | None  # of a model without bags
    names: tuple[str, ...]  # the data's own, then any added
    bars: list[int]  # those that are drawn, from the top
    selected: int
    noise: int | None
    original: int | None
    copy: int | None
    impurity: Measure
    dependence: Dependence | None  # none if the predictor is blank in the rows used
    is_on_test: bool  # whether shuffles are scored on test rows, and not out of bag
    notes: list[str]
    is_first_look: bool = False  # whether the model is a quick stand-in for the chosen one
    surface: Surface | None = None
    scoring: str | None = None  # the metric that shuffles lower, if not R² or accuracy
    permutation: Measure | None = None
    check: TreeCheck | None = None


@frozen
class Facts:
    """The numbers and verdicts on screen."""

    model: str  # the model on screen, in words
    trees: int  # its trees, or rounds of boosting
    train_error: float | None  # its training error
    oob_error: float | None  # a forest's out-of-bag error
    test_error: float | None  # any other model's test error
    test_interval: str | None  # its 95% interval
    n_columns: int  # predictors, with any that were added
    strongest: str | None  # the first by impurity importance; none if no tree splits
    strongest_impurity: float  # its share of the impurity removed
    strongest_permutation: float | None  # the fall in score when it is shuffled
    strongest_rank: int | None  # its place by permutation importance; ties share one
    shortlist: str | None  # the first three by permutation importance, or five on `wide`
    predictor: str  # the one whose partial dependence is shown
    predictor_impurity: float  # its impurity importance
    predictor_permutation: float | None  # its permutation importance
    dependence_class: str | None  # the class whose probability the first curve gives
    dependence_low: str | None  # that curve's lowest value
    dependence_high: str | None  # and its highest
    second: str | None  # with `pair`, the other predictor
    interaction_share: float | None  # the share of their surface that is no sum of two curves
    is_interacting: bool | None  # whether that is over 10%
    score: str  # what a shuffle lowers: R², accuracy or AUC
    largest_fall: float | None  # the most that any shuffle lowers it
    rarest_share: float | None  # the rarest class's share of the training rows
    noise_impurity: float | None  # the noise column's impurity importance
    noise_permutation: float | None  # its permutation importance
    is_noise_credited: bool | None  # whether its impurity importance is over 5%
    original: str | None  # the predictor that was copied
    alone_impurity: float | None  # its impurity importance without the copy
    original_impurity: float | None  # the same beside the copy
    copy_impurity: float | None  # the copy's
    is_credit_shared: bool  # whether the original lost some, and the copy has some
    root: str | None  # the predictor of the small tree's first split
    root_share: float | None  # the share of resamples whose tree starts with it
    root_rank: int | None  # its place by permutation importance; ties share one
    unused_error: float | None  # out of bag, of a forest on the predictors that the tree ignores
    unused_gain: Gain | None  # that against always predicting the mean or the commonest class
