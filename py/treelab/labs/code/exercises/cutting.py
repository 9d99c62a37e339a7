"""The first three exercises, which lead up to one split."""

from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from treelab.arrays import Floats
from treelab.labs.code.answers import (
    BadAnswer,
    as_column,
    as_number,
    described,
    question,
    written,
)
from treelab.labs.code.cases import Case
from treelab.labs.code.exercises.exercise import (
    Canvas,
    Exercise,
    agree,
    differs,
    matching,
    slack_for,
)
from treelab.labs.code.oracle import Candidates, candidates
from treelab.labs.code.pictures import mean_squared_error, picture_of, scores, tree_scores
from treelab.labs.code.program import Program
from treelab.labs.code.solutions import Node
from treelab.labs.code.spec import Cuts, Drawing, Fault, Scores
from treelab.labs.kit.scene import Scene
from treelab.reference.impurity import squared_error

Split: TypeAlias = tuple[int, float]

HALFWAY = "That is the right gap. Put the threshold halfway across it."
TIES = "No cut can part rows with equal x. Take midpoints of the different values: np.unique(x)."
GIVES_UP = "A column with only one value has no cut, but the others may. Skip it, and go on."
SKIPS_A_COLUMN = "The best column is never tried. Go through all X.shape[1] of them."
VARIANCES = "Add the sides' sums of squares, not their variances: a large side must count for more."
ONE_SIDE = "That suits one side only. Add up the sums of squares of both."


