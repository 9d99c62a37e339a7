"""The exercises on many trees. Their pictures have one predictor, so that each fit is a curve."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from treelab.arrays import Floats
from treelab.frozen import frozen
from treelab.labs.code import cases
from treelab.labs.code.answers import as_numbers
from treelab.labs.code.cases import Case
from treelab.labs.code.exercises.exercise import Canvas, Exercise, agree, first_difference, matching
from treelab.labs.code.oracle import predicted
from treelab.labs.code.pictures import mean_squared_error, scores
from treelab.labs.code.program import Program
from treelab.labs.code.solutions import Node, SmallTree
from treelab.labs.code.spec import Drawing, Fault, Fits

GRID, MAX_DRAWN_TREES = 160, 100

TOO_UNLIKELY = math.log(1e-6)
"""Resamples are random, so only what sound code does less often than this counts as a fault."""


@frozen
class Member:
    """One call of `grow` by the student's bagging."""

    rows: Counter[tuple[float, ...]]  # each row's predictors and response, with its copies
    depth: int
    tree: Node


@frozen
class Bag:
    """What the student's bagging returned, and the trees that it grew on the way."""

    predictions: Floats
    members: list[Member]


class Bagging(Exercise[Bag]):
    """Averaging trees. Any way of drawing the rows is right, so the resamples are watched."""

    name = "bagging"
    uses = ("grow", "predict")
    has_one_predictor = True
    advice = "Keep each tree's predict(tree, X_new), and take their np.mean(…, axis=0)."

    def cases(self) -> Iterator[Case]:
        X_new = np.array([[1.5], [3.25], [4.5], [8.0]])
        for table, n_trees, depth in ((cases.LAST, 16, 1), (cases.SHUFFLED, 3, 2)):
            title = f"{n_trees} trees of depth {depth}"
            yield Case(title, table.X[:, :1], table.y, depth, X_new=X_new, n_trees=n_trees)
        yield Case("One tree", cases.FIRST.X[:, :1], cases.FIRST.y, 1, X_new=X_new, n_trees=1)

    def accepts(self, case: Case) -> bool:
        return case.depth > 0

    def arguments(self, case: Case) -> dict[str, Any]:
        table = {"X": case.X, "y": case.y, "X_new": case.X_new}
        return table | {"n_trees": case.n_trees, "max_depth": case.depth}

    def answer(self, program: Program, case: Case) -> Bag:
        assert case.X_new is not None
        members = []

        def grow(X: Floats, y: Floats, max_depth: int) -> Node:
            tree = program.function("grow")(X, y, max_depth)
            members.append(Member(_rows_of(X, y), max_depth, tree))
            return tree

        rng = np.random.default_rng(case.seed)
        with program.replacing(self.name, grow=grow):
            returned = program.call(self.name, *self.arguments(case).values(), rng)
        hint = "Predict X_new with each tree, and average over the trees: np.mean(…, axis=0)."
        return Bag(as_numbers(returned, len(case.X_new), hint), members)

    def fault(self, answer: Bag, case: Case) -> Fault | None:
        assert case.X_new is not None
        if found := next(_resampling_faults(answer.members, case), None):
            return Fault(found[0], found[1:])
        each = np.array([predicted(member.tree, case.X_new) for member in answer.members])
        if agree(answer.predictions, each.mean(axis=0)):
            return None
        mistakes = {
            "That is the trees' sum. Divide it by their number.": each.sum(axis=0),
            "That is the last tree alone. Keep every tree's predictions.": each[-1],
            "That is the trees' median. Take their mean.": np.median(each, axis=0),
        }
        message = first_difference(answer.predictions, each.mean(axis=0), " of X_new")
        return Fault(f"{message} Both used your trees.", matching(answer.predictions, mistakes))

    def hint_for_error(self, error: BaseException, case: Case) -> str:
        is_past_end = isinstance(error, IndexError) and "out of bounds" in str(error)
        return "Rows are numbered from 0 to len(y) - 1." * is_past_end

    def draw(self, canvas: Canvas[Bag]) -> Drawing:
        case, test, settings = canvas.case, canvas.test, canvas.settings
        x = canvas.plane.x.grid(GRID)
        X_new = np.vstack((case.X, test.X, x[:, None]))
        case = replace(case, depth=settings.depth, n_trees=settings.trees, seed=settings.seed)
        bag, _ = canvas.ask(replace(case, X_new=X_new))
        ends = np.cumsum([len(case.y), len(test.y)])
        on_training, on_test, fit = np.split(bag.predictions, ends)
        members = [predicted(each.tree, x[:, None]) for each in bag.members[:MAX_DRAWN_TREES]]
        return Drawing(
            canvas.plane.scene(),
            scores(
                [mean_squared_error(case.y, on_training)], [mean_squared_error(test.y, on_test)]
            ),
            fits=Fits(x, [fit], members),
        )


def _rows_of(X: Floats, y: Floats) -> Counter[tuple[float, ...]]:
    return Counter(map(tuple, np.column_stack((X, y)).tolist()))


