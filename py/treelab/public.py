"""The names that `treelab` offers."""

from importlib import import_module
from typing import TYPE_CHECKING

from treelab.data.datasets import load_dataset
from treelab.data.readers import read_table
from treelab.data.roles import for_predicting
from treelab.data.table import Table
from treelab.errors import InputError
from treelab.jobs import Job, finish
from treelab.labs.kit.links import lab_facts
from treelab.models.boosting import DivergedError
from treelab.models.dummy import DummyClassifier, DummyRegressor
from treelab.models.estimator import NotFittedError
from treelab.models.exact_boosting import GradientBoostingClassifier, GradientBoostingRegressor
from treelab.models.forest import RandomForestClassifier, RandomForestRegressor
from treelab.models.histogram_boosting import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
)
from treelab.models.inspection import partial_dependence, permutation_importance
from treelab.models.linear import LinearRegression, LogisticRegression
from treelab.models.pruning import cross_validate_pruning
from treelab.models.steering import HandCut, fit_with_cuts
from treelab.models.tree import DecisionTreeClassifier, DecisionTreeRegressor

if TYPE_CHECKING:
    from treelab.models.adaboost import AdaBoostClassifier
    from treelab.models.holdout import train_test_split
    from treelab.models.metrics.classes import (
        accuracy_score,
        balanced_accuracy_score,
        confusion_matrix,
        f1_score,
        precision_score,
        recall_score,
    )
    from treelab.models.metrics.numbers import (
        mean_absolute_error,
        mean_squared_error,
        r2_score,
        root_mean_squared_error,
    )
    from treelab.models.metrics.probabilities import (
        calibration_curve,
        log_loss,
        roc_auc_score,
        roc_curve,
    )
    from treelab.models.out_of_fold import cross_val_predict
    from treelab.models.scoring import get_scorer
    from treelab.models.search import GridSearchCV, cross_val_score
    from treelab.models.shapley import shap_slices, shap_values
    from treelab.panel.plots import plot
else:
    # The labs' example scripts import this file, so what few of them need loads on first use.
    ON_FIRST_USE = (
        "models.metrics.numbers",
        "models.metrics.classes",
        "models.metrics.probabilities",
        "models.holdout",
        "models.scoring",
        "models.search",
        "models.out_of_fold",
        "models.adaboost",
        "models.shapley",
        "panel.plots",
    )

    def __getattr__(name: str) -> object:
        modules = (import_module(f"treelab.{each}") for each in ON_FIRST_USE)
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return next(getattr(module, name) for module in modules if hasattr(module, name))


__all__ = [
    "AdaBoostClassifier",
    "DecisionTreeClassifier",
    "DecisionTreeRegressor",
    "DivergedError",
    "DummyClassifier",
    "DummyRegressor",
    "GradientBoostingClassifier",
    "GradientBoostingRegressor",
    "GridSearchCV",
    "HandCut",
    "HistGradientBoostingClassifier",
    "HistGradientBoostingRegressor",
    "InputError",
    "Job",
    "LinearRegression",
    "LogisticRegression",
    "NotFittedError",
    "RandomForestClassifier",
    "RandomForestRegressor",
    "Table",
    "accuracy_score",
    "balanced_accuracy_score",
    "calibration_curve",
    "confusion_matrix",
    "cross_val_predict",
    "cross_val_score",
    "cross_validate_pruning",
    "f1_score",
    "finish",
    "fit_with_cuts",
    "for_predicting",
    "get_scorer",
    "lab_facts",
    "load_dataset",
    "log_loss",
    "mean_absolute_error",
    "mean_squared_error",
    "partial_dependence",
    "permutation_importance",
    "plot",
    "precision_score",
    "r2_score",
    "read_table",
    "recall_score",
    "roc_auc_score",
    "roc_curve",
    "root_mean_squared_error",
    "shap_slices",
    "shap_values",
    "train_test_split",
]
