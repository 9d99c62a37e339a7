"""What the explain lab says of one case, and of many."""

import re
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.exports import Exports, assert_predictions_keep_the_file, class_file
from support.labs import (
    answered,
    facts_of,
    partial_screens,
    result_of,
    screen_of,
    step_variations,
    study,
    texts_of,
)
from support.printed import printed_by
from treelab import DecisionTreeClassifier, partial_dependence, shap_values
from treelab.engine.predict import find_leaves
from treelab.jobs import finish
from treelab.labs.explain import shapley
from treelab.labs.explain.decision import smallest_change
from treelab.labs.kit import own
from treelab.models.forest import RandomForest
from treelab.packets import pack


def run(**values):
    return result_of("explain", **{"size": 10} | values)


def sentences(result):
    return [f"{each.name} is {each.value}{each.clause}" for each in result.decision.reasons]


def model_of(**values):
    screen = screen_of("explain", **{"size": 10} | values)
    return screen.result, finish(finish(screen.models())[0].fit())


def own_table(folder, columns, **choices):
    pd.DataFrame(columns).to_csv(path := folder / "table.csv", index=False)
    own.register(str(path), str(path), {"response": "y", **choices})
    return {"data": "own", "table": str(path)}


def test_the_ten_points_give_reasons_and_a_change_that_can_be_checked_by_hand():
    result = run(data="ten-points", model="tree", depth=1, prune=False, holdout=0, row=1)
    table = study("ten-points").table
    (name, _), cut = table.columns, result.tree.threshold[0]
    x, y = table[name], table["y"]
    assert sentences(result) == [f"{name} is {x[0]:g}, which is under {cut:g}"]
    assert float(result.decision.answer) == pytest.approx(y[x < cut].mean(), abs=0.005)
    assert f"mean of the {(x < cut).sum()} training points" in result.decision.support
    assert [float(each.after) for each in result.decision.changes] == [x[x > cut].min()]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 10**6))
def test_no_change_is_smaller_than_the_smallest(seed):
    rng = np.random.default_rng(seed)
    columns = {
        "a": rng.integers(0, 5, 40).astype(float),
        "b": np.where(rng.random(40) < 0.2, np.nan, rng.integers(0, 4, 40)),
        "c": rng.choice(list("pqr"), 40),
    }
    model = DecisionTreeClassifier(max_depth=4).fit(columns, rng.random(40) < 0.2)
    X, tree = model.encode(columns), model.nodes_
    x = np.array([rng.uniform(-1, 5), rng.choice([np.nan, 1, 2.2]), rng.choice([np.nan, 0, 2, 3])])
    answers = tree.value.round(12).argmax(axis=1)
    is_goal = ~tree.is_split & (answers != answers[find_leaves(tree, x[None])[0, 0]])

    def size(change):
        def move(column, value):
            if np.isnan(value):
                return np.inf
            is_unit = column == 2 or np.isnan(x[column])
            return 1 if is_unit else abs(value - x[column]) / np.nanstd(X[:, column])

        return len(change), sum(move(*each) for each in change.items())

    changes = [
        dict(zip(some, values, strict=True))
        for n in (1, 2, 3)
        for some in combinations(range(3), n)
        for values in product(*(np.unique(X[:, column]) for column in some))
    ]
    moved = np.array([[change.get(column, x[column]) for column in range(3)] for change in changes])
    works = [changes[i] for i in is_goal[find_leaves(tree, moved)[0]].nonzero()[0]]
    goal, found = finish(smallest_change(tree, X, model.schema_, x, is_goal))
    assert (goal is None) == (not works)
    if works:
        assert size(found) == pytest.approx(min(map(size, works)))
        x[list(found)] = list(found.values())
        assert find_leaves(tree, x[None])[0, 0] == goal


@pytest.mark.parametrize("data", ["loans", "penguins", "carseats"])
def test_trying_the_smallest_change_gives_the_answer_that_was_promised(data):
    for row in range(5):
        decision = run(data=data, row=row).decision
        case = "_".join(f"{each.place},{each.cell}" for each in decision.changes)
        assert run(data=data, row=row, case=case).decision.answer == decision.other_answer


