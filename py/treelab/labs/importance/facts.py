"""What can be said of the importances on screen."""

import numpy as np

from treelab.labs.importance.pictures import in_order
from treelab.labs.importance.spec import Facts, Result, Settings
from treelab.labs.kit.dependence import NOTICEABLE_INTERACTION
from treelab.labs.kit.facts import ROUNDING, error_fact, gain_of
from treelab.labs.kit.intervals import interval_fact
from treelab.lessons.numbers import fixed, percent

NOTICEABLE_SHARE = 0.05


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    names, impurity, falls = result.names, result.impurity, result.permutation
    dependence, check, response = result.dependence, result.check, result.scene.response

    def share(column: int | None) -> float | None:
        return None if column is None else percent(impurity.value[column], 1)

    def fall(column: int | None) -> float | None:
        return fixed(falls.value[column], 3) if falls and column is not None else None

    def rank(column: int) -> int | None:
        return 1 + int((falls.value > falls.value[column] + ROUNDING).sum()) if falls else None

    def level(value: float) -> str:
        return percent(value).text if response.classes else response.text(value)

    first, root = result.bars[0], int(result.tree.column[0])
    leaders = in_order(falls)[: 5 if settings.data == "wide" else 3] if falls else ()
    has_lost = gain_of(share(result.original), impurity.before) in ("clear", "small")
    noise_share, is_rate = share(result.noise), bool(response.classes)
    surface, largest = result.surface, fall(int(falls.value.argmax())) if falls else None
    tallies = np.bincount(result.scene.points.value) if is_rate else None
    return Facts(
        model=result.model,
        trees=result.n_trees,
        train_error=error_fact(result.train_error, is_rate),
        oob_error=error_fact(result.oob_error, is_rate),
        test_error=error_fact(result.test_error.value, is_rate) if result.test_error else None,
        test_interval=interval_fact(result.test_error, is_rate),
        n_columns=len(names),
        strongest=names[first] if impurity.value.any() else None,
        strongest_impurity=percent(impurity.value[first], 1),
        strongest_permutation=fall(first),
        strongest_rank=rank(first) if impurity.value.any() else None,
        shortlist=", ".join(names[c] for c in leaders if (fall(c) or 0) > ROUNDING) or None,
        predictor=names[result.selected],
        predictor_impurity=percent(impurity.value[result.selected], 1),
        predictor_permutation=fall(result.selected),
        dependence_class=dependence.classes[0] if dependence and dependence.classes else None,
        dependence_low=level(dependence.average[0].min()) if dependence else None,
        dependence_high=level(dependence.average[0].max()) if dependence else None,
        second=surface.up.name if surface else None,
        interaction_share=percent(surface.interaction) if surface else None,
        is_interacting=surface.interaction > NOTICEABLE_INTERACTION if surface else None,
        score="AUC" if result.scoring else "accuracy" if is_rate else "R²",
        largest_fall=largest,
        rarest_share=None if tallies is None else percent(tallies.min() / tallies.sum()),
        noise_impurity=noise_share,
        noise_permutation=fall(result.noise),
        is_noise_credited=None if noise_share is None else noise_share > NOTICEABLE_SHARE,
        original=None if result.original is None else names[result.original],
        alone_impurity=None if impurity.before is None else percent(impurity.before, 1),
        original_impurity=share(result.original),
        copy_impurity=share(result.copy),
        is_credit_shared=has_lost and bool(share(result.copy)),
        root=names[root] if root >= 0 else None,
        root_share=percent(check.root_share) if check and root >= 0 else None,
        root_rank=rank(root) if root >= 0 else None,
        unused_error=error_fact(check.unused_error, is_rate) if check else None,
        unused_gain=gain_of(check.unused_error, check.baseline_error) if check else None,
    )
