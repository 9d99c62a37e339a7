import json
import re
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.tables import awkward_table, xy
from treelab import DecisionTreeClassifier, DecisionTreeRegressor

rngs = st.integers(0, 2**32).map(np.random.default_rng)
HOSTILE = '<b>"a"\\ & \n{x}'


def fitted_with_rows(rng):
    X, y, _ = awkward_table(rng, "squared_error")
    model = DecisionTreeRegressor().fit(X, y)
    X = X.replace({name: rng.permutation(X[name]) for name in X.columns})
    rows = [
        {name: None if X[name][i] != X[name][i] else X[name][i] for name in X.columns}
        for i in range(len(y))
    ]
    return model, rows, model.predict(X)


def holds(rule, row):
    name, test = rule.split(" ", 1)
    value = row[name]
    if match := re.fullmatch(r"(not )?in \{(.*)\}", test):
        return ((value or "missing") in match[2].split(", ")) != bool(match[1])
    if value is None or test.startswith("is "):
        return test.endswith("missing") == (value is None)
    sign, threshold = test.split()[:2]
    return (value < float(threshold)) == (sign == "<")


@given(rngs)
def test_the_text_rules_read_back_predict_as_the_tree_does(rng):
    model, rows, predictions = fitted_with_rows(rng)
    for row, prediction in zip(rows, predictions, strict=True):
        depth = 0
        for line in model.export_text().splitlines():
            rule, _, said = line.lstrip("| ").partition(": predict ")
            if line.count("|") == depth and (rule == "all rows" or holds(rule, row)):
                depth += 1
                if said:
                    break
        assert float(said.split(",")[0]) == pytest.approx(prediction, rel=1e-6)


@given(rngs)
def test_the_json_read_back_predicts_as_the_tree_does(rng):
    model, rows, predictions = fitted_with_rows(rng)
    nodes = json.loads(model.export_json())["nodes"]
    for row, prediction in zip(rows, predictions, strict=True):
        node = nodes[0]
        while "predictor" in node:
            value, side = row[node["predictor"]], node["default"]
            if "left_levels" in node:
                side = next((s for s in ("left", "right") if value in node[f"{s}_levels"]), side)
            elif value is not None:
                side = "left" if node["threshold"] is None or value < node["threshold"] else "right"
            node = nodes[node[side]]
        assert node["value"] == [prediction]


def test_names_stay_text_in_svg_and_graphviz():
    model = DecisionTreeClassifier().fit({HOSTILE: [1, 2]}, [HOSTILE, "b"])
    svg = ET.fromstring(model._repr_svg_())
    assert HOSTILE.replace("\n", " ") + " < 1.5" in "".join(svg.itertext())
    assert {each.tag.split("}")[1] for each in svg.iter()} == {
        "svg",
        "rect",
        "path",
        "circle",
        "text",
        "tspan",
    }
    for line in model.export_graphviz().splitlines()[2:-1]:
        assert re.fullmatch(r'  \d+( -> \d+)? \[label="([^"\\]|\\.)*"\];', line)


def test_a_notebook_shows_the_top_of_a_large_tree_and_nothing_for_an_unfitted_one():
    assert "a tree with 248 leaves" in DecisionTreeRegressor().fit(*xy("hitters"))._repr_svg_()
    assert DecisionTreeRegressor()._repr_svg_() is None


def test_a_quoted_level_keeps_its_letters_and_shows_what_cannot_be_seen():
    levels = ["Köln, DE", "東京\u200d"]
    tree = DecisionTreeClassifier().fit({"city": [*levels, "a", "b", "c"]}, [0, 0, 1, 1, 1])
    assert '{"Köln, DE", "東京\\u200d"}' in tree.export_text()