@pytest.mark.parametrize("model", ["tree", "bagging", "forest", "boosting", "histogram"])
@pytest.mark.parametrize("data", ["loans", "penguins", "carseats"])
def test_the_waterfall_ends_at_the_models_own_prediction_and_the_script_agrees(data, model):
    screen = screen_of("explain", data=data, model=model, size=5, row=3, case="1,_2,2")
    result, (named, *_) = screen.result, finish(screen.models())
    fitted, waterfall = finish(named.fit()), result.waterfall
    x = np.array([[each.value for each in result.case.fields]])
    outputs = fitted.outputs(x)[0]
    column = outputs.argmax() if len(outputs) > 2 else -1
    is_margin = waterfall.scale in ("log-odds", "score")
    assert is_margin == (data != "carseats" and model in ("boosting", "histogram"))
    expected = fitted.scores(x)[column, 0] if is_margin else outputs[column]
    assert waterfall.total == pytest.approx(expected, abs=1e-9)
    assert waterfall.bars[-1].end == pytest.approx(expected, abs=1e-9)

    pack(result)
    printed = printed_by(screen.script())
    assert printed["average:"] == pytest.approx(waterfall.base)
    for bar in waterfall.bars:
        assert printed[f"Shapley value, {bar.name}:"] == pytest.approx(bar.value, abs=1e-9)
    for line in result.swarm.lines:
        assert printed[f"share over many rows, {line.name}:"] == pytest.approx(line.share)


def test_a_blank_an_unseen_level_and_a_far_value_get_the_librarys_answer_and_a_remark():
    result, model = model_of(row=0, case="1,900_2,_3,_4,new_5,2_6,2")
    typed = {"Income": 900, "DebtShare": None, "YearsEmployed": None, "Home": "boat"}
    row = {name: [value] for name, value in (typed | {"Purpose": "car", "PaidLate": "yes"}).items()}
    assert result.waterfall.total == pytest.approx(model.predict_proba(row)[0, 1])
    by_name = dict(zip(row, shap_values(model, row).values[0], strict=True))
    assert {bar.name: bar.value for bar in result.waterfall.bars} == pytest.approx(by_name)
    income, debt, years, home, *_ = (each.remark for each in result.case.fields)
    assert ("beyond 128" in income, "blank" in debt, years, "level" in home) == (1, 1, "", 1)
    assert sentences(result) == [
        "DebtShare is blank, which counts as under 0.395",
        "PaidLate is yes",
        "Home is a new level, which goes with {mortgage, rent}",
    ]


@pytest.mark.parametrize(
    ("values", "sentence"),
    [
        ({"row": 2401}, "past the last row, 2,400"),
        ({"case": "7,1"}, "“7,1”, which fits no predictor"),
        ({"case": "4,4"}, "“4,4”, which fits no predictor"),
        ({"case": "1,new"}, "“1,new”, which fits no predictor"),
        ({"predictor": "height"}, "names no predictor"),
    ],
)
def test_a_link_that_does_not_fit_the_data_says_so_and_shows_the_usual_case(values, sentence):
    result = run(**values)
    assert sentence in result.notes[0]
    assert result.waterfall == run().waterfall


def test_a_dot_is_the_shapley_value_of_the_row_that_it_opens():
    swarm = run(data="oj").swarm
    for dot in (0, 57):
        bars = {bar.name: bar for bar in run(data="oj", row=int(swarm.rows[dot])).waterfall.bars}
        line = swarm.lines[0]
        assert bars[line.name].value == pytest.approx(line.values[dot])
        assert bars[line.name].label == f"{line.name} = {line.texts[dot]}"


def test_the_curves_are_the_librarys_and_the_cases_passes_through_its_prediction():
    result, model = model_of(data="carseats", predictor="Price", case="5,101.5")
    rows, curves = study("carseats", holdout=25).held_out.drop("Sales")[::3], result.curves
    theirs = partial_dependence(model, rows, "Price", grid_resolution=24, kind="both")
    assert np.array(curves.rows) == pytest.approx(theirs.individual[0])
    assert curves.case_x[curves.own] == 101.5
    assert curves.case_y[curves.own] == pytest.approx(result.waterfall.total)


def test_curves_are_alike_for_stumps_and_not_where_predictors_interact():
    assert answered("explain", "curves", size=20)[1] == "No"
    assert answered("explain", "curves", data="plane", model="boosting", depth=1)[1] == "Yes"


@pytest.mark.parametrize("seed", range(5))
def test_ice_cream_gets_large_shapley_values_and_causes_nothing(seed):
    facts, answer, _ = answered("explain", "cause", seed=seed, size=30)
    assert (facts.predictor, facts.skill, answer) == ("IceCreams", "better", "No")
    assert facts.predictor_share > 0.25
    assert answered("explain", "cause", seed=seed, size=30, predictor="Temperature")[1] == "Yes"


