import re
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn import model_selection, tree

from support.exports import Exports, links
from support.labs import (
    answered,
    as_on_page,
    facts_of,
    partial_screens,
    printed_by_script,
    result_of,
    screen_of,
    settings_of,
    step_variations,
    study,
    texts_of,
)
from treelab import InputError
from treelab.jobs import finish
from treelab.labs.kit import own
from treelab.labs.kit.model_choice import ModelSettings, fitted_model
from treelab.labs.kit.rivals import error_on
from treelab.labs.tune import grid
from treelab.labs.tune.search import Candidates, search_of
from treelab.models.folds import deal_folds

SEARCHES = (
    {"vary": "depth", "also": "leaf", "data": "carseats"},
    {"vary": "leaves", "data": "oj", "leaves": 6},
    {"vary": "depth", "leaves": 4, "depth": 3, "data": "penguins", "metric": "balanced"},
    {"model": "forest", "vary": "m", "size": 5, "data": "loans", "metric": "auc"},
    {"model": "bagging", "vary": "size", "depth": 2, "metric": "absolute"},
    {"model": "boosting", "vary": "rate", "size": 5, "data": "moons", "metric": "log_loss"},
    {"model": "histogram", "vary": "leaf", "size": 3, "data": "carseats-high", "balanced": True},
)


def run(**values):
    return result_of("tune", **values)


def registered(path, columns):
    rows = (",".join(map(str, row)) for row in zip(*columns.values(), strict=True))
    path.write_text("\n".join([",".join(columns), *rows]))
    token = f"{path} {hash(path.read_text())}"
    own.register(token, str(path), {"response": "y", "predictors": list(columns)[:-1]})
    return {"data": "own", "table": token}


def test_the_curve_is_scikit_learns_on_the_same_folds():
    training = study("curve").training
    folds = model_selection.PredefinedSplit(deal_folds(training, training.counts, 5, 1))
    result = run(data="curve", leaf=3)
    _, cv = model_selection.validation_curve(
        tree.DecisionTreeRegressor(min_samples_leaf=3),
        training.X + 1e-9,  # so that a row exactly on a threshold goes the same way
        training.y,
        param_name="max_depth",
        param_range=result.across.values,
        cv=folds,
        scoring="neg_mean_squared_error",
    )
    assert result.errors.cv == pytest.approx(-cv.mean(axis=1), rel=0.02)
    assert result.errors.winner == cv.mean(axis=1).argmax()
    assert np.all(np.diff(result.errors.train) <= 0)


@links(*SEARCHES)
def test_the_script_prints_every_cell_and_the_chosen_models_scores(changes):
    screen = screen_of("tune", commit=True, **changes)
    *cells, lowest, train, test = printed_by_script("tune", commit=True, **changes).values()
    facts = screen.facts()
    assert cells == pytest.approx(screen.result.errors.cv)
    expected = [facts[name] for name in ("winner_cv_error", "train_error", "test_error")]
    assert [lowest, train, test] == pytest.approx(expected)
    assert screen.result.errors.test[screen.result.cell] == pytest.approx(test)


@links(*SEARCHES[:2], {"model": "boosting", "vary": "size", "depth": 1})
def test_each_cell_is_the_model_that_the_picker_gives_other_labs(changes):
    settings, result = settings_of("tune", **changes), run(commit=True, **changes)
    data = study(settings.data, holdout=25)
    keys = {key: value for key, value in changes.items() if key not in ("vary", "also")}
    keys["model"] = settings.model
    for number, cell in list(enumerate(grid.grid_of(settings, data).cells))[::4]:
        model = finish(fitted_model(ModelSettings(prune=False, **keys | cell), data))
        assert finish(error_on(model, data.test)) == pytest.approx(result.errors.test[number])
        assert run(**changes | cell).cell == number


def test_choosing_another_cell_or_committing_validates_nothing_again(monkeypatch):
    before = run(model="boosting", vary="rate", size=7)
    monkeypatch.setattr(Candidates, "errors", None)
    after = run(model="boosting", vary="rate", size=7, rate=0.01)
    assert after.cell != before.cell
    assert np.array_equal(after.errors.cv, before.errors.cv)


