"""Why learn slowly? Boosting round by round, with pinned curves to compare it against."""
