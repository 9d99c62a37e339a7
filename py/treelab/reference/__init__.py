"""Trees as a textbook describes them: short, plain and slow.

Read in this order: `impurity`, `splitting`, `tree`, `pruning`, `cross_validation`, then `forest`,
`adaboost` and `boosting`. `rules`, `splits`, `categories`, `weights` and `rounding` hold the
details that `splitting` leaves aside; `robust_boosting` and `histogram_boosting` go further.
Nothing here is shared with the fast engine, which is checked
against it.
"""
