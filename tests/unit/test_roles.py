"""Readying a table: which columns predict, and what is said of the others."""

import numpy as np
import pytest

from treelab import (
    DecisionTreeRegressor,
    Table,
    cross_validate_pruning,
    for_predicting,
    load_dataset,
)
from treelab.models.rules import conditions


def labels(numbers):
    return [f"L{number}" for number in numbers]


def pruned_score(train, test):
    X = for_predicting(train, "y").drop("y")
    tree = cross_validate_pruning(DecisionTreeRegressor(), X, train["y"], cv=5).best_estimator
    return tree.score(test[X.columns], test["y"])


@pytest.mark.parametrize("n_levels", [4, 8, 20, 200, 2000])
@pytest.mark.parametrize("skew", [0, 1])
def test_a_category_of_noise_costs_little_at_any_size(n_levels, skew):
    shares, costs = 1 / np.arange(1, n_levels + 1) ** skew, []
    for seed in range(5):
        rng = np.random.default_rng(seed)
        plain = [load_dataset("friedman", n_rows=600, seed=seed, sample=k) for k in (0, 1)]
        noisy = [
            each.replace({"noise": labels(rng.choice(n_levels, 600, p=shares / shares.sum()))})
            for each in plain
        ]
        costs.append(pruned_score(*plain) - pruned_score(*noisy))
    assert np.mean(costs) < 0.05


@pytest.mark.parametrize("seed", range(3))
def test_a_useful_category_of_fifty_levels_is_used_and_only_its_tail_is_pooled(seed):
    rng = np.random.default_rng(seed)
    shop = np.append(np.arange(1000) % 50, np.arange(50, 150))
    y = rng.normal(size=150)[shop] + rng.normal(size=1100)
    table = Table({"shop": labels(shop), "x": rng.normal(size=1100), "y": y})
    ready = for_predicting(table, "y")
    assert set(ready["shop"]) == {*labels(range(50)), "(other)"}
    assert ready.notes == ["Pooled 100 rare levels of column 'shop' as (other)."]
    assert pruned_score(table, table) > 0.3


def test_a_rare_or_new_level_is_predicted_as_the_pooled_one():
    X = {"shop": ["A"] * 5 + ["(other)"] * 2}
    tree = DecisionTreeRegressor().fit(X, [0] * 5 + [9] * 2)
    assert tree.predict({"shop": ["A", "Z"]}).tolist() == [0, 9]


def bookings():
    rows = np.arange(60)
    kept = np.where(rows % 7 > 2, "no", "yes")
    return Table({"booking": labels(rows * 3 // 4), "age": rows % 7 + rows / 100, "kept": kept})


@pytest.mark.parametrize("times", [1, 12])
def test_a_near_identifier_is_left_out_however_often_the_rows_are_copied(times):
    ready = for_predicting(bookings()[np.arange(60 * times) % 60], "kept")
    assert ready.columns == ["age", "kept"]
    assert ready.notes[0] == "Left out column 'booking': too few rows for each level."


def test_a_column_chosen_against_advice_is_kept_whole_with_a_note():
    ready = for_predicting(bookings(), "kept", ["booking"])
    assert ready["booking"].tolist() == bookings()["booking"].tolist()
    assert "too few rows for each level" in ready.notes[0]
    with pytest.raises(ValueError, match=r"no column to predict .* 'booking': too few rows"):
        for_predicting(bookings().drop("age"), "kept")


def test_the_row_number_of_a_short_table_is_left_out_but_a_short_count_elsewhere_stays():
    count, weight = np.arange(1, 17), np.arange(16) * 7 % 5 + 0.5
    y = np.where(count > 8, "否", "是")
    assert "序号" not in for_predicting(Table({"序号": count, "重量": weight, "y": y}), "y")
    assert "week" in for_predicting(Table({"weight": weight, "week": count, "y": y}), "y")


def test_a_response_of_a_few_codes_gets_a_hint_unless_the_task_was_given():
    table = Table({"x": np.arange(30) / 7, "kind": np.arange(30) % 3 + 1})
    assert "codes for classes" in for_predicting(table, "kind").notes[0]
    assert not for_predicting(table, "kind", classes=False).notes
    assert not for_predicting(table, "x").notes


def test_a_long_list_of_levels_is_shortened_on_screen_but_not_in_exports():
    X = {"shop": labels(range(10, 50))}
    tree = DecisionTreeRegressor().fit(X, np.arange(40) // 20)
    assert (
        "{L10, L11, L12, L13, L14, L15 and 14 more}" in conditions(tree.nodes_, 0, tree.schema_)[0]
    )
    assert "{L30, L31 and 18 more}" in tree.export_text(max_levels=2)
    assert "L49" in tree.export_text()
    assert "L49" in tree.export_graphviz()


def test_readying_does_not_pick_the_luckiest_of_many_noise_categories():
    """They are judged on the test rows too, so any that were kept would seem to predict those."""
    n_kept = 0
    for rng in map(np.random.default_rng, range(5)):
        y = rng.integers(0, 2, 300)
        codes = {f"noise {j}": rng.integers(0, 10, 300) for j in range(200)}
        codes["useful"] = np.where(rng.random(300) < 0.6, y, rng.integers(0, 10, 300))
        columns = {
            name: np.char.mod("level %d", each).astype(object) for name, each in codes.items()
        }
        kept = for_predicting(Table(columns | {"y": y}), "y").columns
        assert kept[-2:] == ["useful", "y"]
        n_kept += len(kept) - 2
    assert n_kept <= 2  # judged one by one, about 35 would be


def test_any_frame_can_be_readied():
    ready = for_predicting({"x": [1.5, 2.5, 9.0], "y": ["a", None, "b"]}, "y")
    assert ready["x"].tolist() == [1.5, 9]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("same",), "'same' is always 'a': there is only one class"),
        (("y", "x"), "a list of names"),
        ((0,), "a column's name"),
        (("y", None, "no"), "classes must be one of"),
    ],
)
def test_what_cannot_be_readied_is_refused_with_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        for_predicting(Table({"x": [1.5, 2.5], "y": [3, 4], "same": ["a", "a"]}), *arguments)
