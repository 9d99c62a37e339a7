"""One idea at a time: questions, Show everything, tabs and enlarging."""

from playwright.sync_api import expect

from treelab.lessons.reading import lesson_of


def panels(student):
    return student.page.locator("[data-panel]").evaluate_all(
        "panels => panels.map((panel) => panel.dataset.panel).sort()"
    )


def test_an_answer_is_marked_outlasts_a_reload_and_can_be_taken_back(newcomer):
    question = newcomer.open(lab="prune", step=3).page.locator(".question")
    asked = question.inner_text()
    assert newcomer.settings["resample"] == 0
    assert newcomer.answer("None").facts["survival"] == "some"
    feedback = question.inner_text()
    assert "✗ You said “None”, but it is “Some”." in feedback
    expect(question).to_be_focused()

    newcomer.page.reload()
    assert (newcomer.ready().settings["resample"], question.inner_text()) == (1, feedback)
    assert newcomer.press("Back").next_step().settings["resample"] == 1
    assert newcomer.press("Ask again").settings["resample"] == 0
    newcomer.page.reload()
    newcomer.ready()
    assert question.inner_text() == asked
    assert "✓ “Some” is right." in newcomer.answer("Some").text(".question")


def test_show_everything_brings_the_other_panels_and_goes_into_the_link(student):
    for step in (1, 5):
        own = sorted(lesson_of("grow").steps[step - 1].show)
        assert panels(student.open(lab="grow", step=step)) == own
        everything = panels(student.press("Show everything"))
        assert set(everything) > set(own)
        link = student.page.url
        assert panels(student.press("Show only this step")) == own
        student.page.goto(link)
        assert (panels(student.ready()), student.settings["step"]) == (everything, step)
    assert student.open(lab="grow", seed=2).settings["all"]
    assert set(panels(student.open(lab="grow", step=5, hide="lesson"))) == set(everything)


def test_the_score_can_be_hidden(student):
    assert "Training error" in student.open(lab="prune").text(".score")
    assert not student.open(lab="prune", hide="score").page.locator(".score").count()


def test_on_a_phone_the_panel_to_touch_stays_and_the_others_take_turns(phone):
    assert panels(phone.open(lab="prune", step=1)) == ["partition", "path"]
    tab = phone.page.locator("[data-tab=tree]")
    tab.press("Enter")
    expect(tab).to_have_attribute("aria-pressed", "true")
    expect(tab).to_be_focused()
    assert panels(phone.press("Bootstrap resample")) == ["path", "tree"]
    assert "6 leaves" in phone.description("tree")


def test_a_panel_is_enlarged_until_it_is_put_back_or_the_step_turns(student):
    before = panels(student.open(lab="prune"))
    width = student.panel("tree").bounding_box()["width"]
    assert panels(student.press("Enlarge Tree")) == ["tree"]
    assert student.panel("tree").bounding_box()["width"] > 1.5 * width
    student.page.keyboard.press("Escape")
    assert panels(student) == before
    assert panels(student.press("Enlarge Tree").press("Show the other panels again")) == before
    assert panels(student.press("Enlarge Tree").next_step()) == before


def test_a_step_names_the_data_that_it_brings(student):
    assert student.open(lab="grow", step=2).text(".data-note").startswith("Baseball salaries.")
    assert student.next_step().text(".data-note").startswith("Simulated data.")
    assert not student.press("Show everything").page.locator(".data-note").count()


def test_on_a_phone_the_settings_take_no_row_and_a_question_leaves_two_panels(phone):
    assert panels(phone.open(lab="impurity", step=3)) == ["first", "second"]
    assert not phone.page.locator(".controls").count()
    phone.page.locator(".lesson [name=more]").tap()
    expect(phone.page.locator(".more")).to_be_in_viewport(ratio=1)
    phone.page.keyboard.press("Escape")


def test_a_small_tree_is_magnified_and_a_large_one_is_not(student):
    def scale(splits):
        student.open(lab="grow", step=1, splits=splits).still()
        return student.canvas("tree").evaluate("canvas => canvas.parentElement.scale")

    assert scale(1) > 1.3
    assert scale(12) == 1
