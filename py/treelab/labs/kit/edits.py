"""Points that a student has added, moved or deleted.

    study = edited_study(settings)         in place of study_of; it may have no rows at all
    plane = EditedPlane(study, settings)   in place of Plane; its `notes` include the edits' own

No model can be fitted to no rows, so check `len(study.table)` first.

The key `edits` holds edits in order, joined by `_`. Each is a letter, a row of the table as it
stands by then, and pairs of a column (−1 for the response) and its value (a level's number).

    m3,0,5.2,-1,7    move row 3: predictor 0 becomes 5.2, and the response 7
    a0,0,4,-1,2.5    add a copy of row 0, with these changes, as the last row
    d3               delete row 3
"""

from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache

import numpy as np

from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.labs.kit.declarations import number, text
from treelab.labs.kit.plane import RESPONSE, Plane, domain_of
from treelab.labs.kit.scene import Axis, Points, Scene
from treelab.labs.kit.settings import PlaneSettings
from treelab.labs.kit.study import Study, study_of
from treelab.models.responses import MAX_RESPONSE, numeric_response
from treelab.models.training import Training

Cells = dict[str, float | str]
"""New values of one row, by column."""


_EDIT = r"[amd]\d+(,-?\d+,-?[\d.]+(e[+-]?\d+)?)*"


@frozen
class EditSettings(PlaneSettings):
    """What `edited_study` reads too."""

    edits: str = text(
        "Edits",
        f"^{_EDIT}(_{_EDIT})*$",
        "a list of edits, such as m3,0,5.2,-1,7_d4",
        about="The points added, moved and deleted",
        reset_by=("data", "seed", "rows", "noise", "holdout", "train"),
        made="changes to the points",
    )


def brush() -> int:
    """Declare the response of new points, for a lab that draws two predictors."""
    about = "Which of the offered responses a point added between two predictors gets"
    return number("New points", 0, 0, 9999, about=about, view_only=True, reset_by=("data",))


@dataclass(frozen=True, eq=False)
class EditedStudy(Study):
    """A study after some edits. Its levels, classes and test rows are those of the original."""

    original: Study
    sources: list[int]  # for each row, the original row that it began as
    changes: dict[int, Cells]  # by row
    n_ignored: int

    @cached_property
    def training(self) -> Training:
        """The training rows, coded."""
        before = self.original.training
        if self.table is self.original.table:
            return before
        if not self.sources:
            return replace(before, X=before.X[:0], y=before.y[:0])
        training = self.original.coded(self.table)
        if training.classes is None:  # edits can also leave the responses too close together
            numeric_response(training.y, len(training.y))
        return training

    @cached_property
    def test(self) -> Training | None:
        """The test rows, which edits leave alone."""
        return self.original.test


def edited_study(settings: EditSettings) -> EditedStudy:
    """Return the study that the data settings describe, after the edits in `edits`."""
    return apply_edits(study_of(settings), settings.edits)


@lru_cache(maxsize=4)
def apply_edits(study: Study, edits: str) -> EditedStudy:
    """Return a study after some edits, skipping any that do not fit it."""
    rows: list[tuple[int, Cells]] = [(row, {}) for row in range(len(study.table))]
    n_ignored = 0
    for edit in filter(None, edits.split("_")):
        try:
            _apply(edit, rows, study)
        except (ValueError, IndexError):
            n_ignored += 1

    sources = [source for source, _ in rows]
    changes = {row: cells for row, (_, cells) in enumerate(rows) if cells}
    table = study.table[np.array(sources, np.intp)] if edits else study.table
    for row, cells in changes.items():
        for name, value in cells.items():
            table[name][row] = value
    kept = {field.name: getattr(study, field.name) for field in fields(Study)}
    kept["table"] = table
    return EditedStudy(
        **kept, original=study, sources=sources, changes=changes, n_ignored=n_ignored
    )


def _apply(edit: str, rows: list[tuple[int, Cells]], study: Study) -> None:
    kind, (place, *pairs) = edit[0], edit[1:].split(",")
    row = int(place)
    cells = dict(
        _cell(study, int(column), float(value))
        for column, value in zip(pairs[::2], pairs[1::2], strict=True)
    )
    if kind == "d":
        del rows[row]
        return
    source, earlier = rows[row] if rows or kind != "a" else (0, {})
    if kind == "a":
        rows.append((source, earlier | cells))
    else:
        rows[row] = (source, earlier | cells)


def _cell(study: Study, column: int, value: float) -> tuple[str, float | str]:
    schema, classes = study.training.schema, study.training.classes
    if column == RESPONSE:
        name, levels = study.dataset.response, () if classes is None else tuple(classes)
    else:
        name, levels = schema.names[column], schema.levels[column]
    if not abs(value) <= MAX_RESPONSE or (levels and value < 0) or column < RESPONSE:
        raise InputError(f"{name!r} cannot be {value}.")
    return name, levels[int(value)] if levels else value


class EditedPlane(Plane):
    """A plane whose axes, colours and slice are the original's, so that a drag moves one point."""

    def __init__(
        self, study: EditedStudy, settings: PlaneSettings, kind: type[Plane] = Plane
    ) -> None:
        """`kind` chooses the axes."""
        self._original = kind(study.original, replace(settings, row=None))
        if study.sources:
            typical = self._original.row
            row = study.sources.index(typical) + 1 if typical in study.sources else None
            super().__init__(study, replace(settings, row=settings.row or row))
            self.x = self._steadied(self._original.x)
            self.y = self._steadied(self._original.y)
        else:
            vars(self).update(vars(self._original), study=study)
        if study.n_ignored:
            self.notes.append(f"Edits that do not fit these data were skipped: {study.n_ignored}.")

    def _steadied(self, axis: Axis) -> Axis:
        """Return an original axis, widened only if a link has put points beyond it."""
        values, (low, high) = self._values(axis.column), axis.domain
        if not ((values < low) | (values > high)).any():
            return axis
        return replace(axis, domain=domain_of(np.append(values, axis.domain)))

    def scene(self) -> Scene:
        """Return the scene, which may hold no points."""
        before, nothing = self._original.scene(), np.empty(0)
        if len(self.study.table):
            return replace(super().scene(), response=before.response)
        return replace(before, points=Points(nothing, nothing, nothing), held_row=None, undrawn=0)
