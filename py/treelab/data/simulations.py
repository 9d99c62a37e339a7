"""Simulated data, whose truth is known. Whatever passes through sin, exp or log is rounded, so that
every platform gets the same values.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from treelab import chance
from treelab.arrays import Array, Floats, Keys
from treelab.data.table import Table
from treelab.frozen import frozen

Columns = dict[str, Array]


@frozen
class Simulation:
    """How to draw predictors, and the truth behind the response."""

    predictors: Callable[[Keys, int, float], Columns]  # (key, rows, noise)
    truth: Callable[[Any, float], Floats]  # (columns, noise): the mean, or the share of class 2
    n_rows: int = 200
    noise: float = 0.4  # a standard deviation
    classes: tuple[str, ...] = ()

    def draw(self, key: Keys, n_rows: int, noise_factor: float, response: str) -> Table:
        """Return a fresh sample. More rows extend it; they do not replace it."""
        noise = self.noise * noise_factor
        columns = self.predictors(chance.branch(key, 0), n_rows, noise)
        truth, noise_key = self.truth(columns, noise), chance.branch(key, 1)
        if self.classes:
            y = _pick(self.classes, chance.uniform(noise_key, n_rows)[0] < truth)
        else:
            y = (truth + noise * chance.normal(noise_key, n_rows)[0]).round(6)
        return Table({**columns, response: y}, response=response)


def _pick(labels: tuple[str, ...], numbers: Array) -> Array:
    return np.array(labels, dtype=object)[numbers.astype(np.intp)]


def _uniforms(key: Keys, n_columns: int, n_rows: int) -> Floats:
    return chance.uniform(chance.branch(key, np.arange(n_columns)), n_rows)


def _normals(key: Keys, n_columns: int, n_rows: int) -> Floats:
    return chance.normal(chance.branch(key, np.arange(n_columns)), n_rows)


def _numbered(columns: Floats) -> Columns:
    return {f"x{number}": column for number, column in enumerate(columns, 1)}


def _logistic(score: Floats) -> Floats:
    return (1 + np.tanh(score / 2)) / 2


def _one(key: Keys, n: int, _: float) -> Columns:
    return {"x": (10 * _uniforms(key, 1, n)[0]).round(3)}


def _square(key: Keys, n: int, _: float) -> Columns:
    return _numbered((3 * _uniforms(key, 2, n) - 1.5).round(4))


def _patients(key: Keys, n: int, noise: float) -> Columns:
    return dict(zip(("dose", "age"), _square(key, n, noise).values(), strict=True))


def _trial(key: Keys, n: int, _: float) -> Columns:
    dose, age = 20 + 60 * _uniforms(key, 2, n)
    return {"Dose": dose.round(1), "Age": np.rint(age)}


def _recovery(x: Any, _: float) -> Floats:
    per_milligram = np.where(x["Age"] < 60, 0.8, -0.8)
    return 50 + per_milligram * (x["Dose"] - 50)


def _inspections(key: Keys, n: int, _: float) -> Columns:
    return {"Hours": (60 * _uniforms(key, 1, n)[0]).round(1)}


def _players(key: Keys, n: int, _: float) -> Columns:
    years, hits, more_hits = _uniforms(key, 3, n)
    return {"Years": np.floor(1 + 19 * years**1.6), "Hits": np.rint(115 * (hits + more_hits)) + 3}


def _salary(x: Any, _: float) -> Floats:
    return np.where(x["Years"] < 4.5, 5.1, np.where(x["Hits"] < 117.5, 6.0, 6.75))


def _smooth(x: Any, _: float) -> Floats:
    return 2 * np.sin(1.5 * x["x1"]) + 1.75 * x["x2"]


def _friedman(x: Any, _: float) -> Floats:
    wave: Floats = 10 * np.sin(np.pi * x["x1"] * x["x2"])
    return wave + 20 * (x["x3"] - 0.5) ** 2 + (10 * x["x4"] + 5 * x["x5"])


def _correlated(key: Keys, n: int, _: float) -> Columns:
    normals = _normals(key, 11, n)
    return _numbered((np.sqrt(0.7) * normals[0] + np.sqrt(0.3) * normals[1:]).round(6))


def _applicants(key: Keys, n: int, _: float) -> Columns:
    income, debt, years, home, purpose, late, blank = _uniforms(key, 7, n)
    return {
        "Income": np.rint(18 + 110 * income * income),
        "DebtShare": (0.05 + 0.6 * debt).round(2),
        "YearsEmployed": np.where(blank < 0.06, np.nan, np.floor(21 * years * years)),
        "Home": _pick(("rent", "mortgage", "own"), home * 2.5),
        "Purpose": _pick(("car", "study", "business", "repairs"), purpose * 4),
        "PaidLate": _pick(("no", "yes"), late < 0.25),
    }


def _default_risk(x: Any, noise: float) -> Floats:
    stretched = (x["DebtShare"] > 0.4) & (x["Income"] < 55)
    shaky = (x["PaidLate"] == "yes") & (x["Home"] != "own")
    score = -2.6 + 4.2 * stretched + 3.6 * shaky + 0.9 * (x["YearsEmployed"] < 2)
    return _logistic(score / max(noise, 1e-3))


def _hospital(elderly_share: float) -> Simulation:
    """Return arrivals at a hospital. Illness shows in vital signs, or in the old as confusion."""

    def predictors(key: Keys, n: int, _: float) -> Columns:
        group, age, confusion = _uniforms(key, 3, n)
        oxygen, pressure, breaths, pulse = _normals(chance.branch(key, 3), 4, n)
        is_elderly = group < elderly_share
        return {
            "Oxygen": np.rint(99 - 3.6 * np.abs(oxygen)),
            "Pressure": np.rint(124 + 18 * pressure),
            "Breaths": np.rint(18 + 4 * breaths),
            "Pulse": np.rint(84 + 14 * pulse),
            "Age": np.floor(np.where(is_elderly, 75 + 20 * age, 18 + 57 * age)),
            "Confused": _pick(("no", "yes"), confusion < np.where(is_elderly, 0.35, 0.05)),
        }

    def risk(x: Any, noise: float) -> Floats:
        signs = 5.5 * (x["Oxygen"] < 93) + 5 * (x["Pressure"] < 97) + 4.5 * (x["Breaths"] > 24)
        frailty = 5.5 * ((x["Age"] >= 75) & (x["Confused"] == "yes"))
        return _logistic((signs + frailty - 4.2) / max(noise, 1e-3))

    return Simulation(predictors, risk, 600, 1.0, ("stable", "critical"))


def _beach_days(key: Keys, n: int, _: float) -> Columns:
    warmth, wind, day = _uniforms(key, 3, n)
    temperature = (14 + 22 * warmth).round(1)
    scatter = _normals(chance.branch(key, 3), 1, n)[0]
    return {
        "Temperature": temperature,
        "IceCreams": np.rint(15 * (temperature - 8) + 20 * scatter),
        "Wind": np.rint(40 * wind),
        "Weekend": _pick(("no", "yes"), day < 2 / 7),
    }


def _rescue_risk(x: Any, noise: float) -> Floats:
    """Heat sells ice cream and fills the sea. The ice cream itself does nothing."""
    score = 0.35 * (x["Temperature"] - 26) + 0.03 * (x["Wind"] - 20) + 0.8 * (x["Weekend"] == "yes")
    return _logistic(score / max(noise, 1e-3))


def _two_curves(first: Array, second: Array, noise: float) -> Simulation:
    """Return two classes scattered around two curves, given as points of the complex plane."""
    curves = np.concatenate((first, second))

    def predictors(key: Keys, n: int, noise: float) -> Columns:
        centres = curves[(len(curves) * _uniforms(key, 1, n)[0]).astype(np.intp)]
        scatter = max(noise, 0.02) * _normals(chance.branch(key, 1), 2, n)
        return _numbered((np.stack((centres.real, centres.imag)) + scatter).round(4))

    def truth(x: Any, noise: float) -> Floats:
        distances = (x["x1"][:, None] - curves.real) ** 2 + (x["x2"][:, None] - curves.imag) ** 2
        distances -= distances.min(axis=1, keepdims=True)
        density = np.exp(-distances / (2 * max(noise, 0.02) ** 2))
        return density[:, len(first) :].sum(axis=1) / density.sum(axis=1)

    return Simulation(predictors, truth, noise=noise, classes=("A", "B"))


_ARC = np.exp(1j * np.linspace(0, np.pi, 40))
_RING = np.exp(1j * np.linspace(0, 2 * np.pi, 40, endpoint=False))

SIMULATIONS = {
    "salary": Simulation(_players, _salary, n_rows=260),
    "smooth": Simulation(_square, _smooth),
    "step": Simulation(_one, lambda x, _: np.where(x["x"] < 5.5, 2.0, 4.5)),
    "line": Simulation(_one, lambda x, _: 1 + 0.5 * x["x"]),
    "curve": Simulation(_one, lambda x, _: 3 + 1.5 * np.sin(0.8 * x["x"])),
    "plane": Simulation(_square, lambda x, _: 1 + 2 * x["x1"] - 1.5 * x["x2"]),
    "box": Simulation(_square, lambda x, _: 2.5 * ((x["x1"] > 0.3) & (x["x2"] < -0.2))),
    "interaction": Simulation(_patients, lambda x, _: np.where(x["age"] < 0.4, 1, -1) * x["dose"]),
    "xor": Simulation(_square, lambda x, _: 2.0 * ((x["x1"] > 0) != (x["x2"] > 0))),
    "moons": _two_curves(_ARC - 0.5 - 0.25j, 0.5 + 0.25j - _ARC, noise=0.25),
    "circles": _two_curves(1.1 * _RING, 0.45 * _RING, noise=0.2),
    "diagonal": Simulation(
        _square,
        lambda x, noise: _logistic((x["x2"] - x["x1"]) / max(noise, 1e-9)),
        noise=0.15,
        classes=("A", "B"),
    ),
    "loans": Simulation(_applicants, _default_risk, 400, 1.0, ("repaid", "defaulted")),
    "friedman": Simulation(lambda key, n, _: _numbered(_uniforms(key, 10, n)), _friedman, 300, 1.0),
    "correlated": Simulation(
        _correlated, lambda x, _: x["x1"] + 0.3 * sum(x[f"x{j}"] for j in range(2, 11)), 150, 2.0
    ),
    "wide": Simulation(
        lambda key, n, _: _numbered((4 * _uniforms(key, 1000, n) - 2).round(4)),
        lambda x, _: 2 * x["x1"] + 1.5 * x["x2"] + 1.5 * x["x3"] + x["x4"] + x["x5"],
        n_rows=80,
        noise=1.0,
    ),
    "dose": Simulation(_trial, _recovery, noise=5.0),
    "machine": Simulation(_inspections, lambda x, _: 20 + 1.5 * x["Hours"], 120, 4.0),
    "slant": Simulation(_square, lambda x, _: 2.5 * (x["x1"] + x["x2"] > 0)),
    "hospital": _hospital(elderly_share=0.02),
    "hospital-other": _hospital(elderly_share=0.55),
    "coins": Simulation(
        lambda key, n, _: _numbered(_uniforms(key, 5, n).round(4)),
        lambda x, _: np.full(len(x["x1"]), 0.5),
        n_rows=100,
        classes=("heads", "tails"),
    ),
    "beach": Simulation(_beach_days, _rescue_risk, 300, 1.0, ("calm", "rescue")),
}
