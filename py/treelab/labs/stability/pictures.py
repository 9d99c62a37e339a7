"""The resamples' trees as the page draws them."""

import math

import numpy as np

from treelab.arrays import Counts, Floats
from treelab.engine.trees import Trees
from treelab.jobs import Job
from treelab.labs.kit.pictures import Boxes, partition_of, tree_picture
from treelab.labs.kit.plane import Plane, domain_of
from treelab.labs.stability.spec import MAX_GALLERY, Histogram
from treelab.models.split_matching import matching_splits
from treelab.models.training import Training

MAX_BINS = 70
MAX_BOXES = 30_000  # cuts and regions, after which no more trees are drawn; many levels can do it


class Comparison:
    """The resamples' splits beside the original tree's."""

    def __init__(self, plane: Plane, original: Trees) -> None:
        self._plane, self._original, self._n_boxes = plane, original, 0
        self.gallery = [tree_picture(original, plane)]
        self.matches = [np.where(original.is_split, np.arange(len(original.column)), -1)]
        self.cuts: list[Boxes] = []
        self.survivals = np.zeros(len(original.column))

    def add(self, trees: Trees, counts: Counts) -> Job[None]:
        """Count the splits that some more trees repeat, and draw those trees that have room."""
        match = matching_splits(self._original, trees, self._plane.study.training.X)
        owners = trees.owners()
        survived = np.zeros((len(trees), len(self.survivals)), bool)
        survived[owners[match >= 0], match[match >= 0]] = True
        self.survivals += survived.sum(axis=0)
        for number, root in enumerate(trees.roots.tolist()):
            if self._n_boxes > MAX_BOXES:
                break
            yield number / len(trees)
            if len(self.gallery) <= MAX_GALLERY:
                picture = tree_picture(trees.take(number), self._plane, counts[number])
                self.gallery.append(picture)
                self.matches.append(match[owners == number])
                self.cuts.append(picture.cuts)
                self._n_boxes += len(picture.regions.node)
            else:
                self.cuts.append(partition_of(trees, self._plane, root)[1])
            self._n_boxes += len(self.cuts[-1].node)


def histogram_of(thresholds: Floats, training: Training, column: int) -> Histogram:
    """Return a histogram of some thresholds on one predictor."""
    x, schema = training.X[:, column], training.schema
    half_range = np.nanmax(x) / 2 - np.nanmin(x) / 2  # the whole could overflow
    power = math.floor(math.log10(half_range / (MAX_BINS / 2)))
    widths = (float(f"{lead}e{power}") for lead in (1, 2, 5, 10, 20))
    width = next(width for width in widths if width * (MAX_BINS / 2) >= half_range)
    centres, counts = np.unique(np.rint(thresholds / width), return_counts=True)
    with np.errstate(over="ignore"):  # a bin stops at the largest float
        starts, ends = np.nan_to_num([(centres - 0.5) * width, (centres + 0.5) * width])
    is_date = schema.names[column] in schema.dates
    spread = np.ptp(thresholds / 2) / half_range
    return Histogram(starts, ends, counts, domain_of(x), is_date, spread)
