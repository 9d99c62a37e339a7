"""Why not split on the error rate? Three measures judge two splits, and then grow whole trees."""
