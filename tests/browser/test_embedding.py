"""What a page around the lab can do to it, and learn from it."""

import re

import pytest

from support.browser import ROOT
from support.hosts import host
from support.student import PHONE, Student
from treelab import lab_facts

LISTENER = """<script>
  heard = [];
  addEventListener("change", ({ detail }) => heard.push(detail));
  onmessage = ({ data }) => {
    if (data.type === "tree-lab:change") heard.push(data);
    if (data.subject === "lti.frameResize") document.querySelector("iframe").height = data.height;
  };
  keys = [];
  document.onkeydown = ({ key }) => keys.push(key);
</script>"""


def test_the_element_gives_its_facts_and_link_and_announces_each_settled_result(newcomer):
    page = (
        f'{LISTENER}<script src="/embed.js"></script><tree-lab lab="prune" leaves="3"></tree-lab>'
    )
    with host(ROOT / "dist", {"/course": page}) as server:
        with newcomer.python_held_back():
            newcomer.page.goto(server.url + "course")
            newcomer.until("!!lab.link")
            assert newcomer.ask("lab => [lab.facts, heard]") == [None, []]
        newcomer.checked().ready()
        now = newcomer.ask("({ link, facts }) => ({ link, facts })")
        assert newcomer.page.evaluate("heard") == [now]
        assert now["link"].startswith(f"{server.url}index.html#lab=prune")
        assert now["facts"] == pytest.approx(lab_facts(now["link"]))

        newcomer.still().drag(newcomer.point("path", 3, 0.4), newcomer.point("path", 6, 0.4))
        busy = newcomer.ask("lab => (lab.session.set({ seed: 2 }), lab.facts)")
        heard = newcomer.ready().page.evaluate("heard")
        assert busy is None
        assert [re.search(r"seed=\d+", each["link"])[0] for each in heard[1:]] == [
            "seed=1",
            "seed=2",
        ]
        assert heard[1]["facts"]["leaves"] == 6


def test_a_tall_frame_posts_changes_but_none_of_an_own_table_and_opens_dialogs_in_sight(newcomer):
    newcomer.page.set_viewport_size(PHONE["viewport"])
    with host(ROOT / "dist") as server:
        frame = f'<iframe src="{server.url}#lab=prune" style="width: 100%; min-height: 2400px"></iframe>'
        with host(ROOT / "dist", {"/course": LISTENER + frame}) as course:
            page = newcomer.page
            page.goto(course.url + "course")
            inside = Student(page.locator("iframe").element_handle().content_frame(), "").ready()
            page.wait_for_function("heard.length")
            assert page.evaluate("heard[0].facts") == inside.facts

            inside.upload("wages.csv", b"age,pay\n1,2\n2,3\n3,9\n4,9")
            box = inside.page.locator("dialog").bounding_box()
            assert page.evaluate("scrollY") == 0
            assert 0 <= box["y"] < box["y"] + box["height"] <= PHONE["viewport"]["height"]

            assert inside.use_table().facts["response"] == "pay"
            inside.ask("lab => lab.session.set({ data: 'diabetes' })")
            page.wait_for_function("heard.at(-1).facts.data === 'diabetes'")
            heard = page.evaluate("heard")
            assert [each["facts"]["data"] for each in heard] == ["hitters", "diabetes"]
            assert not re.search(r"wages|\bage\b|\bpay\b", str(heard))


def test_on_a_scaled_slide_pointers_are_true_and_used_keys_stay_in_the_lab(newcomer):
    slide = '<div style="width: 900px; transform: scale(1.38); transform-origin: 0 0"><tree-lab lab="forest" step="1" size="20"></tree-lab></div>'
    with host(
        ROOT / "dist", {"/course": f'{LISTENER}<script src="/embed.js"></script>{slide}'}
    ) as server:
        newcomer.page.goto(server.url + "course")
        newcomer.ready().still()
        newcomer.drag(newcomer.point("errors", 3, 0.2), newcomer.point("errors", 10, 0.2))
        assert newcomer.settings["trees"] == 10
        canvas = newcomer.canvas("errors")
        width = canvas.bounding_box()["width"]
        assert canvas.evaluate("canvas => canvas.width") == pytest.approx(width, abs=2)

        for key in ("ArrowRight", "PageDown"):
            newcomer.page.keyboard.press(key)
        newcomer.control("seed").press("ArrowUp")
        assert newcomer.page.evaluate("keys") == ["PageDown"]

        (term := newcomer.ready().page.locator(".words .term").last).click()
        word, card = (each.bounding_box() for each in (term, newcomer.page.locator(".definition")))
        assert 0 <= card["y"] - word["y"] - word["height"] < 15


@pytest.mark.parametrize(
    "old", ["delete window.DecompressionStream", "delete Array.prototype.toSorted"]
)
def test_an_old_browser_is_told_which_are_needed(newcomer, old):
    newcomer.page.add_init_script(old)
    newcomer.page.goto(newcomer.site)
    said = newcomer.page.locator("tree-lab[state=error]").inner_text()
    needed = re.search(r"Use (Safari.*later)\.", said)[1]
    assert needed in " ".join((ROOT / "docs/embedding.md").read_text().split())


def test_a_script_that_was_copied_into_the_page_gives_the_remedy(newcomer):
    page = f"<script>{(ROOT / 'dist/embed.js').read_text()}</script><tree-lab></tree-lab>"
    with host(ROOT / "dist", {"/course": page}) as server:
        newcomer.page.goto(server.url + "course")
        assert 'data-external="1"' in newcomer.page.locator("tree-lab[state=error]").inner_text()
