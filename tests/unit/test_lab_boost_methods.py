"""The boosting lab beyond plain gradient boosting: stumps' curves, AdaBoost, and bins."""

import re
from itertools import islice

import numpy as np
import pytest
from sklearn import ensemble, tree

from support.exports import Exports, links
from support.labs import (
    answered,
    as_on_page,
    facts_of,
    partial_screens,
    printed_by_script,
    result_of,
    screen_of,
    step_readings,
    study,
)
from support.student import assert_same
from treelab import AdaBoostClassifier, cross_val_predict
from treelab.labs.boost.params import params_of
from treelab.labs.boost.runs import run_of
from treelab.labs.kit import own

SEEDS = range(3)
STUMPS = {"size": 1, "effects": True, "rounds": 40, "rate": 0.3}
ADABOOST = {"method": "adaboost", "data": "moons", "size": 1, "rate": 1, "rounds": 20}
HISTOGRAM = {"method": "histogram", "rounds": 20, "bins": 8}


def test_five_thousand_rounds_reach_a_best_round_that_two_thousand_miss():
    keys = {"rate": 0.002, "size": 1, "rows": 30, "folds": 2, "round": 5000}
    facts = facts_of("boost", rounds=5000, **keys)
    assert facts.round == facts.last_round == 5000
    assert facts.best_round > 2000


def test_the_script_says_when_the_best_round_is_the_last():
    assert "is the last" in printed_by_script("boost", rounds=10)["advice"]
    assert "advice" not in printed_by_script("boost", rounds=40, rate=1)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "keys",
    [
        {"data": "smooth"},
        {"data": "loans"},
        {"data": "penguins", "tree_for": 3},
        {"data": "smooth", "method": "histogram", "bins": 8, "penalty": 5},
    ],
    ids=str,
)
def test_the_curves_add_up_to_the_fit(keys, seed):
    screen = screen_of("boost", seed=seed, **STUMPS | keys)
    data, curves = study(keys["data"], seed=seed, holdout=25), screen.result.effects.curves
    model = run_of(data, params_of(screen.settings, data)).model
    cells = np.random.default_rng(seed).integers(120, size=(len(curves), 50))
    X = np.tile(data.training.X[0], (50, 1))
    for curve, some in zip(curves, cells, strict=True):
        X[:, curve.axis.column] = curve.axis.grid(120)[some]
    scores = np.concatenate(list(model.staged_scores(X)))[:, keys.get("tree_for", 1) - 1]
    for place, number in enumerate(screen.result.curves.x):
        total = sum(curve.heights[place][some] for curve, some in zip(curves, cells, strict=True))
        assert np.ptp(scores[number - 1] - total) < 1e-9


def test_one_stump_is_one_step_about_zero():
    keys = STUMPS | {"data": "ten-points", "holdout": 0, "rate": 0.5}
    (curve,) = result_of("boost", **keys).effects.curves
    assert np.unique(curve.heights[0]) == pytest.approx([-1.435, 1.435])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_strongest_curves_are_those_of_the_real_predictors(seed):
    curves = result_of("boost", data="friedman", seed=seed, **STUMPS).effects.curves
    assert {curve.axis.name for curve in curves[:5]} == {"x1", "x2", "x3", "x4", "x5"}


@links({"data": "friedman", "round": 9}, {"data": "penguins", "tree_for": 2, "round": 30})
def test_the_script_regroups_the_stumps_on_screen(changes):
    screen, printed = (get("boost", **STUMPS | changes) for get in (screen_of, printed_by_script))
    place = changes["round"] - 1
    assert printed["predictors used"] == screen.facts()["predictors_used"]
    for curve in screen.result.effects.curves:
        name = curve.axis.name
        assert printed.get(f"stumps on {name}", 0) == curve.n_stumps[place]
        height = printed.get(f"height of the curve for {name}", 0)
        assert height == pytest.approx(np.ptp(curve.heights[place]))


@pytest.mark.parametrize("seed", SEEDS)
def test_adaboosts_errors_and_says_are_scikit_learns(seed):
    result, data = result_of("boost", seed=seed, **ADABOOST), study("moons", seed=seed)
    theirs = ensemble.AdaBoostClassifier(tree.DecisionTreeClassifier(max_depth=1), n_estimators=20)
    theirs.fit(data.training.X, data.training.y)
    assert [frame.say for frame in result.frames] == pytest.approx(theirs.estimator_weights_)
    assert [frame.error for frame in result.frames] == pytest.approx(theirs.estimator_errors_)
    train, test = (list(theirs.staged_score(rows.X, rows.y)) for rows in (data.training, data.test))
    assert 1 - result.curves.train == pytest.approx(train)
    # A test row can lie exactly on a threshold, and there the libraries take different sides.
    assert 1 - result.curves.test == pytest.approx(test, abs=2 / 2000)


