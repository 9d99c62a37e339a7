"""More trees, or different trees? The variance of an average, by formula and by measurement."""
