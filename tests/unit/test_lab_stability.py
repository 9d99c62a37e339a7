import re

import numpy as np
import pytest

from support import labs
from support.exports import Exports, assert_predictions_keep_the_file
from support.labs import (
    answered,
    as_on_page,
    partial_screens,
    printed_by_script,
    screen_of,
    step_readings,
    words_of,
)
from support.student import assert_same
from treelab import DecisionTreeRegressor, Table, load_dataset
from treelab.data.datasets import DATASETS, Dataset
from treelab.jobs import finish
from treelab.labs.kit.study import Study
from treelab.labs.stability import experiment, pictures
from treelab.labs.stability.experiment import copies_in, tally_roots
from treelab.models.split_matching import matching_splits

SEEDS = range(1, 6)


def result_of(**changes):
    return labs.result_of("stability", **changes)


def roots_of(data, seed, n_resamples):
    study = labs.study(data, seed=seed)
    return tally_roots(
        study,
        [
            finish(
                study.tree(max_depth=1).grow(
                    study.training, copies_in(study, range(1, n_resamples + 1))
                )
            )
        ],
    )


def result_on(monkeypatch, columns, **changes):
    table = Table(columns, response="y")
    study = Study("own", Dataset("Own", ""), table, None, table, 1, 1, 0)
    monkeypatch.setattr(experiment, "study_of", lambda _: study)
    return result_of(**changes)


def test_hitters_nearly_always_starts_with_years_and_three_times_in_four_at_4_5():
    firsts = [roots_of("hitters", seed, 1000)[0] for seed in SEEDS]
    assert all(root.column == 0 and root.count >= 998 for root in firsts)
    assert np.mean([dict(root.rules)["Years < 4.5"] for root in firsts]) == pytest.approx(
        750, abs=25
    )


def test_a_smooth_surface_has_a_loose_root_and_wandering_thresholds():
    firsts = [roots_of("smooth", seed, 200)[0] for seed in range(40)]
    assert 0.7 < np.mean([root.count / 200 for root in firsts]) < 0.9
    assert np.mean([np.ptp(root.thresholds) / 3 for root in firsts]) > 0.25


@pytest.mark.parametrize("seed", SEEDS)
def test_the_textbook_splits_of_hitters_survive_and_the_later_ones_mostly_do_not(seed):
    result = result_of(seed=seed)
    tree = result.gallery[0]
    survival = {
        tree.condition[tree.left[node]]: result.survival[node]
        for node in np.flatnonzero(tree.column >= 0)
    }
    assert min(survival.pop("Years < 4.5"), survival.pop("Hits < 117.5")) > 0.65
    assert max(survival.values()) < 0.5


@pytest.mark.parametrize("seed", SEEDS)
def test_predictions_on_a_smooth_surface_move_far_less_than_the_response(seed):
    facts = labs.facts_of("stability", data="smooth", seed=seed)
    assert 0.1 < facts.movement / facts.chance_movement < 0.4
    assert facts.is_steady


def test_the_batches_give_what_fitting_one_resample_at_a_time_gives():
    result, table = result_of(resamples=60), load_dataset("hitters")
    X, y = table.drop("LogSalary"), table["LogSalary"]
    original = DecisionTreeRegressor(max_leaf_nodes=6).fit(X, y)
    models = [
        DecisionTreeRegressor(max_leaf_nodes=6).fit(X, y, table.resample(k)) for k in range(1, 61)
    ]
    repeats = [
        matching_splits(original.nodes_, model.nodes_, original.encode(X)) for model in models
    ]
    assert result.survival == pytest.approx(
        [np.mean([node in match for match in repeats]) for node in range(11)]
    )
    assert [len(cuts.x0) for cuts in result.cuts] == [5] * 60
    assert len(result.gallery) == 49
    for number, picture in enumerate(result.gallery[1:]):
        assert picture.value == pytest.approx(models[number].nodes_.value[:, 0])
        assert result.matches[number + 1].tolist() == repeats[number].tolist()

    (left, right), (bottom, top) = result.scene.x.domain, result.scene.y.domain
    cell = [[left + (right - left) * 10.5 / 60, bottom + (top - bottom) * 30.5 / 60]]
    spread = np.std([model.predict(cell) for model in models])
    assert result.movement_map[30 * 60 + 10] == pytest.approx(spread)


