"""The case to explain: one of a table's rows, with any values that the student typed over it."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from treelab.arrays import Array, Floats, Indices
from treelab.data.schema import Schema
from treelab.jobs import Job
from treelab.labs.explain.spec import Case, Field, Range, Settings
from treelab.labs.kit.cache import cached
from treelab.labs.kit.models import Part, parts_of
from treelab.labs.kit.scene import Response
from treelab.labs.kit.study import Study
from treelab.models.rules import exact, value_text

FEW_FIELDS, MAX_FIELDS = 12, 100
ROWS_TO_CHOOSE_BY = 2000


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows that play one role, coded."""

    part: Part
    X: Floats
    y: Array | None

    @property
    def numbers(self) -> Indices:
        """Their numbers in the table, from 1."""
        return self.part.positions + 1


@dataclass(frozen=True, eq=False)
class Chosen:
    """A case, and where it came from."""

    x: Floats  # (predictors,), coded
    source: Rows | None  # none for a new case
    index: int  # among those rows
    typed: dict[int, float]  # by column
    notes: list[str]


@lru_cache(maxsize=2)
def rows_of(study: Study) -> dict[str, Rows]:
    """Return a study's rows by role."""
    schema, known = study.training.schema, {"training": study.training, "test": study.test}
    return {
        part.role: Rows(part, coded.X, coded.y)
        if (coded := known.get(part.role))
        else Rows(part, schema.encode(part.table[list(schema.names)]), None)
        for part in parts_of(study)
    }


def unseen_rows(study: Study) -> Rows:
    """Return the test rows, or failing those the training rows."""
    return rows_of(study)["test" if study.test else "training"]


