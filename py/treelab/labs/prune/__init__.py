"""How big should the tree be? The pruning path of a sample, or of a bootstrap resample of it."""
