"""The two axes that data are drawn on. Any other predictors are held at one row's values."""

import numpy as np

from treelab.arrays import Array, Floats, unit_of
from treelab.data.schema import Schema
from treelab.labs.kit.scene import MAX_DRAWN, Axis, Points, Response, Scene
from treelab.labs.kit.settings import PlaneSettings
from treelab.labs.kit.study import Study

RESPONSE = -1
"""With one predictor, the vertical axis is the response."""


def domain_of(values: Array) -> tuple[float, float]:
    """Return a range a little wider than some values, starting at 0 if that is near."""
    values = values[~np.isnan(values)].clip(-MAX_DRAWN, MAX_DRAWN)
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    margin = 0.04 * (high - low) or 0.1 * abs(high) or 1.0
    return 0.0 if 0 < low <= 1.2 * margin < high else low - margin, high + margin


def axis_over(study: Study, schema: Schema, column: int, values: Array) -> Axis:
    """Return a predictor's axis, which holds some of its values or else all its levels."""
    name, levels = schema.names[column], schema.levels[column]
    domain = (-0.5, len(levels) - 0.5) if levels else domain_of(values)
    return Axis(column, name, study.label(name), levels, domain, name in schema.dates)


class Plane:
    """The plane that the keys `x`, `y` and `row` choose."""

    def __init__(self, study: Study, settings: PlaneSettings | None = None) -> None:
        self.study, self.notes = study, list[str]()
        training = study.training
        names = training.schema.names
        x, y, row = (settings.x, settings.y, settings.row) if settings else ("", "", None)
        for key, name in (("x", x), ("y", y)):
            if name and name not in names:
                self.notes.append(
                    f"“{key}” names no predictor of this data set; using the default."
                )
        usual = [name for name in dict.fromkeys((*study.dataset.axes, *names[:3])) if name in names]
        across = x if x in names else next((name for name in usual if name != y), usual[0])
        up = [name for name in (y, *usual[1:], usual[0]) if name in names and name != across]
        self.x = self._axis(names.index(across))
        self.y = self._axis(names.index(up[0]) if up else RESPONSE)
        if row and row > len(training.y):
            self.notes.append(
                f"“row” is past the last row, {len(training.y)}; using a typical one."
            )
        self.row = row - 1 if row and row <= len(training.y) else _typical_row(training.X)
        self.held: Floats = training.X[self.row]

    def _values(self, column: int) -> Array:
        training = self.study.training
        return training.y if column == RESPONSE else training.X[:, column]

    def _axis(self, column: int) -> Axis:
        schema, classes = self.study.training.schema, self.study.training.classes
        if column != RESPONSE:
            return axis_over(self.study, schema, column, self._values(column))
        name, levels = self.study.dataset.response, () if classes is None else tuple(classes)
        domain = (-0.5, len(levels) - 0.5) if levels else domain_of(self._values(column))
        return Axis(column, name, self.study.label(name), levels, domain, schema.response.is_date)

    def grid(self, size: int, below: Floats | None = None) -> Floats:
        """Return coded rows over the plane: size × size from the bottom left, or size along x.

        They come after any rows that they are put `below`.
        """
        is_flat, start = self.y.column == RESPONSE, 0 if below is None else len(below)
        X = np.tile(self.held, (start + (size if is_flat else size * size), 1))
        X[:start] = 0 if below is None else below
        X[start:, self.x.column] = np.tile(self.x.grid(size), 1 if is_flat else size)
        if not is_flat:
            X[start:, self.y.column] = self.y.grid(size).repeat(size)
        return X

    def scene(self) -> Scene:
        """Return the axes, the points and the response's scale."""
        study, training = self.study, self.study.training
        across, up = (axis.positions(self._values(axis.column)) for axis in (self.x, self.y))
        response = Response(
            title=study.label(study.dataset.response),
            classes=None if training.classes is None else training.classes.tolist(),
            domain=(training.y.min(), training.y.max()),
            is_date=training.schema.response.is_date,
            has_times=training.schema.response.has_times,
        )
        return Scene(
            x=self.x,
            y=self.y,
            points=Points(across, up, training.y),
            response=response,
            unit=study.dataset.unit,
            columns=training.schema.names,
            held_row=self.row if training.X.shape[1] > 2 else None,
            undrawn=int((np.isnan(across) | np.isnan(up)).sum()),
        )


def _typical_row(X: Floats) -> int:
    """Return the row nearest the middle of the data, judged on its first few predictors."""
    X = X[:, :30] / unit_of(X[:, :30])
    filled = np.nan_to_num(X)
    distances = np.abs(X - filled.mean(axis=0)) / (
        np.abs(filled - filled.mean(axis=0)).mean(axis=0) + 1e-300
    )
    return int(np.nan_to_num(distances, nan=10).sum(axis=1).round(6).argmin())
