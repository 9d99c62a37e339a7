"""The evaluation lab: its scores against scikit-learn's, its honesty, and its lesson."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import calibration, metrics

import treelab as tl
from support.exports import Exports
from support.labs import (
    answered,
    facts_of,
    partial_screens,
    printed_by_script,
    result_of,
    screen_of,
    step_variations,
    texts_of,
    words_of,
)
from treelab.labs.evaluate import scores
from treelab.labs.evaluate.spec import THRESHOLDS
from treelab.labs.kit.lab import Lab, Screen
from treelab.labs.kit.links import read_link
from treelab.lessons.reading import lesson_of

MODELS = ("tree", "bagging", "forest", "boosting", "histogram")

rows = st.lists(st.tuples(st.integers(0, 50).map(lambda n: n / 50), st.booleans()), min_size=1)


def write_table(folder, X, y):
    lines = [",".join(map(str, [*row, label])) for row, label in zip(X, y, strict=True)]
    head = ",".join([*(f"x{j}" for j in range(X.shape[1])), "y"])
    (folder / "table.csv").write_text("\n".join([head, *lines]))


def screen_on_file(folder, keys=""):
    lab, settings = read_link(f"lab=evaluate&data=table.csv&target=y&{keys}", folder)
    return lab.screen(settings)


@given(rows)
def test_the_counts_at_every_threshold_are_those_of_flagging_chances_above_it(rows):
    chances, is_positive = map(np.array, zip(*rows, strict=True))
    outcomes, flagged = scores.outcomes_of(chances, is_positive), chances > THRESHOLDS[:, None]
    assert (outcomes.caught == (flagged & is_positive).sum(axis=1)).all()
    assert (outcomes.missed == (~flagged & is_positive).sum(axis=1)).all()
    assert (outcomes.false_alarms == (flagged & ~is_positive).sum(axis=1)).all()
    assert (outcomes.cleared == (~flagged & ~is_positive).sum(axis=1)).all()
    piles = scores.piles_of(chances, is_positive)
    assert (piles.positive.cumsum() == outcomes.missed[20::20]).all()


@given(rows, st.integers(1, 30), st.integers(1, 30))
def test_a_dearer_miss_never_raises_the_cheapest_threshold(rows, miss, more):
    outcomes = scores.outcomes_of(*map(np.array, zip(*rows, strict=True)))
    before, after = (scores.cheapest_threshold(outcomes, each, 5) for each in (miss, miss + more))
    assert after <= before


@pytest.mark.parametrize(("data", "positive"), [("oj", "MM"), ("penguins", "Chinstrap")])
def test_the_scores_are_scikit_learns(data, positive):
    screen = screen_of("evaluate", data=data, model="boosting", size=10, threshold=30)
    table, test = tl.load_dataset(data).split(0.25, seed=1)
    response, facts, classes = table.response, screen.facts(), screen.result.classes
    model = tl.GradientBoostingClassifier(10).fit(table.drop(response), table[response])
    chances = model.predict_proba(test.drop(response))[:, list(model.classes_).index(positive)]
    chances = chances.round(12)  # leaves whose values differ only by rounding are tied
    truth = test[response] == positive
    assert facts["precision"] == metrics.precision_score(truth, chances > 0.3)
    assert facts["recall"] == metrics.recall_score(truth, chances > 0.3)
    assert facts["auc"] == pytest.approx(metrics.roc_auc_score(truth, chances))
    assert metrics.auc(classes.roc.false_rate, classes.roc.recall) == pytest.approx(facts["auc"])
    (ours,) = classes.calibrations
    theirs = calibration.calibration_curve(truth, chances, n_bins=10)
    np.testing.assert_allclose((ours.observed.value, ours.predicted), theirs)
    if data == "penguins":
        predicted = model.predict(test.drop(response))
        assert np.array_equal(classes.matrix, metrics.confusion_matrix(test[response], predicted))
        assert facts["accuracy"] == metrics.accuracy_score(test[response], predicted)


@pytest.mark.parametrize(
    "values",
    [
        *({"data": "loans", "model": model, "choose": "cost", "miss": 3.0} for model in MODELS),
        {"data": "penguins", "positive": 3, "voting": "hard", "threshold": 12.5, "size": 2},
        {"data": "carseats-high", "model": "boosting", "holdout": 0, "balanced": True},
        {"data": "hospital", "model": "tree", "leaves": 4, "site": "other"},
        {"data": "penguins", "train": "first-200", "model": "tree", "positive": 3},
    ],
    ids=str,
)
def test_the_script_prints_the_numbers_on_screen(values):
    values = {"size": 10} | values
    facts, printed = facts_of("evaluate", **values), printed_by_script("evaluate", **values)
    labels = {"cheapest threshold": "cheapest", "area under the ROC curve": "auc"}
    for label in (*labels, "caught", "missed", "false alarms", "cleared", "accuracy"):
        assert printed[label] == pytest.approx(
            vars(facts)[labels.get(label, label.replace(" ", "_"))]
        )


def test_a_number_is_scored_against_guessing_its_mean_and_offered_cuts_that_work():
    values = {"data": "hitters", "size": 10}
    facts, printed = facts_of("evaluate", **values), printed_by_script("evaluate", **values)
    assert list(printed.values()) == pytest.approx(
        [facts.train_error, facts.test_error, facts.guessing_error]
    )
    assert (facts.against_guessing, facts.accuracy) == ("better", None)
    lab, settings = read_link("lab=evaluate&data=auto&log=1&size=2")
    numbers = lab.screen(settings).result.numbers
    np.testing.assert_allclose(np.exp(numbers.cuts), numbers.cut_keys)
    for above in (numbers.cut_keys[0], numbers.cut_keys[-1]):
        assert tl.lab_facts(f"lab=evaluate&data=auto&above={above}&size=2")["n_classes"] == 2


def test_export_has_the_model_and_the_rows_that_were_scored():
    exports = Exports("evaluate", data="hospital", model="tree", leaves=4, site="other")
    assert exports.names == [exports.result.name]
    assert exports.error("test") == pytest.approx(exports.screen.facts()["test_error"])


@pytest.mark.parametrize("model", ["tree", "forest", "boosting"])
def test_the_test_rows_have_no_say_in_the_cheapest_threshold(tmp_path, model):
    rng, found = np.random.default_rng(0), []
    X = rng.normal(size=(300, 3)).round(3)
    is_yes = X[:, 0] + rng.normal(size=300) > 1
    for test_labels in (is_yes[200:], ~is_yes[200:]):
        write_table(tmp_path, X, np.where(np.append(is_yes[:200], test_labels), "yes", "no"))
        found.append(screen_on_file(tmp_path, f"train=first-200&model={model}&size=10&miss=4"))
    one, other = (screen.result.classes.costs for screen in found)
    assert np.array_equal(one.held_out, other.held_out)
    assert one.cheapest == other.cheapest
    assert not np.array_equal(one.test, other.test)


ROUTES = [
    "model=tree",
    "model=tree&prune=0&balanced=1",
    "model=forest&voting=hard&miss=9",
    "model=bagging&balanced=1&holdout=0",
    "model=boosting&rate=1&miss=4&holdout=50",
    "model=histogram&leaf=2&alarm=3&positive=1",
]


@pytest.mark.parametrize("n_copies", [1, 3])
def test_on_pure_noise_no_route_reports_skill_more_often_than_its_interval_allows(
    tmp_path, n_copies
):
    """A student who hunts through the thresholds counts as finding skill if any one shows it."""
    finds, areas, recall_less_false_rate = [], [], []
    for seed in range(10):
        rng = np.random.default_rng([n_copies, seed])
        X, y = rng.normal(size=(120, 4)).round(3), np.where(rng.random(120) < 0.3, "yes", "no")
        write_table(tmp_path, X.repeat(n_copies, axis=0), y.repeat(n_copies))
        for route in ROUTES:
            screen = screen_on_file(tmp_path, f"{route}&size=8&seed={seed}&choose=cost")
            hunted = [
                replace(screen.settings, choose="hand", threshold=t) for t in range(0, 101, 10)
            ]
            views = [
                screen.facts(),
                *(Screen(screen.lab, s, screen.result).facts() for s in hunted),
            ]
            verdicts = ("against_guessing", "against_unaided", "ranking")
            finds.append(any(facts[name] == "better" for facts in views for name in verdicts))
            test, at = screen.result.classes.test, screen.result.classes.costs.cheapest
            areas.append(views[0]["auc"])
            recall_less_false_rate.append(test.recall.value[at] - test.false_rate[at])
    assert np.mean(finds) < 0.09  # 2.5% are expected, and the routes of one seed are alike
    assert np.mean(areas) == pytest.approx(0.5, abs=0.07)
    assert np.mean(recall_less_false_rate) == pytest.approx(0, abs=0.07)


def test_real_skill_is_reported():
    facts = facts_of("evaluate", data="oj", size=10, leaf=10)
    assert (facts.against_guessing, facts.against_unaided, facts.ranking) == ("better",) * 3


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("data=carseats&above=99", "leaves one class"),
        ("data=oj&train=4", "too few training rows: 4"),
        ("data=oj&train=1", "at least 2 rows"),
        ("data=caravan&train=first-20", "All 20 training rows are “No”"),
        ("data=penguins&train=first-200&positive=2&size=1", "No training row is “Chinstrap”"),
        ("data=oj&positive=3&size=1", "no class number 3"),
        ("data=moons&rows=1", "too few training rows: 1"),
    ],
)
def test_rows_that_cannot_be_learned_from_are_refused_with_the_cause(keys, cause):
    with pytest.raises(tl.InputError, match=cause):
        tl.lab_facts(f"lab=evaluate&{keys}")


@pytest.mark.parametrize("model", MODELS)
def test_test_rows_of_one_class_get_a_note_and_no_auc(model):
    screen = screen_of("evaluate", data="penguins", train="first-340", model=model, size=3)
    assert "of the test rows are" in screen.result.notes[-1]
    assert screen.facts()["auc"] is None


@pytest.mark.parametrize("model", MODELS)
def test_a_class_that_only_the_test_rows_have_is_never_predicted(model):
    values = {"data": "penguins", "train": "first-200", "model": model, "size": 3}
    result = result_of("evaluate", **values)
    assert "has none of the training rows" in result.notes[0]
    assert np.array(result.classes.matrix)[:, 1].sum() == 0


@pytest.mark.parametrize("values", [{"size": 30}, {"model": "tree", "prune": False}], ids=str)
def test_a_run_that_is_stopped_shows_a_whole_model_and_names_it(values):
    *early, last = partial_screens("evaluate", step=5, seed=7, **values)
    assert len({screen.result.name for screen in early}) > 1
    for screen in early:
        assert screen.facts()["cheapest"] is None
        assert "cheapest threshold" not in words_of(screen)
    assert last.facts()["threshold"] == last.facts()["cheapest"]


@pytest.mark.parametrize("step", range(1, len(lesson_of("evaluate").steps) + 1))
def test_every_step_reads_well_on_other_data_and_settings(step):
    lab, quick = Lab("evaluate"), {"size": 3, "train": "100", "rows": 60}
    data = lesson_of("evaluate").steps[step - 1].keys.get("data", "caravan")
    quick |= {"data": "carseats-high" if data == "caravan" else data}
    for settings in step_variations("evaluate", step, seeds=range(2), **quick):
        is_tiny = settings.data == "ten-points" or settings.rows == 1
        if is_tiny or settings.data == "caravan" or (settings.positive or 0) > 2:
            continue
        assert "." in texts_of(lab.screen(settings))["step"]


@pytest.mark.parametrize("seed", [2, 3])
def test_the_lessons_morals_hold_on_other_seeds(seed):
    quick = {"seed": seed, "size": 15}
    facts, answer, _ = answered("evaluate", "found", **quick)
    assert (answer, facts.accuracy < facts.guessing_accuracy) == ("Few", True)
    assert facts.accuracy == pytest.approx(0.93, abs=0.02)
    assert answered("evaluate", "costs", **quick)[1] == "Down"
    plain, balanced = (facts_of("evaluate", step=6, seed=seed, balanced=b) for b in (False, True))
    assert plain.recall < 0.05 < 0.4 < balanced.recall
    assert facts_of("evaluate", step=8, **quick).shares_against_votes == "better"
    facts, answer, _ = answered("evaluate", "hospital", seed=seed)
    assert (facts.questions, answer) == (3, "Fewer")


def test_exported_rows_are_flagged_as_the_confusion_matrix_counts_them():
    exports = Exports("evaluate", data="oj", size=10, threshold=20)
    facts, rows = exports.screen.facts(), exports.rows().query("part == 'test'")
    flagged = rows[rows[f"{facts['positive']} above 0.2"] == "flagged"]
    is_right = flagged["Purchase"] == facts["positive"]
    assert (is_right.sum(), (~is_right).sum()) == (facts["caught"], facts["false_alarms"])


def test_a_model_that_another_lab_has_fitted_still_gets_a_first_look():
    values = {"data": "oj", "model": "forest", "size": 30, "seed": 77}
    screen_of("explain", **values)
    first, *_, last = partial_screens("evaluate", **values)
    assert (first.result.name, last.result.name) == (
        "Random forest of 5 trees",
        "Random forest of 30 trees",
    )


def test_rounding_in_a_sum_does_not_flag_an_exported_row():
    exports = Exports("evaluate", data="oj", model="tree", leaves=2, threshold=30)
    (named,) = tl.finish(exports.screen.models())
    (flags,) = named.more_columns(np.array([[0.1 + 0.2] * 2, [0.301] * 2])).values()
    assert flags.tolist() == ["not flagged", "flagged"]
