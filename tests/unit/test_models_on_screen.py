"""In every lab, what Export gives and what the script ends with are the models on screen."""

import asyncio
import json
from contextlib import redirect_stdout
from io import StringIO

import numpy as np
import pandas as pd
import pytest

from support.student import run_natively
from treelab import bridge, load_dataset
from treelab.labs.kit import own
from treelab.panel.console import evaluate

DATA = {"seed": 1, "holdout": 25, "edits": ""}
USUAL = {
    "split": {"data": "ten-points", "loss": "squared_error", "choose": "hand", "cut": None, "holdout": 0},
    "grow": {"data": "hitters", "splits": 3, "depth": None, "min_leaf": 1, "min_split": 2, "min_gain": 0, "cuts": "", "node": "", "predictor": "", "row": None},
    "impurity": {"data": "moons", "show": "trees", "depth": 3},
    "prune": {"data": "hitters", "min_leaf": 1, "choose": "hand", "leaves": 6, "resample": 0, "folds": 5, "loss": "squared_error", "impurity": "gini", "prune_by": "misclassification", "check": False},
    "stability": {"data": "hitters", "size": 6, "resamples": 10, "opened": 0, "min_leaf": 1},
    "shapes": {"data": "line", "angle": 0, "sets": 3, "trees": 5, "shown": 1},
    "forest": {"data": "smooth", "m": None, "depth": None, "look": "average", "size": 12, "trees": 500, "tree": 1},
    "variance": {"data": "curve", "show": "spread", "trees": 100, "m": None, "depth": None, "sets": 3, "grown": 6, "rho": 0.2},
    "boost": {"data": "curve", "rate": 0.1, "size_by": "depth", "size": 2, "round": 1, "rounds": 60, "subsample": 100, "folds": 3, "rivals": False, "tree_for": 1, "pins": ""},
    "compare": {"data": "hitters", "samples": 1, "effort": 2, "trees": None, "method": None},
    "importance": {"data": "friedman", "decoy": "none", "copy": False, "scored": "oob", "size": 10, "predictor": ""},
}  # fmt: skip


def links(*changes):
    return pytest.mark.parametrize("changes", changes, ids=str)


class Screen:
    """A lab at some settings: its result, its exports and its script."""

    def __init__(self, lab, changes):
        self.lab, self.settings = lab, DATA | USUAL[lab] | changes
        self.result = run_natively(lab, self.settings)
        self.names = self.files()["names"]

    def files(self, chosen=0):
        request = {"lab": self.lab, "settings": self.settings, "chosen": chosen}
        updates = [each for each in bridge._export(request) if isinstance(each, dict)]
        bridge.pack(files := {key: value for each in updates for key, value in each.items()})
        return files

    def rows(self, chosen=0):
        predictions = self.files(chosen)["predictions"]
        rows = pd.DataFrame(dict(zip(predictions["head"], predictions["columns"], strict=True)))
        assert set(rows["model"]) == {self.names[chosen]}
        return rows

    def losses(self, part, chosen=0, column="prediction"):
        """Return each row's squared error, or whether its class is wrong."""
        rows = self.rows(chosen).query("part == @part").dropna(subset=column)
        y = rows[self.response]
        losses = (rows[column] - y) ** 2 if y.dtype == float else rows[column] != y
        return losses.repeat(rows.get("copies in the resample", 1) if part == "training" else 1)

    def error(self, part, chosen=0, column="prediction"):
        return self.losses(part, chosen, column).mean()

    @property
    def response(self):
        return load_dataset(self.settings["data"]).response

    def run_script(self):
        """Return the value of the script's last line, and its variables."""
        variables, script = {}, bridge.lab_named(self.lab).script(self.settings)
        with redirect_stdout(StringIO()):
            return asyncio.run(evaluate(script, variables)), variables

    def assert_script_ends_with(self, chosen=0):
        assert self.run_script()[0].export_text() == self.files(chosen)["rules"]["text"]

    def assert_tree_is(self, picture, chosen=0):
        nodes = json.loads(self.files(chosen)["rules"]["json"])["nodes"]
        assert [node["rows"] for node in nodes] == picture["weight"].tolist()
        thresholds = [node.get("threshold") for node in nodes]
        drawn = zip(thresholds, picture["threshold"], strict=True)
        assert all(ours == theirs for ours, theirs in drawn if ours is not None)


