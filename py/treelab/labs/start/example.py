"""Grow a tree on earlier applicants, and count how often it is right about new ones."""

from treelab import DecisionTreeClassifier, HandCut, Table, fit_with_cuts, load_dataset

# The settings on screen.
earlier = load_dataset("loans", n_rows=120, seed=1)
new = load_dataset("loans", n_rows=1000, seed=1, sample=1)
leaves = 3
line = None
income = 76
debt = 55


def income_and_debt(loans: Table) -> Table:
    """Return the two things that the tree may ask about, with debt in percent."""
    return Table({"Income": loans["Income"], "Debt": (100 * loans["DebtShare"]).round()})


X, y = income_and_debt(earlier), earlier["Outcome"]
by_hand: list[HandCut] = [] if line is None else [HandCut("", "Debt", line)]
tree = fit_with_cuts(DecisionTreeClassifier(), X, y, by_hand, n_splits=leaves - 1)

print("right about earlier applicants:", tree.score(X, y))
print("right about new applicants:", tree.score(income_and_debt(new), new["Outcome"]))
print("prediction:", tree.predict(Table({"Income": [income], "Debt": [debt]}))[0])
tree
