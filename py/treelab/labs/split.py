"""Where should the first cut go? Every cut of one predictor, with the two leaves that it makes."""

from collections.abc import Callable
from dataclasses import replace
from heapq import heappush, heappushpop

import numpy as np

from treelab.arrays import Floats, Indices, Slices, finish, portion
from treelab.engine.contest import Contest
from treelab.engine.inputs import TOLERANCE, Predictors
from treelab.labs.shared import edits
from treelab.labs.shared.edits import EditedPlane, edited_study
from treelab.labs.shared.plane import RESPONSE, Plane
from treelab.labs.shared.protocol import Picture, Settings, Updates
from treelab.labs.shared.study import Study
from treelab.models.growing import NUMERIC_CRITERIA
from treelab.reference import impurity, splitting

TEACHES = (splitting.best_split, splitting.cuts, impurity.squared_error, impurity.absolute_error)

MOST_CUTS = 2000
"""Beyond this many, all are scored but only some are sent."""

NEAR_TIE = 0.05
"""A lead smaller than this share of the winner's gain is called a near-tie."""

Running = tuple[Floats, Floats]
"""The prediction and the score of the first 1, 2, … n values."""


class Profile(Plane):
    """The response against one numeric predictor, with room above and below to drag points to."""

    def __init__(self, study: Study, settings: Settings) -> None:
        super().__init__(study, settings)
        numeric = numeric_names(study)
        if self.x.levels and numeric:
            self.x = self._axis(study.training.schema.names.index(numeric[0]))
        up = self._axis(RESPONSE)
        low, high = up.domain
        self.y = replace(up, domain=(low - 0.1 * (high - low), high + 0.1 * (high - low)))


def numeric_names(study: Study) -> list[str]:
    """Return the predictors that a threshold can cut."""
    schema = study.training.schema
    return [name for name, levels in zip(schema.names, schema.levels, strict=True) if not levels]


def run(settings: Settings) -> Updates:
    """Yield the points and all their cuts, so that moving the cut needs no refit."""
    study = edited_study(settings)
    plane = EditedPlane(study, settings, Profile)
    x, y = _sorted_points(study, plane)
    contest = yield from _contest(x, y, plane, settings["loss"])
    yield {
        "scene": {**plane.picture(), "heldRow": None, "columns": numeric_names(study)},
        **contest,
        "notes": plane.notes + _notes(x, y, plane, contest["cuts"]),
    }


def _sorted_points(study: Study, plane: Plane) -> tuple[Floats, Floats]:
    """Return x and y from left to right, without the rows whose x is blank."""
    x = study.training.X[:, plane.x.column]
    order = x.argsort(kind="stable")[: (~np.isnan(x)).sum()]
    return x[order], study.training.y[order]


def _contest(x: Floats, y: Floats, plane: Plane, loss: str) -> Slices[Picture]:
    """Return the group before any cut, and the cuts; each is None if there is no such thing."""
    if not len(y):
        return {"whole": None, "cuts": None}
    from_left = yield from portion(RUNNING[loss](y), 0, 0.4)
    from_right = yield from portion(RUNNING[loss](y[::-1]), 0.4, 0.8)
    whole = {"size": len(y), "value": from_left[0][-1], "score": from_left[1][-1]}
    if x[0] == x[-1] or plane.x.levels:
        return {"whole": whole, "cuts": None}

    predictors = Predictors(x[:, None], np.zeros(1, np.intp))
    criterion = NUMERIC_CRITERIA[loss]
    contest = Contest(predictors, y, np.arange(len(y)), np.ones(len(y), np.int64), criterion)
    shown, ranking = _ranking(contest)
    n_left = x.searchsorted(contest.high[shown])
    left, right = _side(from_left, n_left), _side(from_right, len(y) - n_left)
    gain = contest.gain[shown]
    cuts = {
        **{key: getattr(contest, key)[shown] for key in ("threshold", "low", "high")},
        **ranking,
        "left": left,
        "right": right,
        "score": left["score"] + right["score"],
        "gain": gain,
        "gainShare": gain / (contest.impurity or 1),
    }
    return {"whole": whole, "cuts": cuts}


