"""The shell: links, history, start-up and failure."""

import re

import pytest
from playwright.sync_api import Error


def test_reload_back_and_forward_all_restore_the_picture(newcomer):
    page = newcomer.open().page
    pictures = [newcomer.still().canvas("partition").screenshot()]
    newcomer.press("Bootstrap resample")
    pictures.append(newcomer.still().canvas("partition").screenshot())
    assert page.url.endswith("#lab=prune&step=1&data=hitters&seed=1&resample=1&v=1")
    assert pictures[0] != pictures[1]
    for move, expected in ((page.go_back, 0), (page.go_forward, 1), (page.reload, 1)):
        move()
        assert newcomer.ready().settings["resample"] == expected
        assert newcomer.still().canvas("partition").screenshot() == pictures[expected]


def test_a_drag_is_one_step_of_history(newcomer):
    newcomer.open().still()
    before = newcomer.page.evaluate("history.length")
    newcomer.drag(newcomer.point("path", 6, 0.4), newcomer.point("path", 90, 0.4))
    assert newcomer.page.evaluate("history.length") == before + 1


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("lab", "nope"),
        ("data", "<b>x</b>"),
        ("min_leaf", "0"),
        ("seed", "1.5"),
        ("step", "9"),
        ("colour", "red"),
        ("x", "Nope"),
        ("v", "2"),
        ("constructor", "1"),
    ],
)
def test_a_bad_key_falls_back_and_is_named(student, key, value):
    student.open(**{"lab": "prune", key: value})
    assert f"“{key}”" in student.text(".notice")
    assert (student.facts["leaves"], round(student.facts["alpha"], 2)) == (6, 3.5)
    assert "Drag the orange line" in student.text(".lesson")
    assert not student.page.locator(".notice b").count()


def test_no_request_leaves_the_site_and_the_states_come_in_order(newcomer):
    requests = []
    newcomer.page.context.on("request", lambda request: requests.append(request.url))
    newcomer.page.add_init_script("""window.states = [];
      new MutationObserver((changes) => changes.forEach(({ target }) => states.push(target.getAttribute("state"))))
        .observe(document, { subtree: true, attributeFilter: ["state"] });""")
    newcomer.open().press("Bootstrap resample")
    assert (
        newcomer.python("import numpy.random, decimal; print(decimal.Decimal(1) / 8)") == "0.125\n"
    )
    states = newcomer.page.evaluate("states")
    assert (states[0], states[-3:]) == ("loading", ["ready", "busy", "ready"])
    assert any("extras" in url for url in requests)
    assert not any("manual" in url for url in requests)
    assert all(url.startswith(newcomer.site) for url in requests)


def test_python_raises_the_students_error(student):
    with pytest.raises(Error, match=r"line 2[\s\S]*ZeroDivisionError"):
        student.open().python("print(1)\n1 / 0")


@pytest.mark.parametrize("part", ["wasm", "core", "treelab", "worker"])
@pytest.mark.parametrize(
    "answer", [{"status": 404}, {"body": "<html>Please log in"}], ids=["missing", "damaged"]
)
def test_a_failed_start_says_why_and_can_be_retried(newcomer, part, answer):
    context, file = newcomer.page.context, re.compile(f"assets/{part}-")
    context.route(file, lambda route: route.fulfill(**answer))
    newcomer.page.goto(f"{newcomer.site}#lab=prune")
    newcomer.page.wait_for_selector("tree-lab[state=error]")
    assert re.search(f"could not start.*{part}-.*(missing|damaged)", newcomer.text("[role=alert]"))
    if part == "core":
        context.unroute(file)
        assert "6 leaves" in newcomer.press("Retry").description("tree")


def test_a_dead_worker_is_replaced_with_nothing_lost(newcomer):
    newcomer.open(lab="prune", min_leaf=4)
    newcomer.page.workers[0].evaluate("""() => {
      self.postMessage = () => { setTimeout(() => { throw new Error("out of memory"); }); }; }""")
    newcomer.page.get_by_role("button", name="Bootstrap resample").click()
    newcomer.page.wait_for_selector("tree-lab[state=loading]")
    newcomer.errors.clear()
    assert (
        newcomer.ready().result["resample"]["counts"]
        == newcomer.native()["resample"]["counts"].tolist()
    )
    assert newcomer.settings["min_leaf"] == 4


def test_attributes_set_an_element_on_any_page(newcomer):
    newcomer.page.context.route(
        "**/course.html",
        lambda route: route.fulfill(
            content_type="text/html",
            body='<script src="embed.js"></script><tree-lab lab="prune" data="moons" leaves="3"></tree-lab>',
        ),
    )
    newcomer.page.goto(newcomer.site + "course.html")
    assert newcomer.ready().settings["data"] == "moons"
    newcomer.lab.evaluate("lab => lab.setAttribute('data', 'hitters')")
    assert "3 leaves. The first split is Years < 4.5" in newcomer.ready().description("tree")
    assert newcomer.press("Bootstrap resample").page.url.endswith("course.html")


def test_an_error_does_not_outlast_the_opening_of_another_link(student):
    student.open(lab="grow").ask("lab => lab.session.set({ train: '1' })")
    student.until("lab.getAttribute('state') === 'error'")
    state = student.ask("""async (lab) => { lab.session.open(new URLSearchParams("lab=split"));
      await lab.updateComplete; return lab.getAttribute("state"); }""")
    assert state != "error"
    student.ready()