class SumOfSquares(Exercise[float]):
    """The impurity of a group of rows."""

    name = "sum_of_squares"
    has_one_predictor = True
    advice = "Subtract y.mean() from y, square what is left, and sum it."

    def arguments(self, case: Case) -> dict[str, Any]:
        return {"y": case.y}

    def answer(self, program: Program, case: Case) -> float:
        hint = "Add the squares up, so that there is one number for all the rows."
        return as_number(self.call(program, case), hint=hint)

    def fault(self, answer: float, case: Case) -> Fault | None:
        y, right, slack = case.y, squared_error(case.y), slack_for(case.y)
        if agree(answer, right, slack):
            return None
        misses = y - y.mean()
        mistakes = {
            "That is the mean of the squares, the variance. Add them, and do not divide.": (
                right / len(y)
            ),
            "That is the sample variance. Add the squares, and do not divide.": (
                right / max(len(y) - 1, 1)
            ),
            "Subtract the mean from each value before you square it.": (y**2).sum(),
            "Distances above and below the mean cancel. Square each one before you add.": 0,
            "Those are the distances themselves. Square each one.": np.abs(misses).sum(),
            "Take no square root.": np.sqrt(right),
            "Measure from the mean, not from the median.": ((y - np.median(y)) ** 2).sum(),
            "That is the first row's square alone. Return after the loop.": misses[0] ** 2,
            "That is the last row's square alone. Add each to the total, with +=.": misses[-1] ** 2,
        }
        return Fault(differs(answer, right), matching(answer, mistakes, slack))

    def hint_for_error(self, error: BaseException, case: Case) -> str:
        return "In Python, a square is ** 2, not ^ 2." if "xor" in str(error) else ""

    def draw(self, canvas: Canvas[float]) -> Drawing:
        case = canvas.case
        every = candidates(case.X, case.y)

        def asked(rows: Any) -> float:
            return canvas.ask(replace(case, X=case.X[rows], y=case.y[rows]))[0]

        left = np.array([asked(case.x < threshold) for threshold in every.threshold])
        right = np.array([asked(case.x >= threshold) for threshold in every.threshold])
        cuts, errors = _cuts(canvas, every.threshold, every.total, left, right, len(left) // 2)
        return Drawing(_with_headroom(canvas.plane.scene()), errors, cuts=cuts)


class BestCut(Exercise[float]):
    """The best threshold on one predictor."""

    name = "best_cut"
    uses = ("sum_of_squares",)
    has_one_predictor = True
    advice = "np.unique(x) gives the values in order. Score the middle of each gap between them."

    def accepts(self, case: Case) -> bool:
        return bool(case.x.min() < case.x.max())

    def arguments(self, case: Case) -> dict[str, Any]:
        return {"x": case.x, "y": case.y}

    def answer(self, program: Program, case: Case) -> float:
        return as_number(self.call(program, case), hint="Return the threshold alone.")

    def fault(self, answer: float, case: Case) -> Fault | None:
        every = candidates(case.X[:, :1], case.y)
        if is_best((0, answer), every, case.y):
            return None
        x, y, cuts, total = case.x, case.y, every.threshold, every.total
        best = total.argmin()
        as_they_come = np.array(list(dict.fromkeys(x)))
        unsorted = (as_they_come[:-1] + as_they_come[1:]) / 2
        mistakes = {
            "That is the least sum of squares. Return the threshold that gives it.": total[best],
            "That is the worst cut. Look for the least sum of squares.": cuts[total.argmax()],
            VARIANCES: cuts[every.variances.argmin()],
            "That is the cut's place in a list. Return the threshold at that place.": best,
            "That is the last cut. Keep the best so far, and the sum that it gave.": cuts[-1],
            "That is the first cut. Return only once every cut has been tried.": cuts[0],
            "The last gap is never tried.": cuts[total[:-1].argmin() if len(cuts) > 1 else 0],
            "The first gap is never tried.": cuts[1 + total[1:].argmin() if len(cuts) > 1 else 0],
            "Rows do not come in order of x. Sort the values before you take their midpoints.": (
                min(unsorted, key=lambda t: (_total(x, y, t), abs(t - answer)))
            ),
        }
        if len(set(x)) == len(x):
            apart = candidates(np.sort(x)[:, None], y)
            mistakes["x was sorted but y was not, so the rows have come apart."] = apart.threshold[
                apart.total.argmin()
            ]
        hints = (TIES,) * bool((x == answer).sum() > 1)
        hints += (HALFWAY,) * is_in_best_gap((0, answer), every, case.X, y)
        return Fault(differs(answer, cuts[best]), matching(answer, mistakes) + hints)

    def hint_for_error(self, error: BaseException, case: Case) -> str:
        if isinstance(error, ZeroDivisionError):
            return "A side has no rows. Cut only between different values: see np.unique(x)."
        if isinstance(error, IndexError) and "out of" in str(error):
            return "Between k values there are only k - 1 gaps."
        return ""

    def draw(self, canvas: Canvas[float]) -> Drawing:
        case = canvas.case
        answer, _ = canvas.ask(case)
        every = candidates(case.X, case.y)
        left, right = (np.append(side, np.nan) for side in (every.left, every.right))
        thresholds = np.append(every.threshold, answer)
        reference = np.append(every.total, _total(case.x, case.y, answer))
        chosen = len(thresholds) - 1
        cuts, errors = _cuts(canvas, thresholds, reference, left, right, chosen)
        only = scores(errors.train[chosen:], errors.test[chosen:], 2)
        scene = _with_headroom(canvas.plane.scene())
        return Drawing(scene, only, cuts=replace(cuts, chosen=chosen))


class BestSplit(Exercise[Split | None]):
    """The best threshold on any predictor."""

    name = "best_split"
    uses = ("sum_of_squares", "best_cut")
    advice = "Take each column's best_cut, and keep the one whose sides have least sum_of_squares."

    def arguments(self, case: Case) -> dict[str, Any]:
        return {"X": case.X, "y": case.y}

    def answer(self, program: Program, case: Case) -> Split | None:
        split = self.call(program, case)
        if split is None:
            return None
        if not isinstance(split, tuple | list) or len(split) != 2:
            message = f"The result is {described(split)}, not a pair."
            raise BadAnswer(message, "End with: return column, threshold")
        hint = "The column comes first, and the threshold second."
        if split[0] is None:
            hint = "If no column has two values, return None itself, not a pair."
        column = as_column(split[0], case.X.shape[1], "The column", hint)
        return column, as_number(split[1], "The threshold")

    def fault(self, answer: Split | None, case: Case) -> Fault | None:
        every = candidates(case.X, case.y)
        if is_best(answer, every, case.y):
            return None
        if not len(every.total):
            hint = "If no column has two different values, there is no split: return None."
            return Fault(f"Yours gives {_pair(answer)}, and the reference gives None.", (hint,))
        best = every.split(every.total.argmin())
        message = f"Yours gives {_pair(answer)}, and the reference gives {_pair(best)}."
        if answer is None:
            hint = "Is the split returned? Start the least sum at np.inf, so that any cut beats it."
            return Fault(message, (GIVES_UP,) * (not np.ptp(case.X, axis=0).all()) + (hint,))
        hints = (HALFWAY,) * is_in_best_gap(answer, every, case.X, case.y)
        is_own_best = is_best((0, answer[1]), candidates(case.X[:, [answer[0]]], case.y), case.y)
        hints += (SKIPS_A_COLUMN,) * (is_own_best and case.X.shape[1] > 2)
        return Fault(message, hints + matching(np.array(answer), _mistaken_splits(every)))

    def hint_for_error(self, error: BaseException, case: Case) -> str:
        if isinstance(error, IndexError) and "axis" in str(error):
            return "X[j] is a row. Column j is X[:, j], and there are X.shape[1] of them."
        if isinstance(error, ValueError | TypeError) and not np.ptp(case.X, axis=0).all():
            return "A column with only one value has no cut. Skip it, and do not call best_cut."
        return ""

    def draw(self, canvas: Canvas[Split | None]) -> Drawing:
        case = canvas.case
        split, fault = canvas.ask(case)
        stump = Node(case.y.mean(), 0.0)
        if split:
            stump.column, stump.threshold = split
            left = case.X[:, stump.column] < stump.threshold
            sides = (_mean(case.y[rows], stump.value) for rows in (left, ~left))
            stump.left, stump.right = (Node(value, 0.0) for value in sides)
        errors, picture = tree_scores([stump], case, canvas.test), picture_of(stump, canvas.plane)
        drawing = Drawing(canvas.plane.scene(), errors, picture)
        return replace(drawing, ringed=0, difference=fault.message) if fault else drawing


def is_best(split: Split | None, every: Candidates, y: Floats) -> bool:
    """Return whether a split is one of the best. Where none gains anything, so is making none."""
    if split is None:
        return not len(every.total) or agree(every.total.min(), squared_error(y), slack_for(y))
    (cuts,) = ((every.column == split[0]) & np.isclose(every.threshold, split[1], 1e-7)).nonzero()
    return any(agree(every.total[cut], every.total.min(), slack_for(y)) for cut in cuts)


def is_in_best_gap(split: Split, every: Candidates, X: Floats, y: Floats) -> bool:
    """Return whether a threshold lies in a best gap, or at either end of it."""
    column, threshold = split
    x = X[:, column]
    return any(
        x[x < cut].max() <= threshold <= x[x >= cut].min()
        for cut in every.threshold[every.column == column]
        if is_best((column, cut), every, y)
    )


def split_text(split: Split | None) -> str:
    """Return words for what a node does."""
    return f"splits at {question(*split)}" if split else "is a leaf"


def _mistaken_splits(every: Candidates) -> dict[str, Floats]:
    columns = [(every.column == column).nonzero()[0] for column in np.unique(every.column)]
    bests = np.array([cuts[every.total[cuts].argmin()] for cuts in columns])  # one for each column
    best = every.total.argmin()
    mistakes = {
        "That is the first column's cut. Return only once every column has been tried.": bests[0],
        "That is the last column's cut. Keep the best so far, and the sum that it gave.": bests[-1],
        "That is the worst column. Keep the least sum of squares.": bests[
            every.total[bests].argmax()
        ],
        "Compare the columns by their sums of squares, not by their thresholds.": (
            bests[every.threshold[bests].argmin()]
        ),
        VARIANCES: bests[every.variances[bests].argmin()],
        ONE_SIDE: bests[every.left[bests].argmin()],
    }
    splits = {hint: every.split(cut) for hint, cut in mistakes.items()}
    splits["That is the best column with the last column's threshold. Keep the two together."] = (
        every.split(best)[0],
        every.split(bests[-1])[1],
    )
    return {hint: np.array(split) for hint, split in splits.items()}


def _cuts(
    canvas: Canvas[float],
    thresholds: Floats,
    reference: Floats,
    left: Floats,
    right: Floats,
    usual: int,
) -> tuple[Cuts, Scores]:
    """Return some cuts with their sides' means, and the errors of predicting by those."""
    case, overall = canvas.case, canvas.case.y.mean()
    means = np.array(
        [
            [_mean(case.y[side], overall) for side in (case.x < threshold, case.x >= threshold)]
            for threshold in thresholds
        ]
    )
    train, test = (
        [
            mean_squared_error(rows.y, np.where(rows.x < threshold, *pair))
            for threshold, pair in zip(thresholds, means, strict=True)
        ]
        for rows in (case, canvas.test)
    )
    cuts = Cuts(thresholds, means[:, 0], means[:, 1], left, right, left + right, reference, None)
    return cuts, scores(train, test, 2, usual)


def _with_headroom(scene: Scene) -> Scene:
    """Return a scene with room for a line of text above its points."""
    low, high = scene.y.domain
    return replace(scene, y=replace(scene.y, domain=(low, high + 0.2 * (high - low))))


def _mean(y: Floats, otherwise: float) -> float:
    return float(y.mean()) if len(y) else otherwise


def _total(x: Floats, y: Floats, threshold: float) -> float:
    return sum(squared_error(side) for side in (y[x < threshold], y[x >= threshold]) if len(side))


def _pair(split: Split | None) -> str:
    return f"({split[0]}, {written(split[1])})" if split else "None"
