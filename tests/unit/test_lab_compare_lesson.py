"""What the lesson on comparing methods says."""

import re
from types import SimpleNamespace

import pytest

from support.labs import answered, result_of, screen_of, step_variations, texts_of, words_of
from treelab import lab_facts
from treelab.jobs import finish
from treelab.labs.compare.methods import sample_of
from treelab.labs.kit.rivals import error_on


def run(**changes):
    return result_of("compare", **changes)


def test_facts_are_the_same_every_time_though_times_are_not():
    link = "lab=compare&data=hitters&effort=1&holdout=0&method=3"
    facts = lab_facts(link)
    assert facts == lab_facts(link)
    assert (facts["n_rows"], facts["n_test_rows"], facts["has_test_rows"]) == (198, 65, True)
    assert facts["picked_error"] == run(data="hitters", effort=1).rows[3].error


@pytest.mark.parametrize("step", range(1, 7))
def test_the_moral_follows_the_errors(step, monkeypatch):
    monkeypatch.setattr("treelab.labs.compare.methods.TEST_ROWS", 200)
    quick = {"effort": 1, "rows": 40, "size": 3, "samples": 2 if step == 3 else 1}
    for settings in step_variations("compare", step, seeds=range(3), **quick):
        screen = screen_of("compare", **vars(settings))
        facts, texts = SimpleNamespace(**screen.facts()), texts_of(screen)
        words = " ".join(texts.values())
        linear, tree, ensemble = facts.linear_error, facts.tree_error, facts.ensemble_error
        lowest = min(linear, tree, ensemble)
        is_beaten = lowest < facts.baseline_error * (1 - 1e-9)
        assert ("No method beats" in words) == (step not in (2, 4) and not is_beaten)
        claims = {
            "the lowest mean": facts.winner_error == pytest.approx(lowest),
            "has a price": ensemble < 0.85 * tree and tree < facts.baseline_error,
            "costs little": ensemble >= 0.85 * tree - 1e-12 and tree < facts.baseline_error,
            "no better than ignoring": tree >= facts.baseline_error * (1 - 1e-9),
            "pool weak hints": ensemble < min(linear, tree),
            "is enough": min(linear, tree) == pytest.approx(lowest),
            "Trees win": min(tree, ensemble) < linear,
            "out of steps": linear == pytest.approx(lowest),
        }
        errors = {"Linear": linear, "One tree": tree, "Ensemble": ensemble}
        if kind := texts.get("wide answer") or texts.get("smooth answer"):
            assert errors[kind] == pytest.approx(lowest) if is_beaten else kind == "Baseline"
        if step == 4:
            assert (texts["readable answer"] == "Yes") == (ensemble < 0.85 * tree - 1e-12)
        assert all(holds for phrase, holds in claims.items() if re.search(phrase, words)), words


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("data", ["curve", "moons", "hitters"])
def test_what_is_said_of_overfitting_is_true_of_the_curves(data, seed):
    screen = screen_of("compare", step=2, data=data, seed=seed, effort=3)
    words, curves = words_of(screen), {curve.key: curve for curve in screen.result.curves}
    fast = curves["fast"]
    assert f"best with {fast.at.starts[fast.errors.argmin()]:.0f} tree" in words
    assert (" worse" in words) == (fast.errors.min() < 0.98 * fast.errors[-1])


def test_each_job_in_the_lesson_has_its_own_answer():
    answers = [answered("compare", question)[1] for question in ("readable", "wide", "smooth")]
    assert answers == ["No", "Ensemble", "Linear"]


@pytest.mark.parametrize("method", [None, 0, 2, 3, 8])
@pytest.mark.parametrize("data", ["hitters", "penguins"])
def test_the_score_is_that_of_the_row_picked_out_or_else_the_winner(data, method):
    screen = screen_of("compare", data=data, effort=2, method=method)
    model, sample = finish(finish(screen.models())[0].fit()), sample_of(screen.settings)
    for name, rows in {"train_error": sample.training, "test_error": sample.test}.items():
        assert screen.facts()[name] == pytest.approx(finish(error_on(model, rows)))
