"""The pruning lab, natively."""

import gc

import numpy as np
import pytest

from support.exports import Exports, assert_predictions_keep_the_file, links
from support.labs import (
    answered,
    facts_of,
    partial_screens,
    printed_by_script,
    result_of,
    step_readings,
)
from treelab import lab_facts
from treelab.reference.impurity import CRITERIA
from treelab.reference.pruning import pruning_path
from treelab.reference.rules import Rules
from treelab.reference.tree import grow


def test_a_link_gives_the_textbooks_tree_of_three_leaves():
    facts = lab_facts("https://example.org/lab/#lab=prune&data=hitters&leaves=3")
    assert (facts["leaves"], facts["full_leaves"]) == (3, 248)
    assert facts["train_error"] * facts["n_rows"] == pytest.approx(91.33, abs=0.01)
    assert lab_facts("step=2")["leaves"] == facts["best_leaves"] >= facts["one_se_leaves"]


@pytest.mark.parametrize(
    "values",
    [
        {},
        {"choose": "1se", "resample": 2},
        {"data": "oj", "choose": "cv", "holdout": 25, "seed": 4},
    ],
)
def test_the_script_prints_the_facts(values):
    facts, printed = facts_of("prune", **values), printed_by_script("prune", **values)
    assert printed == {"leaves": facts.leaves, "alpha": facts.alpha, "CV error": facts.cv_error}


def test_no_splits_are_said_to_survive_where_there_were_none():
    for _, facts, words in step_readings("prune", 3, resample=1, rows=60):
        if facts.original_splits is not None:
            assert 0 <= facts.surviving_splits <= facts.original_splits
            assert ("single leaf" in words) == (facts.original_splits == 0)
            assert ("✓" in words) == (facts.surviving_splits > 0)


@pytest.mark.parametrize("step", [1, 2, 4, 5, 6, 7])
def test_the_moral_follows_what_pruning_did(step):
    for _, facts, words in step_readings("prune", step, rows=100):
        if "clear gain" in words:
            assert facts.pruned_error < 0.85 * facts.full_error
        if "not always a better predictor" in words:
            assert facts.pruned_error >= 0.98 * facts.full_error - 1e-12
        assert ("three regions" in words) == (step == 4 and facts.data == "salary")


@links({}, {"resample": 3, "leaves": 4}, {"choose": "cv", "data": "oj"}, {"choose": "1se", "data": "salary"})  # fmt: skip
def test_export_gives_the_chosen_subtree(changes):
    exports = Exports("prune", holdout=25, **changes)
    facts = exports.screen.facts()
    assert exports.names[0].startswith(f"Subtree with {facts['leaves']} leaves")
    assert exports.error("training") == pytest.approx(facts["train_error"])
    assert exports.error("test") == pytest.approx(facts["test_error"])
    exports.assert_script_ends_with()


def test_predictions_keep_the_order_and_the_cells_of_the_file(tmp_path):
    assert_predictions_keep_the_file("prune", tmp_path)


def test_pruning_helps_on_steps_and_hardly_on_a_quiet_smooth_surface():
    def gains(step):
        found = [facts_of("prune", step=step, seed=seed) for seed in range(12)]
        return [1 - facts.pruned_error / facts.full_error for facts in found]

    assert min(gains(4)) > 0.15
    assert abs(np.mean(gains(5))) < 0.04


@pytest.mark.parametrize(
    "values", [{}, {"loss": "absolute_error"}, {"data": "oj"}, {"resample": 2}]
)
def test_each_subtree_is_the_cheapest_at_its_own_alpha(values):
    path = result_of("prune", **values).path
    totals = path.cost + path.alpha[:, None] * path.leaves
    np.testing.assert_allclose(totals.diagonal(), totals.min(axis=1), rtol=1e-8)
    facts = facts_of("prune", choose="cv", **values)
    assert facts.penalised_cost == pytest.approx(totals[path.best].min())


@pytest.mark.parametrize("leaves", [1, 2, 6])
def test_the_right_answer_counts_the_splits_that_survived(leaves):
    for seed in range(4):
        facts, answer, _ = answered("prune", "survive", seed=seed, leaves=leaves)
        made, survived = facts.original_splits, facts.surviving_splits
        assert answer == ("" if not made else {0: "None", made: "All"}.get(survived, "Some"))


def test_the_reference_s_path_leaves_nothing_for_the_garbage_collector():
    x = np.arange(12.0)
    tree = grow(x[:, None], x**2, Rules(CRITERIA["squared_error"]))
    gc.collect()
    assert len(list(pruning_path(tree))) > 5
    assert gc.collect() == 0


def test_a_large_table_shows_its_tree_first_and_claims_nothing_of_cv_until_it_is_known():
    first, *_, last = partial_screens("prune", data="caravan", train="600", folds=3, leaves=4)
    early, late = first.facts(), last.facts()
    assert (early["leaves"], early["train_error"]) == (late["leaves"], late["train_error"])
    for name in ("cv_error", "best_leaves", "one_se_leaves", "pruned_error", "pruning_gain"):
        assert early[name] is None
        assert late[name] is not None