def test_each_threshold_is_counted_in_the_bin_that_holds_it():
    bins = result_of(data="smooth").roots[0].histogram
    thresholds = roots_of("smooth", 1, 200)[0].thresholds[:, None]
    inside = (thresholds >= bins.starts) & (thresholds < bins.ends)
    assert bins.counts.tolist() == inside.sum(axis=0).tolist()
    assert inside.any(axis=1).all()


def test_a_small_first_picture_comes_before_the_rest():
    grown = [screen.result.resamples for screen in partial_screens("stability")]
    assert grown == [24, 48, 96, 192, 200]


@pytest.mark.parametrize("data", DATASETS)
def test_the_script_prints_the_numbers_on_screen(data):
    settings = {"data": data, "resamples": 10, "seed": 2}
    printed, result = printed_by_script("stability", **settings), result_of(**settings)
    assert printed.popitem()[1] == pytest.approx(result.movement)
    names = result.scene.columns
    assert printed == {f"first split on {names[r.column]}": r.count for r in result.roots}
    assert np.isfinite(result.movement_map).all()


@pytest.mark.parametrize(
    "columns",
    [
        {"x": [1.0], "y": [2.0]},
        {"x": [1.0, 1.0, 1.0], "y": [1.0, 2.0, 3.0]},
        {"x": [1.0, 2.0, 3.0], "y": [0.1, 0.1, 0.1]},
        {"x": [1.0, 2.0, 3.0], "y": ["a", "a", "a"]},
    ],
    ids=["one point", "equal x", "equal y", "one class"],
)
def test_data_that_cannot_be_split_give_a_picture_and_a_sentence(monkeypatch, columns):
    result = result_on(monkeypatch, columns)
    assert "every tree is a single leaf" in result.notes[0]
    assert result.roots == []
    assert np.isfinite([*result.movement_map, result.movement, result.chance_movement]).all()


def test_a_split_of_present_against_missing_has_no_threshold_to_draw(monkeypatch):
    columns = {"x": [1.0] * 20 + [np.nan] * 20, "y": [0.0] * 20 + [1.0] * 20}
    (root,) = result_on(monkeypatch, columns).roots
    assert (root.histogram, root.rules[0][0]) == (None, "x is present")


def test_a_category_of_many_levels_cannot_flood_the_map(monkeypatch):
    rng = np.random.default_rng(0)
    columns = {"x": [f"town {k}" for k in rng.integers(400, size=1200)], "y": rng.random(1200)}
    result = result_on(monkeypatch, columns)
    assert len(result.cuts) < result.resamples == 200
    assert "room for the cuts of only" in result.notes[0]


def test_each_partial_result_shows_and_exports_the_resamples_that_it_counts():
    for screen in partial_screens("stability", size=4, resamples=100, opened=30):
        finished = screen_of("stability", size=4, resamples=screen.result.resamples, opened=30)
        assert_same(as_on_page(screen.result), as_on_page(finished.result))
        assert screen.script() == finished.script()


@pytest.mark.parametrize("step", range(1, 7))
def test_every_sentence_follows_the_facts(step):
    for _, facts, words in step_readings("stability", step, resamples=20, rows=60):
        if found := re.search(r"split first in (\d+) of (\d+)", words):
            assert (int(found[1]), int(found[2])) == (facts.first_count, facts.resamples)
        if facts.first_count:
            assert facts.is_firm == (facts.first_count >= 0.95 * facts.resamples)
        if facts.frailest_split:
            assert facts.frailest_survival < facts.root_survival
        if "much alike" in words:
            assert facts.movement <= facts.chance_movement / 2
        if "unsteady" in words:
            assert facts.movement > facts.chance_movement / 2
        assert ("This is the original" in words) == (step == 3 and not facts.opened)
        assert ("no true step" in words) == (step == 4 and facts.data == "smooth")


