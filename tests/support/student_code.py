"""Solutions to the coding lab, written apart from the reference's and from each other."""

WITH_LOOPS = {
    "sum_of_squares": """
def sum_of_squares(y):
    mean = sum(y) / len(y)
    total = 0
    for value in y:
        total += (value - mean) ** 2
    return total
""",
    "best_cut": """
def best_cut(x, y):
    values = sorted(set(x))
    best, least = None, float("inf")
    for i in range(len(values) - 1):
        t = (values[i] + values[i + 1]) / 2
        score = sum_of_squares(y[x < t]) + sum_of_squares(y[x >= t])
        if score <= least:
            best, least = t, score
    return best
""",
    "best_split": """
def best_split(X, y):
    best, least = None, float("inf")
    for j in range(X.shape[1]):
        x = X[:, j]
        if len(set(x)) > 1:
            t = best_cut(x, y)
            score = sum_of_squares(y[x < t]) + sum_of_squares(y[x >= t])
            if score <= least:
                best, least = (j, t), score
    return best
""",
    "grow": """
def grow(X, y, max_depth):
    node = Node(np.mean(y), sum_of_squares(y))
    if max_depth == 0:
        return node
    split = best_split(X, y)
    if split is None:
        return node
    node.column, node.threshold = split
    below = X[:, node.column] < node.threshold
    node.left = grow(X[below], y[below], max_depth - 1)
    node.right = grow(X[~below], y[~below], max_depth - 1)
    return node
""",
    "predict": """
def predict(tree, X):
    out = []
    for row in X:
        node = tree
        while node.left is not None:
            if row[node.column] < node.threshold:
                node = node.left
            else:
                node = node.right
        out.append(node.value)
    return out
""",
    "weakest_link": """
def weakest_link(tree):
    found, waiting = [], [tree]
    while waiting:
        node = waiting.pop()
        if node.children:
            tips = leaves(node)
            found.append((node.impurity - sum(tip.impurity for tip in tips)) / (len(tips) - 1))
            waiting += node.children
    return min(found)
""",
    "bagging": """
def bagging(X, y, X_new, n_trees, max_depth, rng):
    n, total = len(y), np.zeros(len(X_new))
    for _ in range(n_trees):
        rows = [rng.integers(n) for _ in range(n)]
        total += predict(grow(X[rows], y[rows], max_depth), X_new)
    return total / n_trees
""",
    "boosting_update": """
def boosting_update(X, y, fit, learning_rate, small_tree):
    step = small_tree(X, y - fit)
    for i in range(len(y)):
        fit[i] += learning_rate * step[i]
    return fit
""",
    "impurity": """
def impurity(y):
    centre = y.mean()
    return np.sum((y - centre) ** 4)
""",
}
"""As a beginner might write them. Of equally good splits, these take the last."""

WITH_ARRAYS = {
    "sum_of_squares": """
def sum_of_squares(y):
    return y @ y - y.sum() ** 2 / len(y)
""",
    "best_cut": """
def helper(x, y):
    order = x.argsort()
    return x[order], y[order].cumsum()[:-1], np.arange(1, len(y))

def best_cut(x, y):
    x, sums, n = helper(x, y)
    gain = sums**2 / n + (y.sum() - sums) ** 2 / (len(y) - n)
    i = np.where(np.diff(x) > 0, gain, -np.inf).argmax()
    return x[i : i + 2].mean()
""",
    "best_split": """
def helper(x, y, t):
    return sum(sum_of_squares(side) for side in (y[x < t], y[x >= t]))

def best_split(X, y):
    if y.min() == y.max():
        return None
    splits = [[j, best_cut(x, y)] for j, x in enumerate(X.T) if np.ptp(x)]
    return min(splits[::-1], key=lambda s: helper(X[:, s[0]], y, s[1]), default=None)
""",
    "grow": """
from collections import deque

def grow(X, y, max_depth):
    root = Node(y.mean(), sum_of_squares(y))
    queue = deque([(root, np.arange(len(y)), 0)])
    while queue:
        node, rows, depth = queue.popleft()
        if depth < max_depth and (split := best_split(X[rows], y[rows])):
            node.column, node.threshold = split
            mask = X[rows, node.column] < node.threshold
            for name, side in (("left", rows[mask]), ("right", rows[~mask])):
                setattr(node, name, child := Node(y[side].mean(), sum_of_squares(y[side])))
                queue.append((child, side, depth + 1))
    return root
""",
    "predict": """
def predict(tree, X):
    if not tree.children:
        return np.full(len(X), tree.value)
    return np.where(X[:, tree.column] < tree.threshold, predict(tree.left, X), predict(tree.right, X))
""",
    "weakest_link": """
def helper(node):
    if node.left is None:
        return np.inf, node.impurity, 1
    a, b = np.array([helper(node.left), helper(node.right)])
    cost, size = a[1:] + b[1:]
    return min(a[0], b[0], (node.impurity - cost) / (size - 1)), cost, size

def weakest_link(tree):
    return helper(tree)[0]
""",
    "bagging": """
def bagging(X, y, X_new, n_trees, max_depth, rng):
    bags = np.sort(rng.choice(len(y), (n_trees, len(y))))
    trees = [grow(X[bag], y[bag], max_depth=max_depth) for bag in bags]
    return np.column_stack([predict(tree, X_new) for tree in trees]).mean(axis=1)
""",
    "boosting_update": """
def boosting_update(X, y, fit, learning_rate, small_tree):
    return fit - small_tree(X, 2 * (fit - y)) * learning_rate / 2
""",
    "impurity": """
def impurity(y):
    return len(y) * np.ptp(y)
""",
}
"""As an old hand might write them. Several have a helper of the same name."""


def altered(name, old, new):
    """Return the beginner's function with a mistake made in it."""
    assert old in WITH_LOOPS[name], old
    return WITH_LOOPS[name].replace(old, new)
