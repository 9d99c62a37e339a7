"""Grow a tree, cross-validate its pruning path, and choose a subtree."""

from treelab import DecisionTreeRegressor, cross_validate_pruning, load_dataset

# The settings on screen.
table = load_dataset("hitters")
X, y = table.drop("LogSalary"), table["LogSalary"]
model = DecisionTreeRegressor()
folds = 10
seed = 1
resample = 0
choose = "hand"
leaves = 6

copies = table.resample(resample, seed) if resample else None
curve = cross_validate_pruning(model, X, y, cv=folds, random_state=seed, sample_weight=copies)

by_hand = int((curve.n_leaves <= leaves).argmax())
step = {"hand": by_hand, "cv": curve.best_index, "1se": curve.one_se_index}[choose]
tree = curve.estimator(step)

print("leaves:", curve.n_leaves[step])
print("alpha:", curve.alphas[step])
print("CV error:", curve.cv_error[step])
tree
