import ast
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from support.exports import Exports, links
from support.labs import (
    answered,
    printed_by_script,
    result_of,
    screen_of,
    step_readings,
    study,
    texts_of,
    words_of,
)
from treelab.data.datasets import DATASETS
from treelab.labs import impurity
from treelab.labs.impurity.spec import MEASURES
from treelab.reference.impurity import CRITERIA, one_hot

KEYS = ("a", "b", "left_a1", "left_b1", "left_a2", "left_b2")
TEXTBOOK = (400, 400, 300, 100, 200, 400)
CLASSES = [name for name in DATASETS if study(name).is_classes]


def counted(counts):
    return {"show": "splits", **dict(zip(KEYS, counts, strict=True))}


def measures(*counts):
    return result_of("impurity", **counted(counts)).splits.measures


def growing(data, **settings):
    return {"show": "trees", "data": data, "depth": 8, "holdout": 30, **settings}


def test_the_textbook_splits_give_the_exact_figures():
    found = measures(*TEXTBOOK)
    scores = [[f"{score:.3f}" for score in measure.scores] for measure in found]
    assert scores == [["0.250", "0.250"], ["0.375", "0.333"], ["0.811", "0.689"]]
    assert [measure.prefers for measure in found] == ["neither", "split 2", "split 2"]


def test_the_curves_are_the_references_measures():
    for name, measure in zip(MEASURES, measures(*TEXTBOOK), strict=True):
        groups = (one_hot((np.arange(200) < n_b).astype(int), 2) for n_b in range(201))
        expected = [CRITERIA[name].impurity(group) / 200 for group in groups]
        np.testing.assert_allclose(measure.curve, expected, atol=1e-12)


def test_a_splits_score_lies_on_its_chord_right_below_the_node():
    splits = result_of("impurity", **counted((90, 50, 70, 10, 60, 5))).splits
    for measure, split in product(splits.measures, range(2)):
        on_chord = np.interp(
            splits.node.share, [leaf.share for leaf in splits.leaves[split]], measure.leaves[split]
        )
        assert measure.scores[split] == pytest.approx(on_chord)


def test_the_error_rate_needs_leaves_of_different_classes_but_the_others_any_difference():
    for a, b in product(range(9), range(7)):
        error, gini, entropy = (measure.gains[0] for measure in measures(8, 6, a, b, 0, 0))
        assert (error > 0) == ((a - b) * ((8 - a) - (6 - b)) < 0)
        assert (gini > 0) == (entropy > 0) == (a * 6 != b * 8)


@pytest.mark.parametrize(
    ("counts", "sentence"),
    [
        ((0, 0, 3, 1, 2, 4), "The node has no points"),
        ((7, 0, 3, 0, 2, 0), "one class only"),
        ((4, 4, 0, 0, 2, 4), "Split 1 leaves one side empty"),
        ((4, 4, 9, 1, 2, 4), "cannot send more points left than there are"),
    ],
)
def test_awkward_counts_get_a_sentence_and_finite_numbers(counts, sentence):
    result = result_of("impurity", **counted(counts))
    assert sentence in " ".join(result.notes)
    for measure in result.splits.measures:
        assert np.isfinite([measure.node, *np.ravel(measure.leaves), *measure.scores]).all()
    assert np.isfinite(list(printed_by_script("impurity", **counted(counts)).values())).all()


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("data", CLASSES)
def test_the_error_rate_stops_no_later_while_gini_and_entropy_mostly_agree(data, seed):
    trees = result_of("impurity", **growing(data, seed=seed)).trees
    error, gini, _ = trees.grown
    assert error.train >= gini.train
    assert len(error.stuck) or error.train == 0
    assert (error.tree.share[error.stuck] < 1).all()
    assert trees.agreement > 0.75 or data == "coins"  # in pure noise there is nothing to agree on


def test_one_class_gives_three_single_leaves_and_a_sentence():
    result = result_of("impurity", **growing("moons", rows=1))
    assert [grown.leaves for grown in result.trees.grown] == [1, 1, 1]
    assert "one class" in result.notes[0]


@pytest.mark.parametrize("counts", [TEXTBOOK, (9, 5, 6, 2, 20, 20)])
def test_the_script_prints_the_scores_of_the_splits(counts):
    expected = [measure.scores[split] for split in range(2) for measure in measures(*counts)]
    assert list(printed_by_script("impurity", **counted(counts)).values()) == pytest.approx(
        expected
    )


@pytest.mark.parametrize(
    "settings", [growing("moons"), growing("penguins"), growing("oj", holdout=0)]
)
def test_the_script_prints_the_errors_of_the_trees(settings):
    grown = result_of("impurity", **settings).trees.grown
    expected = [value for tree in grown for value in (tree.leaves, tree.train, tree.test)]
    labelled = printed_by_script("impurity", **settings)
    printed = [value for label, value in labelled.items() if "rules" not in label]
    assert printed == pytest.approx([value for value in expected if value is not None])


