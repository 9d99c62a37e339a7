"""The settings that labs share. A lab's own class extends one of these."""

from typing import Literal

from treelab.frozen import frozen
from treelab.labs.kit.declarations import choice, dataset, flag, number, predictor, text

MAX_ROW = 200_000
MAX_PINS = 4

_KINDS = "number|number-with-decimal-comma|date-day-first|date-month-first|text|verbatim"
_OPTION = rf"(header-[01]|encoding-[\w-]+|separator-(none|\d{{1,6}})|sheet-\d+|\d+-({_KINDS}))"


def held_out(percent: int) -> int:
    """Declare the share of a fixed table's rows that are kept for testing."""
    return number("Held out for testing", percent, 0, 50, step=5)


def pinned_curves(pattern: str, examples: str) -> str:
    """Declare the curves that a student has pinned, given the `pattern` of one's name."""
    names = rf"^{pattern}(?:_{pattern}){{0,{MAX_PINS - 1}}}$"
    spelling = f"up to {MAX_PINS} such as {examples}, joined by _"
    return text("Pinned curves", names, spelling, made="pins", is_kept=True)


def slice_row(label: str, about: str, blank: str) -> int | None:
    """Declare the row that a plane's other predictors are held at."""
    resets = ("data", "rows", "holdout", "train")
    return number(label, None, 1, MAX_ROW, blank=blank, about=about, reset_by=resets)


@frozen
class LabSettings:
    """What every link can say."""

    step: int = number("Step", 1, 1, 999, about="The step of the lesson", view_only=True)
    all: bool = flag(
        "Show everything",
        about="Show every panel and control; so does a link with other keys and no `step`",
        view_only=True,
    )
    seed: int = number("Seed", 1, 0, 999_999)
    file: str = text(
        "File", ".", "a file's name", about="With data=own, the file to open", view_only=True
    )
    columns: str = text(
        "Columns",
        r"^\d+[nc]_[\d.-]+$",
        "such as 13n_1-4.7, with c in place of n for classes",
        about="For a fixed table, the response and the predictors by place",
        view_only=True,
    )
    log: bool = flag("Logarithm", about="Predict the response's logarithm", view_only=True)
    above: float | None = number(
        "Above",
        None,
        -1e15,
        1e15,
        step=0.001,
        blank="no cut",
        about="Predict whether the response is above this value",
        view_only=True,
    )
    read: str = text(
        "Reading",
        rf"^(auto|{_OPTION}(,{_OPTION})*)$",
        "auto, or a list such as header-1,encoding-cp1250,separator-59,sheet-2,3-text",
        about="With data=own, corrections to the reader's guesses; by default the student's own",
        view_only=True,
    )
    target: str = text(
        "Response",
        ".",
        "a column's name",
        about="For a file on the site, the response; by default guessed",
        view_only=True,
    )
    task: Literal["auto", "numbers", "classes"] = choice(
        "Task",
        "auto",
        {"auto": "Guess", "numbers": "Numbers", "classes": "Classes"},
        about="For a file on the site, what kind of thing the response is",
        view_only=True,
    )
    hide: str = text(
        "Hide",
        r"^[\w., -]+$",
        "names with commas, such as nav,panel.tree,control.seed",
        view_only=True,
    )
    theme: Literal["auto", "light", "dark"] = choice(
        "Theme", "auto", {"auto": "As the device", "light": "Light", "dark": "Dark"}, view_only=True
    )
    table: str = ""  # the token of a user's table, once it has been read


@frozen
class DataSettings(LabSettings):
    """What `study_of` reads."""

    data: str = dataset("hitters")
    rows: int | None = number("Rows", None, 1, 2000, blank="usual", reset_by=("data",))
    noise: float = number(
        "Noise", 1.0, 0, 4, step=0.25, about="A multiple of the data set's usual noise"
    )
    holdout: int = held_out(0)
    train: str = text(
        "Training rows",
        r"^(first-)?[1-9]\d{0,5}$",
        "a number of rows, such as 800 or first-1000",
        about="In place of `holdout`: train on so many rows, at random or the first",
        reset_by=("data", "holdout"),
    )
    copies: Literal["auto", "yes", "no"] = choice(
        "Identical rows are",
        "auto",
        {"auto": "as they seem", "yes": "copies", "no": "separate cases"},
        about="Copies of a row stay together in folds, bags and the hold-out",
        reset_by=("data",),
    )


@frozen
class PlaneSettings(DataSettings):
    """What `Plane` reads too."""

    x: str = predictor("Across")
    y: str = predictor("Up")
    row: int | None = slice_row(
        "Slice at row", "The row at whose values the predictors off the axes are held", "typical"
    )
