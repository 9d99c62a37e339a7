"""What the variance lab is asked, what it answers, and what can be said of that."""

from typing import Literal, TypeAlias

from treelab.arrays import Floats, Indices
from treelab.data.simulations import SIMULATIONS
from treelab.frozen import frozen
from treelab.labs.kit.declarations import choice, dataset, flag, number
from treelab.labs.kit.facts import Gain
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.kit.settings import DataSettings

MAX_TREES = 1000
RECIPES = ("ten-points", *(name for name, each in SIMULATIONS.items() if not each.classes))

Change: TypeAlias = Literal["falls", "rises", "unclear"]


@frozen
class Settings(DataSettings):
    """The variance lab's keys."""

    show: Literal["formula", "measure", "spread"] = choice(
        "Show",
        "formula",
        {"formula": "The formula", "measure": "σ² and ρ, measured", "spread": "Point by point"},
    )
    data: str = dataset("friedman", only=RECIPES)
    holdout: int = 0
    train: str = ""
    copies: Literal["auto"] = "auto"
    trees: int = number(
        "Trees B", 100, 1, MAX_TREES, about="How many trees are averaged", view_only=True
    )
    rho: float = number("Correlation ρ", 0.2, 0, 1, step=0.01)
    quarter: bool = flag(
        "A quarter of ρ",
        about="In the lesson, draws the formula at a quarter of ρ too; Show everything always does",
        view_only=True,
    )
    m: int | None = number(
        "m",
        None,
        1,
        1000,
        blank="all",
        about="How many random predictors each split may choose from; all of them is bagging",
    )
    depth: int | None = number("Depth", None, 1, 10, blank="full")
    sets: int = number("Fresh data sets", 40, 3, 500)
    grown: int = number("Most trees to average", 50, 1, 200)


@frozen
class Estimates:
    """Some estimates, or just one. Each interval reaches two standard errors either way."""

    value: Floats
    se: Floats
    low: Floats
    high: Floats


@frozen
class Formula:
    """The variance of an average of each size, as a share of one tree's."""

    variance: Floats
    lower_rho: float  # a quarter of ρ
    lower: Floats  # the variance at that


@frozen
class Measured:
    """One m. Spare trees give σ², ρ and the formula; the averages of each size give the rest."""

    m: int
    sigma2: Estimates
    rho: Estimates
    floor: Estimates
    curve: Estimates  # the formula, at each of `curve_trees`
    expected: Estimates  # the formula, at each size
    variance: Estimates
    bias2: Estimates
    error: Estimates  # the sum of those two


@frozen
class Measurement:
    """Several m, on the same data sets."""

    by_m: list[Measured]  # from the largest down
    chosen: int  # the place among them of the m that is drawn
    has_every_m: bool
    n_points: int
    n_spare: int
    curve_trees: Floats
    pairs: list[Floats]  # two trees of each data set, less the mean prediction


@frozen
class Fits:
    """One model's predictions along a predictor."""

    fits: list[Floats]  # on the first few data sets
    mean: Floats
    variance: float
    bias2: float


@frozen
class Spread:
    """The average of each size against one ordinary tree."""

    title: str  # of the predictor
    x: Floats
    truth: Floats
    single: Fits
    averages: list[Fits]
    ratios: list[Estimates]  # of their standard deviations; NaN where the one tree never varies


@frozen
class Result:
    """One of the three views, for averages of every size, so that dragging B is free."""

    sizes: Indices
    size: ByNumber  # the place among them of the average on screen
    notes: list[str]
    sets: int | None = None
    noise_variance: float = 0.0
    formula: Formula | None = None
    measurement: Measurement | None = None
    spread: Spread | None = None


@frozen
class Facts:
    """The numbers and verdicts on screen. Those of another view are none."""

    show: str  # the view: formula, measure or spread
    trees: int  # B, the trees in the average on screen
    sets: int | None  # fresh data sets that are done
    sigma2: float | None = None  # one tree's variance
    rho: float | None = None  # the correlation of two trees on the same data
    floor: float | None = None  # ρσ²
    formula_variance: float | None = None  # the average's variance, by the formula
    lower_variance: float | None = None  # the same with a quarter of ρ
    rho_gain: Gain | None = None  # that against the floor, which endless trees would reach
    variance: float | None = None  # the average's variance, as measured
    is_on_curve: bool | None = None  # whether its interval overlaps the formula's
    bias2: float | None = None  # the average's bias²
    error: float | None = None  # its variance plus bias²
    test_error: float | None = None  # those and the noise: its expected error on fresh responses
    tree_error: float | None = None  # the same for one of its trees
    gain_over_tree: Gain | None = None  # the one against the other: clear, small, none or loss
    best_m: int | None = None  # the m in the table with the least variance plus bias²
    rho_change: Change | None = None  # from bagging to m = 1: falls, rises or unclear
    bias_change: Change | None = None  # the same for bias²
    mean_ratio: float | None = None  # the average's spread over one tree's: its mean along x
    highest_ratio: float | None = None  # its highest
    highest_at: float | None = None  # the x at which that is
    independent_ratio: float | None = None  # 1/√B, which independent data sets would give
    independent_gain: Gain | None = None  # that against the mean ratio
    harm: Literal["blur", "some", "none"] | None = None  # a ratio above 1; blur if at a sharp step
