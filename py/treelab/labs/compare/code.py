"""The code that the comparison shows."""

import re
from dataclasses import replace
from textwrap import indent

from treelab.labs.compare.contest import Method, methods_for, trial_of
from treelab.labs.kit import rivals, scripts
from treelab.labs.kit.protocol import Settings
from treelab.labs.kit.study import Study
from treelab.models.ensemble import Ensemble
from treelab.models.forest import RandomForest
from treelab.models.tree import DecisionTree


def script(settings: Settings) -> str:
    """Return code that prints the table's test errors, and ends with any row picked out."""
    trial = trial_of(settings)
    methods = methods_for(trial, settings["effort"] / 100).values()
    models = [method.model for method in methods]
    opening = scripts.opening(trial, *models, "cross_validate_pruning", test=True)
    imports, _, data = opening.partition("\n\n")
    rows = [(method, count) for method in methods for count in method.counts]
    entries = "\n".join(f"{_label(*row)!r}: {_code(*row)}," for row in rows)
    picked = ""
    if settings["method"] is not None:
        label = _label(*rows[settings["method"]])
        picked = f"\nfitted[{label!r}][0]  # the row picked out, on the first sample\n"
    loss = "predicted != y_test" if trial.is_classes else "(predicted - y_test) ** 2"
    return f"""import numpy as np
{imports}

errors, fitted = {{}}, {{}}
for seed in range({trial.seed}, {trial.seed + settings["samples"]}):
{indent(_any_seed(data, trial), "    ")}
    tree = {rivals.tree_to_prune(trial)!r}
    pruned = cross_validate_pruning(tree, X, y, cv={rivals.FOLDS}, random_state=seed).best_estimator
    models = {{
{indent(entries, "        ")}
    }}
    for name, model in models.items():
        predicted = model.fit(X, y).predict(X_test)
        errors.setdefault(name, []).append(np.mean({loss}))
        fitted.setdefault(name, []).append(model)

for name, each in errors.items():
    print(f"{{name}}:", np.mean(each))
{picked}"""


def _label(method: Method, count: int) -> str:
    return f"{method.name}, {count} trees" if isinstance(method.model, Ensemble) else method.name


def _code(method: Method, count: int) -> str:
    """Return the expression that makes one row's model."""
    model = method.model
    if not isinstance(model, Ensemble):
        return "pruned" if isinstance(model, DecisionTree) else repr(model)
    plain = {"oob_score": False} if isinstance(model, RandomForest) else {}
    unseeded = replace(model, n_estimators=count, random_state=0).set_params(**plain)
    return f"{repr(unseeded)[:-1]}, random_state=seed)"


def _any_seed(data: str, study: Study) -> str:
    """Return the lines that load a study, with the name `seed` in place of its number."""
    return re.sub(rf"(?m)seed={study.seed}(?=(, n_rows=\d+(, sample=1)?)?\)$)", "seed=seed", data)