@pytest.mark.parametrize(
    ("changes", "place"),
    [
        ({}, 1),
        ({"cut": 8.2}, 7),
        ({"cut": 2.2, "loss": "absolute_error", "edits": "d0_m2,-1,9_a0,0,4.2,-1,1"}, 0),
        ({"choose": "best"}, 4),
        ({"data": "penguins", "cut": 0}, 0),
        ({"choose": "best", "edits": "_".join(f"m{row},-1,3" for row in range(10))}, 0),
    ],
)
def test_split_gives_the_cut_on_screen_even_if_it_is_not_the_best(changes, place):
    screen = Screen("split", changes)
    rows, cuts = screen.rows().query("part == 'training'"), screen.result["cuts"]
    if screen.settings["data"] == "penguins":
        score = (1 - (rows.filter(like="probability") ** 2).sum(axis=1)).sum()
        assert (screen.rows()["part"] == "left out").sum() == 2
    else:
        score = (abs(rows["y"] - rows["prediction"]) ** (1 if "loss" in changes else 2)).sum()
    assert score == pytest.approx(cuts["score"][place])
    root = json.loads(screen.files()["rules"]["json"])["nodes"][0]
    assert root["threshold"] == cuts["threshold"][place]
    screen.assert_script_ends_with()


def test_split_with_no_cut_gives_one_leaf():
    screen = Screen("split", {"choose": "none"})
    assert screen.names == ["Tree with no cut"]
    assert screen.losses("training").sum() == pytest.approx(screen.result["whole"]["score"])


@links({}, {"splits": 0}, {"cuts": "0_1_root_1_100", "edits": "d3_m5,-1,9"}, {"data": "carseats"})
def test_grow_gives_the_tree_after_the_splits_shown(changes):
    screen = Screen("grow", changes)
    stage = screen.result["stage"]
    assert screen.losses("training").sum() == pytest.approx(stage["race"]["mine"][-1])
    screen.assert_tree_is(stage["tree"])
    screen.assert_script_ends_with()


@links({}, {"data": "oj", "depth": 4}, {"data": "loans", "seed": 3})
def test_impurity_gives_each_of_its_three_trees(changes):
    screen = Screen("impurity", changes)
    assert screen.names == ["Error rate tree", "Gini tree", "Entropy tree"]
    in_script = list(screen.run_script()[1]["trees"].values())
    for number, grown in enumerate(screen.result["trees"]["grown"]):
        assert screen.error("training", number) == pytest.approx(grown["train"])
        assert screen.error("test", number) == pytest.approx(grown["test"])
        assert in_script[number].export_text() == screen.files(number)["rules"]["text"]


@links({}, {"resample": 3, "leaves": 4}, {"choose": "cv", "data": "oj"}, {"choose": "1se", "data": "salary"})  # fmt: skip
def test_prune_gives_the_chosen_subtree(changes):
    screen = Screen("prune", changes)
    path, settings = screen.result["path"], screen.settings
    by_hand = (path["leaves"] <= settings["leaves"]).argmax()
    step = {"hand": by_hand, "cv": path["best"], "1se": path["oneSe"]}[settings["choose"]]
    assert screen.names[0].startswith(f"Subtree with {path['leaves'][step]} leaves")
    assert screen.error("training") == pytest.approx(path["train"][step])
    assert screen.error("test") == pytest.approx(path["test"][step])
    screen.assert_script_ends_with()


@pytest.mark.parametrize(
    ("changes", "number"),
    [({}, 0), ({"opened": 6}, 6), ({"opened": 2, "data": "penguins"}, 2), ({"opened": 11}, 0)],
)
def test_stability_gives_the_open_tree(changes, number):
    screen = Screen("stability", changes)
    assert screen.names[0] == (f"Tree of resample {number}" if number else "Original tree")
    assert len(set(screen.names)) == 11
    picture = [screen.result["tree"], *screen.result["gallery"]][number]
    screen.assert_tree_is(picture)
    screen.assert_script_ends_with()
    if screen.settings["data"] == "hitters":
        in_leaves = screen.losses("training").index.map(screen.rows()["prediction"]).value_counts()
        is_leaf = picture["column"] < 0
        assert in_leaves.to_dict() == dict(
            zip(picture["value"][is_leaf], picture["weight"][is_leaf], strict=True)
        )


@links({}, {"data": "box", "angle": 30, "shown": 2}, {"data": "interaction", "shown": 9})
def test_shapes_gives_the_three_fits_to_the_set_shown(changes):
    screen = Screen("shapes", changes)
    shown = screen.result["shown"]
    assert screen.names[2] == f"Bagging, training set {shown['number']}"
    assert [screen.error("test", number) for number in range(3)] == pytest.approx(shown["errors"])
    screen.assert_script_ends_with()


