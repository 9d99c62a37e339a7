"""Grow a tree by each measure of impurity, and compare their errors."""

from treelab import DecisionTreeClassifier, load_dataset

# The settings on screen.
table = load_dataset("moons", noise=1, seed=1, n_rows=200)
test = load_dataset("moons", noise=1, seed=1, n_rows=2000, sample=1)
X, y = table.drop("class"), table["class"]
X_test, y_test = test.drop("class"), test["class"]
depth = 3

trees = {
    criterion: DecisionTreeClassifier(criterion=criterion, max_depth=depth).fit(X, y)
    for criterion in ["misclassification", "gini", "entropy"]
}
for criterion, tree in trees.items():
    print(f"{criterion}, leaves:", tree.get_n_leaves())
    print(f"{criterion}, training error:", 1 - tree.score(X, y))
    if X_test is not None:
        print(f"{criterion}, test error:", 1 - tree.score(X_test, y_test))
    print(f"{criterion}, rules:", "\n" + tree.export_text() + "\n")

trees["misclassification"]  # or either of the others
