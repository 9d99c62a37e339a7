"""The names that `treelab` offers."""

from treelab.data.datasets import load_dataset
from treelab.data.readers import read_table
from treelab.data.roles import for_predicting
from treelab.data.table import Table
from treelab.errors import InputError
from treelab.jobs import Job, finish
from treelab.labs.kit.links import lab_facts
from treelab.models.boosting import (
    DivergedError,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
)
from treelab.models.dummy import DummyClassifier, DummyRegressor
from treelab.models.estimator import NotFittedError
from treelab.models.forest import RandomForestClassifier, RandomForestRegressor
from treelab.models.inspection import partial_dependence, permutation_importance
from treelab.models.linear import LinearRegression, LogisticRegression
from treelab.models.pruning import cross_validate_pruning
from treelab.models.steering import HandCut, fit_with_cuts
from treelab.models.tree import DecisionTreeClassifier, DecisionTreeRegressor

__all__ = [
    "DecisionTreeClassifier",
    "DecisionTreeRegressor",
    "DivergedError",
    "DummyClassifier",
    "DummyRegressor",
    "GradientBoostingClassifier",
    "GradientBoostingRegressor",
    "HandCut",
    "InputError",
    "Job",
    "LinearRegression",
    "LogisticRegression",
    "NotFittedError",
    "RandomForestClassifier",
    "RandomForestRegressor",
    "Table",
    "cross_validate_pruning",
    "finish",
    "fit_with_cuts",
    "for_predicting",
    "lab_facts",
    "load_dataset",
    "partial_dependence",
    "permutation_importance",
    "read_table",
]
