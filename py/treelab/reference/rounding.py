"""Where floats need more care than the textbook's real numbers."""

TIE = 1e-9  # gains this close, as a share of the node's impurity, differ only by rounding


def halfway(low: float, high: float) -> float:
    """Return the middle of a gap, taking care over how floats round."""
    middle = low / 2 + high / 2
    tidy = float(f"{middle:.12g}")  # 0.15, where the arithmetic gives 0.15000000000000002
    if low < tidy < high and abs(tidy - middle) <= 1e-15 * max(abs(low), abs(high)):
        return tidy
    return middle if low < middle <= high else high
