import pytest

from support.student import assert_same


def test_each_step_is_true_of_the_picture_once_its_action_is_done(student):
    student.open(lab="impurity").control("mix").fill("100")
    assert "20% B, so its error rate is 0.200" in student.ready().text(".lesson")
    assert "20% B, has impurity 0.200" in student.description("error")

    assert "is the gain, 0.125" in student.next_step().text(".lesson")
    student.control("left_a1").press("End")
    gini = student.ready().native()["splits"]["measures"][1]
    assert "Left leaf: 400 A, 100 B" in student.description("first")
    assert f"Split 1 gains {gini['gains'][0]:.3f}" in student.description("gini")
    assert f"is the gain, {gini['gains'][0]:.3f}" in student.text(".lesson")

    assert "cannot tell them apart" in student.next_step().text(".lesson")
    assert student.page.locator("[data-panel=scores], [data-panel=gini]").count() == 0
    assert "“Split 2” is right" in student.answer("Split 2").text(".question")
    assert student.text(".scores tbody") == (
        "Error rate 0.500 0.250 0.250 neither "
        "Gini 0.500 0.375 0.333 split 2 "
        "Entropy 1.000 0.811 0.689 split 2"
    )

    assert "error rate gains nothing" in student.next_step().text(".lesson")
    assert "but it is “Yes”" in student.answer("No").text(".question")
    assert "Split 2 gains 0.091" in student.description("gini")
    student.control("left_b2").press("ArrowRight")
    gain = student.ready().native()["splits"]["measures"][1]["gains"][1]
    assert gain < 0.09
    assert f"Split 2 gains {gain:.3f}" in student.description("gini")
    assert "Split 2 gains 0.000" in student.description("error")

    student.next_step().control("depth").press("ArrowRight")
    error, gini, _ = student.ready().native()["trees"]["grown"]
    sizes = f"Gini's has {gini['leaves']} leaves, and the error rate's has {error['leaves']}."
    assert f"{sizes} The error rate is stuck" in student.text(".lesson")
    counts = f"{error['leaves']} leaves, {len(error['stuck'])} stuck"
    assert counts in student.text("[data-panel=error-tree]")

    native = student.next_step().pick_data("penguins").native()
    test = native["trees"]["grown"][1]["test"]
    assert f"Test {test:.1%}" in student.text(".score")
    assert f"{test:.1%} in test" in student.description("gini")
    assert_same(student.result, native)
    student.pick_data("moons")


@pytest.mark.parametrize("typed", ["5000", "-1", "2.5", "1e", "Backspace"])
@pytest.mark.parametrize("leave", ["Enter", "Tab"])
def test_a_count_that_cannot_be_used_is_put_back_with_the_reason(student, typed, leave):
    box = student.open(lab="impurity", all=1).control("b")
    box.select_text()
    box.press(typed) if typed == "Backspace" else box.press_sequentially(typed)
    box.press(leave)
    assert "from 0 to 1000, so it stays at 400" in student.ready().text(".notice")
    assert box.input_value() == "400"
    assert "400 A, 400 B" in student.description("first")


def test_a_finger_edits_a_split(phone):
    slider = phone.open(lab="impurity", step=3).control("left_b1")
    slider.scroll_into_view_if_needed()
    slider.tap()
    sent = phone.ready().settings["left_b1"]
    assert sent == pytest.approx(200, abs=10)
    assert f"Left leaf: 300 A, {sent} B" in phone.description("first")


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        ({"a": 0, "b": 0}, "The node has no points"),
        ({"b": 0}, "one class only"),
        ({"left_a1": 0, "left_b1": 0}, "Split 1 leaves one side empty"),
        ({"show": "trees", "rows": 1}, "single pure leaf"),
    ],
)
def test_zero_counts_give_a_picture_and_a_sentence(student, keys, sentence):
    page = student.open(lab="impurity", step=3, all=1, **keys).text(".app")
    assert sentence in page
    assert "NaN" not in page + student.description("gini")
