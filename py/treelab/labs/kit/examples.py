"""A lab's example script, with the settings on screen in place of the defaults.

The script is a real file, linted and run as it stands. Its paragraph that opens with `HEADER` gives
the defaults, and is all that changes, apart from the names that it imports from treelab. Users'
text enters it only through `repr`.
"""

import ast
import pkgutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

import treelab
from treelab.labs.kit.edits import EditedStudy
from treelab.labs.kit.study import Study

HEADER = "# The settings on screen.\n"


@dataclass(frozen=True)
class Example:
    """What a lab's script is given."""

    data: Sequence[str]  # lines of code, as from `data_lines`
    values: Mapping[str, object]  # by name; each is a plain value or an unfitted model
    file: str = "example.py"  # in the lab's folder


def script_of(lab: str, example: Example) -> str:
    """Return a lab's script for some settings."""
    source = (pkgutil.get_data(f"treelab.labs.{lab}", example.file) or b"").decode()
    opening, marker, rest = source.partition(HEADER)
    assert marker, f"{lab}/{example.file} has no header"
    values = [f"{name} = {_plain(value)!r}" for name, value in example.values.items()]
    header, body = "\n".join([*example.data, *values]), rest.partition("\n\n")[2]
    return _with_imports(f"{opening}{HEADER}{header}\n\n{body}")


def data_lines(study: Study, test: bool = False) -> list[str]:
    """Return code that defines `table`, X and y; with `test`, also X_test and y_test or None."""
    if isinstance(study, EditedStudy):
        lines = [*loading_lines(study.original, test), *_editing_lines(study)]
    else:
        lines = loading_lines(study, test)
    response = repr(study.dataset.response)
    lines.append(f"X, y = table.drop({response}), table[{response}]")
    if test and (study.simulation or study.held_out):
        lines.append(f"X_test, y_test = test.drop({response}), test[{response}]")
    elif test:
        lines.append("X_test = y_test = None")
    return lines


def loading_lines(study: Study, test: bool = False, seed_name: str = "") -> list[str]:
    """Return code that defines the training `table`, and with `test` any test table.

    In a loop over seeds, `seed_name` is the variable that stands for the study's own.
    """
    seed = seed_name or study.seed
    if study.simulation:
        call = f"load_dataset({study.name!r}, noise={study.noise:g}, seed={seed}"
        fresh = [f"test = {call}, n_rows={study.n_test_rows}, sample=1)"] if test else []
        return [f"table = {call}, n_rows={len(study.table)})", *fresh]
    lines = study.own.code.split("\n") if study.own else [f"table = load_dataset({study.name!r})"]
    if study.copies is not None:
        lines.append(f"table = table.mark_copies({study.copies})")
    if study.held_out:
        lines.append(f"table, test = {study.holdout.code(seed)}")
    return lines


def _editing_lines(study: EditedStudy) -> list[str]:
    lines = []
    if study.table is not study.original.table:
        lines.append(f"table = table[[{_listed(study.sources)}]]  # the rows after your edits")
    for name in study.table.columns:
        if values := {row: cells[name] for row, cells in study.changes.items() if name in cells}:
            lines.append(f"table[{name!r}][{list(values)}] = {list(values.values())!r}")
    return lines


def _listed(rows: list[int]) -> str:
    """Return code for the items of a list, with long runs as ranges."""
    runs = np.split(np.array(rows, np.intp), np.flatnonzero(np.diff(rows) != 1) + 1)
    return ", ".join(
        f"*range({run[0]}, {run[-1] + 1})" if len(run) > 3 else ", ".join(map(str, run))
        for run in runs
    )


def _plain(value: object) -> object:
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value


def _with_imports(code: str) -> str:
    """Return some code with its `from treelab import` naming just what it uses."""
    module, lines = ast.parse(code), code.split("\n")
    used = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
    for node in module.body:
        if isinstance(node, ast.ImportFrom) and node.module == "treelab":
            names = sorted(used & {*dir(treelab), *(alias.name for alias in node.names)})
            listed = ", ".join(names)
            if len(listed) > 60:
                listed = "(\n" + "".join(f"    {name},\n" for name in names) + ")"
            lines[node.lineno - 1 : node.end_lineno] = [f"from treelab import {listed}"]
    return "\n".join(lines)
