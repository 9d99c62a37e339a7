"""Weighted trees, their pruning and weighted forests, against the reference."""

import numpy as np

import treelab
from treelab.engine.draws import Draws, draw_columns, precedence
from treelab.models.growing import predictor_keys
from treelab.models.parity import (
    check_pruning,
    first_difference,
    reference_data,
    reference_rules,
    reference_tree,
)
from treelab.reference import forest, pruning, weights


def sample(name, n_rows=36):
    table = treelab.load_dataset(name)
    table = table[np.append(np.linspace(0, len(table) - 1, n_rows - 1).astype(int), 3)]
    return table.drop(table.response), table[table.response]


def uneven(n_rows):
    return np.sqrt(np.arange(n_rows) * 7 % 11)  # some are 0


def in_the_engines_order(key, rows, depth, n_drawn, n_columns):
    key = Draws(key, n_drawn).node_keys(np.array([0]), rows[:1], depth)
    drawn, turn = draw_columns(key, n_drawn, n_columns), precedence(key, np.arange(n_columns))
    return sorted(range(n_columns), key=lambda column: (column not in drawn, turn[column]))


def test_weighted_trees_are_grown_pruned_and_validated_as_in_the_reference():
    for name, model in [
        ("carseats", treelab.DecisionTreeRegressor(min_samples_leaf=2)),
        ("friedman", treelab.DecisionTreeRegressor(criterion="absolute_error", max_depth=3)),
        ("penguins", treelab.DecisionTreeClassifier(criterion="log_loss", class_weight="balanced")),
        (
            "loans",
            treelab.DecisionTreeClassifier(
                prune_by="misclassification", class_weight={"repaid": 0.3}
            ),
        ),
    ]:
        X, y = sample(name)
        curve = treelab.cross_validate_pruning(model, X, y, cv=3, sample_weight=uneven(len(y)))
        training = model.prepare(X, y, uneven(len(y)))
        report = treelab.finish(check_pruning(curve, training, training.counts, True))
        assert report.difference is None
        assert report.compared["subtrees"] > 2


def test_a_tree_that_draws_its_predictors_is_the_references():
    X, y = sample("friedman")
    model = treelab.DecisionTreeRegressor(max_features=3, random_state=5).fit(X, y)
    key = predictor_keys(5, np.array([0]))

    def draw(rows, depth):
        return in_the_engines_order(key, rows, depth, 3, X.shape[1])[:3]

    reference = reference_tree(model, model.schema_, model.encode(X), y, draw)
    assert first_difference(model.nodes_, reference, model.schema_) is None


def test_weighted_forests_grow_the_reference_trees():
    regressor, classifier = treelab.RandomForestRegressor, treelab.RandomForestClassifier
    for name, model in [
        ("carseats", regressor(3, oob_score=True, ccp_alpha=0.2)),
        ("friedman", regressor(2, criterion="absolute_error", max_depth=3, bootstrap=False)),
        ("penguins", classifier(3, oob_score=True, class_weight="balanced", max_samples=0.6)),
        ("loans", classifier(3, oob_score=True, class_weight="balanced_subsample")),
    ]:
        X, y = sample(name)
        each = uneven(len(y)) + 0.1
        check_forest(model.fit(X, y, each), model.prepare(X, y, each))


def check_forest(model, training):
    X, rows = reference_data(training, training.counts)
    bags, trees = model.estimators_samples_, []
    for number, bag in enumerate(bags):
        y = rows
        if class_weight := getattr(model, "class_weight", None):
            counted = rows["y"] if class_weight == "balanced" else rows["y"][bag]
            y = weights.weighted(
                rows["y"], rows["weight"] * (rows["y"] @ weights.balanced(counted))
            )
        trees.append(reference_member(model, number, X, y, bag))
        assert first_difference(model[number].nodes_, trees[-1], training.schema) is None
    assert np.allclose(model.outputs(X).squeeze(), forest.predict_forest(trees, X))
    if model.oob_score:
        predicted = forest.out_of_bag(trees, bags, X)
        scored = ~np.isnan(predicted.reshape(len(X), -1)[:, 0])
        loss = weights.squared_loss if predicted.ndim == 1 else weights.wrong_class
        losses = loss(rows[scored], predicted[scored])
        assert np.isclose(model.oob_errors_[-1], np.average(losses, weights=rows["weight"][scored]))


def reference_member(model, number, X, y, bag):
    key, m, weight = (
        model.draw_keys(np.array([number])),
        model.max_features_,
        y["weight"][bag].sum(),
    )

    def shuffle(_, rows, depth):
        return in_the_engines_order(key, rows, depth, m, X.shape[1])

    rules = reference_rules(model, model.schema_, len(y), weight)
    (tree,) = forest.random_forest(X, y, rules, [bag], m, shuffle)
    return pruning.prune(tree, model.ccp_alpha * weight)


def test_a_tree_on_predictors_of_few_values_is_the_references():
    rows = np.arange(400)
    X = treelab.Table(
        {
            "stars": np.where(rows % 13, rows * 7 % 5, np.nan),
            "shop": [f"shop {row * row % 7}" for row in rows],
            "floor": rows % 3 * 1.5,
            "price": np.sin(rows),
        }
    )
    y = np.nan_to_num(X["stars"], nan=2.5) + rows * rows % 7 * X["floor"] + np.cos(3 * rows)
    model = treelab.DecisionTreeRegressor(max_depth=4)
    curve = treelab.cross_validate_pruning(model, X, y, cv=2, sample_weight=uneven(len(y)))
    training = model.prepare(X, y, uneven(len(y)))
    assert training.predictors.has_few_values
    assert treelab.finish(check_pruning(curve, training, training.counts, False)).difference is None
