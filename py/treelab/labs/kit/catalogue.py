"""What the page knows of a data set before it fits anything, thumbnail included."""

from dataclasses import replace

import numpy as np

from treelab.frozen import frozen
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.study import COPIES, Study

THUMBNAIL_POINTS = 110


@frozen
class DatasetEntry:
    """A data set as the picker and the controls see it."""

    id: str
    title: str
    about: str
    credit: str
    is_classes: bool
    is_date: bool  # whether the response is a date, held as days since 1970
    is_simulated: bool
    has_categories: bool
    rows: int
    predictors: int
    notes: tuple[str, ...]  # on the guesses that nobody has previewed
    repeats: dict[str, str] | None  # a note on identical rows, for each value of `copies`
    thumbnail: list[list[int]]  # x, y and shade from 0 to 99, or x, y and class


def entry_of(study: Study) -> DatasetEntry:
    """Return a study's entry."""
    scene, schema = Plane(study).scene(), study.training.schema
    points, span = scene.points, (0, 99)
    x, y = np.interp(points.x, scene.x.domain, span), np.interp(points.y, scene.y.domain, span)
    value = (
        points.value if study.is_classes else np.interp(points.value, scene.response.domain, span)
    )
    dots = np.column_stack((x, y, value))
    dots = dots[~np.isnan(dots).any(axis=1)]
    return DatasetEntry(
        id=study.name,
        title=study.dataset.title,
        about=study.dataset.about,
        credit=study.dataset.credit,
        is_classes=study.is_classes,
        is_date=schema.response.is_date,
        is_simulated=study.simulation is not None,
        has_categories=any(schema.levels),
        rows=len(study.table),
        predictors=len(schema.names),
        notes=study.dataset.notes,
        repeats=_repeat_notes(study),
        thumbnail=dots[:: len(dots) // THUMBNAIL_POINTS + 1].round().astype(int).tolist(),
    )


def _repeat_notes(study: Study) -> dict[str, str] | None:
    """Return what to say of a table's identical rows under each value of the setting `copies`."""
    if study.simulation or not (repeats := study.whole.repeats()).count:
        return None
    return {
        choice: (repeats if copies is None else replace(repeats, are_copies=copies)).note
        for choice, copies in COPIES.items()
    }
