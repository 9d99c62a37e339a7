"""What the shell does alike in every lab: stale pictures, dialogs and hidden parts."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from support.browser import LABS
from support.student import LAPTOP, TIMEOUT_MS, Student

PARTS = {"nav", "lesson", "controls", "more", "actions", "own", "score", "tools"}
TOOLS = {"python", "export", "share", "present"}

# Lets a test hold back what the page says to Python, as if Python were slow.
HOLDING = """const { postMessage } = Worker.prototype;
let held = null;
Worker.prototype.postMessage = function (...message) {
  const send = () => postMessage.apply(this, message);
  held ? held.push(send) : send();
};
window.hold = () => { held = []; };
window.letGo = () => { const waiting = held; held = null; for (const send of waiting) send(); };"""


@pytest.fixture(scope="module")
def patient(browser, site):
    """A student whose Python can be held back, and whose page has a clock that can be stopped."""
    with browser.new_context(**LAPTOP, service_workers="block") as context:
        context.add_init_script(HOLDING)
        context.clock.install()
        yield Student(context.new_page(), site)


@pytest.fixture
def clock(patient):
    yield patient.page.clock
    patient.page.clock.resume()


def stop_time(student):
    student.page.clock.pause_at((student.page.evaluate("Date.now()") + TIMEOUT_MS) / 1000)
    student.page.evaluate("hold()")


def is_marked(student):
    seen = student.page.locator(".panel").evaluate_all(
        "panels => panels.map((panel) => getComputedStyle(panel, '::after').content)"
    )
    heard = student.page.get_by_role("status").filter(has_text="earlier settings").count()
    assert set(seen) == {'"Earlier settings"' if heard else "none"}
    return bool(heard)


@pytest.mark.parametrize("lab", LABS)
def test_a_stale_picture_is_marked_within_200_ms_and_until_the_new_one_comes(patient, clock, lab):
    stop_time(patient.open_quickly(lab))
    patient.lab.evaluate("lab => lab.session.set({ seed: 2 })")
    clock.run_for(100)
    assert not is_marked(patient)
    clock.run_for(99)
    assert is_marked(patient)
    clock.resume()
    patient.page.evaluate("letGo()")
    patient.page.wait_for_selector(".stale", state="detached", timeout=90_000)
    assert patient.lab.evaluate("lab => lab.session.shown.values.seed") == 2


def test_friedmans_numbers_do_not_stand_unmarked_under_the_name_wide(patient):
    patient.open(lab="variance", step=2, sets=5).page.evaluate("hold()")
    patient.control("data").click()
    patient.page.locator("dialog [value=wide]").click()
    patient.page.wait_for_selector(".lesson.stale")
    assert is_marked(patient)
    assert patient.accessibility_faults() == []
    patient.page.evaluate("letGo()")


def test_a_dragged_slider_whose_answers_keep_coming_is_never_marked(patient, clock):
    slider = patient.open(lab="prune").control("min_leaf")
    stop_time(patient)
    slider.press("ArrowRight")
    for _ in range(5):
        clock.run_for(100)
        slider.press("ArrowRight")  # before the answer to the last move
        patient.lab.evaluate("""async ({ session }) => {
          for (const { shown } = session; session.shown === shown; await fetch("icon.svg")) { letGo(); hold(); }
        }""")
        assert not is_marked(patient)
    patient.page.evaluate("letGo()")


@pytest.mark.parametrize("button", ["Export", "Share", "Baseball"])
def test_back_closes_any_dialog(student, button):
    before = student.open(lab="impurity", all=1).description("error")
    student.open(lab="prune")
    (student.control("data") if button == "Baseball" else student.control(button.lower())).click()
    student.page.wait_for_selector("dialog[open]")
    assert student.go_back().description("error") == before
    assert not student.page.locator("dialog").count()


def test_a_dialog_still_on_its_way_does_not_open_after_back(patient):
    held = []
    patient.open(lab="prune").open(lab="grow").page.route(
        "**/share-*.js", lambda route: held.append(route), times=1
    )
    with patient.page.expect_request("**/share-*.js") as script:
        patient.press("Share")
    patient.page.go_back()
    patient.page.get_by_role("heading", name="How does a tree grow?").wait_for(state="detached")
    held[0].continue_()
    patient.page.evaluate("async (url) => { await import(url); }", script.value.url)
    assert not patient.ready().page.locator("dialog").count()


def test_each_part_that_cannot_be_fetched_says_so(newcomer):
    page = newcomer.open(lab="prune").page
    page.route(re.compile("/(numbers|glossary|import-dialog)-"), lambda route: route.abort())
    for press in [
        lambda: page.locator(".numbers").first.press("Enter"),
        page.locator(".term").first.click,
        lambda: page.evaluate("""() => { const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", "a,b\\n1,2");
          document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true })); }"""),
    ]:
        press()
        assert "could not be fetched" in newcomer.text("dialog[open]")
        newcomer.press("Close")


def test_a_changed_attribute_closes_the_dialog(newcomer):
    body = '<script src="embed.js"></script><tree-lab lab="prune" all="1"></tree-lab>'
    newcomer.page.route(
        "**/course", lambda route: route.fulfill(content_type="text/html", body=body)
    )
    newcomer.page.goto(newcomer.site + "course")
    newcomer.ready().press("Export").page.wait_for_selector("dialog[open]")
    newcomer.lab.evaluate("lab => lab.setAttribute('lab', 'impurity')")
    assert "The node, 50% B" in newcomer.ready().description("gini")
    assert not newcomer.page.locator("dialog").count()


def box(student, group, label):
    return student.page.get_by_role("group", name=group).get_by_label(label, exact=True).first


def shared_keys(student):
    link = student.page.get_by_label("Link", exact=True).input_value()
    return dict(parse_qsl(urlsplit(link).fragment))


@pytest.mark.parametrize(
    ("lab", "name", "label"), [("split", "data", "Data set"), ("stability", "map", "Map")]
)
def test_a_control_and_a_panel_of_one_name_are_hidden_apart(student, lab, name, label):
    def seen():
        return [student.page.locator(f"[{key}={name}]").count() for key in ("name", "data-panel")]

    box(student.open(lab=lab, all=1).press("Share"), "Hide controls", label).check()
    student.open(**shared_keys(student))
    assert seen() == [0, 1]
    student.open(lab=lab, hide=name)  # a plain name, as in the links of version 0.1
    assert seen() == [0, 0]
    box(student.press("Share"), "Hide controls", label).uncheck()
    student.open(**shared_keys(student))
    assert seen() == [1, 0]


@pytest.mark.parametrize("lab", LABS)
def test_no_two_things_in_a_lab_are_hidden_by_one_name(student, lab):
    student.open_quickly(lab).press("Share").page.wait_for_selector(".ticks")
    assert not student.settings.keys() & (PARTS | TOOLS)
    n_ticked = student.page.locator(".ticks input").evaluate_all(
        "boxes => boxes.map((box) => box.click()).length"
    )
    names = shared_keys(student)["hide"].split(",")
    assert len(names) == n_ticked
    assert not {name.partition(".")[2] for name in names} & (PARTS | TOOLS)
    student.press("Close")
