"""The catalogue of data sets, real and simulated."""

import json
import pkgutil
from dataclasses import field
from functools import cache

import numpy as np

from treelab import chance
from treelab.arrays import Array
from treelab.checks import check_number, check_whole
from treelab.data.simulations import SIMULATIONS, Simulation
from treelab.data.table import Table, suggest
from treelab.errors import InputError
from treelab.frozen import frozen


@frozen
class Dataset:
    """What the page and `load_dataset` know about a data set before loading it."""

    title: str
    about: str
    response: str = "y"
    unit: str = "point"  # what one row is
    axes: tuple[str, ...] = ()  # the predictors to draw first, if not the first two
    labels: dict[str, str] = field(default_factory=dict)  # longer names for axes and legends
    credit: str = "Simulated by Tree Lab."
    notes: tuple[str, ...] = ()  # what was guessed in readying a class's file


_ISLP = (
    "From the ISLP package by James, Witten, Hastie, Tibshirani and Taylor; BSD 3-Clause licence."
)
_BASEBALL = {"Years": "Years in the league", "Hits": "Hits last season", "LogSalary": "log salary"}
_PLAYERS = ("LogSalary", "player", ("Years", "Hits"), _BASEBALL)
_VITAL_SIGNS = {"Oxygen": "Blood oxygen (%)", "Pressure": "Systolic blood pressure (mmHg)"}
_PATIENTS = ("Outcome", "patient", ("Oxygen", "Pressure"), _VITAL_SIGNS)

DATASETS = {
    "hitters": Dataset("Baseball salaries", "Pay in 1987, by years and hits.", *_PLAYERS, _ISLP),
    "hitters-full": Dataset(
        "Baseball, in full", "The same with every statistic.", *_PLAYERS, _ISLP
    ),
    "carseats": Dataset(
        "Car seat sales",
        "Stores simulated by the ISLP authors.",
        "Sales",
        "store",
        ("Price", "ShelveLoc"),
        {"ShelveLoc": "Shelf location", "Sales": "sales"},
        _ISLP,
    ),
    "carseats-high": Dataset(
        "Car seats, high sales",
        "Whether each of those stores sold over 8,000.",
        "High",
        "store",
        ("Price", "ShelveLoc"),
        {"ShelveLoc": "Shelf location", "High": "high sales"},
        _ISLP,
    ),
    "auto": Dataset(
        "Fuel economy",
        "Cars of 1970 to 1982.",
        "mpg",
        "car",
        ("weight", "year"),
        {"weight": "Weight (lb)", "year": "Model year", "mpg": "miles per gallon"},
        _ISLP,
    ),
    "caravan": Dataset(
        "Caravan insurance",
        "Which customers bought it. Few did.",
        "Purchase",
        "customer",
        ("PPERSAUT", "MOSTYPE"),
        {"PPERSAUT": "Paid for car insurance (band)", "MOSTYPE": "Kind of customer (code)"},
        f"{_ISLP} First given out by Sentient Machine Research.",
    ),
    "oj": Dataset(
        "Orange juice",
        "Which of two brands a shopper bought.",
        "Purchase",
        "purchase",
        ("LoyalCH", "PriceDiff"),
        {"LoyalCH": "Loyalty to brand CH", "PriceDiff": "Price of MM less price of CH"},
        _ISLP,
    ),
    "penguins": Dataset(
        "Penguins",
        "Three species, with a few values missing.",
        "species",
        "penguin",
        ("flipper_length_mm", "bill_length_mm"),
        {"flipper_length_mm": "Flipper length (mm)", "bill_length_mm": "Bill length (mm)"},
        "Palmer penguins, by Horst, Hill and Gorman (2020); CC0.",
    ),
    "diabetes": Dataset(
        "Diabetes",
        "Progress of the disease after a year.",
        "progression",
        "patient",
        ("bmi", "s5"),
        {"bmi": "Body mass index", "s5": "Blood serum measure s5"},
        "Efron, Hastie, Johnstone and Tibshirani (2004), by way of scikit-learn; BSD 3-Clause.",
    ),
    "ten-points": Dataset("Ten points", "Few enough to check by hand.", credit="Made by Tree Lab."),
    "salary": Dataset("Salary steps", "A truth that is itself a small tree.", *_PLAYERS),
    "smooth": Dataset("Smooth surface", "Two predictors of similar strength."),
    "step": Dataset("Step", "One predictor and one jump."),
    "line": Dataset("Line", "One predictor and a steady rise."),
    "curve": Dataset("Curve", "One predictor and a wave."),
    "plane": Dataset("Plane", "A sum of two slopes."),
    "box": Dataset("Box", "High in one corner, flat elsewhere."),
    "interaction": Dataset(
        "Interaction",
        "A dose effect that reverses with age.",
        unit="patient",
        labels={"dose": "Dose (standardised)", "age": "Age (standardised)"},
    ),
    "xor": Dataset("Exclusive or", "Neither predictor helps alone."),
    "moons": Dataset("Moons", "Two interlocking classes.", "class"),
    "circles": Dataset("Circles", "One class inside another.", "class"),
    "diagonal": Dataset("Diagonal", "A boundary that no cut follows.", "class"),
    "loans": Dataset(
        "Loans",
        "Numbers, categories and blanks.",
        "Outcome",
        "applicant",
        labels={"Income": "Income (thousands)", "DebtShare": "Debt as a share of income"},
    ),
    "friedman": Dataset("Friedman", "Ten predictors, five of them real.", axes=("x4", "x1")),
    "correlated": Dataset("Correlated", "Ten predictors that move together."),
    "wide": Dataset("Wide", "A thousand predictors, five of them real."),
    "dose": Dataset(
        "Dose and age",
        "A drug that helps patients under 60, and harms the rest.",
        "Recovery",
        "patient",
        labels={"Dose": "Dose (mg)", "Age": "Age (years)", "Recovery": "recovery score"},
    ),
    "machine": Dataset(
        "Machine wear",
        "Wear that grows steadily, seen for the first 60 hours.",
        "Wear",
        "inspection",
        labels={"Hours": "Hours run", "Wear": "wear (µm)"},
    ),
    "slant": Dataset("Slanted edge", "Two predictors, and one jump that follows neither."),
    "coins": Dataset("Coin flips", "Five predictors, and all of them useless.", "Side", "flip"),
    "hospital": Dataset("City hospital", "Which arrivals turn critical. Few are old.", *_PATIENTS),
    "hospital-other": Dataset(
        "Seaside hospital", "The same illness, in a town where many are old.", *_PATIENTS
    ),
    "beach": Dataset(
        "Days at the beach",
        "Whether the lifeguards had to rescue a swimmer.",
        "Outcome",
        "day",
        labels={
            "Temperature": "Temperature (°C)",
            "IceCreams": "Ice creams sold",
            "Wind": "Wind (km/h)",
        },
    ),
}


