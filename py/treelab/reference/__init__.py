"""Trees as a textbook describes them: short, recursive and slow.

Read in this order: `impurity`, `splitting`, `tree`, `pruning`, `cross_validation`, then `forest`
and `boosting`. Nothing here is shared with the fast engine, which is checked against it.
"""
