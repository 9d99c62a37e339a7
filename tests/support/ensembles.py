"""Running the forest and importance labs natively."""

import numpy as np

from support.student import run_natively
from treelab import bridge

_DATA = {"seed": 1, "rows": None, "noise": 1, "holdout": 25, "size": 100}
USUAL = {
    "forest": _DATA
    | {"data": "smooth", "m": None, "depth": None, "look": "average", "trees": 500, "tree": 1},
    "importance": _DATA
    | {"data": "friedman", "decoy": "none", "copy": False, "scored": "oob", "predictor": ""},
}


def result_of(lab, **settings):
    return run_natively(lab, USUAL[lab] | settings)


def printed_by_script(lab, **settings):
    """Return the numbers that a lab's script prints, by their labels."""
    printed = {}
    code = bridge.lab_named(lab).script(USUAL[lab] | settings)
    exec(code, {"print": lambda label, value: printed.update({label[:-1]: value})})
    return printed


def mean_over_seeds(measure, n_seeds=5):
    return np.mean([measure(seed) for seed in range(n_seeds)], axis=0)
