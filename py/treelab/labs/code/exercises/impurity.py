"""The free exercise. No answer is the right one, so only what any impurity must do is checked."""

from typing import Any

import numpy as np

from treelab.arrays import Floats
from treelab.frozen import frozen
from treelab.labs.code import cases
from treelab.labs.code.answers import BadAnswer, as_number, written
from treelab.labs.code.cases import Case
from treelab.labs.code.exercises.cutting import is_best
from treelab.labs.code.exercises.exercise import Canvas, Exercise, agree, slack_for
from treelab.labs.code.exercises.growing import split_of, tree_drawing
from treelab.labs.code.oracle import candidates
from treelab.labs.code.pictures import rows_at
from treelab.labs.code.program import Program
from treelab.labs.code.spec import Drawing, Fault


@frozen
class Impurities:
    """The impurity of some rows, and of others made from them."""

    together: float
    apart: float  # summed over groups of one row
    doubled: float  # with every row twice


class Impurity(Exercise[Impurities]):
    """Growing by something other than the sum of squares."""

    name = "impurity"
    uses = ("best_cut", "best_split", "grow")
    advice = ""

    def cases(self) -> list[Case]:
        # All are positive, as a deviance for counts needs.
        return [cases.IN_ORDER, cases.SHUFFLED, cases.LAST, cases.UNEVEN, cases.ONE_ROW]

    def arguments(self, case: Case) -> dict[str, Any]:
        return {"y": case.y}

    def answer(self, program: Program, case: Case) -> Impurities:
        def of(y: Floats) -> float:
            returned = program.call(self.name, y)
            if len(y) == 1 and isinstance(returned, float) and not np.isfinite(returned):
                hint = "A side may have only one row. Beware of dividing by len(y) - 1, or log(0)."
                raise BadAnswer(f"For a single row, the result is {returned}.", hint)
            return as_number(returned, hint="Add up over the rows, so that there is one number.")

        y = case.y
        return Impurities(of(y), sum(map(of, y[:, None])), of(np.tile(y, 2)))

    def fault(self, answer: Impurities, case: Case) -> Fault | None:
        if not np.ptp(case.y):
            return None
        together, apart, slack = answer.together, answer.apart, slack_for(case.y)
        message = f"Together these rows score {written(together)}, and one by one {written(apart)}."
        if agree(together, 0, slack) and agree(apart, 0, slack):
            hint = "Distances up and down cancel. Take their sizes, or an even power."
            return Fault("Yours gives 0 for rows that differ, so no cut could gain.", (hint,))
        if agree(together, apart, slack):
            hint = "Measure each row from a centre of its group, such as the mean or the median."
            return Fault(f"{message} So no cut could gain.", (hint,))
        if together < apart:
            return Fault(message, ("Mixed rows must score more than pure ones. Check the sign.",))
        if answer.doubled <= together + slack:
            hint = "Make it a total, not an average, so that a large side counts for more."
            twice = written(answer.doubled)
            return Fault(f"These rows score {written(together)}, and twice over {twice}.", (hint,))
        return None

    def draw(self, canvas: Canvas[Impurities]) -> Drawing:
        case, program = canvas.case, canvas.program

        def checked(y: Floats) -> float:
            if not len(y):  # a student's best_cut may try a side without rows
                return 0.0
            return as_number(program.function(self.name)(y.copy()), "On some rows, the impurity")

        with (
            program.replacing("best_cut", sum_of_squares=checked),
            program.replacing("best_split", sum_of_squares=checked),
            program.replacing("grow", sum_of_squares=checked),
        ):
            tree = program.grown(case.X, case.y, canvas.settings.depth)
        changed = (
            number
            for number, (node, rows) in enumerate(rows_at(tree, case.X).items())
            if node.children
            and not is_best(split_of(node), candidates(case.X[rows], case.y[rows]), case.y[rows])
        )
        return tree_drawing(canvas, tree, next(changed, None))
