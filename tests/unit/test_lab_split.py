import json
from dataclasses import replace

import numpy as np
import pytest

from support.exports import (
    Exports,
    assert_dates_are_predicted_as_dates,
    assert_predictions_keep_the_file,
)
from support.labs import facts_of, printed_by_script, result_of, study
from treelab import DecisionTreeClassifier, DecisionTreeRegressor, Table, load_dataset
from treelab.data.datasets import DATASETS
from treelab.labs.kit import own
from treelab.labs.split.cuts import MAX_CUTS
from treelab.reference.impurity import CRITERIA, gini, one_hot

NUMERIC = [name for name in DATASETS if not study(name).is_classes]
CLASSES = [name for name in DATASETS if name not in NUMERIC]
LOSSES = ["squared_error", "absolute_error"]
NEAR_TIE = "m3,-1,5_m4,-1,5.3_m5,-1,4.8_m6,-1,5.2"


def run(**settings):
    return result_of("split", **settings)


def printed_at(**settings):
    return printed_by_script("split", **{"choose": "best"} | settings)


def each(edit, rows=range(10)):
    return "_".join(edit.format(row) for row in rows)


def test_the_ten_points_give_the_exact_figures():
    result = run()
    root, cuts, best = result.root, result.cuts, result.cuts.best
    assert " ".join(f"{score:.4f}" for score in cuts.score) == (
        "72.9622 58.8488 45.0552 24.6183 0.6600 26.3808 47.2343 59.1587 73.7489"
    )
    assert [root.value[0], root.score[0]] == pytest.approx([5.11, 83.029])
    assert [cuts.low[best], cuts.threshold[best], cuts.high[best]] == [5, 5.5, 6]
    assert f"{cuts.rounded_gain[best]:.3f} {cuts.gain_share[best]:.1%}" == "82.369 99.2%"
    leaves = [
        getattr(side, key)[best] for key in ("value", "score") for side in (cuts.left, cuts.right)
    ]
    assert leaves == pytest.approx([2.24, 7.98, 0.292, 0.368])


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("data", NUMERIC)
def test_every_leaf_is_the_references_and_the_winner_is_a_real_trees(data, loss):
    result, criterion = run(data=data, loss=loss), CRITERIA[loss]
    cuts, x, y = result.cuts, result.scene.points.x, result.scene.points.y
    assert cuts.tried == len(set(x)) - 1
    for i, threshold in list(enumerate(cuts.threshold))[::3]:
        for side, rows in ((cuts.left, x < threshold), (cuts.right, x >= threshold)):
            expected = [rows.sum(), criterion.predict(y[rows]), criterion.impurity(y[rows])]
            assert [side.size[i], side.value[i], side.score[i]] == pytest.approx(expected)
    tree = DecisionTreeRegressor(criterion=loss, max_depth=1).fit(x[:, None], y).nodes_
    assert cuts.threshold[cuts.best] == tree.threshold[0]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("data", ["step", "curve", "salary"])
def test_the_winner_scores_lowest_and_any_threshold_in_its_gap_makes_the_same_leaves(data, seed):
    result = run(data=data, seed=seed)
    cuts, x, best = result.cuts, result.scene.points.x, result.cuts.best
    assert cuts.score.argmin() == best
    np.testing.assert_allclose(
        cuts.score + cuts.gain_share * result.root.score, result.root.score[0]
    )
    for threshold in np.linspace(cuts.low[best], cuts.high[best], 5)[1:]:
        assert (x < threshold).sum() == cuts.left.size[best]


@pytest.mark.parametrize("row", range(3, 7))
def test_lowering_any_middle_point_of_the_near_tie_hands_the_win_to_a_distant_cut(row):
    result = run(edits=NEAR_TIE)
    cuts, lower = result.cuts, result.scene.points.y[row] - 0.2
    assert cuts.lead == "close"
    assert cuts.threshold[[cuts.best, cuts.second]].tolist() == [3.5, 7.5]
    assert run(edits=f"{NEAR_TIE}_m{row},-1,{lower}").cuts.best == cuts.second
    assert run().cuts.lead == "clear"


