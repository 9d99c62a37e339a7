"""What the explain lab is asked, what it answers, and what can be said of that."""

from typing import Literal, TypeAlias

from treelab.arrays import Floats, Indices
from treelab.frozen import frozen
from treelab.labs.kit import declarations
from treelab.labs.kit.declarations import dataset, number, text
from treelab.labs.kit.intervals import Interval, Verdict
from treelab.labs.kit.model_choice import ModelSettings
from treelab.labs.kit.pictures import TreePicture
from treelab.labs.kit.scene import Axis, Scene
from treelab.labs.kit.settings import MAX_ROW

Scale: TypeAlias = Literal["probability", "log-odds", "score", "response"]

_CELL = r"[1-9]\d{0,3},(new|-?\d{1,30}(\.\d{1,30})?(e[+-]?\d\d?)?)?"


@frozen
class Settings(ModelSettings):
    """The explain lab's keys."""

    data: str = dataset("loans")
    row: int | None = number(
        "Row",
        None,
        0,
        MAX_ROW,
        blank="a striking one",
        about="The row to explain, numbered as in Export; 0 is a new case, all blank",
        reset_by=("data", "rows"),
    )
    case: str = text(
        "Typed values",
        rf"^{_CELL}(_{_CELL})*$",
        "a list such as 1,45_3,_4,2_5,new",
        about="Changes to that row: a predictor's place, then a number, a level's place, "
        "nothing for a blank, or new for an unseen level",
        reset_by=("data", "rows", "row"),
        made="typed values",
    )
    predictor: str = declarations.predictor(
        "Predictor", about="The one whose curves are shown; by default the most important"
    )


@frozen
class Range:
    """The round values that a slider stops at."""

    low: float
    high: float
    step: float


@frozen
class Field:
    """One predictor of the case, as the form shows it."""

    place: int  # from 1
    name: str
    title: str
    levels: tuple[str, ...]
    is_date: bool
    range: Range | None  # of a number's training values
    value: float  # coded
    entry: str  # a number or a date as it is written; a level's place, or "new"; empty if blank
    is_typed: bool
    remark: str  # if training met no such value, what the trees do with it


@frozen
class Case:
    """The row that is explained."""

    row: int  # from 1; 0 for a new case
    last_row: int
    role: str  # such as "test"; empty for a new case
    outcome: str | None  # what really happened, unless values were typed
    n_typed: int
    fields: list[Field]


@frozen
class Reason:
    """One split on the case's path, as the sentence `name` is `value``clause`."""

    name: str
    value: str
    clause: str


@frozen
class Change:
    """A new value for one predictor."""

    place: int
    name: str
    before: str
    after: str
    cell: str  # the new value as the key `case` spells it


@frozen
class Decision:
    """What one tree says of the case, why, and what would alter that."""

    leaf: int
    answer: str
    reasons: list[Reason]
    support: str  # a sentence on the training rows in that leaf
    changes: list[Change]  # none if every leaf gives the same answer
    other_answer: str | None  # after those changes


@frozen
class Bar:
    """One predictor's Shapley value, laid after those before it."""

    name: str
    label: str  # with the case's value
    value: float
    text: str
    end: float


@frozen
class Waterfall:
    """The way from the average prediction to the case's, the largest step first."""

    scale: Scale
    title: str
    base: float
    base_text: str
    bars: list[Bar]  # the largest few
    n_others: int  # the predictors without a bar
    total: float
    total_text: str
    answer: str  # the model's prediction


@frozen
class Line:
    """One predictor's Shapley values in many rows."""

    name: str
    share: float  # of all the predictors' mean absolute values
    of_case: float
    is_category: bool
    values: Floats
    ranks: Floats  # of the rows' own values, from 0 to 1; NaN for a blank or a category
    texts: list[str]  # those values


@frozen
class Swarm:
    """Many rows explained at once."""

    rows: Indices  # their numbers
    role: str
    lines: list[Line]  # the largest on average first


@frozen
class Curves:
    """Each of some rows' predictions, as one predictor moves and the rest stay."""

    axis: Axis
    title: str
    is_probability: bool
    x: Floats
    rows: list[Floats]
    average: Floats
    span: Floats  # the least range of the vertical axis, so that a weak effect looks weak
    interaction: float  # the share of the curves' movement that their average does not have
    truth: Floats | None  # the average of a simulation's true curves
    has_true_effect: bool | None
    case_x: Floats  # the grid, with the case's own value if training rows go that far
    case_y: Floats
    own: int | None  # the place of that value


@frozen
class Scores:
    """How well a model predicts."""

    name: str
    train_error: float
    test_error: Interval | None
    baseline_error: float | None  # of always guessing, on the same test rows
    skill: Verdict | None  # against that


@frozen
class Result:
    """A case, as one tree and the chosen model explain it."""

    scene: Scene
    tree: TreePicture
    tree_scores: Scores
    scores: Scores
    case: Case
    decision: Decision
    waterfall: Waterfall
    predictor: str
    curves: Curves | None  # none if that predictor is blank in the rows used
    notes: list[str]
    is_first_look: bool = False  # whether the models are quick stand-ins
    swarm: Swarm | None = None


@frozen
class Facts:
    """The numbers and verdicts on screen."""

    model: str  # the chosen model, in words
    kind: str  # the same in one word: Tree, Bagging, Forest or Boosting
    train_error: float | None  # its training error
    test_error: float | None  # its test error
    test_interval: str | None  # that error's 95% interval
    baseline_error: float | None  # the test error of guessing the mean or the commonest class
    skill: Verdict | None  # the model against that, on the same rows
    row: int  # the row that is explained; 0 for a new case
    n_typed: int  # the values typed over it
    tree_leaves: int  # the leaves of the one tree
    tree_error: float | None  # its test error
    tree_answer: str  # its prediction for the case
    questions: int  # the splits on the case's path
    changes: int | None  # the fewest predictors that alter its answer; none if nothing does
    smallest_change: str | None  # that change in words
    answer: str  # the chosen model's prediction for the case
    do_agree: bool | None  # whether both predict the same class
    scale: Scale  # what the Shapley values add up to
    base_value: float  # its mean over the training rows
    case_value: float  # its value for the case
    largest: str | None  # the predictor with the case's largest Shapley value; none if all are 0
    largest_value: float | None  # that value
    explained_rows: int | None  # the rows that are explained at once
    leader: str | None  # the predictor whose values are largest on average there
    predictor: str  # the one whose curves are shown
    predictor_share: float | None  # its share of the mean absolute Shapley values
    interaction_share: float | None  # the share of the curves' movement that their average lacks
    are_curves_alike: bool | None  # whether that is 10% at most
    has_true_effect: bool | None  # in a simulation, whether moving the predictor moves the truth
