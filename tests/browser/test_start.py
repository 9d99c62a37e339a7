"""The first lab, as a beginner works it."""

import re
from contextlib import contextmanager

from support.browser import ROOT
from support.labs import facts_of, screen_of, texts_of
from support.student import assert_same
from treelab import DecisionTreeClassifier, Table
from treelab.labs.start.experiment import tables
from treelab.lessons.reading import lesson_of

# Returns how many applicants are in sight in the tree, and how many of them are in their piles.
PILED = """(canvas) => {
  const { motion, laid } = canvas.parentElement.memory, { routes } = laid.layout;
  const isPiled = (at, row) => at && Math.hypot(at.x - routes[row].seat.x, at.y - routes[row].seat.y) < 0.01;
  return [motion.last.filter(Boolean).length, motion.last.filter(isPiled).length];
}"""


@contextmanager
def python_held_back(student):
    """Keep Python from arriving, and give the addresses of all that is fetched."""
    fetched = []
    student.page.on("request", lambda request: fetched.append(request.url))
    with student.python_held_back():
        yield fetched


def labs_among(fetched):
    """Return the labs whose lesson or preview is among some files."""
    names = [url.rpartition("/")[2] for url in fetched]
    scripts = [n for n in names if n.startswith("lab-") and n.endswith(".js")]
    code = "".join((ROOT / "dist/assets" / name).read_text() for name in scripts)
    return {
        lab
        for lab in ("start", "prune")
        if lesson_of(lab).title in code or any(n.startswith(f"{lab}-preview") for n in names)
    }


def wait_for_words(student, words):
    student.page.locator(".lesson", has_text=words.replace("*", "")).wait_for()


def test_the_whole_lesson_works_from_the_bare_address_before_python_arrives(newcomer):
    page = newcomer.page
    page.emulate_media(reduced_motion="reduce")
    with python_held_back(newcomer) as fetched:
        page.goto(newcomer.site)
        for step, choice in enumerate([None, "Repaid", *[None] * 4, "Small tree", None], 1):
            wait_for_words(newcomer, texts_of(screen_of("start", step=step))["step"])
            if choice:
                page.get_by_role("button", name=choice, exact=True).click()
                wait_for_words(newcomer, f"“{choice}” is right")
            if step == 3:
                page.mouse.click(*newcomer.point("map", 100, 45.5))
                right = facts_of("start", line=45.5).n_correct
                assert right != facts_of("start", step=3).n_correct
                wait_for_words(newcomer, f"Right for {right} of 120")
            if step == 4:
                page.mouse.click(*newcomer.point("map", 30, 55))
                page.locator(".verdict", has_text="predicts: defaulted").wait_for()
                wait_for_words(newcomer, "decision tree")
            if step == 6:
                newcomer.canvas("scores").press("End")
                wait_for_words(newcomer, "Now every answer is right")
            page.locator("[name=next]").click()
        wait_for_words(newcomer, "Bigger can be worse")
        before = newcomer.text(".lesson"), newcomer.text(".score"), newcomer.facts
        previewed = newcomer.result
    assert (newcomer.text(".lesson"), newcomer.text(".score"), newcomer.facts) == before
    assert_same(previewed, newcomer.native())
    assert_same(newcomer.result, newcomer.native())
    assert labs_among(fetched) == {"start"}


def test_keys_without_a_lab_open_prune_from_its_own_preview(newcomer):
    with python_held_back(newcomer) as fetched:
        newcomer.page.goto(f"{newcomer.site}#theme=dark")
        assert "6 leaves" in newcomer.description("tree")
    assert labs_among(fetched) == {"prune"}


def test_the_way_to_prune_needs_no_python_and_back_returns(newcomer):
    with python_held_back(newcomer):
        newcomer.page.goto(newcomer.site)
        newcomer.page.locator(".skip a").click()
        newcomer.page.locator("[data-panel=path]").wait_for()
    assert "120 earlier applicants" in newcomer.go_back().description("map")


def test_the_new_applicant_gets_the_librarys_prediction(student):
    earlier, _ = tables(120, 1)
    tree = DecisionTreeClassifier(max_leaf_nodes=12)
    tree.fit(earlier.drop("Outcome"), earlier["Outcome"])
    student.open(lab="start", step=4, leaves=12)
    predictions = set()
    for income, debt in [(30, 55), (79, 46), (85, 46), (20, 12), (120, 10), (44, 40), (45, 40)]:
        student.page.mouse.click(*student.point("map", income, debt))
        assert (student.ready().settings["income"], student.settings["debt"]) == (income, debt)
        [expected] = tree.predict(Table({"Income": [income], "Debt": [debt]}))
        assert f"predicts: {expected}" in student.text(".verdict")
        predictions.add(expected)
    assert len(predictions) == 2


def test_the_keyboard_reads_applicants_and_moves_the_line_and_the_newcomer(student):
    student.open(lab="start").page.keyboard.press("Tab")
    student.canvas("map").press("ArrowRight")
    student.panel("map").get_by_text(re.compile(r"This applicant \w+\. Income: 18")).wait_for()
    student.open(lab="start", step=3).canvas("map").press("ArrowUp")
    assert student.ready().settings["line"] > 19.5
    student.open(lab="start", step=4).canvas("map").press("Shift+ArrowLeft")
    assert student.ready().settings["income"] == 66


def test_a_finger_drags_only_what_it_is_near(phone):
    phone.open(lab="start", step=3)
    phone.swipe((phone.point("map", 70, 65), phone.point("map", 70, 50)))
    assert phone.settings["line"] == 19.5
    phone.swipe((phone.point("map", 70, 19.5), phone.point("map", 70, 39.5)))
    assert "Debt under 39.5%" in phone.description("tree")
    phone.next_step().swipe((phone.point("map", 76, 55), phone.point("map", 30, 20)))
    assert (phone.settings["income"], phone.settings["debt"]) == (30, 20)


def test_applicants_flow_into_their_piles_unless_motion_is_reduced(newcomer):
    """The page's time passes only when the test says, so that a slow machine misses nothing."""
    newcomer.open(lab="start", step=4)
    newcomer.page.evaluate("() => { window.now = performance.now(); performance.now = () => now; }")
    canvas = newcomer.next_step().canvas("tree")
    newcomer.page.wait_for_function(
        f"canvas => {{ now += 100; const [inSight, piled] = ({PILED})(canvas); return 0 < piled && piled < inSight; }}",
        arg=canvas.element_handle(),
    )
    newcomer.page.evaluate("now += 5000")
    assert newcomer.still().canvas("tree").evaluate(PILED) == [120, 120]
    assert newcomer.press("Send everyone down").canvas("tree").evaluate(PILED)[1] < 120

    newcomer.page.emulate_media(reduced_motion="reduce")
    assert newcomer.press("Back").next_step().canvas("tree").evaluate(PILED) == [120, 120]
