"""The nine exercises: how each function is called, judged and drawn."""

from typing import Any

from treelab.labs.code.exercises.cutting import BestCut, BestSplit, SumOfSquares
from treelab.labs.code.exercises.ensembles import Bagging, BoostingUpdate
from treelab.labs.code.exercises.exercise import Exercise
from treelab.labs.code.exercises.growing import Grow
from treelab.labs.code.exercises.impurity import Impurity
from treelab.labs.code.exercises.predicting import Predict
from treelab.labs.code.exercises.pruning import WeakestLink
from treelab.labs.code.spec import Name

_ALL: list[Exercise[Any]] = [
    SumOfSquares(),
    BestCut(),
    BestSplit(),
    Grow(),
    Predict(),
    WeakestLink(),
    Bagging(),
    BoostingUpdate(),
    Impurity(),
]
EXERCISES: dict[Name, Exercise[Any]] = {exercise.name: exercise for exercise in _ALL}
