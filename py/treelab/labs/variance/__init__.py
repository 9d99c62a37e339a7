"""More trees, or different trees? The variance of an average, by formula and by measurement."""

from dataclasses import replace

import numpy as np

from treelab.jobs import scale_progress
from treelab.labs.kit.protocol import Picture, Settings, Updates
from treelab.labs.variance import code
from treelab.labs.variance.estimates import MIN_SETS, NOTHING
from treelab.labs.variance.pictures import (
    formula_picture,
    measured_picture,
    pairs_picture,
    spread_picture,
)
from treelab.labs.variance.repeats import Design, Repeats, milestones, repeat
from treelab.labs.variance.sources import source_of
from treelab.reference import forest

TEACHES = (forest.bagging, forest.random_forest, forest.predict_forest)


def run(settings: Settings) -> Updates:
    """Yield the formula at once, or a measurement that sharpens as data sets are added."""
    if settings["show"] == "formula":
        yield {"formula": formula_picture(settings["rho"]), "notes": []}
        return
    design = design_of(settings)
    notes = []
    if (settings["m"] or 0) > design.m:
        notes.append(f"m cannot exceed the number of predictors, so it is {design.m}: bagging.")
    yield from (_spread if design.is_along else _measure)(design, settings["sets"], notes)


def design_of(settings: Settings) -> Design:
    """Return the experiment that the settings describe."""
    source = source_of(settings)
    p = source.study.training.X.shape[1]
    m = min(settings["m"] or p, p)
    return Design(source, m, settings["depth"], settings["grown"], settings["show"] == "spread")


def _measure(design: Design, n_sets: int, notes: list[str]) -> Updates:
    """Measure the chosen m beside bagging, the usual m and m = 1, all on the same data sets."""
    p = design.points.shape[1]
    designs = [replace(design, m=m) for m in dict.fromkeys((design.m, p, max(p // 3, 1), 1))]
    n_done = 0
    for count in milestones(designs, MIN_SETS, n_sets):
        shares = np.linspace(n_done / n_sets, count / n_sets, len(designs) + 1).tolist()
        repeats: dict[int, Repeats] = {}
        measured: dict[int, Picture] = {}
        for turn, each in enumerate(designs):
            repeats[each.m] = yield from scale_progress(
                repeat(each, count), *shares[turn : turn + 2]
            )
            measured[each.m] = measured_picture(repeats[each.m])
            # The first picture gains a column at a time. Later ones replace all columns at once.
            if not n_done or each is designs[-1]:
                yield {
                    "m": design.m,
                    "byM": [measured[m] for m in sorted(measured, reverse=True)],
                    "pairs": pairs_picture(repeats[design.m]),
                    "notes": notes + (_doubts(measured[design.m]) if count == n_sets else []),
                }
        n_done = count


def _doubts(measured: Picture) -> list[str]:
    if measured["sigma2"]["value"] < NOTHING:
        return ["Every tree predicts the same, so there is no variance and ρ has no meaning."]
    if not 0 <= measured["rho"]["value"] <= 1 + 1e-9:
        return ["The estimate of ρ is outside 0 to 1 by chance. More data sets will steady it."]
    return []


def _spread(design: Design, n_sets: int, notes: list[str]) -> Updates:
    for count in milestones([design], MIN_SETS, n_sets):
        picture = spread_picture(
            (yield from scale_progress(repeat(design, count), 0, count / n_sets))
        )
        is_steady = picture["steady"] and count == n_sets
        steady = ["Where one tree hardly ever varies there is no ratio, so the curve is left out."]
        yield {"spread": picture, "notes": notes + (steady if is_steady else [])}


def script(settings: Settings) -> str:
    """Return code that prints the main numbers of the present view."""
    if settings["show"] == "formula":
        return code.formula(settings["rho"], settings["trees"])
    design = design_of(settings)
    size = design.size_within(settings["trees"])
    return (code.spread if design.is_along else code.measure)(design, settings["sets"], size)