def test_the_file_of_the_trees_script_is_the_script_at_the_default_settings():
    source = Path(impurity.__path__[0], "example_trees.py").read_text()
    script = screen_of("impurity", show="trees").script()
    assert ast.dump(ast.parse(script)) == ast.dump(ast.parse(source))


def assert_true_of_the_counts(screen):
    """Hold a step's words and answers against the counts themselves."""
    settings, texts, words = screen.settings, texts_of(screen), words_of(screen)
    a, b, step = settings.a, settings.b, settings.step
    assert ("back to “Two splits”" in words) == (settings.show == "trees")
    assert ("node is empty" in words) == (settings.show == "splits" and a + b == 0)
    if settings.show == "trees" or a + b == 0:
        return
    asked = [(settings.left_a1, settings.left_b1), (settings.left_a2, settings.left_b2)]
    first, second = splits = [np.array([left, (a, b) - left]) for left in np.minimum(asked, (a, b))]
    if step == 1:
        assert f"error rate is {min(a, b) / (a + b):.3f}" in words
    if step == 2:
        is_drawn = settings.chords in ("first", "both")
        assert ("two marks" in words) == (is_drawn and first.any(axis=1).all())
    if step == 3:
        wrong = [leaves.min(axis=1).sum() for leaves in splits]
        assert ("cannot tell them apart" in words) == (wrong[0] == wrong[1])
        assert ("error rate prefers split 1" in words) == (wrong[0] < wrong[1])
        gini = [sum(Fraction(x * y, x + y or 1) for x, y in each.tolist()) for each in splits]
        lowest = [number for number in (1, 2) if gini[number - 1] < gini[2 - number]]
        assert texts["prefers answer"] == (f"Split {lowest[0]}" if lowest else "Neither")
        is_pure = any(((splits[number - 1] > 0).sum(axis=1) == 1).any() for number in lowest)
        assert ("pure leaf" in texts["prefers explanation"]) == is_pure
    if step == 4:
        assert ("They guess different" in words) == (np.prod(second[:, 0] - second[:, 1]) < 0)
        is_same_mix = second[0, 0] * second[1, 1] == second[0, 1] * second[1, 0]
        assert texts["gains answer"] == ("No" if is_same_mix else "Yes")


def test_gini_sees_what_the_error_rate_cannot_in_both_questions():
    facts, answer, _ = answered("impurity", "prefers")
    assert (facts.error_prefers, answer) == ("neither", "Split 2")
    facts, answer, _ = answered("impurity", "gains")
    assert (facts.error_gain_2, answer) == (0, "Yes")


@pytest.mark.parametrize("step", range(1, 5))
def test_the_steps_about_two_splits_are_true_of_any_counts(step):
    for settings, _, _ in step_readings("impurity", step, seeds=[1]):
        assert_true_of_the_counts(screen_of("impurity", **vars(settings)))
    for counts in np.random.default_rng(step).integers(0, 6, (150, 6)).tolist():
        assert_true_of_the_counts(screen_of("impurity", step=step, **counted(counts)))


@pytest.mark.parametrize("data", ["moons", "oj"])
@pytest.mark.parametrize("step", [5, 6])
def test_the_steps_about_whole_trees_follow_what_the_trees_did(step, data):
    for settings, facts, words in step_readings("impurity", step, data=data):
        assert ("back to “Whole trees”" in words) == (settings.show == "splits")
        if settings.show == "splits":
            assert "Gini" not in words
        elif step == 5:
            assert ("is stuck" in words) == (facts.error_stuck > 0) != ("not stuck" in words)
        else:
            assert ("mostly predict the same" in words) == (facts.agreement >= 0.9)
            assert ("hold some out" in words) == (not facts.has_test_rows)
            is_flattered = facts.has_test_rows and facts.gini_train < 0.85 * facts.gini_test
            assert ("flatters" in words) == is_flattered


@links({}, {"data": "oj", "depth": 4}, {"data": "loans", "seed": 3})
def test_export_gives_each_of_the_three_trees(changes):
    exports = Exports("impurity", show="trees", holdout=25, **changes)
    assert exports.names == ["Error rate tree", "Gini tree", "Entropy tree"]
    in_script = list(exports.run_script()[1]["trees"].values())
    for number, grown in enumerate(exports.result.trees.grown):
        assert exports.error("training", number) == pytest.approx(grown.train)
        assert exports.error("test", number) == pytest.approx(grown.test)
        assert in_script[number].export_text() == exports.files(number).rules.text


def test_two_splits_offer_no_model():
    assert Exports("impurity", show="splits").names == []