@pytest.mark.parametrize("show", ["search", "repeats", "stopping"])
@pytest.mark.parametrize("is_classes", [False, True])
def test_until_commit_nothing_depends_on_the_test_rows_responses(tmp_path, show, is_classes):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=80).round(3), rng.integers(0, 9, 80)

    def seen(test_responses, **more):
        every = np.append(y[:60], test_responses)
        columns = {"x": x, "y": np.where(every > 3, "yes", "no") if is_classes else every + 0.5}
        values = registered(tmp_path / "table.csv", columns) | {"train": "first-60"}
        exports = Exports("tune", show=show, samples=2, **values, **more)
        screen, files = exports.screen, [exports.rows(n) for n in range(len(exports.names))]
        shown = [as_on_page(screen.result), screen.facts(), texts_of(screen), screen.script()]
        with np.printoptions(threshold=10**6):
            return repr([*shown, *(each.to_csv() for each in files)])

    assert seen(y[60:]) == seen(np.full(20, 8)) == seen(np.zeros(20, int))
    if show == "search":
        assert seen(y[60:], commit=True) != seen(np.full(20, 8), commit=True)


def test_the_seal_is_in_the_score_the_script_and_the_exports():
    sealed, opened = (Exports("tune", depth=2, commit=commit) for commit in (False, True))
    assert "Test sealed" in texts_of(sealed.screen)["score"]
    assert "test error" not in printed_by_script("tune")
    assert set(sealed.rows()["part"]) == {"training"}
    assert opened.names == ["One tree, depth 2", f"One tree, {opened.screen.facts()['winner']}"]
    facts = opened.screen.facts()
    assert opened.error("test") == pytest.approx(facts["test_error"])
    assert opened.error("test", 1) == pytest.approx(facts["winner_test_error"])
    assert facts["flattery"] == pytest.approx(opened.error("test", 1) - facts["winner_cv_error"])
    opened.assert_script_ends_with()
    opened.assert_tree_is(opened.result.fit.tree)


def test_a_second_look_at_the_test_rows_is_not_called_clean():
    assert facts_of("tune", commit=True, looks=1).is_clean_test
    assert facts_of("tune", commit=True, looks=2).is_clean_test is False


@links(
    {"also": "leaf"},
    {"vary": "leaves", "metric": "balanced"},
    {"model": "forest", "vary": "m", "size": 3, "metric": "auc"},
    {"model": "boosting", "vary": "rate", "size": 3},
    {"model": "histogram", "vary": "leaf", "size": 2, "metric": "log_loss"},
)
def test_on_pure_noise_the_winner_looks_skilled_by_cv_but_never_on_the_test_rows(changes):
    every = []
    for seed in range(12):
        values = changes | {"data": "coins", "seed": seed, "rows": 60}
        result = run(**values)
        cell = grid.grid_of(settings_of("tune", **values), study("coins", rows=60, seed=seed))
        every.append(facts_of("tune", **values | cell.cells[result.errors.winner], commit=True))
    assert all(facts.is_winner_chosen or "leaves" in facts.varied for facts in every)
    assert sum(facts.against_guessing == "better" for facts in every) <= 1  # 2.5% are allowed
    if changes.get("metric") != "log_loss":
        assert np.mean([facts.test_error for facts in every]) == pytest.approx(0.5, abs=0.012)
        assert np.mean([facts.cv_error for facts in every]) < 0.49


def test_repeated_on_noise_the_winners_cv_error_is_too_low_but_a_fixed_cells_is_not():
    repeats = run(data="coins", also="leaf", show="repeats", samples=30).repeats
    assert repeats.flattery.low > 0.03
    assert repeats.mean_unseen == pytest.approx(0.5, abs=0.015)
    assert repeats.fixed_cv == pytest.approx(0.5, abs=0.035)


@links({"data": "coins"}, {"data": "hitters", "vary": "leaf"})
def test_the_script_repeats_the_search(changes):
    values = changes | {"show": "repeats", "samples": 3}
    repeats = run(**values).repeats
    printed = list(printed_by_script("tune", **values).values())
    assert printed == pytest.approx([repeats.mean_cv, repeats.mean_unseen])


def test_bias_variance_and_noise_add_up_to_the_error_on_new_rows():
    parts = run(data="smooth", show="bias", samples=30).decomposition
    errors = np.mean(
        [run(data="smooth", seed=s, commit=True).errors.test for s in range(8)], axis=0
    )
    assert parts.total + 0.4**2 == pytest.approx(errors, rel=0.12)
    assert parts.bias[0] > 10 * parts.bias[-1]


@links({"data": "curve", "also": "leaf", "leaf": 5}, {"data": "moons"})
def test_the_script_prints_bias_and_variance(changes):
    values = changes | {"show": "bias", "samples": 3}
    parts, printed = run(**values).decomposition, list(printed_by_script("tune", **values).values())
    assert printed == pytest.approx(np.column_stack((parts.bias, parts.variance)).ravel(), abs=1e-7)


