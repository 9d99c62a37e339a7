"""A fitted tree's `tree_`: its nodes under scikit-learn's names."""

from functools import cached_property
from typing import Any

import numpy as np

from treelab.arrays import Array, Counts, Floats, widened
from treelab.data.schema import Schema
from treelab.engine.predict import find_leaves
from treelab.engine.trees import Trees
from treelab.models.growing import importance_totals

LEAF = -1
"""The child of a leaf."""

UNDEFINED = -2
"""The feature and the threshold of a leaf."""


class TreeView:
    """Arrays with an entry for each node. Any name that scikit-learn lacks is the stored tree's."""

    n_outputs = 1

    def __init__(self, nodes: Trees, schema: Schema) -> None:
        self._nodes, self._schema, self.n_features = nodes, schema, len(schema.names)
        is_split = nodes.is_split
        self.node_count, self.n_leaves = len(is_split), int((~is_split).sum())
        self.capacity = self.node_count
        self.max_n_classes = nodes.value.shape[1]
        self.n_classes = np.array([self.max_n_classes], np.int64)

        self.children_left: Counts = np.where(is_split, nodes.left, LEAF).astype(np.int64)
        self.children_right: Counts = np.where(is_split, nodes.right, LEAF).astype(np.int64)
        self.feature: Counts = np.where(is_split, nodes.column, UNDEFINED).astype(np.int64)
        self.threshold: Floats = np.where(is_split, nodes.threshold, UNDEFINED)
        self.missing_go_to_left: Array = (is_split & nodes.default_left).astype(np.uint8)
        self.value: Floats = nodes.value[:, None, :]  # (nodes, 1, classes), or (nodes, 1, 1)
        self.impurity: Floats = nodes.impurity
        self.n_node_samples: Counts = nodes.size.astype(np.int64)
        self.weighted_n_node_samples: Floats = nodes.weight.astype(np.float64)

    @cached_property
    def max_depth(self) -> int:
        """The most splits that any row passes."""
        return int(self._nodes.depths().max())

    def apply(self, X: Any) -> Counts:
        """Return the node number of each row's leaf."""
        return widened(find_leaves(self._nodes, self._schema.encode(X))[0])

    def compute_node_depths(self) -> Counts:
        """Return each node's depth, where the root's is 1."""
        return widened(self._nodes.depths() + 1)

    def compute_feature_importances(self, normalize: bool = True) -> Floats:
        """Return the impurity that each predictor removes: as a share, or else per row."""
        totals = importance_totals(self._nodes, self.n_features)
        return totals / ((totals.sum() or 1) if normalize else self._nodes.weight[0])

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # unpickling asks for these before there are any nodes
            raise AttributeError(name)
        return getattr(self._nodes, name)
