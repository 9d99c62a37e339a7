"""What can be taken away: the models measured so far, and the script that makes the table."""

from dataclasses import replace
from functools import partial

from treelab.jobs import Job
from treelab.labs.compare.methods import methods_for, sample_of
from treelab.labs.compare.spec import Result, Row, Settings
from treelab.labs.kit.examples import Example, loading_lines
from treelab.labs.kit.metrics import metric_of
from treelab.labs.kit.models import NamedModel, parts_of
from treelab.labs.kit.selectors import select, select_if_any
from treelab.lessons.numbers import counted
from treelab.models.estimator import Estimator
from treelab.reference import boosting, forest

TEACHES = (forest.bagging, forest.random_forest, boosting.boost)


def models(settings: Settings, result: Result) -> Job[list[NamedModel]]:
    """Return the table's rows, then the curves' models at the line, each on every sample."""
    yield 1.0
    shown = [(row.key, row.name, row.trees) for row in _by_prominence(settings, result)]
    shown += [(c.key, c.name, int(c.at.starts[select(c.at, settings)])) for c in result.curves]

    def fit(key: str, trees: int | None, number: int) -> Job[Estimator]:
        sample = sample_of(settings, number)
        return methods_for(sample, settings)[key].fitted(trees, sample)

    return [
        NamedModel(
            (f"{name}, {counted(trees, 'tree')}" if trees else name)
            + (f", sample {number + 1}" if result.n_samples > 1 else ""),
            partial(fit, key, trees, number),
            partial(lambda number: parts_of(sample_of(settings, number)), number),
        )
        for key, name, trees in dict.fromkeys(shown)
        for number in range(result.n_samples or 1)
    ]


def example(settings: Settings, result: Result) -> Example:
    """Return what example.py is given. It seeds the models itself, sample by sample."""
    sample, rows = sample_of(settings), [row for row in result.rows if row.errors]
    methods = methods_for(replace(sample, seed=0), settings, oob_score=False)
    lines = [
        "samples = {}",
        f"for seed in range({settings.seed}, {settings.seed + (result.n_samples or 1)}):",
        *(f"    {line}" for line in loading_lines(sample, test=True, seed_name="seed")),
        "    samples[seed] = table, test",
        "models = {",
        *(f"    {_title(r)!r}: {methods[r.key].unfitted(r.trees)!r}," for r in rows),
        "}",
    ]
    metric = metric_of(settings, sample)
    values = {
        "pruned": {each.name: each.max_leaves for each in methods.values() if each.is_pruned},
        "response": sample.dataset.response,
        "scoring": metric.scoring,
        "perfect": metric.perfect_score,
    }
    return Example(lines, values | {"chosen": _title(_by_prominence(settings, result)[0])})


def _by_prominence(settings: Settings, result: Result) -> list[Row]:
    """Return the measured rows: any picked out, the first with the lowest error, then the rest."""
    rows, picked = result.rows, select_if_any(result.picked, settings)
    leading = [rows[picked]] if picked is not None else []
    leading += [row for row in rows if row.place == 1][:1]
    return [row for row in [*leading, *rows[1:], rows[0]] if row.errors]


def _title(row: Row) -> str:
    return f"{row.name}, {row.trees} trees" if row.trees else row.name
