"""The lab on other people's servers and in other people's pages."""

import re
import shutil

import pytest

from support.browser import LABS, ROOT
from support.hosts import host
from support.student import LAPTOP, NO_STORAGE, TIMEOUT_MS, Student

PATH = "stats 101/tree lab/"
POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:"
LAB = '<tree-lab lab="prune" leaves="3"></tree-lab>'
READY = "tree-lab[state=ready]"


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "dist", tmp_path / PATH)
    return tmp_path


def test_it_works_under_a_sub_path_with_wrong_types_a_strict_policy_and_no_storage(
    newcomer, folder
):
    assert POLICY in (ROOT / "docs/embedding.md").read_text()
    complaints = []
    newcomer.page.on(
        "console", lambda message: message.type == "error" and complaints.append(message.text)
    )
    newcomer.page.add_init_script(NO_STORAGE)
    with host(folder, headers={"Content-Security-Policy": POLICY}) as server:
        newcomer.site = server.url + PATH.replace(" ", "%20")
        newcomer.open().press("Bootstrap resample").checked()
        newcomer.upload("t.csv", b"a,y\n1,2\n2,3\n3,9\n4,9").use_table()
        assert "would not store the table" in newcomer.text(".notice")
        newcomer.press("Python").press("Run").page.wait_for_selector(".printed tree-lab-figure")
        newcomer.press("Close").press("Share").page.wait_for_selector(f".preview {READY}")
    assert complaints == []


def test_it_works_in_a_sandboxed_frame_from_another_origin_and_reports_its_height(newcomer, folder):
    with host(folder) as server:
        frame = f'<iframe src="{server.url}{PATH}#leaves=3" sandbox="allow-scripts allow-same-origin" width="1200" height="300"></iframe>'
        listener = "<script>heard = []; onmessage = ({ data }) => heard.push(data)</script>"
        with host(folder, {"/course": listener + frame}) as course:
            newcomer.page.goto(course.url + "course")
            inside = newcomer.page.frame_locator("iframe")
            inside.locator(READY).wait_for()
            length = newcomer.page.evaluate("history.length")
            inside.get_by_role("button", name="Bootstrap resample").click()
            inside.locator(".badge[data-status=same]").wait_for()
            height = inside.locator("tree-lab").bounding_box()["height"]
            newcomer.page.wait_for_function("h => heard.some((it) => it.height === h)", arg=height)
            assert {"subject": "lti.frameResize", "height": height} in newcomer.page.evaluate(
                "heard"
            )
            assert newcomer.page.evaluate("history.length") == length


@pytest.mark.parametrize("kind", ["", 'type="module"'])
def test_the_element_works_from_another_origin_that_allows_it(newcomer, folder, kind):
    with host(folder, headers={"Access-Control-Allow-Origin": "*"}) as server:
        page = f'<script {kind} src="{server.url}{PATH}embed.js"></script>{LAB}'
        with host(folder, {"/course": page}) as course:
            newcomer.page.goto(course.url + "course")
            assert "3 leaves" in newcomer.ready().description("tree")


def test_several_elements_share_one_python_and_leave_the_host_alone(newcomer, folder):
    style = "<style>html { font-size: 40px } * { color: red; letter-spacing: 5px; text-transform: uppercase } button { display: none }</style>"
    page = f'{style}<script src="/{PATH}embed.js"></script><h1>Course</h1>{LAB}{LAB}<p style="height: 4000px"></p>{LAB}'
    with host(folder, {"/course": page}) as server:
        newcomer.page.goto(server.url + "course#notes")
        labs = newcomer.ready().page.locator("tree-lab")
        look = "h => { const { color, letterSpacing, fontSize } = getComputedStyle(h); return [color, letterSpacing, fontSize]; }"
        assert labs.first.locator("h2").first.evaluate(look) == [
            "rgb(31, 36, 48)",
            "normal",
            "13.3px",
        ]
        assert newcomer.page.locator("body > h1").evaluate(look) == [
            "rgb(255, 0, 0)",
            "5px",
            "80px",
        ]
        labs.first.get_by_role("button", name="Bootstrap resample").click()
        newcomer.ready()
        assert newcomer.page.evaluate("[location.hash, scrollY, document.title]") == [
            "#notes",
            0,
            "",
        ]
        assert labs.nth(2).evaluate("lab => lab.session.state") is None
        labs.nth(2).scroll_into_view_if_needed()
        newcomer.page.locator(READY).nth(2).wait_for()
        assert labs.evaluate_all(
            "labs => labs.map((lab) => lab.session.state.values.resample)"
        ) == [1, 0, 0]
        assert len(newcomer.page.workers) == 1


