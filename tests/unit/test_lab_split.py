from dataclasses import replace

import numpy as np
import pytest

from support.printed import printed_by
from support.student import run_natively
from treelab import DecisionTreeClassifier, DecisionTreeRegressor, Table, load_dataset
from treelab.data.datasets import DATASETS
from treelab.labs import split
from treelab.labs.kit import own
from treelab.labs.kit.study import study_of
from treelab.labs.split.cuts import MAX_CUTS
from treelab.reference.impurity import CRITERIA, gini, one_hot

USUAL = {"data": "ten-points", "loss": "squared_error", "choose": "best", "cut": None, "edits": ""}
NUMERIC = [name for name in DATASETS if not study_of({"data": name}).is_classes]
CLASSES = [name for name in DATASETS if name not in NUMERIC]
LOSSES = ["squared_error", "absolute_error"]
NEAR_TIE = "m3,-1,5_m4,-1,5.3_m5,-1,4.8_m6,-1,5.2"


def run(**settings):
    return run_natively("split", USUAL | settings)


def each(edit, rows=range(10)):
    return "_".join(edit.format(row) for row in rows)


def test_the_ten_points_give_the_exact_figures():
    result = run()
    whole, cuts, best = result["whole"], result["cuts"], result["cuts"]["best"]
    assert " ".join(f"{score:.4f}" for score in cuts["score"]) == (
        "72.9622 58.8488 45.0552 24.6183 0.6600 26.3808 47.2343 59.1587 73.7489"
    )
    assert [whole["value"], whole["score"]] == pytest.approx([5.11, 83.029])
    assert [cuts[key][best] for key in ("low", "threshold", "high")] == [5, 5.5, 6]
    assert f"{cuts['gain'][best]:.3f} {cuts['gainShare'][best]:.1%}" == "82.369 99.2%"
    leaves = [cuts[side][key][best] for key in ("value", "score") for side in ("left", "right")]
    assert leaves == pytest.approx([2.24, 7.98, 0.292, 0.368])


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("data", NUMERIC)
def test_every_leaf_is_the_references_and_the_winner_is_a_real_trees(data, loss):
    result, criterion = run(data=data, loss=loss), CRITERIA[loss]
    cuts, x, y = result["cuts"], result["scene"]["points"]["x"], result["scene"]["points"]["y"]
    assert cuts["tried"] == len(set(x)) - 1
    for i, threshold in list(enumerate(cuts["threshold"]))[::3]:
        for side, rows in ((cuts["left"], x < threshold), (cuts["right"], x >= threshold)):
            expected = [rows.sum(), criterion.predict(y[rows]), criterion.impurity(y[rows])]
            assert [side[key][i] for key in ("size", "value", "score")] == pytest.approx(expected)
    tree = DecisionTreeRegressor(criterion=loss, max_depth=1).fit(x[:, None], y).tree_
    assert cuts["threshold"][cuts["best"]] == tree.threshold[0]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("data", ["step", "curve", "salary"])
def test_the_winner_scores_lowest_and_any_threshold_in_its_gap_makes_the_same_leaves(data, seed):
    result = run(data=data, seed=seed)
    cuts, x, best = result["cuts"], result["scene"]["points"]["x"], result["cuts"]["best"]
    assert cuts["score"].argmin() == best
    np.testing.assert_allclose(cuts["score"] + cuts["gain"], result["whole"]["score"])
    for threshold in np.linspace(cuts["low"][best], cuts["high"][best], 5)[1:]:
        assert (x < threshold).sum() == cuts["left"]["size"][best]


@pytest.mark.parametrize("row", range(3, 7))
def test_lowering_any_middle_point_of_the_near_tie_hands_the_win_to_a_distant_cut(row):
    result = run(edits=NEAR_TIE)
    cuts, lower = result["cuts"], result["scene"]["points"]["y"][row] - 0.2
    assert cuts["isClose"]
    assert cuts["threshold"][[cuts["best"], cuts["second"]]].tolist() == [3.5, 7.5]
    assert run(edits=f"{NEAR_TIE}_m{row},-1,{lower}")["cuts"]["best"] == cuts["second"]
    assert not run()["cuts"]["isClose"]


