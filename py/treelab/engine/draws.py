"""The random order in which the nodes of an ensemble meet the predictors."""

import numpy as np

from treelab import chance
from treelab.arrays import Array, Counts, Indices, Keys
from treelab.frozen import frozen


@frozen
class Draws:
    """Each tree's random key, and how many predictors a split may choose from."""

    tree_keys: Keys  # (trees,)
    n_drawn: int

    def node_keys(self, trees: Indices, first_rows: Indices, depth: int) -> Keys:
        """Return each node's key. Its depth and its first row tell it from the rest of its tree."""
        return chance.branch(self.tree_keys[trees], first_rows.astype(np.int64) + (depth << 32))


def draw_columns(keys: Keys, n_drawn: int, n_columns: int) -> Indices:
    """Return (n_drawn, nodes) different columns for each node: the start of a shuffle."""
    places = np.arange(n_drawn)[:, None]
    picks = places + chance.below(chance.branch(keys, places + n_columns), n_columns - places)
    picks = picks * len(keys) + np.arange(len(keys))
    deck = (
        np.arange(n_columns)[:, None] + np.zeros(len(keys), np.intp)
    ).ravel()  # (columns, nodes)
    drawn = np.empty((n_drawn, len(keys)), np.intp)
    for place, (pick, top) in enumerate(zip(picks, deck.reshape(n_columns, -1), strict=False)):
        drawn[place] = deck[pick]
        deck[pick] = top.copy()
    return drawn


def precedence(keys: Keys, columns: Array) -> Counts:
    """Return a random 31-bit number for each column in its node; the lowest wins a tie."""
    return (chance.branch(keys, columns) >> np.uint64(33)).view(np.int64)
