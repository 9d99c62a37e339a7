"""Export gives the model on screen and the student's own code."""

import io
import json

import numpy as np
import pandas as pd
import pytest


def predictions(student):
    return pd.read_csv(io.BytesIO(student.download("Predictions", "CSV")), encoding="utf-8-sig")


def mean_squared_test_error(rows, response):
    return ((rows[response] - rows["prediction"])[rows["part"] == "test"] ** 2).mean()


def rows_in_nodes(student):
    nodes = json.loads(student.download("The tree as rules", "JSON"))["nodes"]
    return [node["rows"] for node in nodes]


def choice_of(student, what):
    return student.page.get_by_role("combobox", name=what, exact=True)


def chosen(student, what="The model"):
    return choice_of(student, what).locator("option:checked").inner_text()


@pytest.fixture
def student(student):
    yield student
    student.press("Close")


def test_boosting_gives_the_round_on_screen_and_names_it_in_the_file(student):
    curves = student.open(lab="boost", rounds=50, round=10).press("Export").result["curves"]
    assert chosen(student) == "Boosting after 10 rounds"
    rows = predictions(student)
    assert mean_squared_test_error(rows, "y") == pytest.approx(curves["test"][9])
    assert curves["test"][9] == pytest.approx(0.444, abs=5e-4)
    assert set(rows["model"]) == {"Boosting after 10 rounds"}
    with student.page.expect_download() as download:
        student.press("CSV")
    assert download.value.suggested_filename == "boost-boosting-after-10-rounds-predictions.csv"
    assert student.accessibility_faults() == []


def test_the_comparison_gives_the_method_picked_out(student):
    student.open(lab="compare", data="hitters", effort=10, method=3).press("Export")
    assert chosen(student) == "Bagging, 30 trees"
    assert student.text("tr.chosen").startswith("Bagging")
    error = mean_squared_test_error(predictions(student), "LogSalary")
    assert error == pytest.approx(student.result["rows"][3]["error"])


def test_the_forest_gives_the_open_tree_with_its_rules(student):
    opened = student.open(lab="forest", look="tree", tree=7).press("Export").result["opened"]
    assert chosen(student) == "Tree 7"
    assert rows_in_nodes(student) == opened["tree"]["weight"]
    assert predictions(student)["copies in the resample"].dropna().tolist() == opened["counts"]


def test_stability_gives_the_open_resample(student):
    result = student.open(lab="stability", opened=6).press("Export").result
    assert chosen(student) == "Tree of resample 6"
    assert (
        rows_in_nodes(student) == result["gallery"][6]["weight"] != result["gallery"][0]["weight"]
    )


def test_impurity_offers_its_three_trees(student):
    trees = student.open(lab="impurity", step=5).press("Export").result["trees"]["grown"]
    for name, grown in zip(("Error rate", "Gini", "Entropy"), trees, strict=True):
        choice_of(student, "The model").select_option(f"{name} tree")
        assert rows_in_nodes(student) == grown["tree"]["weight"]
        rows = predictions(student).query("part == 'test'")
        assert np.mean(rows["class"] != rows["prediction"]) == pytest.approx(grown["test"])


@pytest.mark.parametrize(
    ("keys", "error_on_screen"),
    [
        ({"lab": "forest", "size": 500, "trees": 500}, lambda result: result["errors"]["test"][-1]),
        (
            {"lab": "boost", "round": 2000, "size": 6},
            lambda result: result["curves"]["test"][-1],
        ),
    ],
    ids=["forest", "boost"],
)
def test_after_stop_the_model_is_the_part_that_was_grown(student, keys, error_on_screen):
    student.open(lab="prune").lab.evaluate(
        """async ({ session }, keys) => {
          await session.open(new URLSearchParams({ ...keys, data: "friedman", rows: 2000 }));
          while (!session.isShowingRun) await new Promise((resolve) => setTimeout(resolve));
          session.stop();
        }""",
        keys,
    )
    assert not student.ready().lab.evaluate("lab => lab.session.shown.isComplete")
    error = mean_squared_test_error(predictions(student.press("Export")), "y")
    assert error == pytest.approx(error_on_screen(student.result))


def test_the_dialog_follows_a_picture_that_changes_behind_it(student):
    student.open(lab="prune", leaves=3).press("Export")
    assert len(rows_in_nodes(student)) == 5
    student.lab.evaluate("lab => lab.session.set({ resample: 2, leaves: 2 })")
    assert len(rows_in_nodes(student.ready())) == 3
    assert "Subtree with 2 leaves, resample 2" in student.text(".exports")


def test_back_with_export_open_goes_back(newcomer):
    newcomer.open(lab="forest").open_quickly("boost").press("Export").page.go_back()
    newcomer.page.wait_for_selector("[data-panel=gallery]")
    assert "Bagging" in chosen(newcomer.ready().press("Export"))


def test_the_script_and_the_notebook_hold_the_students_edits(newcomer):
    newcomer.open(lab="prune").press("Python")
    newcomer.page.get_by_label("Your code", exact=True).press("Control+End")
    newcomer.page.keyboard.insert_text("display(2)")
    newcomer.press("Close").press("Export")

    def script():
        return newcomer.download("This lab as code", "Script").decode()

    printed = []
    exec(script(), {"print": lambda *values: printed.append(values)})
    assert (printed[0], printed[-1]) == (("leaves:", 6), (2,))
    notebook = json.loads(newcomer.download("This lab as code", "Notebook"))
    assert notebook["cells"][-1]["source"].endswith("display(2)")
    choice_of(newcomer, "The code").select_option("For the picture on screen")
    assert script().endswith("\ntree\n")
