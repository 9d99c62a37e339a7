"""What the lesson on boosting says."""

import re

import pytest

from support.labs import answered, facts_of, partial_screens, screen_of, step_readings, texts_of


@pytest.mark.parametrize("step", range(1, 7))
def test_every_sentence_is_true_of_the_curves_and_the_bars(step):
    for settings, facts, _ in step_readings("boost", step, rounds=40, rows=60):
        screen = screen_of("boost", **vars(settings))
        result, words = screen.result, " ".join(texts_of(screen).values())
        curves, found = result.curves, result.rivals
        best = curves.x.searchsorted(curves.best)
        compared = [(settings.rate, curves.compared), *((p.rate, p.curve) for p in result.pins)]
        slow, fast = (
            min(curve.lowest for rate, curve in compared if rate == end(r for r, _ in compared))
            for end in (min, max)
        )
        truths = {
            "from the mean": not facts.is_classes,
            "more weight": facts.method == "adaboost",
            "[Ll]og loss|error rate|Guessing": facts.is_classes,
            "the rate is too high": curves.train[-1] > curves.train[0],
            "lowest at the last round|Kept falling": curves.best == curves.x[-1],
            "no real harm|Levelled off": curves.cv is not None
            and curves.cv[-1] <= 1.021 * curves.cv[best],
            "it is higher": curves.cv is not None and curves.cv[-1] > curves.cv[best],
            "trees overfit": curves.train[-1] < curves.train[best],
            "Turned up": curves.has_diverged or best < len(curves.x) - 1,
            "is no lower": curves.train[-1] >= curves.train[best],
            r"With the smallest λ|does a little better|\? Small": slow < fast,
            "largest λ beats|Large": fast < slow,
            "about as well|Much the same": abs(slow - fast) <= 0.021 * fast + 1e-12,
            "(clearly|narrowly) beats one": found and found.boosting < found.tree,
            "loses to": found and found.boosting > found.tree,
            "costs little": found and found.boosting >= 0.85 * found.tree - 1e-12,
            "as here": found and found.boosting < min(found.tree, found.line),
            "not on this": found and found.boosting >= 0.98 * min(found.tree, found.line) - 1e-12,
            "The line wins": found and found.line < found.boosting,
            "Trees win": found and found.boosting < found.line,
            "Show rivals": not found,
            "When boosting is done": False,
        }
        for phrase, is_true in truths.items():
            assert is_true or not re.search(phrase, words), (settings, words)
        if step == 3:
            assert facts.lowest_loss == min(curve.lowest for _, curve in compared)


@pytest.mark.parametrize(
    ("changes", "moral"),
    [
        ({"rounds": 500}, "must be told when to stop"),
        ({"rounds": 10}, "more rounds may help"),
        ({"rounds": 70}, "no real harm"),
        ({"rounds": 50, "rate": 2.5}, "the rate is too high"),
        ({"rounds": 50, "rows": 1}, "One row cannot show"),
    ],
)
def test_the_moral_of_late_rounds_follows_the_curve(changes, moral):
    assert moral in " ".join(texts_of(screen_of("boost", step=2, **changes)).values())


@pytest.mark.parametrize(
    ("changes", "name"),
    [
        ({}, "test error"),
        ({"data": "moons"}, "test log loss"),
        ({"data": "hitters", "holdout": 0}, "CV error"),
    ],
)
def test_the_compared_curves_are_called_by_their_own_name(changes, name):
    _, answer, explanation = answered("boost", "slow", rounds=30, pins="0.1001d2", **changes)
    assert answer == "Much the same"
    assert explanation.endswith(f"as well in {name}.")


def test_no_verdict_on_late_rounds_is_given_before_they_are_done():
    *early, last = partial_screens("boost", step=2, rounds=150, seed=4344)
    unfinished = [screen for screen in early if screen.result.curves.x[-1] < 150]
    assert {texts_of(screen)["late answer"] for screen in unfinished} == {""}
    assert texts_of(last)["late answer"]


@pytest.mark.parametrize("data", ["loans", "penguins"])
def test_guessing_has_the_loss_that_boosting_starts_from(data):
    facts = facts_of("boost", data=data, rate=0.001, rounds=1)
    assert facts.guessing_loss == pytest.approx(facts.test_loss, rel=0.01)


def test_one_rate_is_not_compared_with_itself():
    assert facts_of("boost", step=3, rounds=20, pins="0.1d1").slow_gain is None