def test_the_rows_that_a_tree_gets_wrong_swell_to_half_of_the_weight():
    first, second, *_ = result_of("boost", **ADABOOST).frames
    assert first.weights == pytest.approx(1)
    assert first.heaviest_tenth == pytest.approx(0.1)
    swollen = second.weights[second.weights > 1]
    assert len(swollen) == round(200 * first.error)
    assert swollen.sum() == pytest.approx(100)
    assert second.heaviest_tenth == pytest.approx(np.sort(second.weights)[-20:].sum() / 200)


@pytest.mark.parametrize("keys", [ADABOOST, HISTOGRAM, STUMPS], ids=str)
def test_a_growing_run_is_a_shorter_run(keys):
    keys = keys | {"seed": 616, "rounds": 14}
    growing = [each.result for each in partial_screens("boost", **keys)]
    assert growing[0].curves.x[-1] < 14
    later = ("cv", "cvSe", "best") if "method" in keys else ()  # their folds come afterwards
    for shown in islice(growing, 0, None, 3):
        shorter = result_of("boost", **keys | {"rounds": int(shown.curves.x[-1])})
        for part in ("curves", "frames", "effects"):
            ours, theirs = (as_on_page(getattr(each, part)) for each in (shown, shorter))
            assert_same(ours, theirs, ignore=["isWhole", *later])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("bins", [2, 5, 16])
def test_trees_cut_only_between_bins_of_equal_counts(seed, bins):
    result = result_of("boost", seed=seed, **HISTOGRAM | {"bins": bins})
    edges = result.bin_edges.x
    x = result.scene.points.x
    most_tied = int(np.unique(x, return_counts=True)[1].max())  # tied values share a bin
    assert np.bincount(edges.searchsorted(x)) == pytest.approx(len(x) / bins, abs=most_tied)
    cuts = np.concatenate([each.tree.threshold[each.tree.column >= 0] for each in result.frames])
    assert np.abs(cuts[:, None] - edges).min(axis=1) == pytest.approx(0, abs=1e-9)
    versus = result.versus_exact
    assert versus.histogram.cuts == len(edges) == bins - 1
    assert versus.exact.cuts == len(np.unique(x)) - 1


def test_with_a_bin_for_each_value_and_no_penalty_it_is_exact_boosting():
    facts = facts_of("boost", **HISTOGRAM | {"bins": 255, "round": None})
    exact = facts_of("boost", rounds=20, round=20)
    assert facts.test_loss == pytest.approx(exact.test_loss) == facts.exact_loss
    assert facts.binned_cuts == facts.exact_cuts


@pytest.mark.parametrize("penalty", [0, 3, 100])
def test_the_smallest_leaf_keeps_the_share_of_its_mean_residual_that_is_quoted(penalty):
    screen = screen_of("boost", step=11, rounds=2, penalty=penalty)
    facts, frame, x = screen.facts(), screen.result.frames[0], screen.result.scene.points.x
    leaves, regions = np.flatnonzero(frame.tree.column < 0), frame.tree.regions
    leaf = leaves[frame.tree.weight[leaves].argmin()]
    (box,) = np.flatnonzero(regions.node == leaf)
    residuals = frame.residuals[(regions.x0[box] <= x) & (x < regions.x1[box])]
    assert len(residuals) == facts["smallest_leaf"]
    assert frame.tree.value[leaf] == pytest.approx(facts["step_kept"] * residuals.mean())


@pytest.mark.parametrize(("bins", "is_worse"), [(2, "Yes"), (255, "No")])
def test_the_answer_on_bins_follows_the_errors(bins, is_worse):
    facts, answer, _ = answered("boost", "bins", rows=200, rounds=20, bins=bins)
    assert answer == is_worse
    assert (facts.test_loss > 1.02 * facts.exact_loss) == (answer == "Yes")


@links(
    ADABOOST,
    ADABOOST | {"data": "penguins", "size": 2, "size_by": "splits"},
    HISTOGRAM | {"data": "hitters", "penalty": 10},
    HISTOGRAM | {"data": "loans"},
)
def test_the_script_and_export_give_the_round_on_screen(changes):
    exports, printed = (get("boost", round=7, **changes) for get in (Exports, printed_by_script))
    facts = exports.screen.facts()
    assert printed["training error"] == pytest.approx(facts["train_loss"])
    assert printed["test error"] == pytest.approx(facts["test_loss"])
    if facts["method"] == "adaboost":
        assert printed["say"] == pytest.approx(facts["say"])
        assert printed["weighted error"] == pytest.approx(facts["weighted_error"])
    if facts["loss_name"] != "log loss":
        assert exports.error("test") == pytest.approx(facts["test_loss"])
    if facts["loss_name"] == "error":
        assert exports.error("test", 2) == pytest.approx(facts["exact_loss"])
    exports.assert_tree_is(exports.result.frames[6].tree, 1)
    exports.assert_script_ends_with(1)


@pytest.mark.parametrize("keys", [ADABOOST, HISTOGRAM], ids=str)
def test_pins_and_rivals_use_the_method_on_screen(keys):
    result = result_of("boost", pins="0.5d3x50", rivals=True, **keys)
    alone = result_of("boost", **keys | {"rate": 0.5, "size": 3})
    assert result.pins[0].curve.y == pytest.approx(alone.curves.test)
    assert result.rivals.boosting == pytest.approx(result.curves.test[result.curves.best - 1])


