"""What is fetched before a lab is ready, and what is on screen meanwhile."""

import json
import re

import pytest

from support.browser import LABS, ROOT

MANIFEST = json.loads((ROOT / ".generated/runtime.json").read_text())
FIRST = {"decoder", "wasm", "core", "extensions", "treelab"}


def noting_downloads(student):
    names = set()

    def note(request):
        names.update(re.findall(r"assets/(.+)-\w+\.bin$", request.url))

    student.page.on("request", note)
    return names


def test_every_lab_has_its_picture_and_words_before_python_arrives(newcomer):
    with newcomer.python_held_back():
        newcomer.page.goto(newcomer.site)
        for lab in (*LABS, "split"):
            newcomer.page.goto(f"{newcomer.site}#lab={lab}")
            newcomer.until(f"lab.session?.shown?.id === '{lab}' && lab.session.hasFacts")
            assert newcomer.still().page.locator(".panel").count(), lab
            assert "preview." in newcomer.text("[data-preview]").lower(), lab
            assert not re.search(r"\{\w+[,}]|undefined|NaN", newcomer.text(".main")), lab


def test_a_lab_opens_with_its_own_part_of_the_library_and_no_other(newcomer):
    fetched = noting_downloads(newcomer)
    newcomer.open(lab="prune").checked()
    assert fetched == {*FIRST, "prune-preview", "lab-prune"}
    for lab in sorted(set(LABS) - {"prune", "code"}):  # which starts a second Python
        fetched.clear()
        newcomer.page.goto(f"{newcomer.site}#lab={lab}")
        newcomer.until(f"lab.session?.shown?.id === '{lab}'")
        assert fetched - {"masked", "reading"} == {f"lab-{lab}"}, lab


def test_start_up_downloads_under_5_mb():
    assert sum(MANIFEST["downloads"][name]["bytes"] for name in (*FIRST, "lab-prune")) < 5e6


@pytest.mark.parametrize("damage", [lambda b: b[:-9], lambda b: b[:999] + b"\0\1" + b[1001:]])
def test_damage_within_a_download_is_noticed(newcomer, damage):
    body = damage((ROOT / "dist/assets" / MANIFEST["downloads"]["core"]["url"]).read_bytes())
    newcomer.page.route("**/core-*", lambda route: route.fulfill(body=body))
    newcomer.page.goto(f"{newcomer.site}#lab=prune")
    assert re.search("core-.* arrived damaged", newcomer.text("[role=alert]"))


def test_a_part_that_fails_to_come_on_use_is_named_and_can_be_retried(newcomer):
    newcomer.open(lab="prune").page.context.route("**/data-oj*", lambda route: route.abort())
    newcomer.page.goto(f"{newcomer.site}#lab=prune&data=oj")
    assert "data-oj.json” could not be fetched" in newcomer.text("[role=alert]")
    newcomer.page.context.unroute("**/data-oj*")
    assert newcomer.press("Retry").facts["leaves"] > 1


@pytest.mark.parametrize("last", ["head-start", "app"])
def test_python_leaves_the_line_to_the_first_picture(newcomer, last):
    def arrive_late(route):
        newcomer.page.wait_for_timeout(500)  # a slow line, not a wait for some state
        route.continue_()

    asked, held = [], []
    newcomer.page.route(f"**/assets/{last}-*.js", arrive_late)
    newcomer.page.on("request", lambda request: asked.append(request.url))
    newcomer.page.route("**/forest-preview-*", lambda route: held.append(route))
    newcomer.page.goto(f"{newcomer.site}#lab=forest")
    newcomer.until("lab.session?.state?.id === 'forest'")
    assert not re.search("/(worker|wasm|core)-", " ".join(asked))
    held[0].continue_()
    newcomer.ready()
    assert re.search("/wasm-", " ".join(asked))


def test_a_whole_preview_gives_way_though_the_last_answer_brings_no_new_result(newcomer):
    with newcomer.python_held_back():
        newcomer.page.goto(f"{newcomer.site}#lab=stability")  # which ends on a result already sent
        newcomer.until("lab.session?.shown?.isPreview")
        newcomer.ask("(lab) => { lab.session.shown.isComplete = true; }")  # as a quick build has it
    assert not newcomer.page.locator("[data-preview]").count()
