"""The variance of an average of B trees whose correlation is rho, and its two levers."""

# The settings on screen.
rho = 0.2
B = 100


def variance(rho: float, B: float, sigma2: float = 1) -> float:
    """Return the floor, and the part that averaging divides."""
    return rho * sigma2 + (1 - rho) * sigma2 / B


print("variance:", variance(rho, B))
print("with endless trees:", variance(rho, float("inf")))
print("with a quarter of rho:", variance(rho / 4, B))
