"""The first lab as a script."""

from treelab.jobs import finish
from treelab.labs.kit import edits
from treelab.labs.kit.edits import EditedPlane, edited_study
from treelab.labs.kit.protocol import Picture, Settings
from treelab.labs.split.cuts import criterion_name, every_cut
from treelab.labs.split.profile import Profile, sorted_points
from treelab.models.steering import HandCut

RESIDUALS = """
def score(y):
    residuals = y - np.{}(y)
    return np.{}(residuals).sum()
"""

GINI = """
def commonest(y):
    classes, counts = np.unique(y, return_counts=True)
    return classes[counts.argmax()]

def score(y):
    # The Gini total: each row adds the share of the rows that are of another class.
    _, counts = np.unique(y, return_counts=True)
    return (counts * (1 - counts / len(y))).sum()
"""

SCORING = {
    "squared_error": ("mean", "np.mean", RESIDUALS.format("mean", "square")),
    "absolute_error": ("median", "np.median", RESIDUALS.format("median", "abs")),
    "gini": ("commonest class", "commonest", GINI),
}
"""What a leaf predicts, the function that finds it, and the definitions needed."""


def script(settings: Settings) -> str:
    """Return code that scores the cut on screen, and ends with it as a tree."""
    study = edited_study(settings)
    plane, loss = EditedPlane(study, settings, Profile), criterion_name(study, settings)
    model, name = study.tree(criterion=loss, max_depth=1), plane.x.name
    contest = finish(every_cut(*sorted_points(plane), plane, loss))
    cut = cut_on_screen(contest["cuts"], name, settings)
    is_greedy = cut and settings["choose"] == "best" and contest["cuts"]["helps"]
    by_hand = ["HandCut", "fit_with_cuts"] if cut and not is_greedy else []
    code = f"import numpy as np\n{edits.opening(study, model, *by_hand)}"
    if not contest["whole"]:
        return f'{code}\nprint("points:", 0)\n'
    if contest["whole"]["size"] < len(study.table):
        column = f"X[{name!r}]"
        known = f"np.not_equal({column}, None)" if plane.x.levels else f"~np.isnan({column})"
        code += f"known = {known}\nX, y = X[known], y[known]\n"
    centre, predict, definitions = SCORING[loss]
    code += f"""{definitions}
print("{centre}:", {predict}(y))
print("score with no cut:", score(y))
"""
    if not cut:
        return code
    fitting = (
        f"# A tree tries every cut, and keeps the best.\ntree = {model!r}.fit(X[[{name!r}]], y)"
        if is_greedy
        else f"cuts = [{cut!r}]\ntree = fit_with_cuts({model!r}, X[[{name!r}]], y, cuts, 1)"
    )
    return f"""{code}
left = X[{name!r}] < {cut.left!r}
print("left leaf:", {predict}(y[left]))
print("right leaf:", {predict}(y[~left]))
print("score:", score(y[left]) + score(y[~left]))

{fitting}
tree
"""


def cut_on_screen(cuts: Picture | None, predictor: str, settings: Settings) -> HandCut | None:
    """Return the cut that is shown, if one is."""
    if not cuts or settings["choose"] == "none":
        return None
    return HandCut("", predictor, float(cuts["threshold"][_chosen(cuts, settings)]))


def _chosen(cuts: Picture, settings: Settings) -> int:
    """Return the place of the cut on screen, as `reading.js` finds it."""
    last = len(cuts["high"]) - 1
    if settings["choose"] == "best":
        return int(cuts["best"])
    if settings["cut"] is None:
        return last // 5
    return min(int(cuts["high"].searchsorted(settings["cut"])), last)
