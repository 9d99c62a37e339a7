"""What the stability lab is asked, what it answers, and what can be said of that."""

from typing import Literal

from treelab.arrays import Counts, Floats, Indices
from treelab.frozen import frozen
from treelab.labs.kit.declarations import choice, number
from treelab.labs.kit.facts import HowMany
from treelab.labs.kit.pictures import Boxes, TreePicture
from treelab.labs.kit.scene import Scene
from treelab.labs.kit.selectors import ByNumber
from treelab.labs.kit.settings import PlaneSettings

MAX_GALLERY = 48


@frozen
class Settings(PlaneSettings):
    """The stability lab's keys."""

    size: int = number("Leaves", 6, 2, 16, about="The most leaves of a tree, best split first")
    resamples: int = number("Resamples", 200, 2, 1000)
    map: Literal["cuts", "movement"] = choice(
        "Map", "cuts", {"cuts": "All the cuts", "movement": "Movement"}, view_only=True
    )
    opened: int = number(
        "Opened tree",
        0,
        0,
        MAX_GALLERY,
        about="The number of the resample chosen in the gallery; 0 is the original data",
        view_only=True,
        reset_by=("data",),
    )
    min_leaf: int = number("Smallest leaf", 1, 1, 30)


@frozen
class Histogram:
    """Thresholds, in bins that are centred on round numbers."""

    starts: Floats
    ends: Floats
    counts: Counts
    domain: tuple[float, float]  # of the predictor
    is_date: bool
    span: float  # from the lowest threshold to the highest, as a share of the predictor's range


@frozen
class Root:
    """The resamples whose first split is on one predictor."""

    column: int
    count: int
    rules: list[tuple[str, int]]  # the commonest of those splits, and how often each was made
    thresholds: Floats  # none for a category, or for "present against missing"
    histogram: Histogram | None


@frozen
class Errors:
    """One tree's mean squared errors, or error rates."""

    train: float  # on its own resample
    test: float | None
    left_out: float | None  # on the rows that its resample did not draw, if there are any


@frozen
class Result:
    """The resamples so far, each compared with the original tree."""

    scene: Scene
    resamples: int
    roots: list[Root]  # the commonest first
    survival: Floats  # for each split of the original, the share of resamples that repeat it
    gallery: list[TreePicture]  # the original tree, then those of the first resamples
    matches: list[Indices]  # for each of their nodes, the original's split that it repeats, or −1
    errors: list[Errors]  # of each of those trees
    opened: ByNumber  # the tree on screen; the original if the gallery lacks the one asked for
    cuts: list[Boxes]  # of each resample that the map has room for
    movement_map: Floats
    movement: float
    chance_movement: float  # if each tree gave the response of a random row, or a random class
    notes: list[str]


@frozen
class Facts:
    """The numbers and verdicts on screen. Those of the first split are none if no tree splits."""

    resamples: int  # resamples grown so far
    opened: int  # the resample whose tree is on screen; 0 is the original data
    splits: int  # splits of that tree
    repeated_splits: int  # how many of those the original tree makes too
    train_error: float | None  # that tree's error on the rows that it was grown on
    test_error: float | None  # and on test rows
    left_out_error: float | None  # on rows not drawn; for the original, the gallery's average
    sturdy_splits: HowMany | None  # the original's splits that at least half the resamples repeat
    root_survival: float | None  # the share of resamples that repeat the original's first split
    frailest_split: str | None  # the split that they repeat least, unless that is the first
    frailest_survival: float | None  # the share that repeat it
    movement: float  # the mean SD of a row's predictions, or share of trees outvoted
    chance_movement: float  # the SD of the response, or the share of random guesses outvoted
    is_steady: bool  # whether the movement is at most half of that
    first_predictor: str | None = None  # the one that most resamples split first
    first_count: int | None = None  # how many do
    is_firm: bool | None = None  # whether at least 95% do
    first_split: str | None = None  # their commonest first split
    first_split_count: int | None = None  # how many make it
    threshold_span: float | None = None  # the share of its range that their thresholds span