def test_a_stray_point_drags_the_mean_but_not_the_median():
    def left_leaves(loss):
        return [run(edits=f"m2,-1,{y}", loss=loss)["cuts"]["left"]["value"][4] for y in (4, 9)]

    assert left_leaves("squared_error") == pytest.approx([2.56, 3.56])
    assert left_leaves("absolute_error") == pytest.approx([2.2, 2.2])


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(
    ("edits", "sentence"),
    [
        (each("d0"), "There are no points"),
        (each("d0", range(9)), "One point cannot be split"),
        (each("m{},0,4"), "Every point has the same x"),
        (each("m{},-1,4.1"), "Every point is at the same height"),
        (
            each("d0", range(6)) + "_m0,0,1,-1,2_m1,0,1,-1,8_m2,0,5,-1,2_m3,0,5,-1,8",
            "No cut lowers",
        ),
    ],
)
def test_points_that_cannot_be_split_get_a_sentence_and_a_script_that_runs(edits, sentence, loss):
    result = run(edits=edits, loss=loss)
    assert sentence in " ".join(result["notes"])
    assert not (result["cuts"] and result["cuts"]["helps"])
    printed = printed_by(split.script(USUAL | {"edits": edits, "loss": loss}))
    assert np.isfinite(list(printed.values())).all()


def test_a_category_is_not_offered_as_a_predictor():
    result = run(data="carseats", x="ShelveLoc")
    assert result["scene"]["columns"].index("ShelveLoc") not in result["offered"]
    assert result["scene"]["x"]["column"] == result["offered"][0]


def run_on(monkeypatch, **columns):
    table = Table(columns, response="y")
    study = replace(study_of(USUAL), table=table, whole=table)
    monkeypatch.setattr("treelab.labs.kit.edits.study_of", lambda _: study)
    return run()


def test_rows_with_a_blank_predictor_are_left_out_and_counted(monkeypatch):
    result = run_on(monkeypatch, x=[1, None, 2, 3], y=[1, 50, 1, 4])
    assert result["whole"]["value"] == 2
    assert result["notes"] == ["Rows with a blank x are left out here: 1."]


@pytest.mark.parametrize("y", [[1, 5, 2], ["no", "yes", "no"]])
def test_a_table_of_categories_alone_gets_a_picture_and_a_sentence(monkeypatch, y):
    result = run_on(monkeypatch, x=["a", "b", "a"], y=y)
    assert len(result["scene"]["points"]["x"]) == result["whole"]["size"] == 3
    assert result["cuts"] is None
    assert "no numeric predictor" in result["notes"][0]


def test_a_big_table_sends_a_bounded_number_of_cuts_with_the_winner_among_them():
    cuts, table = run(data="plane", rows=9000)["cuts"], load_dataset("plane", n_rows=9000)
    tree = DecisionTreeRegressor(max_depth=1).fit(table[["x1"]], table["y"]).tree_
    assert len(cuts["score"]) <= MAX_CUTS + 3 < cuts["tried"]
    assert cuts["threshold"][cuts["best"]] == tree.threshold[0]


@pytest.mark.parametrize(
    ("settings", "place"),
    [
        ({}, 4),
        ({"choose": "hand"}, 1),
        ({"choose": "hand", "cut": 50}, 8),
        ({"choose": "hand", "cut": 7.2, "edits": NEAR_TIE, "loss": "absolute_error"}, 6),
        ({"data": "hitters", "x": "Hits", "choose": "hand", "cut": 0, "edits": "d3"}, 0),
    ],
)
def test_the_script_prints_the_numbers_on_screen(settings, place):
    result, printed = run(**settings), printed_by(split.script(USUAL | settings))
    whole, cuts = result["whole"], result["cuts"]
    of_cut = [cuts["left"]["value"][place], cuts["right"]["value"][place], cuts["score"][place]]
    assert list(printed.values()) == pytest.approx([whole["value"], whole["score"], *of_cut])


