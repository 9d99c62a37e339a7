"""Identical rows: copies never test their originals, and coincidences are left alone."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import labs
from support.tables import xy
from treelab import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    GradientBoostingClassifier,
    RandomForestClassifier,
    RandomForestRegressor,
    Table,
    cross_validate_pruning,
    for_predicting,
    load_dataset,
)
from treelab.labs.kit.examples import data_lines

SEEDS = [np.random.SeedSequence(seed) for seed in range(8)]


def over_seeds(measure):
    return np.mean([measure(np.random.default_rng(seed)) for seed in SEEDS], axis=0)


def table_of(X, y):
    return Table({**{f"x{j}": x for j, x in enumerate(X.T)}, "y": y}, response="y")


def full_tree_error(X, y, **options):
    return cross_validate_pruning(DecisionTreeClassifier(), X, y, **options).cv_error[0]


@pytest.mark.parametrize("n_rows", [330, 600, 666, 667, 3000])
@pytest.mark.parametrize("n_columns", [1, 4])
def test_repeated_noise_cross_validates_at_one_half(n_rows, n_columns):
    def error(rng):
        rows = np.arange(n_rows) % 300
        return full_tree_error(
            rng.normal(size=(300, n_columns))[rows], rng.integers(0, 2, 300)[rows]
        )

    assert over_seeds(error) == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize("times", [2, 3, 12])
def test_a_stacked_table_has_the_errors_of_the_table_itself(times):
    X, y = xy("diabetes")
    rows = np.arange(len(y) * times) % len(y)
    X = np.asarray(X)
    once, stacked = (
        cross_validate_pruning(DecisionTreeRegressor(), X[each], y[each]).cv_error
        for each in (slice(None), rows)
    )
    np.testing.assert_allclose(stacked, once)
    forest = RandomForestRegressor(n_estimators=10, max_depth=3, oob_score=True)
    assert forest.fit(X[rows], y[rows]).oob_score_ == pytest.approx(forest.fit(X, y).oob_score_)


def test_an_oversampled_class_of_noise_shows_no_skill():
    def errors(rng):
        rows = np.append(np.arange(300), rng.integers(0, 15, 270))
        X, y = rng.normal(size=(300, 4)).round(2)[rows], rows < 15
        forest = RandomForestClassifier(n_estimators=30, oob_score=True).fit(X, y)
        assert forest.n_oob_rows_ == len(y)
        return full_tree_error(X, y), 1 - forest.oob_score_

    assert over_seeds(errors) == pytest.approx([0.5, 0.5], abs=0.05)


def test_doubled_noise_shows_no_skill_held_out_out_of_bag_or_in_boosting():
    def errors(rng):
        rows = np.arange(600) % 300
        table = table_of(rng.normal(size=(300, 4))[rows], rng.integers(0, 2, 300)[rows])
        train, test = table.split(0.25)
        X, y = train.drop("y"), train["y"]
        forest = RandomForestClassifier(n_estimators=30, oob_score=True).fit(X, y)
        boosted = GradientBoostingClassifier(n_estimators=30, cv=3).fit(X, y)
        assert boosted.cv_errors_.min() > 0.65
        return forest.score(test.drop("y"), test["y"]), forest.oob_score_

    assert over_seeds(errors) == pytest.approx([0.5, 0.5], abs=0.05)


def test_products_with_fixed_prices_are_fitted_exactly():
    products = [f"P{number % 30}" for number in range(60)]
    prices = np.tile(np.random.default_rng(0).uniform(1, 99, 30).round(2), 2)
    table = for_predicting(Table({"product": products, "price": prices}), "price")
    for X in ({"product": products}, table.drop("price")):
        tree = cross_validate_pruning(DecisionTreeRegressor(), X, prices).best_estimator
        assert tree.score(X, prices) > 0.99


def yes_or_no(rng, n):
    return rng.integers(0, 2, (n, 6))


def dummies(rng, n):
    return yes_or_no(rng, n).repeat(2, axis=1) == np.arange(12) % 2


def symptoms(rng, n):
    return rng.normal(size=(n, 8)) + rng.normal(size=(n, 1)) > 0


@pytest.mark.parametrize("draw", [yes_or_no, dummies, symptoms])
@pytest.mark.parametrize("n_rows", [100, 1000])
def test_separate_cases_that_match_are_not_copies_even_if_they_decide_the_response(draw, n_rows):
    def is_taken_for_copies(rng):
        X = draw(rng, n_rows)
        repeats = table_of(X, X[:, ::2].sum(axis=1) > 1).repeats()
        assert repeats.count > 5
        return repeats.are_copies

    assert over_seeds(is_taken_for_copies) <= 1 / len(SEEDS)


def test_coincidences_get_plain_folds():
    X = yes_or_no(np.random.default_rng(0), 100)
    y = X.sum(axis=1) > 3
    assert full_tree_error(X, y) == full_tree_error(X, y, groups=np.arange(100))


def test_a_common_row_among_rare_ones_is_not_taken_for_copies():
    x = np.append(np.zeros(200), np.arange(1, 201))
    assert full_tree_error(x[:, None], x > 0) < 0.01


def test_coin_flips_on_a_small_grid_cross_validate_at_one_half():
    def error(rng):
        return full_tree_error(rng.integers(0, 10, (150, 2)), rng.integers(0, 2, 150))

    assert over_seeds(error) == pytest.approx(0.5, abs=0.05)


def test_copies_of_a_row_share_a_fold_however_they_are_given():
    X, y = xy("smooth")
    counts = np.random.default_rng(0).multinomial(200, np.ones(200) / 200)
    rows = np.arange(200).repeat(counts)
    counted = cross_validate_pruning(DecisionTreeRegressor(), X, y, sample_weight=counts)
    for repeats in (X[rows], np.asarray(X)[rows]):
        repeated = cross_validate_pruning(DecisionTreeRegressor(), repeats, y[rows])
        np.testing.assert_array_equal(counted.folds[rows], repeated.folds)
        np.testing.assert_allclose(counted.cv_error, repeated.cv_error)


@pytest.mark.parametrize(
    ("name", "columns"), [("hitters", ["Years"]), ("penguins", None), ("loans", None)]
)
def test_a_resample_passed_as_repeated_rows_never_leaks(name, columns):
    X, y = xy(name)
    rows = np.arange(len(y)).repeat(X.resample())
    plain = {column: X[column][rows] for column in columns or X.columns}
    model = DecisionTreeClassifier() if y.dtype == object else DecisionTreeRegressor()
    folds = cross_validate_pruning(model, plain, y[rows]).folds
    assert len(set(zip(rows, folds, strict=True))) == len(set(rows))


@given(seed=st.integers(0, 999), share=st.floats(0, 0.9))
def test_a_split_loses_no_row_and_parts_no_copies(seed, share):
    cases = np.random.default_rng(seed).integers(0, 30, 50)
    train, test = Table({"case": cases, "y": cases % 3}).mark_copies(True).split(share, seed)
    assert len(train) + len(test) == 50
    assert not set(train["case"]) & set(test["case"])
    assert len(set(test["case"])) == int(share * len(set(cases)))


def test_the_decision_is_reported_can_be_switched_and_follows_the_rows():
    doubled = load_dataset("diabetes")[np.arange(884) % 442]
    for copies, verdict, n_cases in ((None, "copies", 442), (False, "separate cases", 884)):
        table = for_predicting(doubled, "progression", copies=copies)
        assert f"442 of 884. They count as {verdict}" in table.notes[-1]
        training = DecisionTreeRegressor().prepare(table[["sex", "age"]], table["progression"])
        assert len(set(training.groups)) == n_cases
    assert sum("442 of 884" in note for note in table.mark_copies(True).notes) == 1


@pytest.mark.parametrize("copies", ["auto", "yes", "no"])
def test_a_script_holds_out_and_groups_the_rows_that_the_page_does(copies):
    study, made = labs.study("oj", holdout=25, copies=copies), {"load_dataset": load_dataset}
    exec("\n".join(data_lines(study, test=True)), made)
    groups = study.tree().prepare(made["X"], made["y"]).groups
    np.testing.assert_array_equal(groups, study.training.groups)
    assert (len(set(groups)) < len(groups)) == (copies == "yes")


@pytest.mark.parametrize("blank", [None, np.nan])
def test_a_blank_among_the_groups_is_refused(blank):
    for groups in ([1, 2, blank, 2], ["a", "b", blank, "b"]):
        with pytest.raises(ValueError, match="groups has a blank in row 2"):
            full_tree_error([[1], [2], [3], [4]], [0, 0, 1, 1], groups=groups)