def test_a_stray_point_drags_the_mean_but_not_the_median():
    def left_leaves(loss):
        return [run(edits=f"m2,-1,{y}", loss=loss).cuts.left.value[4] for y in (4, 9)]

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
    assert sentence in " ".join(result.notes)
    assert not (result.cuts and result.cuts.helps)
    printed = printed_at(edits=edits, loss=loss)
    assert np.isfinite(list(printed.values())).all()


def test_a_category_is_not_offered_as_a_predictor():
    result = run(data="carseats", x="ShelveLoc")
    assert result.scene.columns.index("ShelveLoc") not in result.offered
    assert result.scene.x.column == result.offered[0]


def run_on(monkeypatch, **columns):
    table = Table(columns, response="y")
    changed = replace(study("ten-points"), table=table, whole=table)
    monkeypatch.setattr("treelab.labs.kit.edits.study_of", lambda _: changed)
    return run()


def test_rows_with_a_blank_predictor_are_left_out_and_counted(monkeypatch):
    result = run_on(monkeypatch, x=[1, None, 2, 3], y=[1, 50, 1, 4])
    assert result.root.value[0] == 2
    assert result.notes == ["Rows with a blank x are left out here: 1."]


@pytest.mark.parametrize("y", [[1, 5, 2], ["no", "yes", "no"]])
def test_a_table_of_categories_alone_gets_a_picture_and_a_sentence(monkeypatch, y):
    result = run_on(monkeypatch, x=["a", "b", "a"], y=y)
    assert len(result.scene.points.x) == result.root.size[0] == 3
    assert result.cuts is None
    assert "no numeric predictor" in result.notes[0]


def test_a_big_table_sends_a_bounded_number_of_cuts_with_the_winner_among_them():
    cuts, table = run(data="plane", rows=9000).cuts, load_dataset("plane", n_rows=9000)
    tree = DecisionTreeRegressor(max_depth=1).fit(table[["x1"]], table["y"]).nodes_
    assert len(cuts.score) <= MAX_CUTS + 3 < cuts.tried
    assert cuts.threshold[cuts.best] == tree.threshold[0]


@pytest.mark.parametrize(
    ("settings", "place"),
    [
        ({}, 4),
        ({"choose": "hand"}, 1),
        ({"choose": "hand", "cut": 50}, 8),
        ({"choose": "hand", "cut": 4}, 2),
        ({"choose": "hand", "cut": 7.2, "edits": NEAR_TIE, "loss": "absolute_error"}, 6),
        ({"data": "hitters", "x": "Hits", "choose": "hand", "cut": 0, "edits": "d3"}, 0),
    ],
)
def test_the_script_prints_the_numbers_on_screen(settings, place):
    result, printed = run(**settings), printed_at(**settings)
    root, cuts = result.root, result.cuts
    of_cut = [cuts.left.value[place], cuts.right.value[place], cuts.score[place]]
    assert list(printed.values()) == pytest.approx([root.value[0], root.score[0], *of_cut])


def test_five_points_in_two_classes_score_as_worked_by_hand(monkeypatch):
    result = run_on(monkeypatch, x=[1, 2, 3, 4, 5], y=["b", "a", "b", "a", "a"])
    root = result.root
    assert [*root.size, *root.value, *root.share, *root.score] == pytest.approx([5, 0, 0.6, 2.4])
    assert result.cuts.score == pytest.approx([1.5, 1 + 4 / 3, 4 / 3, 2])
    assert result.cuts.left.value.tolist() == [1, 0, 1, 0]  # a tie goes to the first


@pytest.mark.parametrize("data", CLASSES)
def test_every_leaf_of_classes_is_the_references_and_the_winner_is_a_real_trees(data):
    result = run(data=data, loss="absolute_error")
    cuts, points = result.cuts, result.scene.points
    assert (points.y.round() == points.value).all()
    x, y = (values[~np.isnan(points.x)] for values in (points.x, points.value))
    for i, threshold in enumerate(cuts.threshold):
        for side, rows in ((cuts.left, x < threshold), (cuts.right, x >= threshold)):
            leaf = one_hot(y[rows], y.max() + 1)
            expected = [leaf.sum(axis=0).argmax(), leaf.mean(axis=0).max(), gini(leaf)]
            assert [side.value[i], side.share[i], side.score[i]] == pytest.approx(expected)
    np.testing.assert_allclose(
        cuts.score + cuts.gain_share * result.root.score, result.root.score[0]
    )
    tree = DecisionTreeClassifier(max_depth=1).fit(x[:, None], y).nodes_
    assert cuts.threshold[cuts.best] == tree.threshold[0]


