"""What `cost_complexity_pruning_path` returns."""

from collections.abc import Iterator
from typing import Any

from treelab.arrays import Array, Floats


class CostComplexityPath(dict[str, Array]):
    """The subtrees of a tree, from the largest to the root alone. Costs are per row.

    It is a dict, so that `pd.DataFrame(path)` has named columns, but unpacks into its three arrays.
    """

    @property
    def ccp_alphas(self) -> Floats:
        """The price of a leaf at which each subtree becomes the best."""
        return self["ccp_alphas"]

    @property
    def impurities(self) -> Floats:
        """The cost of each subtree's leaves."""
        return self["impurities"]

    @property
    def n_leaves(self) -> Array:
        """The size of each subtree."""
        return self["n_leaves"]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values())

    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(key) if isinstance(key, str) else tuple(self)[key]

    def __repr__(self) -> str:
        parts = (f"{name}={values!r}" for name, values in self.items())
        return f"CostComplexityPath({', '.join(parts)})"