def load_dataset(
    name: str, *, n_rows: int | None = None, noise: float = 1.0, seed: int = 1, sample: int = 0
) -> Table:
    """Return a data set; its `response` names the column to predict, and its `notes` the credit.

    The options are for simulated data. `noise` multiplies the usual noise. Each `sample` is an
    independent draw under the same `seed`: the page trains on sample 0 and tests on sample 1.
    """
    if name not in DATASETS:
        raise InputError(f"There is no data set {name!r}. {suggest(name, DATASETS)}")
    dataset, simulation = DATASETS[name], simulation_of(name)
    if simulation:
        n_rows = simulation.n_rows if n_rows is None else check_whole("n_rows", n_rows, 1)
        key = chance.key(check_whole("seed", seed, 0), name, check_whole("sample", sample, 0))
        table = simulation.draw(key, n_rows, check_number("noise", noise, 0), dataset.response)
        table.origins = np.arange(n_rows)  # independent draws, however alike
    elif n_rows is not None or noise != 1 or sample:
        raise InputError(f"{name!r} is a fixed table, so n_rows, noise and sample do not apply.")
    else:
        columns = {key: values.copy() for key, values in _bundled(file_of(name)).items()}
        if name == "carseats-high":
            columns["High"] = np.where(columns.pop("Sales") > 8, "Yes", "No").astype(object)
        if name == "hitters":
            columns = {each: columns[each] for each in (*dataset.axes, dataset.response)}
        table = Table(columns, response=dataset.response)
    table.notes = [dataset.about, dataset.credit]
    return table


def simulation_of(name: str) -> Simulation | None:
    """Return the recipe behind a simulated data set, or None for a fixed one."""
    return SIMULATIONS.get(name)


def file_of(name: str) -> str:
    """Return the name of the bundled file that a fixed table comes from."""
    return name.removesuffix("-full").removesuffix("-high")


def bundled_file(name: str) -> bytes:
    """Return the contents of a file in `bundled`."""
    return pkgutil.get_data("treelab.data", f"bundled/{name}") or b""


@cache
def _bundled(name: str) -> dict[str, Array]:
    """Return a file's columns. Each is all text or all numbers, so no cell needs checking."""
    columns = json.loads(bundled_file(f"{name}.json"))
    return {key: np.array(cells, _type_of(cells)) for key, cells in columns.items()}


def _type_of(cells: list[str | float | None]) -> type:
    first = next(cell for cell in cells if cell is not None)
    return object if isinstance(first, str) else np.float64
