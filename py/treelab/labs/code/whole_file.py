"""All of a student's functions as one file, which needs only numpy."""

import textwrap
from collections.abc import Mapping

from treelab.arrays import Floats
from treelab.data.datasets import DATASETS
from treelab.labs.code.names import kept_apart
from treelab.labs.code.pictures import plane_of
from treelab.labs.code.sources import given, solution
from treelab.labs.code.spec import NAMES, Settings
from treelab.labs.kit.study import study_of

OPENING = '''"""Regression trees from scratch, written in Tree Lab. This file needs only numpy.

Run it to grow, prune, bag and boost on the table at its end, or import its functions.
"""

'''

DEMONSTRATION = """\
def demonstrate():
{table}
    X, y = data[:, :-1], data[:, -1]

    def report(model, predictions):
        print(f"{{model}}, training error: {{np.mean((y - np.asarray(predictions)) ** 2):.6g}}")

    tree = grow(X, y, {depth})
    print("leaves:", len(leaves(tree)))
    print("weakest link:", weakest_link(tree) if tree.children else None)
    print("your impurity of all the rows:", impurity(y))
    report("tree", predict(tree, X))
    report("bagging", bagging(X, y, X, {trees}, {depth}, np.random.default_rng({seed})))

    def small_tree(X, target):
        return np.asarray(predict(grow(X, target, 1), X))

    fit = np.full(len(y), y.mean())
    for _ in range({rounds}):
        fit = np.asarray(boosting_update(X, y, fit, {rate}, small_tree))
    report("boosting", fit)


if __name__ == "__main__":
    demonstrate()
"""


def whole_file(settings: Settings, sources: Mapping[str, str]) -> str:
    """Return the file. A function that is not among the student's sources is the reference's."""
    steps = {"given": given()}
    steps.update((name, sources.get(name, solution(name))) for name in NAMES)
    opening, *functions, ending = kept_apart(steps | {"demonstrate": _demonstration(settings)})
    parts = [
        f"""# {"Yours" if name in sources else "The reference's"}: {name}\n{source.strip()}\n"""
        for name, source in zip(NAMES, functions, strict=True)
    ]
    return "\n\n".join([OPENING + opening, *parts, ending])


def _demonstration(settings: Settings) -> str:
    study = plane_of(study_of(settings), False).study
    dataset, training = DATASETS[study.name], study.training
    columns = ", ".join([*training.schema.names, dataset.response])
    about = f"{dataset.title}: {columns}. {dataset.credit}"
    rows = ", ".join(_row([*x, y]) for x, y in zip(training.X, training.y, strict=True))
    table = [
        *textwrap.wrap(about, 96, initial_indent="    # ", subsequent_indent="    # "),
        "    data = np.array([",
        *textwrap.wrap(
            rows, 96, initial_indent=" " * 8, subsequent_indent=" " * 8, break_on_hyphens=False
        ),
        "    ], dtype=float)",
    ]
    return DEMONSTRATION.format(**vars(settings) | {"table": "\n".join(table)})


def _row(values: list[Floats]) -> str:
    return f"[{','.join(repr(float(value)).removesuffix('.0') for value in values)}]"
