"""A model's Shapley values as the page draws them: one case's waterfall, and many rows at once."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from treelab.arrays import Floats
from treelab.frozen import frozen
from treelab.jobs import Job
from treelab.labs.explain.cases import unseen_rows, written_value
from treelab.labs.explain.spec import Bar, Line, Scale, Swarm, Waterfall
from treelab.labs.kit.cache import cached
from treelab.labs.kit.scene import Response
from treelab.labs.kit.study import Study
from treelab.lessons.numbers import Written, fixed, percent, significant
from treelab.models.boosting import GradientBoosting
from treelab.models.ensemble import Ensemble
from treelab.models.estimator import likeliest
from treelab.models.growing import TreeModel
from treelab.models.shapley import explain_rows

MAX_BARS, MAX_LINES = 12, 10
USUAL_ROWS, FEWEST_ROWS = 200, 20

USUAL_EFFORT = 5_000_000
"""Nodes × rows. A larger model is explained on fewer rows than usual."""


@frozen
class Explained:
    """A model's account of one case."""

    values: Floats  # (predictors,)
    base: float
    outputs: Floats  # its prediction, or each class's probability
    output: int  # which of those is explained: of two classes the second, of more the likeliest


@cached(keep=4)
def explain_case(study: Study, model: TreeModel, case: tuple[str, ...]) -> Job[Explained]:
    """Return the Shapley values of a coded case, given in `float.hex` so that blanks are equal."""
    X = np.array([[float.fromhex(value) for value in case]])
    (values,), (base,) = yield from explain_rows(model, X)
    outputs = model.outputs(X)[0]
    if len(outputs) <= 2:
        return Explained(values, float(base), outputs, len(outputs) - 1)
    output = int(likeliest(outputs))
    return Explained(values[:, output], float(base[output]), outputs, output)


def written_on(scale: Scale, value: float, response: Response) -> Written:
    """Return a place on the scale that Shapley values add up on."""
    if scale == "response":
        return Written(value, response.text(value))
    return percent(value, 1) if scale == "probability" else fixed(value, 2)


def written_step(scale: Scale, value: float, response: Response) -> Written:
    """Return a Shapley value, with its sign."""
    if scale == "probability":
        size = f"{fixed(100 * abs(value), 1).text} points"
    elif scale == "response" and response.is_date:
        size = f"{significant(abs(value)).text} days"
    else:
        size = written_on(scale, abs(value), response).text
    is_nothing = not set(size) & set("123456789")
    return Written(value, size if is_nothing else f"{'−' if value < 0 else '+'}{size}")


def waterfall_of(
    study: Study, model: TreeModel, x: Floats, explained: Explained, response: Response
) -> Waterfall:
    """Return a case's largest Shapley values, laid end to end from the base value."""
    schema, values, outputs = study.training.schema, explained.values, explained.outputs
    scale: Scale = "response"
    title, answer = f"Predicted {response.title}", response.text(outputs[0])
    if classes := response.classes:
        is_boosted = isinstance(model, GradientBoosting)
        scale = "probability" if not is_boosted else "log-odds" if len(classes) == 2 else "score"
        title = f"{scale.capitalize()} of {classes[explained.output]}"
        answer = classes[likeliest(outputs)]
    largest = (-np.abs(values).round(12)).argsort(kind="stable")[:MAX_BARS]
    total = explained.base + float(values.sum())
    bars = [
        Bar(
            name=schema.names[column],
            label=f"{schema.names[column]} = {written_value(schema, column, x[column])}",
            value=values[column],
            text=written_step(scale, values[column], response).text,
            end=end,
        )
        for column, end in zip(largest, explained.base + values[largest].cumsum(), strict=True)
    ]
    total_text = written_on(scale, total, response).text
    if scale in ("log-odds", "score"):
        total_text += f" ({percent(outputs[explained.output]).text})"
    base_text = written_on(scale, explained.base, response).text
    n_others = len(values) - len(bars)
    return Waterfall(
        scale, title, explained.base, base_text, bars, n_others, total, total_text, answer
    )


def rows_to_explain(study: Study, model: TreeModel) -> slice:
    """Return which of the `unseen_rows` are explained at once: as many as is quick."""
    batches = model.batches_ if isinstance(model, Ensemble) else []
    n_nodes = max(sum(len(trees.column) for trees in batches), 1)
    wanted = min(max(USUAL_EFFORT // n_nodes, FEWEST_ROWS), USUAL_ROWS)
    every = max(len(unseen_rows(study).X) // wanted, 1)
    return slice(0, wanted * every, every)


@dataclass(frozen=True, eq=False)
class _Many:
    X: Floats
    values: Floats  # (rows, predictors, outputs)


@cached(keep=2)
def _explain_many(study: Study, model: TreeModel) -> Job[_Many]:
    X = unseen_rows(study).X[rows_to_explain(study, model)]
    return _Many(X, np.atleast_3d((yield from explain_rows(model, X)).values))


def swarm_of(study: Study, model: TreeModel, explained: Explained, named: str) -> Job[Swarm]:
    """Return many rows' values for the leading predictors, and for a named one."""
    schema = study.training.schema
    rows = unseen_rows(study)
    many = yield from _explain_many(study, model)
    values = many.values[..., min(explained.output, many.values.shape[2] - 1)]
    sizes = np.abs(values).mean(axis=0)
    columns = (-sizes.round(12)).argsort(kind="stable")[:MAX_LINES].tolist()
    if schema.names.index(named) not in columns:
        columns[-1] = schema.names.index(named)
    lines = [
        Line(
            schema.names[column],
            sizes[column] / (sizes.sum() or 1),
            explained.values[column],
            schema.is_unordered(column),
            values[:, column],
            *_own_values(study, many, column),
        )
        for column in columns
    ]
    return Swarm(rows.numbers[rows_to_explain(study, model)], rows.part.role, lines)


@lru_cache(maxsize=2 * MAX_LINES)
def _own_values(study: Study, many: _Many, column: int) -> tuple[Floats, list[str]]:
    """Return where each row's value of a predictor ranks, from 0 to 1, and that value in words."""
    schema, x = study.training.schema, many.X[:, column]
    has_rank = ~np.isnan(x) & (not schema.is_unordered(column))
    distinct = np.unique(x[has_rank])
    ranks = np.where(has_rank, distinct.searchsorted(x) / max(len(distinct) - 1, 1), np.nan)
    return ranks, [written_value(schema, column, value) for value in x.tolist()]
