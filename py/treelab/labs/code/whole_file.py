"""All of a student's functions as one file, which needs only numpy."""

import ast
import io
import textwrap
import tokenize
from collections.abc import Mapping

from treelab.arrays import Floats
from treelab.data.datasets import DATASETS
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

_TAKEN = {"np", "Node", "leaves", "demonstrate", *NAMES}


def whole_file(settings: Settings, sources: Mapping[str, str]) -> str:
    """Return the file. A function that is not among the student's sources is the reference's."""
    parts, taken = [OPENING + given()], set(_TAKEN)
    for name in NAMES:
        source = sources.get(name, solution(name))
        # In the lab each step has its own namespace, so a helper's name can be used twice.
        defined = _defined_in(source) - {name}
        source = _renamed(source, {each: f"{each}_for_{name}" for each in defined & taken})
        taken |= defined
        author = "Yours" if name in sources else "The reference's"
        parts.append(f"# {author}: {name}\n{source.strip()}\n")
    return "\n\n".join([*parts, _demonstration(settings)])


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


def _defined_in(source: str) -> set[str]:
    """Return the names that some code defines or assigns at its left margin."""
    names = set()
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names.add(statement.name)
        else:
            mentioned = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
            names |= {node.id for node in mentioned if isinstance(node.ctx, ast.Store)}
    return names


def _renamed(source: str, new_names: Mapping[str, str]) -> str:
    lines = io.StringIO(source).readlines()
    tokens = list(tokenize.generate_tokens(io.StringIO(source).readline))
    for before, token in reversed(list(zip([tokens[-1], *tokens], tokens, strict=False))):
        if token.type == tokenize.NAME and token.string in new_names and before.string != ".":
            (row, start), (_, end) = token.start, token.end
            lines[row - 1] = lines[row - 1][:start] + new_names[token.string] + lines[row - 1][end:]
    return "".join(lines)
