"""What the page is sent about the resamples grown so far."""

import math

import numpy as np

from treelab.arrays import Floats
from treelab.engine.trees import Trees
from treelab.labs.kit.pictures import partition_picture, tree_picture
from treelab.labs.kit.plane import Plane, domain_of
from treelab.labs.kit.protocol import Picture
from treelab.labs.kit.study import Study
from treelab.labs.stability.experiment import Movement, Root, tally_roots
from treelab.models.split_matching import matching_splits

GALLERY = 48
GRID = 60
MAX_ROOTS = 20
MAX_RULES = 4
MAX_BINS = 70
MAX_GRID_VALUES = 1_000_000
MAX_BOXES = 30_000
"""No more trees are drawn after this many cuts and regions, which many levels can make."""

MAX_ROWS = 2000
"""Predictions are compared at no more rows than this, evenly spaced through the table."""


def row_stride(study: Study) -> int:
    """Return the step between the rows at which predictions are compared."""
    return math.ceil(len(study.table) / MAX_ROWS)


class Record:
    """The resamples so far, each compared with the original tree."""

    def __init__(self, plane: Plane, original: Trees) -> None:
        self.plane, self.original = plane, original
        self._batches: list[Trees] = []
        self._gallery: list[Picture] = []
        self._cuts: list[Picture] = []
        self._n_boxes = 0
        self._survivals = np.zeros(len(original.column))
        self._at_rows = Movement(plane.study, plane.study.training.X[:: row_stride(plane.study)])
        size = min(GRID, math.isqrt(MAX_GRID_VALUES // len(plane.held)))
        self._on_plane = Movement(plane.study, plane.grid(size))

    def __len__(self) -> int:
        return sum(map(len, self._batches))

    def add(self, trees: Trees) -> None:
        """Count one more batch."""
        twin, owners = (
            matching_splits(self.original, trees, self.plane.study.training.X),
            trees.owners(),
        )
        survived = np.zeros((len(trees), len(self._survivals)), bool)
        survived[owners[twin >= 0], twin[twin >= 0]] = True
        self._survivals += survived.sum(axis=0)
        for number, root in enumerate(trees.roots.tolist()):
            if self._n_boxes > MAX_BOXES:
                break
            if len(self._gallery) < GALLERY:
                picture = tree_picture(trees.take(number), self.plane)
                self._gallery.append(picture | {"twin": twin[owners == number]})
                self._n_boxes += len(picture["regions"]["node"])
            else:
                picture = partition_picture(trees, self.plane, root)
            self._cuts.append(picture["cuts"])
            self._n_boxes += len(picture["cuts"]["node"])
        self._at_rows.add(trees)
        self._on_plane.add(trees)
        self._batches.append(trees)

    def picture(self) -> Picture:
        """Return all that changes as resamples are added."""
        study = self.plane.study
        roots = tally_roots(study, self._batches)
        return {
            "grown": len(self),
            "roots": [_root_picture(root, study, len(self)) for root in roots[:MAX_ROOTS]],
            "rootColumns": len(roots),
            "survival": self._survivals / len(self),
            "gallery": [*self._gallery],
            "cuts": {key: np.hstack([cuts[key] for cuts in self._cuts]) for key in self._cuts[0]},
            "overlaid": len(self._cuts),
            "movement": self._movement_picture(),
            "notes": self.plane.notes + self._notes(len(self) - sum(r.count for r in roots)),
        }

    def _movement_picture(self) -> Picture:
        training, mean = self.plane.study.training, self._at_rows.spread().mean()
        # What there would be if each tree gave the response of a random row, or a random class.
        by_chance = training.y.std() if training.classes is None else 1 - 1 / len(training.classes)
        return {
            "grid": self._on_plane.spread(),
            "mean": mean,
            "byChance": by_chance,
            "share": mean / by_chance if by_chance else 0.0,
        }

    def _notes(self, n_unsplit: int) -> list[str]:
        if n_unsplit == len(self):
            return ["No split lowers the error in any resample, so every tree is a single leaf."]
        notes = [f"No split lowers the error in {n_unsplit} of the resamples."] if n_unsplit else []
        if len(self._cuts) < len(self):
            notes.append(f"The map has room for the cuts of only {len(self._cuts)} resamples.")
        return notes


def _root_picture(root: Root, study: Study, n_resamples: int) -> Picture:
    schema, x = study.training.schema, study.training.X[:, root.column]
    name = schema.names[root.column]
    return {
        "name": name,
        "count": root.count,
        "share": root.count / n_resamples,
        "rules": [
            {"text": text, "count": count, "share": count / n_resamples}
            for (text, _), count in root.rules.most_common(MAX_RULES)
        ],
        "axis": {"title": name, "domain": domain_of(x), "is_date": name in schema.dates},
        "thresholds": _thresholds_picture(root.thresholds, x) if len(root.thresholds) else None,
    }


def _thresholds_picture(thresholds: Floats, x: Floats) -> Picture:
    """Return a histogram whose bins are centred on round numbers, and the span that it covers."""
    x_range = np.nanmax(x) - np.nanmin(x)
    power = math.floor(math.log10(x_range / MAX_BINS))
    widths = (float(f"{lead}e{power}") for lead in (1, 2, 5, 10, 20))
    width = next(width for width in widths if width * MAX_BINS >= x_range)
    centres, counts = np.unique(np.rint(thresholds / width), return_counts=True)
    return {
        "bins": {"from": (centres - 0.5) * width, "to": (centres + 0.5) * width, "count": counts},
        "low": thresholds.min(),
        "high": thresholds.max(),
        "shareOfRange": np.ptp(thresholds) / x_range,
    }