def test_pruning_keeps_the_weak_split_that_stopping_early_refuses():
    every = [facts_of("tune", step=6, seed=seed) for seed in range(8)]
    assert all(facts.cv_error == facts.stopped_error for facts in every)  # no answer in the score
    assert all(facts.pruned_leaves >= facts.stopped_leaves for facts in every)
    assert sum(facts.pruning_gain == "clear" for facts in every) >= 6


@links({"data": "xor"}, {"data": "oj", "price": 0.7})
def test_the_script_and_export_give_the_stopped_tree_and_the_pruned_one(changes):
    exports = Exports("tune", show="stopping", **changes)
    facts = SimpleNamespace(**exports.screen.facts())
    assert list(printed_by_script("tune", show="stopping", **changes).values()) == pytest.approx(
        [facts.stopped_leaves, facts.stopped_error, facts.pruned_leaves, facts.pruned_error]
    )
    for number, fit in enumerate(exports.result.stopping.fits):
        exports.assert_tree_is(fit.tree, number)


def test_wherever_it_is_stopped_a_cell_is_whole_or_empty_and_no_winner_is_named_early():
    search_of.cache_clear()
    *partial, whole = partial_screens("tune", step=3, size=2, vary="depth", also="rate")
    assert len({screen.facts()["n_measured"] for screen in partial}) > 30
    for screen in partial:
        cv = screen.result.errors.cv
        assert np.array_equal(cv[~np.isnan(cv)], whole.result.errors.cv[~np.isnan(cv)])
        assert (screen.facts()["winner"] is None) == np.isnan(cv).any()
        texts_of(screen)


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"vary": "rate"}, "no setting “Learning rate λ”"),
        ({"prune": True}, "not pruned for you"),
        ({"metric": "auc"}, "is for classes"),
        ({"data": "moons", "rows": 3}, "some folds lack it"),
        ({"data": "caravan", "depth": 1, "leaf": 500}, "has 3 folds"),
    ],
)
def test_what_cannot_be_done_as_asked_gets_a_search_and_a_sentence(changes, sentence):
    result = run(**changes)
    assert sentence in " ".join(result.notes)
    assert np.isfinite(result.errors.cv).all()


def test_a_large_table_gets_fewer_folds_values_and_trees():
    settings = settings_of("tune", model="forest", vary="size", also="m")
    small, large = (grid.grid_of(settings, study(data)) for data in ("oj", "caravan"))
    assert (small.n_folds, large.n_folds) == (5, 3)
    assert max(large.across.values) < max(small.across.values)
    assert "tries fewer values" in large.notes[0]


def test_one_row_cannot_be_cross_validated_and_no_test_rows_cannot_be_opened():
    with pytest.raises(InputError, match="at least two different rows"):
        run(data="curve", rows=1)
    facts = facts_of("tune", holdout=0, commit=True)
    assert (facts.is_sealed, facts.test_error, facts.n_rows) == (False, None, 263)


def test_the_lessons_questions_have_their_usual_answers():
    answers = [answered("tune", each)[1] for each in ("slower", "honest", "variance", "weak")]
    assert answers == ["larger", "higher", "rises", "better"]


@pytest.mark.parametrize("step", [1, 3, 4, 5, 6])
def test_every_sentence_follows_the_numbers(step, monkeypatch):
    few = {"depth": (1, 3), "leaf": (1, 9), "leaves": (2, 4), "m": (1,), "rate": (0.1, 1)}
    for model, values in grid.VALUES.items():
        monkeypatch.setitem(grid.VALUES, model, {key: few.get(key, (1, 2)) for key in values})
    quick = {"size": 2, "samples": 2, "rows": 30, "commit": True}
    quick |= {"show": "repeats"} if step == 4 else {}
    for settings in step_variations("tune", step, seeds=range(2), **quick):
        if settings.data in ("caravan", "wide") or settings.rows == 1:
            continue
        screen = screen_of("tune", **vars(settings))
        facts, words = SimpleNamespace(**screen.facts()), " ".join(texts_of(screen).values())
        claims = {
            "CV flattered it": lambda f: f.winner_cv_error < f.winner_test_error,
            "ran the other way": lambda f: f.winner_cv_error > f.winner_test_error,
            "stay sealed": lambda f: f.test_error is None,
            "partly luck": lambda f: f.repeated_cv_error < f.repeated_unseen_error,
            "too gloomy": lambda f: f.repeated_cv_error > f.repeated_unseen_error,
            "keeps a weak split": lambda f: f.pruned_error < f.stopped_error,
            "were luck": lambda f: f.pruned_error > f.stopped_error,
            "need simulated data": lambda f: not f.is_simulated,
        }
        assert all(holds(facts) for said, holds in claims.items() if re.search(said, words)), words
