"""Classification in chapter 8 of An Introduction to Statistical Learning, by the page's controls."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.metrics import confusion_matrix, precision_score
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier

from support.evaluating import matrix_on, slide, type_in


def begin(student, data, model):
    student.open(lab="evaluate", data="moons", size=1)
    student.control("model").select_option(model)
    return student.ready().pick_data(data)


def exported_rows(student):
    """Return X and y of the training rows and the test rows, as Export gives them."""
    student.page.keyboard.press("Escape")
    rows = pd.read_csv(io.BytesIO(student.ready().press("Export").download("Predictions", "CSV")))
    student.press("Close")
    X = pd.get_dummies(rows[student.result["scene"]["columns"]]).to_numpy(np.float32)
    y, is_test = rows[student.facts["response"]].to_numpy(), (rows["part"] == "test").to_numpy()
    # A value that is exactly on a cut goes right here, and left in scikit-learn.
    return X[~is_test], y[~is_test], X[is_test] + 2 * np.spacing(np.abs(X[is_test])), y[is_test]


def trees_on(X, y, **settings):
    """Return scikit-learn's tree under several of its ways of breaking ties."""
    return [DecisionTreeClassifier(random_state=seed, **settings).fit(X, y) for seed in range(20)]


def fewest_mistakes(tree, n_leaves, node=0):
    """Return the fewest training mistakes of any subtree with at most 1, 2, … leaves."""
    best = np.full(n_leaves, round(tree.n_node_samples[node] * tree.value[node].min()))
    if tree.children_left[node] >= 0:
        children = (tree.children_left[node], tree.children_right[node])
        left, right = (fewest_mistakes(tree, n_leaves, child) for child in children)
        for size in range(1, n_leaves):
            best[size] = min(best[0], (left[:size] + right[:size][::-1]).min())
    return best


def assert_is_a_best_subtree(facts, trees):
    mistakes = round(facts["train_error"] * facts["n_rows"])
    assert mistakes in {fewest_mistakes(tree.tree_, facts["leaves"])[-1] for tree in trees}


def assert_near_their_pruning(facts, X, y, X_test, y_test, **settings):
    """scikit-learn prunes by impurity, on other folds, so it agrees within sampling error."""
    tree = DecisionTreeClassifier(random_state=0, **settings)
    alphas = tree.cost_complexity_pruning_path(X, y).ccp_alphas.clip(0)
    search = GridSearchCV(tree, {"ccp_alpha": alphas[:: -1 - len(alphas) // 20]}).fit(X, y)
    error = 1 - search.score(X_test, y_test)
    margin = 2 * np.sqrt(error * (1 - error) / len(y_test))
    assert facts["test_error"] == pytest.approx(error, abs=margin)


def test_the_carseats_lab_grows_tests_and_prunes_a_tree_for_high_sales(student):
    begin(student, "carseats", "tree").prepare(above=8, train=200)
    student.control("criterion").select_option("entropy")
    student.control("prune").uncheck()
    slide(student, "depth", "3")
    X, y, X_test, y_test = rows = exported_rows(student)
    assert (len(y), len(y_test), student.facts["response"]) == (200, 200, "Sales above 8")
    shallow = trees_on(X, y, criterion="entropy", max_depth=3)
    assert matrix_on(student) in [
        confusion_matrix(y_test, tree.predict(X_test)).tolist() for tree in shallow
    ]
    assert student.facts["train_error"] == pytest.approx(1 - shallow[0].score(X, y))
    assert f"{shallow[0].get_n_leaves()} leaves" in student.description("tree")

    student.control("depth").press("End")
    full, grown = trees_on(X, y, criterion="entropy"), student.ready().facts
    assert grown["leaves"] in {tree.get_n_leaves() for tree in full}
    student.control("prune").check()
    pruned = student.ready().facts
    assert pruned["leaves"] < grown["leaves"]
    assert_is_a_best_subtree(pruned, full)
    assert_near_their_pruning(pruned, *rows, criterion="entropy")


def test_exercise_9_compares_a_full_tree_and_a_pruned_one_on_800_purchases(student):
    begin(student, "oj", "tree").prepare(train=800).control("prune").uncheck()
    X, y, X_test, y_test = rows = exported_rows(student)
    full, grown = trees_on(X, y), student.facts
    assert (len(y), len(y_test)) == (800, 270)
    assert grown["train_error"] == pytest.approx(1 - full[0].score(X, y))
    theirs = np.array([confusion_matrix(y_test, tree.predict(X_test)) for tree in full])
    assert (np.abs(matrix_on(student) - theirs.mean(axis=0)) <= 4 * theirs.std(axis=0)).all()

    student.control("prune").check()
    pruned = student.ready().facts
    assert_is_a_best_subtree(pruned, full)
    assert_near_their_pruning(pruned, *rows)
    assert pruned["train_error"] > grown["train_error"]
    small = slide(student, "leaves", "5").ready().facts
    assert small["leaves"] <= 5
    assert_is_a_best_subtree(small, full)

    student.page.keyboard.press("Escape")
    assert student.visit("prune").facts["n_rows"] == 800  # for CV error against size
    assert student.canvas("path").is_visible()


def stop_when(student, expression):
    """Press Stop once the result has what is wanted, unless the run is over by then."""
    student.until(f"lab.session.isShowingRun && lab.session.shown.facts.{expression}")
    student.until("lab.session.isSettled || lab.shadowRoot.querySelector('[name=stop]')?.click()")
    return student.ready()


def test_exercise_11_flags_the_customers_to_whom_boosting_gives_over_20_percent(student):
    begin(student, "moons", "boosting")
    for key, text in (("size", "2"), ("depth", "1"), ("rate", "0.01")):
        slide(student, key, text)
    student.page.keyboard.press("Escape")
    student.pick_data("caravan").prepare(first=1000)
    type_in(slide(student, "size", "1000"), "threshold", "20")
    X, y, X_test, y_test = exported_rows(stop_when(student, "model.includes('1,000 trees')"))
    assert (len(y), len(y_test)) == (1000, 4822)
    theirs = GradientBoostingClassifier(
        n_estimators=1000, learning_rate=0.01, max_depth=1, random_state=0
    ).fit(X, y)
    flags, test_flags = (theirs.predict_proba(rows)[:, 1] > 0.2 for rows in (X, X_test))
    assert student.facts["train_error"] == pytest.approx((flags != (y == "Yes")).mean())
    # Some pairs of columns cut the training rows alike, and each library picks one at random.
    # They part on a handful of the test rows.
    assert np.abs(matrix_on(student) - confusion_matrix(y_test == "Yes", test_flags)).max() <= 4
    precision = precision_score(y_test == "Yes", test_flags)
    assert student.facts["precision"] == pytest.approx(precision, abs=0.02)

    names = student.result["scene"]["columns"]
    student.lab_link("importance").click()
    facts = stop_when(student, "trees === 1000").facts
    assert facts["strongest"] == names[theirs.feature_importances_.argmax()]
    assert facts["strongest_impurity"] == pytest.approx(theirs.feature_importances_.max())
