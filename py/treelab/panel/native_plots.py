"""Drawing with matplotlib what `plot` makes, where there is no page to draw it."""

from typing import Any

import numpy as np

from treelab.arrays import Array, Floats
from treelab.data.days import as_dates
from treelab.errors import InputError
from treelab.labs.kit.scene import Axis
from treelab.panel.model_pictures import GRID_SIZE, ModelPicture
from treelab.panel.plots import Chart, ChartAxis


def draw(picture: Chart | ModelPicture) -> None:
    """Show a picture in a window or a notebook."""
    try:
        from matplotlib import pyplot
    except ModuleNotFoundError:
        raise InputError("Outside the page, plot needs matplotlib. Install it with pip.") from None
    _, axes = pyplot.subplots()
    axes.set_title(picture.title)
    if isinstance(picture, Chart):
        _draw_chart(axes, picture)
    else:
        _draw_model(axes, picture)
    pyplot.show()


def _label(axes: Any, x: Axis | ChartAxis, y: Axis | ChartAxis) -> None:
    for side, axis in ((axes.xaxis, x), (axes.yaxis, y)):
        side.set_label_text(axis.title)
        if axis.levels:
            side.set_ticks(range(len(axis.levels)), axis.levels)


def _draw_chart(axes: Any, chart: Chart) -> None:
    def along(axis: ChartAxis, values: Floats) -> Array:
        return as_dates(values) if axis.is_date else values

    width = 0.8 / len(chart.series)
    for number, series in enumerate(chart.series):
        x, y = along(chart.x, series.x), along(chart.y, series.y)
        if chart.style == "histogram":
            axes.stairs(y, x, fill=True, alpha=0.6, label=series.name)
        elif chart.style == "bars":
            axes.bar(x - 0.4 + number * width, y, width, align="edge", label=series.name)
        else:
            axes.plot(x, y, "-" if chart.style == "line" else "o", label=series.name)
    if chart.series[0].name:
        axes.legend()
    _label(axes, chart.x, chart.y)


def _draw_model(axes: Any, picture: ModelPicture) -> None:
    scene, surface = picture.scene, picture.surface
    assert scene
    assert surface
    colours = dict(zip(("vmin", "vmax"), scene.response.domain, strict=True))
    if scene.y.column < 0:
        axes.plot(scene.x.grid(GRID_SIZE), surface.value, drawstyle="steps-mid")
    else:
        cells = np.reshape(surface.value, (GRID_SIZE, GRID_SIZE))
        extent = (*scene.x.domain, *scene.y.domain)
        axes.imshow(cells, extent=extent, origin="lower", aspect="auto", alpha=0.4, **colours)
    axes.scatter(scene.points.x, scene.points.y, c=scene.points.value, s=16, **colours)
    _label(axes, scene.x, scene.y)
