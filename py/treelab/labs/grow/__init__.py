"""How does a tree grow? One split at a time, greedily or by hand."""