def failure_in(scope):
    lab = scope.locator("tree-lab[state=error]")
    lab.wait_for()
    return lab.evaluate("lab => (lab.shadowRoot?.querySelector('[role=alert]') ?? lab).textContent")


def test_each_impossible_host_gets_its_cause_and_remedy(newcomer, folder):
    page = newcomer.page
    page.goto((folder / PATH / "index.html").as_uri())
    assert "web server" in failure_in(page)

    with host(
        folder, {"/course": f'<iframe src="/{PATH}" sandbox="allow-scripts"></iframe>'}
    ) as server:
        page.goto(server.url + "course")
        assert "allow-same-origin" in failure_in(page.frame_locator("iframe"))
        with host(
            folder, {"/course": f'<script src="{server.url}{PATH}embed.js"></script>{LAB}'}
        ) as course:
            page.goto(course.url + "course")
            assert "Access-Control-Allow-Origin" in failure_in(page)

    for policy, remedy in (
        (POLICY.replace(" 'wasm-unsafe-eval'", ""), "wasm-unsafe-eval"),
        (POLICY.replace("worker-src 'self'", "worker-src 'none'"), "worker-src"),
    ):
        with host(folder, headers={"Content-Security-Policy": policy}) as server:
            page.goto(server.url + PATH)
            assert remedy in failure_in(page)

    worker = next((folder / PATH / "assets").glob("worker-*"))
    worker.write_text("delete globalThis.WebAssembly;" + worker.read_text())
    with host(folder, headers={"Cache-Control": "no-store"}) as server:
        page.goto(server.url + PATH)
        assert "WebAssembly switched off" in failure_in(page)
        for pattern in ("lab-*", "app-*"):
            for file in (folder / PATH / "assets").glob(pattern):
                file.unlink()
            page.reload()
            assert "missing or damaged" in failure_in(page)


def test_a_slow_connection_shows_a_marked_preview_and_keeps_changes(newcomer):
    with newcomer.python_held_back():
        newcomer.page.goto(f"{newcomer.site}#lab=prune")
        newcomer.page.locator(
            "[data-preview]", has_text=re.compile(r"Preview\. Fetching Python: [\d.]+ of")
        ).wait_for()
        assert "6 leaves" in newcomer.description("tree")
        assert (newcomer.lab.get_attribute("state"), newcomer.page.locator(".badge").count()) == (
            "loading",
            0,
        )
        newcomer.control("min_leaf").press("ArrowRight")
        newcomer.page.wait_for_selector("canvas", state="detached")
    assert newcomer.ready().settings["min_leaf"] == 2
    assert not newcomer.page.locator("[data-preview]").count()


