"""When a fitted forest may be given more trees."""

import warnings
from typing import Any
from zlib import crc32

from treelab.errors import InputError
from treelab.models.bags import Bags
from treelab.models.training import Training


def source_of(training: Training, bags: Bags, fingerprint: int) -> dict[str, Any]:
    """Return what all of a forest's trees must share, since bags are not stored but drawn again.

    `fingerprint` is a checksum of X. Each key is what the user would have changed.
    """
    classes = None if training.classes is None else training.classes.tolist()
    weights = training.row_weights, bags.cases, bags.copies
    return {
        "X": (fingerprint, training.schema),
        "y": (crc32(training.y.tobytes()), classes),
        "bootstrap or max_samples": bags.n_draws and bags.n_draws / bags.n_cases,
        "the weights": crc32(b"".join(each.tobytes() for each in weights)),
        "random_state": bags.seed,
    }


def check_warm_start(
    before: dict[str, Any], now: dict[str, Any], n_grown: int, n_wanted: int
) -> None:
    """Refuse to add trees from another source, or to take any away."""
    if changed := [name for name in now if now[name] != before[name]]:
        raise InputError(
            f"warm_start adds trees to the same forest, but {changed[0]} changed. "
            "Set warm_start=False to begin again."
        )
    if n_wanted < n_grown:
        raise InputError(
            f"warm_start cannot go back from {n_grown} trees to n_estimators={n_wanted}. "
            "Set warm_start=False to begin again."
        )
    if n_wanted == n_grown:
        warnings.warn("warm_start grew no trees. Raise n_estimators for more.", stacklevel=2)