@pytest.mark.parametrize("keys", [ADABOOST, HISTOGRAM], ids=str)
def test_without_test_rows_pins_are_cross_validated_too(keys):
    keys = keys | {"data": "penguins", "holdout": 0, "rounds": 4}
    pinned = result_of("boost", pins="0.5d1", **keys)
    alone = result_of("boost", **keys | {"rate": 0.5, "size": 1})
    assert pinned.compared_by == "CV"
    assert pinned.pins[0].curve.y == pytest.approx(alone.curves.cv)


@pytest.mark.parametrize("seed", SEEDS)
def test_adaboosts_cv_error_is_that_of_its_predictions_out_of_fold(seed):
    curves, data = result_of("boost", seed=seed, **ADABOOST).curves, study("moons", seed=seed)
    X, y = data.training.X, data.training.y
    for n in (1, 7, 20):
        model = AdaBoostClassifier(n_estimators=n)
        is_wrong = cross_val_predict(model, X, y, cv=3, random_state=seed) != y
        assert curves.cv[n - 1] == pytest.approx(is_wrong.mean())
        assert curves.cv_se[n - 1] == pytest.approx(is_wrong.std() / np.sqrt(len(y)))
    assert curves.best == curves.cv.argmin() + 1


def test_with_a_bin_for_each_value_the_cv_curve_is_exact_boostings():
    keys = {"data": "ten-points", "holdout": 0, "rounds": 20, "rate": 0.5}
    binned, exact = (result_of("boost", method=each, **keys) for each in ("histogram", "gradient"))
    assert binned.curves.cv == pytest.approx(exact.curves.cv)
    assert binned.curves.cv_se == pytest.approx(exact.curves.cv_se)
    assert binned.curves.best == exact.curves.best


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        (ADABOOST | {"data": "curve"}, "needs classes"),
        (ADABOOST | {"rows": 1}, "ended after round 1"),
        (ADABOOST | {"effects": True}, "for gradient and histogram boosting"),
        (HISTOGRAM | {"rate": 5, "rounds": 300}, "overflowed after round"),
        (HISTOGRAM | {"rows": 1}, "nothing to split"),
        (STUMPS | {"size": 2}, "set the tree size to 1"),
        (STUMPS | {"rows": 1}, "nothing to split"),
    ],
)
def test_odd_settings_get_a_picture_and_a_sentence(keys, sentence):
    screen = screen_of("boost", **keys)
    assert sentence in " ".join(screen.result.notes)
    assert np.isfinite(screen.facts()["train_loss"])


def test_a_fold_in_which_adaboost_cannot_start_costs_only_the_cv_curve(tmp_path):
    (path := tmp_path / "even.csv").write_text("x,y\n" + "1,a\n" * 3 + "1,b\n" * 2)
    own.register("even", str(path), {"response": "y", "predictors": ["x"]})
    result = result_of(
        "boost", **ADABOOST | {"data": "own", "table": "even", "holdout": 0, "copies": "no"}
    )
    assert result.curves.cv is None
    assert result.curves.train[0] == pytest.approx(2 / 5)
    assert "no CV curve" in " ".join(result.notes)


@pytest.mark.parametrize("step", range(7, 13))
def test_every_sentence_is_true_of_the_method_on_screen(step):
    for settings, facts, words in step_readings("boost", step, seeds=[0], rounds=4, rows=40):
        truths = {
            "very end": facts.cv_loss is not None and facts.best_round == facts.last_round,
            "that was enough": facts.best_round < facts.last_round,
            "a constant plus": settings.size == 1 and facts.method != "adaboost",
            "heaviest tenth": facts.method == "adaboost",
            "choose that method": facts.method != "adaboost",
            "to try, out of": facts.method == "histogram" and facts.binned_cuts <= facts.exact_cuts,
            "its mean residual": facts.method == "histogram" and not facts.is_classes,
        }
        for phrase, is_true in truths.items():
            assert is_true or not re.search(phrase, words), (settings, words)


@pytest.mark.parametrize("method", ["gradient", "adaboost", "histogram"])
@pytest.mark.parametrize("labels", ["abc", "bca", "aab"])
def test_the_script_agrees_when_the_training_rows_lack_a_class(
    tmp_path, monkeypatch, method, labels
):
    monkeypatch.chdir(tmp_path)
    rows = (f"{row * 7 % 11},{labels[2 if row > 45 else row % 5 > 2]}\n" for row in range(50))
    (tmp_path / "sorted.csv").write_text("x,y\n" + "".join(rows))
    own.register("sorted", "sorted.csv", {"response": "y", "predictors": ["x"]})
    keys = {"data": "own", "table": "sorted", "train": "first-40", "rounds": 4, "round": 4}
    facts, printed = (ask("boost", method=method, **keys) for ask in (facts_of, printed_by_script))
    assert printed["training error"] == pytest.approx(facts.train_loss)
    assert printed["test error"] == pytest.approx(facts.test_loss)
    assert printed.get("say") == pytest.approx(facts.say)