@links({}, {"trees": 3, "m": 1}, {"data": "oj", "trees": 5, "depth": 4})
def test_forest_gives_the_trees_averaged_so_far_and_the_single_trees(changes):
    screen = Screen("forest", changes)
    n_trees, result = changes.get("trees", 12), screen.result
    assert screen.names[0].endswith(f", {n_trees} trees")
    assert screen.error("test") == pytest.approx(result["errors"]["test"][n_trees - 1])
    out_of_bag = screen.error("training", column="out-of-bag prediction")
    assert out_of_bag == pytest.approx(result["errors"]["oob"][n_trees - 1])
    assert screen.error("test", 1) == pytest.approx(result["single"]["error"])
    assert screen.error("test", 2) == pytest.approx(result["single"]["pruned_error"])


@links({"tree": 7}, {"tree": 7, "trees": 3, "m": 1}, {"tree": 99, "data": "penguins"})
def test_forest_gives_the_open_tree_with_its_bag(changes):
    screen = Screen("forest", changes | {"look": "tree"})
    opened = screen.result["opened"]
    assert screen.names[0] == f"Tree {opened['number'] + 1}"
    screen.assert_tree_is(opened["tree"])
    bag = screen.rows().query("part == 'training'")["copies in the resample"]
    assert bag.tolist() == opened["counts"].tolist()
    screen.assert_script_ends_with()


@links({}, {"trees": 4, "data": "friedman", "m": 2}, {"data": "ten-points", "depth": 1})
def test_variance_gives_the_fits_that_are_drawn(changes):
    screen = Screen("variance", changes)
    spread = screen.result["spread"]
    place = (spread["sizes"] <= screen.settings["trees"]).sum() - 1
    drawn = [*spread["averages"][place]["fits"], *spread["single"]["fits"]]
    assert len(screen.names) == len(drawn)
    for number, fit in enumerate(drawn):
        along = screen.rows(number).query("part == 'truth'")
        assert along["prediction"].tolist() == pytest.approx(fit)
        assert along["y"].tolist() == pytest.approx(spread["truth"])


@pytest.mark.parametrize(
    ("changes", "shown"),
    [
        ({"round": 10}, 10),
        ({"round": 38, "data": "hitters", "subsample": 50}, 35),
        ({"round": None, "rate": 0.5}, "best"),
        ({"round": 7, "data": "penguins", "tree_for": 2}, 7),
        ({"round": 2000, "rounds": 2000, "rate": 5}, "last drawn"),
    ],
)
def test_boost_gives_the_round_on_screen_and_its_tree(changes, shown):
    screen = Screen("boost", changes)
    curves = screen.result["curves"]
    last = max(n for n in curves["x"] if f"round {n}" in screen.result)
    shown = {"best": curves["best"], "last drawn": last}.get(shown, shown)
    assert screen.names[0] == f"Boosting after {shown} rounds"
    for part, curve in {"training": curves["train"], "test": curves["test"]}.items():
        if screen.settings["data"] == "penguins":
            rows = screen.rows().query("part == @part").to_dict("records")
            error = -np.log([row[f"probability of {row['species']}"] for row in rows]).mean()
        else:
            error = screen.error(part)
        assert error == pytest.approx(curve[curves["x"] == shown][0])
    screen.assert_tree_is(screen.result[f"round {shown}"]["tree"], 1)
    screen.assert_script_ends_with(1)


def test_boost_gives_its_rivals_and_leaves_the_kept_model_at_its_best_round():
    screen = Screen("boost", {"rivals": True, "data": "moons"})
    screen.rows()
    rivals = run_natively("boost", screen.settings)["rivals"]
    assert rivals == screen.result["rivals"]
    assert [screen.error("test", number) for number in (2, 3, 4)] == pytest.approx(
        [rivals["boosting"], rivals["tree"], rivals["line"]]
    )


@links({}, {"data": "penguins", "holdout": 0}, {"data": "friedman", "samples": 2})
def test_compare_gives_every_row_of_its_table(changes):
    screen = Screen("compare", changes)
    baseline, *rows = screen.result["rows"]
    assert [screen.error("test", number) for number in range(len(screen.names))] == pytest.approx(
        [error for row in [*rows, baseline] for error in row["errors"]]
    )


@pytest.mark.parametrize("method", [0, 2, 3, 8])
def test_compare_gives_first_the_row_picked_out(method):
    screen = Screen("compare", {"method": method, "samples": 2})
    row = screen.result["rows"][method]
    assert screen.names[0].startswith(row["name"])
    assert screen.error("test") == pytest.approx(row["errors"][0])
    rows = screen.rows()
    in_script = screen.run_script()[0].predict(rows[["Years", "Hits"]])
    assert in_script == pytest.approx(rows["prediction"].to_numpy())