def test_five_points_in_two_classes_score_as_worked_by_hand(monkeypatch):
    result = run_on(monkeypatch, x=[1, 2, 3, 4, 5], y=["b", "a", "b", "a", "a"])
    assert result["whole"] == pytest.approx({"size": 5, "value": 0, "share": 0.6, "score": 2.4})
    assert result["cuts"]["score"] == pytest.approx([1.5, 1 + 4 / 3, 4 / 3, 2])
    assert result["cuts"]["left"]["value"].tolist() == [1, 0, 1, 0]  # a tie goes to the first


@pytest.mark.parametrize("data", CLASSES)
def test_every_leaf_of_classes_is_the_references_and_the_winner_is_a_real_trees(data):
    result = run(data=data, loss="absolute_error")
    cuts, points = result["cuts"], result["scene"]["points"]
    assert (points["y"].round() == points["value"]).all()
    x, y = (points[key][~np.isnan(points["x"])] for key in ("x", "value"))
    for i, threshold in enumerate(cuts["threshold"]):
        for side, rows in ((cuts["left"], x < threshold), (cuts["right"], x >= threshold)):
            leaf = one_hot(y[rows], y.max() + 1)
            expected = [leaf.sum(axis=0).argmax(), leaf.mean(axis=0).max(), gini(leaf)]
            assert [side[key][i] for key in ("value", "share", "score")] == pytest.approx(expected)
    np.testing.assert_allclose(cuts["score"] + cuts["gain"], result["whole"]["score"])
    tree = DecisionTreeClassifier(max_depth=1).fit(x[:, None], y).tree_
    assert cuts["threshold"][cuts["best"]] == tree.threshold[0]


@pytest.mark.parametrize("edits", ["", "m0,-1,1_d5_a0,-1,0"])
@pytest.mark.parametrize("data", CLASSES)
def test_the_script_prints_the_classes_and_scores_on_screen(data, edits):
    settings = {"data": data, "edits": edits}
    result, printed = run(**settings), printed_by(split.script(USUAL | settings))
    whole, cuts, names = result["whole"], result["cuts"], result["scene"]["response"]["classes"]
    leaves = [names[cuts[side]["value"][cuts["best"]]] for side in ("left", "right")]
    expected = [names[whole["value"]], whole["score"], *leaves, cuts["score"][cuts["best"]]]
    assert list(printed.values()) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("edits", "sentence"),
    [
        (each("d0"), "There are no points"),
        (each("d0", range(9)), "One point cannot be split"),
        (each("m{},-1,1"), "Every point is of the same class"),
    ],
)
def test_classes_that_cannot_be_split_get_a_sentence_and_a_script_that_runs(edits, sentence):
    settings = {"data": "moons", "rows": 10, "edits": edits}
    assert sentence in " ".join(run(**settings)["notes"])
    assert list(printed_by(split.script(USUAL | settings)).values())[-1] == 0


def test_deleting_a_point_leaves_the_others_where_they_were_in_their_bands():
    before, after = (run(data="moons", edits=edits)["scene"]["points"]["y"] for edits in ("", "d0"))
    assert after.tolist() == before[1:].tolist()


@pytest.mark.parametrize("y", ["1,5,2,9", "no,yes,no,yes"])
def test_the_script_of_a_table_of_categories_leaves_out_its_blanks(monkeypatch, tmp_path, y):
    monkeypatch.chdir(tmp_path)
    rows = map(",".join, zip(["a", "b", "a", ""], y.split(","), strict=True))
    (tmp_path / "own.csv").write_text("\n".join(["x,y", *rows]))
    own.register("categories", "own.csv", {"response": "y", "predictors": ["x"]})
    settings = {"data": "own", "table": "categories"}
    whole, printed = run(**settings)["whole"], printed_by(split.script(USUAL | settings))
    own.forget("categories")
    assert whole["size"] == 3
    assert printed["score with no cut:"] == pytest.approx(whole["score"])
