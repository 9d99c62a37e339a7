"""Explain one case by a tree's rules and by a model's Shapley values, and then many rows."""

from treelab import DecisionTreeClassifier, RandomForestClassifier, load_dataset, shap_values

# The settings on screen.
table = load_dataset("loans", noise=1, seed=1, n_rows=400)
test = load_dataset("loans", noise=1, seed=1, n_rows=2000, sample=1)
X, y = table.drop("Outcome"), table["Outcome"]
X_test, y_test = test.drop("Outcome"), test["Outcome"]
model = RandomForestClassifier(random_state=1)
tree = DecisionTreeClassifier(max_depth=4, ccp_alpha=0.01, prune_by="misclassification")
case = {
    "Income": 18.0,
    "DebtShare": 0.5,
    "YearsEmployed": 2.0,
    "Home": "own",
    "Purpose": "car",
    "PaidLate": "no",
}
change = {"DebtShare": 0.39}
many = slice(0, 2000, 10)

row = {name: [value] for name, value in case.items()}
changed = row | {name: [value] for name, value in change.items()}
tree.fit(X, y)
print("the tree predicts:", tree.predict(row)[0])
print("after the smallest change:", tree.predict(changed)[0])

model.fit(X, y)
(values,), (base,) = shap_values(model, row)
others = shap_values(model, (X if X_test is None else X_test)[many]).values
if values.ndim > 1:  # of more than two classes, explain the likeliest
    likeliest = model.predict_proba(row)[0].round(12).argmax()
    values, base, others = values[:, likeliest], base[likeliest], others[..., likeliest]

print("average:", base)
for column in (-abs(values).round(12)).argsort(kind="stable")[:12]:
    print(f"Shapley value, {X.columns[column]}:", values[column])
print("this case:", base + values.sum())

sizes = abs(others).mean(axis=0)
for column in (-sizes.round(12)).argsort(kind="stable")[:10]:
    print(f"share over many rows, {X.columns[column]}:", sizes[column] / (sizes.sum() or 1))

tree.fit(X, y)
