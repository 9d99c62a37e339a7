"""Pieces of the code that the labs show. Users' text enters it only through `repr`."""

from treelab.labs.kit.study import Study


def opening(study: Study, *imports: object, test: bool = False) -> str:
    """Return code that imports some of treelab and defines `table`, X and y.

    `imports` are names, or models whose classes are wanted. With `test`, it defines X_test and
    y_test too, if the study has test rows.
    """
    names = {name if isinstance(name, str) else type(name).__name__ for name in imports}
    response = repr(study.dataset.response)
    names |= {"for_predicting", "read_table"} if study.source else {"load_dataset"}
    lines = [f"from treelab import {', '.join(sorted(names))}", ""]
    if study.simulation:
        options = f"{study.name!r}, noise={study.noise:g}, seed={study.seed}"
        lines.append(f"table = load_dataset({options}, n_rows={len(study.table)})")
        if test:
            lines.append(f"test = load_dataset({options}, n_rows={study.n_test_rows}, sample=1)")
    else:
        lines.append(study.source or f"table = load_dataset({study.name!r})")
        if study.copies is not None:
            lines.append(f"table = table.mark_copies({study.copies})")
        if study.held_out:
            lines.append(f"table, test = table.split({study.holdout:g}, seed={study.seed})")
    lines.append(f"X, y = table.drop({response}), table[{response}]")
    if study.dataset.response in study.whole.dates:
        lines[-1] += "  # y counts days since 1970"
    if test and (study.simulation or study.held_out):
        lines.append(f"X_test, y_test = test.drop({response}), test[{response}]")
    return "\n".join(lines) + "\n"
