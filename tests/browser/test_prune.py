import numpy as np
import pytest

from support.student import assert_same
from treelab import lab_facts
from treelab.data.datasets import DATASETS


def tree_state(student, expression):
    return student.canvas("tree").evaluate(
        f"canvas => {{ const tree = canvas.parentElement.memory.tree; return {expression}; }}"
    )


def test_each_step_is_true_after_doing_what_the_one_before_says(student):
    student.open(lab="prune").drag(student.point("path", 6, 0.4), student.point("path", 3, 0.4))
    assert "3 leaves · α = 10.3" in student.description("path")
    assert student.text(".score") == f"Training error 0.347 CV {student.facts['cv_error']:.3f}"
    assert student.description("tree").startswith(
        "A tree with 3 leaves. The first split is Years < 4.5."
    )
    assert student.facts == pytest.approx(lab_facts(student.page.url))
    student.drag(student.point("path", 3, 0.4), student.point("path", 1, 0.4))

    assert f"lowest at {student.next_step().facts['best_leaves']} leaves" in student.text(".lesson")
    student.control("choose").select_option("1se")
    assert f"with {student.facts['one_se_leaves']} leaves" in student.ready().description("tree")

    facts = student.next_step().answer("Some").press("Bootstrap resample").facts
    assert student.settings["resample"] == 2
    assert f"5 splits, {facts['surviving_splits']} survived" in student.text(".lesson")
    assert facts == pytest.approx(lab_facts(student.page.url))

    for data in ("salary", "smooth"):
        path = student.next_step().native()["path"]
        assert (student.settings["data"], student.settings["resample"]) == (data, 0)
        assert f"from {path['test'][0]:.3f} to {path['test'][path['best']]:.3f}" in student.text(
            ".lesson"
        )
    student.control("noise").press("End")
    assert "a clear gain" in student.ready().text(".lesson")
    assert "not always" not in student.text(".lesson")

    assert "lowest at 6 leaves" in student.next_step().description("cost")
    assert "lowest at 3 leaves: 122" in student.answer("grows").description("cost")
    assert "You said “grows”, but it is “shrinks”" in student.text(".question")


@pytest.mark.parametrize("data", DATASETS)
def test_every_data_set_gives_native_pythons_picture(student, data):
    student.open(lab="prune", data=data, resample=1)
    assert_same(student.result, student.native(), ignore=["parity"])
    assert student.overflow() == (0, 0)
    assert "NaN" not in student.text(".app") + student.description("path")


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        ({"data": "line", "rows": 1}, "only one different row"),
        ({"data": "moons", "rows": 3}, "only 3 different rows"),
        ({"data": "ten-points", "min_leaf": 8}, "single leaf"),
    ],
)
def test_too_little_data_gets_a_picture_and_a_sentence(student, keys, sentence):
    assert sentence in student.open(lab="prune", **keys).text(".notice")
    assert "NaN" not in student.text(".app") + student.description("path")


def test_hovering_a_region_points_at_its_leaf_without_a_refit(student):
    student.open(lab="prune").still()
    before, started = (
        student.canvas("tree").screenshot(),
        student.lab.evaluate("lab => lab.session.run.started"),
    )
    student.page.mouse.move(*student.point("partition", 22, 200))
    assert student.still().canvas("tree").screenshot() != before
    student.drag(student.point("path", 6, 0.4), student.point("path", 50, 0.4))
    assert student.lab.evaluate("lab => lab.session.run.started") == started


def test_the_keyboard_moves_along_the_path_and_through_the_tree(student):
    student.open(lab="prune")
    for _ in range(2):
        student.canvas("path").press("ArrowLeft")
    assert student.ready().settings["leaves"] == 3
    student.still()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight"):
        student.canvas("tree").press(key)
    said = student.still().text("[data-panel=tree] [aria-live]")
    assert said == "Years ≥ 4.5 and Hits ≥ 117.5. 83 players. predicts 6.74"


def test_a_tree_of_250_leaves_zooms_pans_and_folds(student):
    student.open(lab="prune", leaves=999).still()
    assert tree_state(student, "tree.layout.tips") == 248
    for _ in range(4):
        student.press("Zoom in").still()
    box = student.canvas("tree").bounding_box()
    left = tree_state(student, "tree.view.left")
    student.drag((box["x"] + 100, box["y"] + 200), (box["x"] + 300, box["y"] + 200)).still()
    assert tree_state(student, "tree.view.zoom") > 10
    assert tree_state(student, "tree.view.left") < left
    student.press("Show all of the tree").still()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        student.canvas("tree").press(key)
        student.still()
    assert 50 < tree_state(student, "tree.layout.tips") < 120


def test_fingers_drag_the_line_and_pinch_the_tree(phone):
    phone.open(lab="prune").still()
    phone.swipe((phone.point("path", 6, 0.3), phone.point("path", 240, 0.3)))
    assert phone.settings["leaves"] > 200
    phone.panel("tree")
    y = phone.still().canvas("tree").bounding_box()["y"] + 110
    phone.swipe(((170, y), (60, y)), ((220, y), (330, y))).still()
    assert tree_state(phone, "tree.view.zoom") > 2


def test_other_axes_and_another_row_give_another_slice(student):
    student.open(lab="prune").pick_data("carseats")
    student.control("y").select_option("Age")
    scene = student.ready().still().result["scene"]
    row = int(np.argmin(scene["points"]["x"]))
    student.page.mouse.click(
        *student.point("partition", scene["points"]["x"][row], scene["points"]["y"][row])
    )
    assert f"as in row {row + 1}" in student.ready().text("[data-panel=partition]")
    assert student.description("partition").startswith("Age against Price")


def test_a_tree_1500_levels_deep_is_drawn(newcomer):
    newcomer.open(lab="prune", leaves=2000)
    deep = newcomer.python("""
import json, numpy as np, treelab
from treelab.labs.kit.pictures import tree_picture
x = np.arange(1500)
model = treelab.DecisionTreeRegressor().fit(x[:, None], x % 2)
nodes = vars(tree_picture(model.nodes_, model.schema_))
del nodes["regions"], nodes["cuts"]
print(json.dumps(nodes, default=lambda a: np.nan_to_num(a).tolist()))
""")
    newcomer.lab.evaluate(
        """(lab, json) => { const { shown } = lab.session, tree = { ...shown.result.tree, ...JSON.parse(json) };
          shown.result = { ...shown.result, tree, path: { ...shown.result.path, leafFrom: tree.left.map(() => 9) } };
          lab.requestUpdate(); }""",
        deep,
    )
    assert tree_state(newcomer.still().ready(), "[tree.layout.tips, tree.layout.depth]") == [
        1500,
        1499,
    ]


def test_any_of_a_thousand_predictors_can_be_an_axis(student):
    student.open(lab="prune", data="wide", rows=30).control("y").focus()
    student.control("y").select_option("x987")
    assert student.ready().description("partition").startswith("x987 against x1")
