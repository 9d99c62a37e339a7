"""The code that the importance lab shows."""

from treelab.labs.importance.experiments import (
    MAX_SCORED,
    NOISE_VALUES,
    SHUFFLES,
    SMALL_DEPTH,
    Extras,
    scored_rows,
)
from treelab.labs.kit import scripts
from treelab.labs.kit.protocol import Settings
from treelab.labs.kit.study import Study, study_of


def script(settings: Settings) -> str:
    """Return code that prints both importances of the leading predictors, then the small tree."""
    study = study_of(settings)
    test = scored_rows(study) if settings["scored"] == "test" else None
    model, tree = study.forest(n_estimators=settings["size"]), study.tree(max_depth=SMALL_DEPTH)
    n_values = NOISE_VALUES[settings["decoy"]]
    imports = [model, tree, "permutation_importance", *(["chance"] if n_values else [])]
    tables = ["X", "X_test"] if test else ["X"]
    lines = [scripts.opening(study, *imports, test=bool(test)).rstrip()]
    if test and study.test and len(test) < len(study.test.y):
        rows = f":{MAX_SCORED}" if study.simulation else f"::{-(-len(study.test.y) // MAX_SCORED)}"
        lines.append(f"X_test, y_test = X_test[{rows}], y_test[{rows}]")
    lines.append(f"\nforest = {model!r}")
    if n_values:
        lines += _adding_noise(study, n_values, tables)
    if settings["copy"]:
        own = study.training.X.shape[1]
        lines.append(f"best = X.columns[forest.fit(X, y).feature_importances_[:{own}].argmax()]")
        lines += [f'{X} = {X}.replace({{best + " copy": {X}[best]}})' for X in tables]
    scored = "X_test, y_test" if test else "X, y, oob=True"
    lines.append(f"""impurity = forest.fit(X, y).feature_importances_
falls = permutation_importance(
    forest, {scored}, n_repeats={SHUFFLES}, random_state={study.seed}
)

for column in (-impurity).argsort(kind="stable")[:12]:
    print(f"impurity, {{X.columns[column]}}:", impurity[column])
    print(f"permutation, {{X.columns[column]}}:", falls.importances_mean[column])

{tree!r}.fit(X, y)
""")
    return "\n".join(lines)


def _adding_noise(study: Study, n_values: int, tables: list[str]) -> list[str]:
    name, lines = Extras(n_values).names(study)[0], []
    for sample, X in enumerate(tables):
        lines += [
            f'luck = chance.uniform(chance.key({study.seed}, "noise", {sample}), len({X}))[0]',
            f"{X} = {X}.replace({{{name!r}: luck * {n_values:_} // 1}})",
        ]
    return lines