@pytest.mark.parametrize("edits", ["", "m0,-1,1_d5_a0,-1,0"])
@pytest.mark.parametrize("data", CLASSES)
def test_the_script_prints_the_classes_and_scores_on_screen(data, edits):
    settings = {"data": data, "edits": edits}
    result, printed = run(**settings), printed_at(**settings)
    root, cuts, names = result.root, result.cuts, result.scene.response.classes
    leaves = [names[side.value[cuts.best]] for side in (cuts.left, cuts.right)]
    expected = [names[root.value[0]], root.score[0], *leaves, cuts.score[cuts.best]]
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
    assert sentence in " ".join(run(**settings).notes)
    assert list(printed_at(**settings).values())[-1] == 0


def test_deleting_a_point_leaves_the_others_where_they_were_in_their_bands():
    before, after = (run(data="moons", edits=edits).scene.points.y for edits in ("", "d0"))
    assert after.tolist() == before[1:].tolist()


@pytest.mark.parametrize("y", ["1,5,2,9", "no,yes,no,yes"])
def test_the_script_of_a_table_of_categories_leaves_out_its_blanks(monkeypatch, tmp_path, y):
    monkeypatch.chdir(tmp_path)
    rows = map(",".join, zip(["a", "b", "a", ""], y.split(","), strict=True))
    (tmp_path / "own.csv").write_text("\n".join(["x,y", *rows]))
    own.register("categories", "own.csv", {"response": "y", "predictors": ["x"]})
    settings = {"data": "own", "table": "categories"}
    root, printed = run(**settings).root, printed_at(**settings)
    own.forget("categories")
    assert root.size[0] == 3
    assert printed["score with no cut"] == pytest.approx(root.score[0])


@pytest.mark.parametrize(
    ("changes", "place"),
    [
        ({}, 1),
        ({"cut": 8.2}, 7),
        ({"cut": 2.2, "loss": "absolute_error", "edits": "d0_m2,-1,9_a0,0,4.2,-1,1"}, 0),
        ({"choose": "best"}, 4),
        ({"data": "penguins", "cut": 0}, 0),
        ({"choose": "best", "edits": each("m{},-1,3")}, 0),
    ],
)
def test_export_gives_the_cut_on_screen_even_if_it_is_not_the_best(changes, place):
    exports = Exports("split", **changes)
    rows, cuts = exports.rows().query("part == 'training'"), exports.result.cuts
    if exports.settings.data == "penguins":
        score = (1 - (rows.filter(like="probability") ** 2).sum(axis=1)).sum()
        assert (exports.rows()["part"] == "left out").sum() == 2
    else:
        score = (abs(rows["y"] - rows["prediction"]) ** (1 if "loss" in changes else 2)).sum()
    assert score == pytest.approx(cuts.score[place])
    assert json.loads(exports.files().rules.json)["nodes"][0]["threshold"] == cuts.threshold[place]
    exports.assert_script_ends_with()


def test_export_gives_one_leaf_with_no_cut_and_nothing_with_no_points():
    exports = Exports("split", choose="none")
    assert exports.names == ["Tree with no cut"]
    assert exports.losses("training").sum() == pytest.approx(exports.result.root.score[0])
    assert Exports("split", edits=each("d0")).names == []


def test_predictions_keep_the_order_and_the_cells_of_the_file(tmp_path):
    assert_predictions_keep_the_file("split", tmp_path)


def test_a_date_is_predicted_as_a_date(tmp_path):
    assert_dates_are_predicted_as_dates("split", tmp_path)
    dated = {"data": "own", "table": "due", "copies": "no"}
    assert facts_of("split", **dated).left_prediction.text == "2024-01-15"
    assert facts_of("split", **dated, edits="m0,-1,2e31").left_prediction.text == "1e+30"