def test_a_data_file_beside_the_site_loads_and_one_elsewhere_does_not(newcomer, folder):
    (folder / PATH / "week 3.csv").write_text(
        "dose,pain,age\n" + "".join(f"{i % 7},{i % 7 > 3:d},{20 + i % 11}\n" for i in range(40))
    )
    with (
        host(folder) as server,
        host(folder, headers={"Access-Control-Allow-Origin": "*"}) as other,
    ):
        newcomer.site = server.url + PATH.replace(" ", "%20")
        assert "dose < 3.5" in newcomer.open(data="week 3.csv", target="pain").description("tree")
        assert "Did you mean 'pain'" in newcomer.open(data="week 3.csv", target="pian").text(
            ".notice"
        )
        (folder / PATH / "top 10%.csv").write_text((folder / PATH / "week 3.csv").read_text())
        assert "dose < 3.5" in newcomer.open(data="top 10%.csv", target="pain").description("tree")
        assert "no such file" in newcomer.open(data="week 4.csv").text(".notice")
        newcomer.page.route("**/week5.csv", lambda route: route.abort())
        assert "Check the connection" in newcomer.open(data="week5.csv").text(".notice")
        newcomer.page.route("**/week6.csv", lambda route: route.fulfill(status=403))
        assert "answered 403" in newcomer.open(data="week6.csv").text(".notice")
        for address in (other.url, other.url.removeprefix("http:")):
            assert "own site" in newcomer.open(data=f"{address}{PATH}week 3.csv").text(".notice")
        assert other.requests == []


def test_after_one_visit_it_works_offline_and_a_new_version_waits(browser, folder):
    with browser.new_context(**LAPTOP) as context:
        with host(folder) as server:
            student = Student(context.new_page(), server.url + PATH.replace(" ", "%20")).open()
            student.page.wait_for_function("navigator.serviceWorker.controller")
            assert not student.page.locator("[data-new-version]").count()

            (folder / PATH / "embed.js").write_text("throw new Error('the new version')")
            worker = folder / PATH / "offline.js"
            worker.write_text(
                re.sub(r'(url:"embed\.js",revision:")\w+', r"\1new", worker.read_text())
            )
            student.page.evaluate("""async () => { window.lesson = "going on";
              const registration = await (await navigator.serviceWorker.ready).update(), next = registration.installing;
              await new Promise((resolve) => { next.onstatechange = resolve; }); }""")
            assert student.page.evaluate(
                "async () => [lesson, (await navigator.serviceWorker.ready).waiting.state]"
            ) == ["going on", "installed"]
            assert "A new version of Tree Lab is waiting" in student.text("[data-new-version]")

        student.page.reload()
        student.ready().press("OK").page.wait_for_selector("[data-new-version]", state="detached")
        assert student.open(lab=LABS[1]).page.locator("canvas").count()
        with student.page.expect_popup() as manual:
            student.page.get_by_role("link", name="About this lab").click()
        manual.value.get_by_role("link", name="Manual", exact=True).click()
        assert manual.value.locator("h1").inner_text() == "Tree Lab"
        manual.value.close()
        student.press("Glossary").page.wait_for_selector("dt")
        student.press("Close")
        assert student.python("import decimal; print(decimal.Decimal(3))") == "3\n"
        assert student.upload("t.csv", b"a,y\n1,2\n2,3\n3,9").use_table().settings["data"] == "own"


@pytest.mark.slow
def test_exports_in_a_folder_and_in_one_below_it_each_work_offline(browser, tmp_path):
    for path in ("", "week2"):
        shutil.copytree(ROOT / "dist", tmp_path / path, dirs_exist_ok=True)
    with browser.new_context(**LAPTOP) as context:
        page = context.new_page()
        page.set_default_timeout(TIMEOUT_MS)
        with host(tmp_path, {"/course": ""}, {"Cache-Control": "no-store"}) as server:
            sites = [server.url + "week2/", server.url]
            page.goto(server.url + "course")
            # Version 0.1's caches: of both folders, and of a third that still holds that version.
            old = [f"workbox-precache-v2-{site}" for site in (*sites, server.url + "week1/")]
            page.evaluate("names => Promise.all(names.map((name) => caches.open(name)))", old)
            for site in sites:
                page.goto(site)
                page.wait_for_function(
                    """(url) => { const worker = navigator.serviceWorker.controller;
                      return worker?.scriptURL === url && worker.state === "activated"; }""",
                    arg=site + "offline.js",
                )
            # These are the names that version 0.1, in a folder above, would delete.
            assert [name for name in page.evaluate("caches.keys()") if "-precache-" in name] == old[
                2:
            ]

        for site in sites:
            page.goto(site)
            assert "120 earlier applicants" in Student(page, site).ready().description("map")
