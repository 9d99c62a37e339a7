"""What the page knows of a data set before it fits anything, thumbnail included."""

from dataclasses import replace

import numpy as np

from treelab.labs.kit.plane import Plane
from treelab.labs.kit.protocol import Picture
from treelab.labs.kit.study import COPIES, Study

THUMBNAIL_POINTS = 110


def entry_of(study: Study) -> Picture:
    """Return the page's `DatasetEntry` for a study."""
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
        "id": study.name,
        "title": study.dataset.title,
        "about": study.dataset.about,
        "credit": study.dataset.credit,
        "isClasses": study.is_classes,
        "isDate": schema.response.is_date,
        "isSimulated": study.simulation is not None,
        "rows": len(study.table),
        "predictors": len(schema.names),
        "hasCategories": any(schema.levels),
        "notes": study.dataset.notes,
        "repeats": _repeat_notes(study),
        "thumbnail": dots[:: len(dots) // THUMBNAIL_POINTS + 1].round().astype(int).tolist(),
    }


def _repeat_notes(study: Study) -> dict[str, str] | None:
    """Return what to say of a table's identical rows under each value of the setting `copies`."""
    if study.simulation or not (repeats := study.whole.repeats()).count:
        return None
    return {
        choice: (repeats if copies is None else replace(repeats, are_copies=copies)).note
        for choice, copies in COPIES.items()
    }
