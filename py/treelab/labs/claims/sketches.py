"""What an experiment finds, and the small pictures that go with it. `figures.js` draws them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from treelab.arrays import Array
from treelab.engine.trees import Trees
from treelab.labs.kit.pictures import tree_picture
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.protocol import Picture


@dataclass(frozen=True)
class Finding:
    """The outcome of one experiment on one sample."""

    holds: bool  # whether it bears the claim out
    numbers: Mapping[str, float]
    sketch: Picture


def line(label: str, color: str, x: Array, y: Array) -> Picture:
    """Return a named curve."""
    return {"style": "line", "label": label, "color": color, "x": x, "y": y}


def dots(color: str, x: Array, y: Array) -> Picture:
    """Return some points."""
    return {**line("", color, x, y), "style": "dots"}


def level(label: str, color: str, y: float) -> Picture:
    """Return a named horizontal line."""
    return {**line(label, color, np.zeros(0), np.array([y])), "style": "level"}


def curves(
    across: str,
    up: str,
    *series: Picture,
    log: bool = False,
    whole: bool = False,
    top: float | None = None,
    shaded: Array | None = None,
) -> Picture:
    """Return a plot of lines, dots and levels, cut off above `top`, with a span of x shaded."""
    x, y = {"title": across, "log": log, "whole": whole}, {"title": up, "top": top}
    return {"kind": "curves", "x": x, "y": y, "series": series, "shaded": shaded}


def bars(title: str, values: Mapping[str, float], colors: Sequence[str]) -> Picture:
    """Return named bars."""
    named = zip(values.items(), colors, strict=True)
    drawn = [{"name": name, "value": value, "color": color} for (name, value), color in named]
    return {"kind": "bars", "title": title, "bars": drawn}


def histogram(title: str, thresholds: Array, x: Array) -> Picture:
    """Return counts of resamples' thresholds, over the whole range of their predictor."""
    domain = x.min(), x.max()
    counts, edges = np.histogram(thresholds, 50, domain)
    bins = {"from": edges[:-1], "to": edges[1:], "count": counts}
    return {"kind": "histogram", "x": {"title": title, "domain": domain}, "bins": bins}


def partition(tree: Trees, plane: Plane, marked: int | None = None) -> Picture:
    """Return a tree's regions over its data, with one node outlined."""
    picture = tree_picture(tree, plane)
    return {"kind": "partition", "scene": plane.picture(), "tree": picture, "marked": marked}
