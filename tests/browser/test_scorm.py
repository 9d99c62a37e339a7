"""A lesson as a SCORM package, on a course platform."""

import shutil

import pytest
from playwright.sync_api import expect

from support.answering import check, choose, framed, question, write
from support.browser import ROOT
from support.homework import HOMEWORK, key_of, treelab, write_lesson
from support.hosts import host

PLATFORM = """<script src="/scorm12.js"></script><script>
  function launch(kept) {
    window.API = new Scorm12API({ logLevel: 5 });
    API.loadFromJSON({ core: { student_id: "AB123", ...kept.core }, suspend_data: kept.suspend_data ?? "" });
    window.errors = [];
    const set = API.LMSSetValue.bind(API);
    API.LMSSetValue = (...given) => { const done = set(...given); if (done !== "true") errors.push(given); return done; };
    document.querySelector("iframe").src = "/package/index.html";
  }
</script><iframe width="1200" height="760"></iframe>"""


@pytest.fixture
def course(tmp_path):
    drill = write_lesson(tmp_path, HOMEWORK.replace("marked = true", ""), "drill")
    assert treelab("export", tmp_path / "drill.zip", "--lesson", drill, "--scorm").status == 0
    shutil.unpack_archive(tmp_path / "drill.zip", (www := tmp_path / "www") / "package")
    shutil.copy(ROOT / "node_modules/scorm-again/dist/scorm12.js", www)
    with host(www, {"/platform": PLATFORM}) as server:
        server.files = tmp_path
        yield server


def test_a_scorm_package_resumes_and_reports_completion_and_score(newcomer, course):
    page, key = newcomer.page, key_of(course.files / "drill.toml", "ab123")

    def leave():
        page.evaluate("document.querySelector('iframe').src = 'about:blank'")
        page.wait_for_function("API.isTerminated()")
        assert page.evaluate("errors") == []
        page.evaluate("localStorage.clear()")
        return page.evaluate("API.renderCMIToJSONObject().cmi")

    page.goto(f"{course.url}platform")
    page.evaluate("launch({})")
    expect(check(student := framed(page), "size", key["size"])).to_contain_text("is right")
    write(student.next_step(), "reflect", "long " * 1000)
    assert "could not keep all your answers" in student.text(".at-risk")
    write(student, "reflect", "Le petit, « bien sûr ».")
    kept = leave()
    core = kept["core"]
    assert (core["lesson_status"], core["score"]["raw"]) == ("incomplete", "50")
    assert (core["exit"], core["lesson_location"]) == ("suspend", "2")

    resumed = {"core": {"lesson_status": "incomplete"}, "suspend_data": kept["suspend_data"]}
    page.evaluate("launch", resumed)
    student = framed(page)
    expect(question(student, "reflect").locator("textarea")).to_have_value(
        "Le petit, « bien sûr »."
    )
    expect(check(student, "error", key["error"])).to_contain_text("is right")
    choose(student.press("Back"), "why", "never rises")
    page.wait_for_function("API.cmi.core.lesson_status === 'completed'")
    assert leave()["core"]["score"] == {"raw": "75", "min": "0", "max": "100"}
