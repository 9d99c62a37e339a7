"""Score two splits by three measures. Each leaf is its counts of the classes A and B."""

import numpy as np

# The settings on screen.
split_1 = [(300, 100), (100, 300)]
split_2 = [(200, 400), (200, 0)]


def impurities(counts: tuple[int, int]) -> list[float]:
    """Return a leaf's error rate, Gini index and entropy."""
    p = np.array([count / sum(counts) for count in counts if count])
    return [1 - p.max(), (p * (1 - p)).sum(), (p * np.log2(1 / p)).sum()]


if split_1:
    for split, leaves in {"split 1": split_1, "split 2": split_2}.items():
        sizes = [sum(leaf) for leaf in leaves]
        scores = np.average([impurities(leaf) for leaf in leaves], axis=0, weights=sizes)
        for measure, score in zip(["error rate", "Gini", "entropy"], scores, strict=True):
            print(f"{split}, {measure}:", score)
else:
    print("points:", 0)