def _resampling_faults(members: list[Member], case: Case) -> Iterator[tuple[str, str]]:
    """Yield what is wrong with the calls of `grow`, each with its hint."""
    table, n, n_trees = _rows_of(case.X, case.y), len(case.y), case.n_trees
    if len(members) != n_trees:
        hint = "Call grow once for each tree, and return after the loop."
        yield f"n_trees is {n_trees}, and the number of calls of grow is {len(members)}.", hint
    for member in members:
        if member.depth != case.depth:
            yield f"A tree has max_depth {member.depth}, not {case.depth}.", "Pass max_depth on."
        if member.rows.keys() - table.keys():
            hint = "Draw the row numbers once for each tree, and use them for both X and y."
            yield "A tree was grown on a row that pairs one row's X with another's y.", hint
        if (size := member.rows.total()) != n:
            hint = "A resample has as many rows as the table, counting the repeats."
            yield f"The table has {n} rows, and a tree was grown on {size}.", hint
    # The chance that a resample is the table itself. No other resample is likelier.
    log_chance = math.lgamma(n + 1) - n * math.log(n) if len(table) == n else 0
    if n_trees * log_chance < TOO_UNLIKELY and all(each.rows == table for each in members):
        hint = "Draw the rows with replacement, so that some come twice and some never."
        yield "Every tree was grown on each row exactly once.", hint
    is_one_bag = all(each.rows == members[0].rows for each in members)
    if (n_trees - 1) * log_chance < TOO_UNLIKELY and is_one_bag:
        hint = "Draw new rows for each tree, inside the loop and from the same rng."
        yield "Every tree was grown on the same resample.", hint
    never_drawn = table.keys() - {row for member in members for row in member.rows}
    if never_drawn and math.log(n) + n * n_trees * math.log(1 - 1 / n) < TOO_UNLIKELY:
        hint = "Every row must have a chance. rng.integers(n) draws from 0 to n - 1."
        yield f"One row is in none of the {n_trees} resamples.", hint


@frozen
class Round:
    """What the student's round returned, and the trees that it had."""

    fit: Floats
    small_tree: SmallTree


class BoostingUpdate(Exercise[Round]):
    """One round of boosting with squared error."""

    name = "boosting_update"
    uses = ("grow", "predict")
    has_one_predictor = True
    advice = "Grow a small_tree on y - fit, shrink its predictions, and add them to the fit."

    def cases(self) -> Iterator[Case]:
        rates = {cases.IN_ORDER: 0.5, cases.SHUFFLED: 0.1, cases.NEGATIVE: 0.25, cases.LAST: 1.0}
        for table, rate in rates.items():
            fit = np.round(table.y.mean()) + np.arange(len(table.y)) % 3 / 2
            yield replace(table, title=f"A learning rate of {rate:g}", fit=fit, rate=rate)

    def arguments(self, case: Case) -> dict[str, Any]:
        return {"X": case.X, "y": case.y, "fit": case.fit, "learning_rate": case.rate}

    def answer(self, program: Program, case: Case) -> Round:
        assert case.fit is not None
        grown: dict[bytes, Floats] = {}  # so that judging need not grow the same stump again

        def small_tree(X: Floats, target: Floats) -> Floats:
            X, target = np.asarray(X, np.float64), np.asarray(target, np.float64)
            if X.ndim != 2 or target.shape != X.shape[:1]:
                raise ValueError("small_tree takes X, and then a target for each of its rows")
            if (key := X.tobytes() + target.tobytes()) not in grown:
                stump = program.function("grow")(X, target, 1)
                grown[key] = np.array(program.function("predict")(stump, X), np.float64)
            return grown[key].copy()

        # Adding to the fit in place does no harm, since the result replaces it.
        arguments = (*self.arguments(case).values(), small_tree)
        returned = program.call(self.name, *arguments, may_change=case.fit)
        return Round(as_numbers(returned, len(case.y), "Return the new fit alone."), small_tree)

    def fault(self, answer: Round, case: Case) -> Fault | None:
        assert case.fit is not None
        X, y, fit, rate = case.X, case.y, case.fit, case.rate
        step = answer.small_tree(X, y - fit)
        if agree(answer.fit, fit + rate * step):
            return None
        mistakes = {
            "Shrink the tree's predictions by the learning rate.": fit + step,
            "Grow the tree on the residuals, y - fit, and not on y.": (
                fit + rate * answer.small_tree(X, y)
            ),
            "The step goes the wrong way. Residuals are y - fit.": fit - rate * step,
            "That is the step. Add it to the fit so far.": rate * step,
            "Add a tree's predictions of the residuals, not the residuals themselves.": (
                fit + rate * (y - fit)
            ),
            "Shrink only the new tree, not the fit so far.": rate * (fit + step),
            "That is the fit as it was. Return it with the step added.": fit,
        }
        message = first_difference(answer.fit, fit + rate * step)
        return Fault(message, matching(answer.fit, mistakes))

    def draw(self, canvas: Canvas[Round]) -> Drawing:
        case, test, settings = canvas.case, canvas.test, canvas.settings
        fits = [np.full(len(case.y), case.y.mean())]
        for _ in range(settings.rounds):
            fits.append(canvas.ask(replace(case, fit=fits[-1], rate=settings.rate))[0].fit)
        # Cuts lie halfway between neighbours, so a new row is predicted as the nearest old one is.
        values, rows = np.unique(case.x, return_index=True)
        x, cuts = canvas.plane.x.grid(GRID), (values[:-1] + values[1:]) / 2
        like_test, like_grid = (rows[cuts.searchsorted(new, "right")] for new in (test.x, x))
        errors = scores(
            [mean_squared_error(case.y, fit) for fit in fits],
            [mean_squared_error(test.y, fit[like_test]) for fit in fits],
            usual=settings.rounds,
        )
        curves = Fits(x, [fit[like_grid] for fit in fits], [])
        return Drawing(canvas.plane.scene(), errors, fits=curves)
