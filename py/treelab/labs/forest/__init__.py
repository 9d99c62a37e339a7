"""What does averaging buy? Bagging and random forests, tree by tree."""