@pytest.mark.parametrize("seed", range(5))
def test_the_side_by_side_step_opens_on_a_refused_loan(seed):
    assert facts_of("explain", step=4, seed=seed, size=10).tree_answer == "defaulted"


@pytest.mark.parametrize("model", ["tree", "forest", "boosting"])
@pytest.mark.parametrize("classes", [False, True])
def test_on_pure_noise_the_lab_warns_that_it_explains_noise(tmp_path, model, classes):
    warned = []
    for seed in range(8):
        *X, y = np.random.default_rng(seed).normal(size=(4, 120)).round(3)
        columns = dict(zip("abc", X, strict=True), y=np.where(y > 0, "p", "q") if classes else y)
        table = own_table(tmp_path, columns)
        warned.append("may be noise" in " ".join(run(model=model, **table).notes))
    assert sum(warned) >= 7  # a 95% interval is wrong on this side once in forty
    assert "only noise" in run(model=model, holdout=0, **table).notes[0]
    assert not run(model=model).notes


def test_typing_refits_nothing_and_gives_one_picture(monkeypatch):
    run(data="penguins", size=12)
    monkeypatch.delattr(RandomForest, "learn")
    for values in ({"case": "2,35"}, {"row": 200}, {"predictor": "sex"}):
        (screen,) = partial_screens("explain", data="penguins", size=12, **values)
        assert screen.result.swarm


def test_whatever_is_on_screen_at_stop_is_what_is_exported():
    screens = list(partial_screens("explain", seed=4243, size=15))
    assert [each.result.is_first_look for each in screens] == [True, False, False]
    for screen in screens:
        assert finish(screen.models())[0].name == screen.facts()["model"]
        assert printed_by(screen.script())["this case:"] == pytest.approx(
            screen.result.waterfall.total
        )


def test_a_large_model_is_explained_on_fewer_rows_and_says_so(monkeypatch):
    monkeypatch.setattr(shapley, "USUAL_EFFORT", 1000)
    result = run(seed=4244)
    assert len(result.swarm.rows) == 20
    assert "only 20 rows" in result.notes[0]


def test_rows_are_numbered_as_in_the_file_even_without_a_response(tmp_path):
    file = class_file(tmp_path)
    for row in (1, 2, 300):
        case = run(data="own", table="class", row=row).case
        assert case.fields[-1].value == file["x"][row - 1]
        assert (case.role == "no response") == np.isnan(file["y"][row - 1])


def test_dates_are_written_as_dates(tmp_path):
    days = np.datetime64("2024-01-01") + np.arange(60)
    table = own_table(tmp_path, {"day": days, "y": days[(np.arange(60) > 30) * 50]}, classes=False)
    result = run(row=1, holdout=0, **table)
    assert sentences(result) == ["day is 2024-01-01, which is before 2024-02-01"]
    assert (result.decision.changes[0].after, result.decision.other_answer) == (
        "2024-02-01",
        "2024-02-20",
    )
    assert result.waterfall.bars[0].text.endswith(" days")
    assert run(row=1, case="1,1e90", **table).case.fields[0].remark


@pytest.mark.parametrize("step", range(1, 8))
def test_every_sentence_follows_the_picture(step):
    for each in step_variations("explain", step, seeds=range(2), size=2, rows=40):
        if each.data in ("caravan", "wide") and step > 3:
            continue  # they are slow, and steps 1 to 3 meet every data set
        screen = screen_of("explain", **vars(each))
        result, words = screen.result, " ".join(texts_of(screen).values())
        assert ("no reasons to give" in words) == (step == 1 and not result.decision.reasons)
        assert ("Nothing would" in words) == (step == 2 and not result.decision.changes)
        assert ("refuses" in words) == (step == 4 and result.decision.answer == "defaulted")
        if "truth is flat" in words:
            assert np.ptp(result.curves.truth) < 1e-12
        if leader := re.search(r"On average, (\S+) moves", words):
            sizes = {line.name: np.abs(line.values).mean() for line in result.swarm.lines}
            assert sizes[leader[1]] == pytest.approx(max(sizes.values()))


def test_export_gives_the_model_and_the_tree(tmp_path):
    exports = Exports("explain", size=10)
    assert exports.error("test") == pytest.approx(exports.screen.facts()["test_error"])
    exports.assert_tree_is(exports.result.tree, 1)
    exports.assert_script_ends_with(1)
    assert len(Exports("explain", model="tree").names) == 1
    assert_predictions_keep_the_file("explain", tmp_path, size=10)