@cached(keep=2)
def striking_row(study: Study) -> Job[int]:
    """Return the number of a row that is plainly of the rarest class, or plainly high."""
    training, rows = study.training, unseen_rows(study)
    some = study.table[:: -(-len(study.table) // ROWS_TO_CHOOSE_BY)]
    tree = study.tree(max_depth=2, min_samples_leaf=1 + len(some) // 10)
    coded = study.coded(some)
    yield 0.0
    yield from tree.learn(coded)
    outputs, is_whole = tree.outputs(rows.X), ~np.isnan(rows.X).any(axis=1)
    rarest = int(np.bincount(training.y).argmin()) if study.is_classes else 0
    is_rare = np.asarray(rows.y) == rarest if study.is_classes else is_whole
    return int(rows.numbers[np.lexsort((~is_whole, -outputs[:, rarest], ~is_rare))[0]])


def chosen_case(settings: Settings, study: Study) -> Job[Chosen]:
    """Return the case that the keys `row` and `case` describe."""
    schema, number, notes = study.training.schema, settings.row, []
    if number is not None and number > last_row(study):
        notes.append(f"“row” is past the last row, {last_row(study):,}; showing a striking one.")
    if number is None or notes:
        number = yield from striking_row(study)
    source = next((rows for rows in rows_of(study).values() if number in rows.numbers), None)
    index = int((source.numbers == number).argmax()) if source else 0
    x = source.X[index].copy() if source else np.full(len(schema.names), np.nan)

    typed = {}
    for place, _, cell in (each.partition(",") for each in settings.case.split("_") if each):
        if (value := value_of(schema, int(place) - 1, cell)) is None:
            notes.append(f"“case” has “{place},{cell}”, which fits no predictor, and was ignored.")
        else:
            typed[int(place) - 1] = value
    x[list(typed)] = list(typed.values())
    return Chosen(x, source, index, typed, notes[:2])


def last_row(study: Study) -> int:
    """Return the number of the table's last row."""
    return max(int(rows.numbers.max()) for rows in rows_of(study).values())


def value_of(schema: Schema, column: int, cell: str) -> float | None:
    """Return a cell of the key `case` as a coded value, or None if its predictor has no such."""
    if column >= len(schema.names):
        return None
    if not cell:
        return np.nan
    if not (levels := schema.levels[column]):
        return None if cell == "new" else float(cell)
    if cell == "new":
        return schema.new_level_code(column)
    return float(cell) - 1 if cell.isdigit() and 1 <= int(cell) <= len(levels) else None


def cell_of(schema: Schema, column: int, value: float) -> str:
    """Return a coded value as the key `case` spells it."""
    if np.isnan(value):
        return ""
    if levels := schema.levels[column]:
        return str(int(value) + 1) if value < len(levels) else "new"
    return exact(value)


def written_value(schema: Schema, column: int, value: float) -> str:
    """Return a coded value for a sentence."""
    if np.isnan(value):
        return "blank"
    if levels := schema.levels[column]:
        return levels[int(value)] if value < len(levels) else "a new level"
    if schema.names[column] in schema.dates and abs(value) < 1e6:
        return value_text(schema, column, value)
    return exact(float(f"{value:.6g}") if abs(value) < 1e4 else round(float(value), 2))


def describe_case(study: Study, chosen: Chosen, response: Response, importances: Floats) -> Case:
    """Return the case as a form. A long one has the most important predictors first."""
    source, ranked = chosen.source, (-importances).argsort(kind="stable")
    columns = list(dict.fromkeys([*ranked[:MAX_FIELDS].tolist(), *chosen.typed]))
    if len(columns) <= FEW_FIELDS:
        columns.sort()
    y = source.y if source and not chosen.typed else None
    return Case(
        row=int(source.numbers[chosen.index]) if source else 0,
        last_row=last_row(study),
        role=source.part.role if source else "",
        outcome=None if y is None else response.text(y[chosen.index]),
        n_typed=len(chosen.typed),
        fields=[_field(study, chosen, column) for column in columns],
    )


def _field(study: Study, chosen: Chosen, column: int) -> Field:
    schema, value, is_typed = study.training.schema, chosen.x[column], column in chosen.typed
    name, levels = schema.names[column], schema.levels[column]
    is_date = name in schema.dates
    is_as_spelled = levels or np.isnan(value) or (is_typed and not is_date)
    entry = (cell_of if is_as_spelled else written_value)(schema, column, value)
    remark = _remark(study, column, value) if is_typed or chosen.source else ""
    return Field(
        place=column + 1,
        name=name,
        title=study.label(name),
        levels=levels,
        is_date=is_date,
        range=None if levels else _range(study, column),
        value=value,
        entry=entry,
        is_typed=is_typed,
        remark=remark,
    )


@lru_cache(maxsize=2 * MAX_FIELDS)
def _known(study: Study, column: int) -> Floats:
    """Return a predictor's different values in the training rows, from the lowest."""
    x = study.training.X[:, column]
    return np.unique(x[~np.isnan(x)])


@lru_cache(maxsize=2 * MAX_FIELDS)
def _range(study: Study, column: int) -> Range | None:
    """Return a hundred round stops or more among a predictor's values, unless those are coarser."""
    known = _known(study, column)
    if len(known) < 2 or not 1e-9 < (width := float(known[-1]) - float(known[0])) < 1e15:
        return None
    decimals = 2 - math.floor(math.log10(width))
    while decimals > 0 and (known.round(decimals - 1) == known).all():
        decimals -= 1
    step = 10.0**-decimals
    low, high = math.ceil(known[0] / step - 1e-9), math.floor(known[-1] / step + 1e-9)
    return Range(*(round(n * step, decimals) for n in (low, high, 1)))


def _remark(study: Study, column: int, value: float) -> str:
    """Return what the trees do with a value that is like none in the training rows."""
    schema, known = study.training.schema, _known(study, column)
    if np.isnan(value) and not np.isnan(study.training.X[:, column]).any():
        return "No training row was blank here, so a split sends it the way that most went."
    if np.isnan(value) or not len(known):
        return ""
    if schema.is_unordered(column) and value not in known:
        return "No training row had this level, so a split sends it the way that most went."
    if not schema.levels[column] and not known[0] <= value <= known[-1]:
        end = written_value(schema, column, np.clip(value, known[0], known[-1]))
        return f"No training row went beyond {end}, so the trees treat it as that."
    return ""
