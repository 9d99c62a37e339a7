"""What the page knows of each data set before Python has started, thumbnail included."""

from typing import Any

import numpy as np

from treelab.data.datasets import DATASETS
from treelab.labs.shared.plane import Plane
from treelab.labs.shared.study import study_of

THUMBNAIL_POINTS = 110


def catalogue() -> list[dict[str, Any]]:
    """Return the page's `DatasetEntry` for every data set."""
    return [_entry(name) for name in DATASETS]


def _entry(name: str) -> dict[str, Any]:
    study = study_of({"data": name})
    scene, schema = Plane(study, {}).picture(), study.training.schema
    points = scene["points"]
    spans = (scene["x"]["domain"], scene["y"]["domain"], scene["response"]["domain"])
    x, y, value = (
        np.interp(points[key], span, (0, 99))
        for key, span in zip(("x", "y", "value"), spans, strict=True)
    )
    dots = np.column_stack((x, y, points["value"] if study.is_classes else value))
    dots = dots[~np.isnan(dots).any(axis=1)]
    return {
        "id": name,
        "title": study.dataset.title,
        "about": study.dataset.about,
        "credit": study.dataset.credit,
        "isClasses": study.is_classes,
        "isSimulated": study.simulation is not None,
        "rows": len(study.table),
        "predictors": len(schema.names),
        "hasCategories": any(schema.levels),
        "thumbnail": dots[:: len(dots) // THUMBNAIL_POINTS + 1].round().astype(int).tolist(),
    }
