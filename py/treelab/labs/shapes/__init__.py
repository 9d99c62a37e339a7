"""When does a straight line beat a tree? Three methods on truths of different shapes."""