def _ranking(contest: Contest) -> tuple[Indices, Picture]:
    """Return the cuts to send, and the places among them of the winner and the runner-up."""
    everyone = np.arange(len(contest.gain))
    best = contest.best_among(everyone >= 0) or 0
    second = contest.best_among(everyone != best)
    is_shown = everyone % -(-len(everyone) // MOST_CUTS) == 0
    is_shown[[best, best if second is None else second, -1]] = True
    shown, tie = is_shown.nonzero()[0], TOLERANCE * contest.impurity
    margin = 0.0 if second is None else contest.gain[best] - contest.gain[second]
    return shown, {
        "tried": len(everyone),
        "best": shown.searchsorted(best),
        "second": None if second is None else shown.searchsorted(second),
        "margin": margin if margin > tie else 0.0,
        "isClose": margin < NEAR_TIE * contest.gain[best],
        "helps": contest.gain[best] > tie,
    }


def _side(running: Running, sizes: Indices) -> Picture:
    values, scores = running
    return {"size": sizes, "value": values[sizes - 1], "score": scores[sizes - 1]}


def running_means(y: Floats) -> Slices[Running]:
    """Return the mean of the first 1, 2, … n values, and their sum of squares around it."""
    yield 0
    shifted, n = y - y[0], np.arange(1, len(y) + 1)  # the shift keeps large values from cancelling
    totals = shifted.cumsum()
    return y[0] + totals / n, np.maximum((shifted * shifted).cumsum() - totals * totals / n, 0)


def running_medians(y: Floats) -> Slices[Running]:
    """Return the median of the first 1, 2, … n values, and their total distance from it."""
    lower: list[float] = []  # a heap of the lower half, negated so that its largest is on top
    upper: list[float] = []  # a heap of the upper half, with the middle value if there is one
    medians, distances, upper_less_lower = [], [], 0.0
    for seen, value in enumerate((y - y[0]).tolist()):
        if seen % 2:
            moved = heappushpop(upper, value)
            heappush(lower, -moved)
            upper_less_lower += value - 2 * moved
        else:
            moved = -heappushpop(lower, -value)
            heappush(upper, moved)
            upper_less_lower += 2 * moved - value
        medians.append((upper[0] - lower[0]) / 2 if seen % 2 else upper[0])
        distances.append(upper_less_lower - (0 if seen % 2 else upper[0]))
        if seen % 5000 == 0:
            yield seen / len(y)
    return y[0] + np.array(medians), np.maximum(distances, 0)


RUNNING: dict[str, Callable[[Floats], Slices[Running]]] = {
    "squared_error": running_means,
    "absolute_error": running_medians,
}


def _notes(x: Floats, y: Floats, plane: Plane, cuts: Picture | None) -> list[str]:
    notes = []
    if n_blank := len(plane.study.table) - len(x):
        notes.append(f"Rows with a blank {plane.x.name} are left out here: {n_blank}.")
    if not len(x):
        notes.append("There are no points, so there is nothing to predict. Add some, or undo.")
    elif len(x) == 1:
        notes.append("One point cannot be split. Add another.")
    elif plane.x.levels:
        notes.append("These data have no numeric predictor to cut. The next lab splits categories.")
    elif not cuts:
        notes.append(f"Every point has the same {plane.x.name}, so no cut can separate them.")
    elif np.ptp(y) == 0:
        notes.append("Every point is at the same height, so the score is 0 without any cut.")
    elif not cuts["helps"]:
        notes.append("No cut lowers the score, so a tree would not split these points.")
    if cuts and cuts["tried"] > len(cuts["score"]):
        notes.append(f"All {cuts['tried']:,} cuts were scored; {len(cuts['score']):,} are shown.")
    return notes


def _chosen(cuts: Picture, settings: Settings) -> int:
    """Return the place of the cut on screen, as `reading.js` finds it."""
    last = len(cuts["high"]) - 1
    if settings["choose"] == "best":
        return int(cuts["best"])
    if settings["cut"] is None:
        return last // 5
    return min(int(cuts["high"].searchsorted(settings["cut"])), last)


def script(settings: Settings) -> str:
    """Return code that scores the cut on screen, and lets a tree find the best."""
    study, loss = edited_study(settings), settings["loss"]
    plane, model = EditedPlane(study, settings, Profile), study.tree(criterion=loss, max_depth=1)
    contest, name = finish(_contest(*_sorted_points(study, plane), plane, loss)), plane.x.name
    code = f"import numpy as np\n{edits.opening(study, model)}"
    if not contest["whole"]:
        return f'{code}\nprint("points:", 0)\n'
    if contest["whole"]["size"] < len(study.table):
        code += f"known = ~np.isnan(X[{name!r}])\nX, y = X[known], y[known]\n"
    centre, size = ("mean", "square") if loss == "squared_error" else ("median", "abs")
    code += f"""
def score(y):
    residuals = y - np.{centre}(y)
    return np.{size}(residuals).sum()

print("{centre}:", np.{centre}(y))
print("score with no cut:", score(y))
"""
    if not (cuts := contest["cuts"]) or settings["choose"] == "none":
        return code
    return f"""{code}
left = X[{name!r}] < {float(cuts["threshold"][_chosen(cuts, settings)])!r}
print("left leaf:", np.{centre}(y[left]))
print("right leaf:", np.{centre}(y[~left]))
print("score:", score(y[left]) + score(y[~left]))

# A tree tries every cut, and keeps the best.
tree = {model!r}.fit(X[[{name!r}]], y)
tree
"""