def test_compare_gives_the_models_at_the_line():
    screen = Screen("compare", {"trees": 3})
    for curve in screen.result["curves"]:
        chosen = screen.names.index(f"{curve['name']}, 3 trees")
        assert screen.error("test", chosen) == pytest.approx(curve["y"][2])


@links({}, {"decoy": "many", "copy": True}, {"data": "carseats", "copy": True, "scored": "test"})
def test_importance_gives_the_forest_and_the_small_tree_with_the_added_columns(changes):
    screen = Screen("importance", changes)
    screen.assert_tree_is(screen.result["tree"], 1)
    screen.assert_script_ends_with(1)
    forest, rows = screen.run_script()[1]["forest"], screen.rows()
    bars = screen.result["bars"]
    importances = dict(zip(forest.feature_names_in_, forest.feature_importances_, strict=True))
    assert [importances[name] for name in bars["names"]] == pytest.approx(bars["impurity"]["value"])
    assert forest.predict(rows[list(importances)]) == pytest.approx(rows["prediction"].to_numpy())


@pytest.mark.parametrize(
    ("lab", "changes"),
    [
        ("claims", {}),
        ("impurity", {"show": "splits"}),
        ("variance", {"show": "formula"}),
        ("split", {"edits": "_".join(["d0"] * 10)}),
        ("grow", {"data": "ten-points", "holdout": 0, "edits": "_".join(["d0"] * 10)}),
    ],
)
def test_a_screen_without_a_model_offers_none(lab, changes):
    request = {"lab": lab, "settings": DATA | USUAL.get(lab, {}) | changes, "chosen": 0}
    assert json.loads(bridge.start(0, "export", json.dumps(request))[0])["update"] == {"names": []}


@pytest.fixture
def class_file(tmp_path):
    """Register a file with identifiers, rare levels, copies and some rows that lack a response."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=150).round(3)
    town = np.where(np.arange(150) % 10, np.where(x > 0, "Ely", "Rye"), [f"T{n}" for n in x])
    file = pd.DataFrame({"x": x, "town": town, "row": x[::-1], "y": x + rng.normal(size=150)})
    file.loc[::7, "y"] = np.nan
    file = pd.concat([file, file], ignore_index=True).round(3)
    file.insert(0, "id", [f"{9_007_199_254_740_993 + 2 * n:020}" for n in range(300)])
    file.to_csv(path := tmp_path / "class.csv", index=False)
    own.register("class", str(path), {"response": "y", "predictors": ["town", "x"]})
    yield file
    own.forget("class")


@pytest.mark.parametrize("lab", sorted(USUAL.keys() - {"shapes", "variance", "impurity"}))
def test_predictions_keep_the_order_and_the_cells_of_the_file(lab, class_file):
    rows = Screen(lab, {"data": "own", "table": "class", "holdout": 30}).rows()
    assert "(other)" in own.own_table("class").table["town"]
    assert rows["row*"].tolist() == list(range(1, 301))
    pd.testing.assert_frame_equal(rows[class_file.columns], class_file, check_dtype=False)
    assert (rows["part"] == "no response").tolist() == class_file["y"].isna().tolist()
    assert (rows["part"] == "test").sum() == 2 * int(0.3 * 128)
    # Rows with the same predictors get the same prediction, whatever their part.
    assert rows["prediction"].notna().all()
    assert rows["prediction"][:150].tolist() == rows["prediction"][150:].tolist()


def test_edited_rows_keep_their_numbers_and_added_ones_come_last(class_file):
    changes = {"data": "own", "table": "class", "holdout": 0, "edits": "d0_m0,-1,9_a5,-1,7"}
    rows = Screen("grow", changes).rows()
    assert rows["row*"][:-1].tolist() == [1, *range(3, 301)]
    assert rows["id"][:-1].tolist() == class_file["id"].drop(1).tolist()
    assert (rows["y"][1], rows["y"].iloc[-1]) == (9, 7)
    assert rows[["row*", "id"]].iloc[-1].isna().all()


@pytest.mark.parametrize("lab", ["split", "forest", "boost", "compare"])
def test_a_date_is_predicted_as_a_date(lab, tmp_path):
    lines = [f"{n % 2},2024-0{1 + n % 2}-15" for n in range(40)]
    (path := tmp_path / "due.csv").write_text("\n".join(["late,due", *lines, "1,"]))
    own.register("due", str(path), {"response": "due", "classes": False})
    changes = {"data": "own", "table": "due", "round": 1, "rate": 1, "method": 2, "copies": "no"}
    rows = Screen(lab, changes).rows()
    own.forget("due")
    assert rows["prediction"].tolist() == [*rows["due"][:-1], "2024-02-15"]
