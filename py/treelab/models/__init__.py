"""The estimators, and the ways to validate and inspect them."""
