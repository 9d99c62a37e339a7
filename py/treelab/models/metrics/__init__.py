"""How good predictions are: of `numbers`, of `classes`, and of `probabilities`."""
