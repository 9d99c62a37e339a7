"""Which predictors matter? Two kinds of importance, and partial dependence."""
