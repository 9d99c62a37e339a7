from itertools import product

import numpy as np
import pytest

from support.printed import printed_by
from support.student import run_natively
from treelab.data.datasets import DATASETS
from treelab.labs import impurity
from treelab.labs.kit.study import study_of
from treelab.reference.impurity import CRITERIA, one_hot

KEYS = ("a", "b", "left_a1", "left_b1", "left_a2", "left_b2")
TEXTBOOK = (400, 400, 300, 100, 200, 400)
CLASSES = [name for name in DATASETS if study_of({"data": name}).is_classes]


def counted(counts):
    return {"show": "splits", **dict(zip(KEYS, counts, strict=True))}


def verdicts(*counts):
    return run_natively("impurity", counted(counts))["splits"]["verdicts"]


def growing(data, **settings):
    return {"show": "trees", "data": data, "depth": 8, "holdout": 30, **settings}


def test_the_textbook_splits_give_the_exact_figures():
    found = verdicts(*TEXTBOOK)
    scores = [[f"{score:.3f}" for score in verdict["after"]] for verdict in found]
    assert scores == [["0.250", "0.250"], ["0.375", "0.333"], ["0.811", "0.689"]]
    assert [verdict["winner"] for verdict in found] == [None, 1, 1]


def test_the_curves_are_the_references_measures():
    for measure, verdict in zip(impurity.MEASURES, verdicts(*TEXTBOOK), strict=True):
        groups = (one_hot((np.arange(200) < n_b).astype(int), 2) for n_b in range(201))
        expected = [CRITERIA[measure].impurity(group) / 200 for group in groups]
        np.testing.assert_allclose(verdict["curve"], expected, atol=1e-12)


def test_a_splits_score_lies_on_its_chord_right_below_the_node():
    splits = run_natively("impurity", counted((90, 50, 70, 10, 60, 5)))["splits"]
    for verdict, split in product(splits["verdicts"], range(2)):
        on_chord = np.interp(
            splits["nodeShare"], splits["leafShares"][split], verdict["inLeaves"][split]
        )
        assert verdict["after"][split] == pytest.approx(on_chord)


def test_the_error_rate_needs_leaves_of_different_classes_but_the_others_any_difference():
    for a, b in product(range(9), range(7)):
        error, gini, entropy = (verdict["gain"][0] for verdict in verdicts(8, 6, a, b, 0, 0))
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
    result = run_natively("impurity", counted(counts))
    assert sentence in " ".join(result["notes"])
    for verdict in result["splits"]["verdicts"]:
        assert all(np.isfinite(verdict[key]).all() for key in ("before", "inLeaves", "after"))
    assert np.isfinite(list(printed_by(impurity.script(counted(counts))).values())).all()


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("data", CLASSES)
def test_the_error_rate_stops_no_later_while_gini_and_entropy_mostly_agree(data, seed):
    trees = run_natively("impurity", growing(data, seed=seed))["trees"]
    error, gini, _ = trees["grown"]
    assert error["train"] >= gini["train"]
    assert len(error["stuck"]) or error["train"] == 0
    assert (error["tree"]["share"][error["stuck"]] < 1).all()
    assert trees["agreement"] > 0.8


def test_one_class_gives_three_single_leaves_and_a_sentence():
    result = run_natively("impurity", growing("moons", rows=1))
    assert [grown["leaves"] for grown in result["trees"]["grown"]] == [1, 1, 1]
    assert "one class" in result["notes"][0]


@pytest.mark.parametrize("counts", [TEXTBOOK, (9, 5, 6, 2, 20, 20)])
def test_the_script_prints_the_scores_of_the_splits(counts):
    expected = [verdict["after"][split] for split in range(2) for verdict in verdicts(*counts)]
    assert list(printed_by(impurity.script(counted(counts))).values()) == pytest.approx(expected)


@pytest.mark.parametrize(
    "settings", [growing("moons"), growing("penguins"), growing("oj", holdout=0)]
)
def test_the_script_prints_the_errors_of_the_trees(settings):
    grown = run_natively("impurity", settings)["trees"]["grown"]
    expected = [tree[key] for tree in grown for key in ("leaves", "train", "test")]
    said = printed_by(impurity.script(settings))
    printed = [value for label, value in said.items() if "rules" not in label]
    assert printed == pytest.approx([value for value in expected if value is not None])
