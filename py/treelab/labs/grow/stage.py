"""The tree after some splits: its nodes, why its leaves have stopped, and one row's way down."""

import numpy as np

from treelab.engine.trees import Stop
from treelab.jobs import Job
from treelab.labs.grow.moves import ROOT
from treelab.labs.kit.pictures import tree_picture
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.protocol import Picture
from treelab.models.rules import conditions, value_text
from treelab.models.steering import Growth

NEAR_TIE = 0.95
"""A contest is a near-tie if the challenger gains at least this share of what the winner does."""

STOPS = {
    Stop.SPLIT: "",
    Stop.PURE: "pure",
    Stop.MAX_DEPTH: "depth",
    Stop.MIN_SAMPLES_SPLIT: "min_split",
    Stop.MIN_SAMPLES_LEAF: "min_leaf",
    Stop.NO_CUT: "no_cut",
    Stop.NO_GAIN: "no_gain",
    Stop.MIN_IMPURITY_DECREASE: "min_gain",
    Stop.MAX_LEAF_NODES: "waiting",
}


class Stage:
    """One stage of a growth. Nodes are numbered as in the tree on show."""

    def __init__(self, growth: Growth, n_splits: int, plane: Plane) -> None:
        self.growth, self.n_splits, self.plane = growth, n_splits, plane
        self.training = plane.study.training
        self.tree, self._in_whole = growth.stage(n_splits)
        self._numbers = {whole: node for node, whole in enumerate(self._in_whole.tolist())}
        self.rows = {self._numbers[whole]: rows for whole, rows in growth.rows(n_splits).items()}
        self.order = [self._numbers[whole] for whole in growth.order[:n_splits]]
        self.paths = [""] * len(self.tree.column)
        for node in self.order:
            self.paths[self.tree.left[node]] = self.paths[node] + "L"
            self.paths[self.tree.right[node]] = self.paths[node] + "R"

    def node_at(self, key: str) -> int:
        """Return the node that the key `node` names; by default, the latest to be split."""
        path = key.removeprefix(ROOT)
        return self.paths.index(path) if key and path in self.paths else [0, *self.order][-1]

    def picture(self) -> Job[Picture]:
        """Return the tree, with what the lab says about each node."""
        growth = self.growth
        by_hand = [node for node in self.order if self.paths[node] in growth.by_hand]
        contested = {int(self._in_whole[n]): self.rows[n] for n in self.order if n not in by_hand}
        closeness = yield from growth.closeness(contested)
        coming = growth.order[self.n_splits : self.n_splits + 1]
        return {
            "tree": tree_picture(self.tree, self.plane),
            "paths": [path or ROOT for path in self.paths],
            "order": self.order,
            "gain": growth.tree.gains()[self._in_whole],
            "stop": [STOPS[stop] for stop in self.tree.stop.tolist()],
            "next": self._numbers[coming[0]] if coming else None,
            "byHand": by_hand,
            "nearTies": [self._numbers[n] for n, share in closeness.items() if share >= NEAR_TIE],
            **self._against_truth(),
        }

    def _against_truth(self) -> Picture:
        """Return the splits where a known truth is flat, and those that find most of its change."""
        study, tree = self.plane.study, self.tree
        if not study.simulation:
            return {"fitNoise": [], "fitTruth": []}
        truth = study.truth(self.training.X)[:, 0]
        spread = np.zeros(len(tree.column))
        for node, rows in self.rows.items():
            spread[node] = len(rows) * (truth[rows] - truth[rows[0]]).var()
        found = tree.gains(spread)
        return {
            "fitNoise": [node for node in self.order if spread[node] == 0],
            "fitTruth": [node for node in self.order if found[node] > spread[node] / 2],
        }

    def follow(self, row: int) -> Picture:
        """Return a row's leaf, and for each split on the way its value and what follows from it."""
        tree, schema, x = self.tree, self.training.schema, self.training.X[row]
        node, reasons = 0, []
        while (column := tree.column[node]) >= 0:
            goes_left = tree.sends_left(node, x[column : column + 1])[0]
            reasons.append(
                {
                    "fact": f"{schema.names[column]} is {value_text(schema, column, x[column])}",
                    "question": conditions(tree, node, schema)[0],
                    "isYes": goes_left,
                }
            )
            node = int(tree.left[node] if goes_left else tree.right[node])
        return {"row": row, "leaf": node, "reasons": reasons}

    def notes(self, most_splits: int) -> list[str]:
        """Return a sentence if the tree cannot make even one split, or has made the most it may."""
        if self.n_splits == most_splits:
            return [f"This lab stops at {most_splits} splits. The pruning lab grows whole trees."]
        if self.growth.order:
            return []
        if len(self.training.y) == 1:
            return ["With only one point there is nothing to split."]
        if self.tree.stop[0] == Stop.PURE:
            same = "response" if self.training.classes is None else "class"
            return [f"Every point has the same {same}, so there is nothing to gain by a split."]
        if self.tree.stop[0] == Stop.NO_GAIN:
            return ["No single split gains anything, so greedy stops at once. Try a cut by hand."]
        if (self.training.predictors.ranks == self.training.predictors.ranks[:, :1]).all():
            return ["Every point has the same predictors, so no cut can part them."]
        return ["The stopping rules allow no split, so the tree is a single leaf."]
