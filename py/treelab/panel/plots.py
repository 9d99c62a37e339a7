"""`plot`: lines, points, bars, histograms and models, for the page's widgets to draw."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from treelab.arrays import Array, Floats
from treelab.checks import check_choice, check_whole
from treelab.data.columns import as_label, is_text, present, typed_column
from treelab.data.days import holds_dates, in_days
from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.models.estimator import Estimator
from treelab.panel.model_pictures import ModelPicture, model_picture

Style = Literal["line", "points", "bars", "histogram"]
STYLES = (None, "line", "points", "bars", "histogram")

MAX_POINTS = 100_000
MAX_SERIES = 12
MAX_BINS = 500


@frozen
class Series:
    """One curve, or one colour of points or bars. In a histogram, x has the edges of the bins."""

    name: str
    x: Floats
    y: Floats


@frozen
class ChartAxis:
    """If it has levels, the values along it are their numbers."""

    title: str
    levels: tuple[str, ...] = ()
    is_date: bool = False


@frozen
class Chart:
    """What `plot` makes of some numbers."""

    style: Style
    title: str
    x: ChartAxis
    y: ChartAxis
    series: list[Series]
    kind: Literal["chart"] = "chart"


def _draw_natively(picture: Chart | ModelPicture) -> None:
    from treelab.panel.native_plots import draw

    draw(picture)


SCREEN: ContextVar[Callable[[Chart | ModelPicture], None]] = ContextVar(
    "screen", default=_draw_natively
)
"""Where plots go: to the Python panel while it runs some code, and otherwise to matplotlib."""


def plot(
    x: Any,
    y: Any = None,
    response: Any = None,
    /,
    *,
    kind: Style | None = None,
    by: Any = None,
    bins: int = 20,
    axes: Sequence[str] = (),
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
) -> None:
    """Draw y against x; or with `plot(model)` or `plot(model, X, y)`, a model's partition.

    y may be a dict of several series, and `by` divides one series into groups. Without a `kind`,
    names get bars, numbers that rise get a line, and any others points.
    """
    if isinstance(x, Estimator):
        x.schema_  # noqa: B018  (raises NotFittedError)
        picture = model_picture(x, y, response, axes)
        if not (picture and picture.scene):
            raise InputError("Give the rows to draw the model over: plot(model, X, y).")
        return SCREEN.get()(replace(picture, title=str(title) or picture.title))
    if response is not None:
        raise InputError('plot takes x and y, and options by name, such as kind="points".')
    check_choice("kind", kind, STYLES)
    if kind == "histogram":
        chart = _histogram(x, y, by, check_whole("bins", bins, 1))
    else:
        chart = _chart(x, y, by, kind)
    across = replace(chart.x, title=str(xlabel) or chart.x.title)
    up = replace(chart.y, title=str(ylabel) or chart.y.title)
    return SCREEN.get()(replace(chart, title=str(title), x=across, y=up))


def _chart(x: Any, y: Any, by: Any, style: Style | None) -> Chart:
    if y is None:
        x, y = _both_from(x)
    across, ys = _column(x, "x"), _named_columns(y, "y")
    for name, values in ys.items():
        _check_numbers(values, name or "y", len(across))
    if style == "bars" or is_text(across):
        labels = [as_label(label) for label in across.tolist()]
        numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
        places, levels = np.array([numbers[label] for label in labels], float), tuple(numbers)
        style = style or ("bars" if len(levels) == len(labels) else "points")
    else:
        places, levels = in_days(across), ()
    series = [
        Series(name, places[rows], in_days(values)[rows]) for name, values, rows in _groups(ys, by)
    ]
    style = style or ("line" if all((np.diff(s.x) > 0).all() for s in series) else "points")
    if style == "bars" and any(len(set(each.x)) < len(each.x) for each in series):
        raise InputError('Bars need one value for each name. To count names, use kind="histogram".')
    up = ChartAxis("y", is_date=all(map(holds_dates, ys.values())))
    return Chart(style, "", ChartAxis("x", levels, holds_dates(across) and not levels), up, series)


def _both_from(values: Any) -> tuple[Any, Any]:
    """Return x and y for a dict of numbers, or for series that are drawn against 0, 1, 2, …"""
    if isinstance(values, Mapping) and values and all(map(np.isscalar, values.values())):
        return list(values), list(values.values())
    first = next(iter(_named_columns(values, "y").values()))
    return np.arange(len(first)), values


def _histogram(x: Any, y: Any, by: Any, n_bins: int) -> Chart:
    if y is not None:
        raise InputError("A histogram takes one list of values, or a dict of several.")
    if n_bins > MAX_BINS:
        raise InputError(f"A histogram can have at most {MAX_BINS} bins.")
    groups = {name: values[rows] for name, values, rows in _groups(_named_columns(x, "x"), by)}
    if any(map(is_text, groups.values())):
        return _counts(groups)
    days = {name: in_days(values) for name, values in groups.items()}
    finite = {name: values[np.isfinite(values)] for name, values in days.items()}
    edges = np.histogram_bin_edges(np.concatenate(list(finite.values())), n_bins)
    series = [
        Series(name, edges, np.histogram(values, edges)[0].astype(float))
        for name, values in finite.items()
    ]
    across = ChartAxis("x", is_date=all(map(holds_dates, groups.values())))
    return Chart("histogram", "", across, ChartAxis("Count"), series)


def _counts(groups: dict[str, Array]) -> Chart:
    """Return bars that count each name."""
    counts = {
        name: Counter(map(as_label, values[present(values)].tolist()))
        for name, values in groups.items()
    }
    levels = tuple(sorted(set().union(*counts.values())))
    places = np.arange(len(levels), dtype=float)
    series = [
        Series(name, places, np.array([count[level] for level in levels], float))
        for name, count in counts.items()
    ]
    return Chart("bars", "", ChartAxis("x", levels), ChartAxis("Count"), series)


def _column(values: Any, name: str) -> Array:
    if np.ndim(values) == 0 and isinstance(values, Iterable) and not isinstance(values, str):
        values = list(values)  # a generator, or a dict's values
    if np.shape(values)[1:] == (1,):
        values = np.asarray(values)[:, 0]
    column = typed_column(values, name)
    if not 0 < len(column) <= MAX_POINTS:
        raise InputError(f"plot takes 1 to {MAX_POINTS:,} values, but {name} has {len(column):,}.")
    return column


def _named_columns(values: Any, name: str) -> dict[str, Array]:
    if not isinstance(values, Mapping):
        return {"": _column(values, name)}
    _check_count(len(values))
    return {str(key): _column(each, str(key)) for key, each in values.items()}


def _groups(columns: dict[str, Array], by: Any) -> list[tuple[str, Array, Array | slice]]:
    """Return each series's name, the column that it comes from, and its rows there."""
    if by is None:
        return [(name, values, slice(None)) for name, values in columns.items()]
    if len(columns) > 1:
        raise InputError("plot takes several series, or groups of one series, but not both.")
    labels, (values,) = _column(by, "by"), columns.values()
    if len(labels) != len(values):
        raise InputError(f"by has {len(labels)} values, but there are {len(values)} to draw.")
    groups = sorted(set(labels[present(labels)].tolist()))
    _check_count(len(groups))
    return [(as_label(group), values, labels == group) for group in groups]


def _check_count(n_series: int) -> None:
    if not 0 < n_series <= MAX_SERIES:
        raise InputError(f"plot draws 1 to {MAX_SERIES} series or groups, not {n_series:,}.")


def _check_numbers(values: Array, name: str, length: int) -> None:
    if is_text(values):
        raise InputError(f'{name} holds text. To count its names, use kind="histogram".')
    if len(values) != length:
        raise InputError(f"x has {length} values, but {name} has {len(values)}.")
