"""The model picker's models."""

import numpy as np
import pytest

import treelab as tl
from treelab import public
from treelab.labs.kit.model_choice import ModelSettings, fitted_model, model_for_script
from treelab.labs.kit.study import study_of

CHOICES = [
    {"model": "tree"},
    {"model": "tree", "prune": False, "depth": 4, "criterion": "entropy"},
    {"model": "tree", "leaves": 5, "balanced": True},
    {"model": "tree", "leaves": 1},
    {"model": "tree", "leaves": 500},
    {"model": "bagging", "size": 5, "voting": "hard", "leaf": 5},
    {"model": "forest", "size": 5, "m": 900, "balanced": True},
    {"model": "boosting", "size": 5, "rate": 0.3, "balanced": True},
    {"model": "histogram", "size": 5, "depth": 2, "balanced": True},
]


@pytest.mark.parametrize("data", ["carseats", "penguins", "loans"])
@pytest.mark.parametrize("choice", CHOICES, ids=str)
def test_the_model_that_a_script_prints_is_the_one_on_screen(data, choice):
    settings = ModelSettings(data=data, **choice)
    study, response = study_of(settings), study_of(settings).dataset.response
    printed = eval(repr(model_for_script(settings, study)), vars(public).copy())
    printed.fit(study.table.drop(response), study.table[response])
    on_screen = tl.finish(fitted_model(settings, study))
    new_rows = (study.held_out or study.sample(1, study.n_test_rows)).drop(response)
    np.testing.assert_allclose(
        printed.outputs(printed.encode(new_rows)), on_screen.outputs(study.test.X)
    )
