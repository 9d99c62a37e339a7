"""Each claim's cases and usual verdict, in the order of `wording.js`, which holds the words."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from treelab.jobs import Job
from treelab.labs.claims import many_trees, one_tree
from treelab.labs.claims.sketches import Finding
from treelab.labs.kit.protocol import Picture, Settings

Verdict = Literal["true", "false", "depends"]


class Case:
    """An experiment, with the lab and the settings at which it can be seen in full."""

    def __init__(
        self,
        name: str,
        experiment: Callable[[Settings], Job[Finding]],
        lab: str,
        **settings: Any,
    ) -> None:
        self.name, self.experiment, self.lab, self.settings = name, experiment, lab, settings

    def at(self, seed: int) -> Settings:
        """Return the settings for one sample."""
        return {**self.settings, "seed": seed}


@dataclass(frozen=True)
class Claim:
    """A claim is true if it holds in all its cases, false if in none, and otherwise it depends."""

    usual: Verdict  # on most samples; answers are marked against this, so luck costs no marks
    cases: list[Case]
    is_random: bool = True
    exhibit: Callable[[Settings], Picture] | None = None  # shown before the student answers


_SPLITS = {"a": 400, "b": 400, "left_a1": 300, "left_b1": 100, "left_a2": 200, "left_b2": 400}
_PRUNE = {"folds": 10, "choose": "cv"}
_BOOST = {"rate": 0.1, "size": 2, "rounds": 1000, "round": 1000}
_FOREST = {"size": 200, "trees": 200}
_AVERAGE = {
    "show": "measure",
    "data": "friedman",
    "rows": 200,
    "m": None,
    "depth": None,
    "sets": 20,
    "grown": 50,
}

CLAIMS = [
    Claim(
        "false",
        [Case("Baseball salaries", one_tree.read_a_leaf, "grow", data="hitters", splits=2)],
        is_random=False,
        exhibit=one_tree.tree_to_read,
    ),
    Claim(
        "false",
        [
            Case(
                "Ten points",
                one_tree.leave_unsquared,
                "split",
                data="ten-points",
                loss="squared_error",
                choose="best",
            )
        ],
        is_random=False,
    ),
    Claim("false", [Case("Circles", one_tree.look_for_curves, "grow", data="circles", splits=15)]),
    Claim(
        "true",
        [Case("Two splits", one_tree.score_two_splits, "impurity", step=3, **_SPLITS)],
        is_random=False,
    ),
    Claim(
        "depends",
        [
            Case("Salary steps", one_tree.prune_by_cv, "prune", data="salary", **_PRUNE),
            Case(
                "A smooth surface",
                one_tree.prune_by_cv,
                "prune",
                data="smooth",
                noise=0.25,
                **_PRUNE,
            ),
        ],
    ),
    Claim(
        "false",
        [Case("Correlated predictors", one_tree.use_the_unused, "importance", data="correlated")],
    ),
    Claim(
        "depends",
        [
            Case("A box", one_tree.race_a_line, "shapes", data="box", sets=10),
            Case(
                "A smooth surface", one_tree.race_a_line, "shapes", data="smooth", rows=100, sets=10
            ),
        ],
    ),
    Claim(
        "false",
        [Case("Friedman", many_trees.learn_fast, "boost", data="friedman", pins="1d2", **_BOOST)],
    ),
    Claim(
        "depends",
        [
            Case(
                "Bagging a curve",
                many_trees.keep_bagging,
                "forest",
                data="curve",
                size=500,
                trees=500,
            ),
            Case("Boosting a curve", many_trees.keep_boosting, "boost", data="curve", **_BOOST),
        ],
    ),
    Claim(
        "depends",
        [
            Case(
                "Correlated predictors",
                many_trees.race_bagging,
                "forest",
                data="correlated",
                m=3,
                **_FOREST,
            ),
            Case("Friedman", many_trees.race_bagging, "forest", data="friedman", m=3, **_FOREST),
        ],
    ),
    Claim(
        "true",
        [Case("Friedman", many_trees.trust_out_of_bag, "forest", data="friedman", **_FOREST)],
    ),
    Claim(
        "depends",
        [
            Case(
                "Baseball salaries",
                one_tree.resample_the_root,
                "stability",
                data="hitters",
                resamples=200,
            ),
            Case(
                "A smooth surface",
                one_tree.resample_the_root,
                "stability",
                data="smooth",
                resamples=200,
            ),
        ],
    ),
    Claim(
        "true",
        [
            Case(
                "Exclusive or",
                one_tree.beat_greedy,
                "grow",
                data="xor",
                splits=3,
                cuts="0_1_root_0_0",
            )
        ],
    ),
    Claim(
        "false",
        [Case("Bagging on Friedman", many_trees.average_away_bias, "variance", step=2, **_AVERAGE)],
    ),
    Claim(
        "true",
        [Case("Bagging on Friedman", many_trees.find_the_floor, "variance", step=2, **_AVERAGE)],
    ),
    Claim("false", [Case("A line", one_tree.go_beyond, "shapes", data="line", step=5, query_x=13)]),
]