def test_the_question_on_the_first_predictor_is_marked_by_the_tally():
    _, answer, explanation = answered("stability", "firm", seed=5)
    assert answer == "Yes"
    assert "first in 200 of 200" in explanation
    facts, answer, _ = answered("stability", "firm", seed=1)
    assert (answer, facts.first_count) == ("No", result_of(data="smooth").roots[0].count)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [({}, "Some"), ({"size": 3}, "All"), ({"data": "xor", "size": 2, "seed": 2}, "None")],
)
def test_the_question_on_survival_is_marked_by_the_original_tree(changes, expected):
    result = result_of(**changes)
    is_sturdy = result.survival[result.gallery[0].column >= 0] >= 0.5
    assert (is_sturdy.all(), is_sturdy.any()) == (expected == "All", expected != "None")
    assert answered("stability", "survive", **changes)[1] == expected


def test_the_score_is_that_of_the_open_tree():
    study = labs.study("hitters", holdout=25)
    (X, y), test = (study.training.X, study.training.y), study.test
    left_out = []
    for k in range(31):
        counts = study.table.resample(k) if k else np.ones(len(y), int)
        model = DecisionTreeRegressor(max_leaf_nodes=6).fit(X, y, counts)
        losses = (model.predict(X) - y) ** 2
        left_out += [losses[counts == 0].mean()] if k else []
        if k in (0, 1, 30):
            facts = labs.facts_of("stability", holdout=25, resamples=30, opened=k)
            assert facts.train_error == pytest.approx(np.average(losses, weights=counts))
            assert facts.test_error == pytest.approx(np.mean((model.predict(test.X) - test.y) ** 2))
            assert not k or facts.left_out_error == pytest.approx(left_out[-1])
    original = labs.facts_of("stability", holdout=25, resamples=30)
    assert original.left_out_error == pytest.approx(np.mean(left_out))


def test_the_leaf_size_is_blamed_when_it_stops_a_split():
    (note,) = result_of(data="ten-points", min_leaf=6).notes
    assert note.startswith("No cut leaves the 6 rows of “Smallest leaf” on each side in any")
    screen = screen_of("stability", data="ten-points", min_leaf=5)
    n_unsplit = 200 - screen.facts()["first_count"]
    assert screen.result.notes == [
        f"No cut leaves the 5 rows of “Smallest leaf” on each side in {n_unsplit} of the resamples."
    ]


@pytest.mark.parametrize(
    ("changes", "number"),
    [
        ({}, 0),
        ({"opened": 6}, 6),
        ({"opened": 2, "data": "penguins"}, 2),
        ({"opened": 10}, 10),
        ({"opened": 11}, 0),
    ],
)
def test_export_gives_the_open_tree(changes, number):
    exports = Exports("stability", holdout=25, resamples=10, **changes)
    assert exports.names[0] == (f"Tree of resample {number}" if number else "Original tree")
    assert len(set(exports.names)) == 11
    exports.assert_tree_is(picture := exports.result.gallery[number])
    exports.assert_script_ends_with()
    if exports.settings.data == "hitters":
        predictions = exports.losses("training").index.map(exports.rows()["prediction"])
        is_leaf = picture.column < 0
        assert predictions.value_counts().to_dict() == dict(
            zip(picture.value[is_leaf], picture.weight[is_leaf], strict=True)
        )


def test_a_resample_beyond_a_shortened_gallery_gives_the_original_everywhere(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_BOXES", 50)
    exports = Exports("stability", step=3, resamples=20, opened=15)
    assert len(exports.names) == len(exports.result.gallery) < 15
    assert (exports.names[0], exports.screen.facts()["opened"]) == ("Original tree", 0)
    assert "This is the original tree" in words_of(exports.screen)
    exports.assert_tree_is(exports.result.gallery[0])
    exports.assert_script_ends_with()


def test_predictions_keep_the_file(tmp_path):
    assert_predictions_keep_the_file("stability", tmp_path, resamples=10)
