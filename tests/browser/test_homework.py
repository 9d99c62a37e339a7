"""An instructor's lesson in the browser, from its file to the marks."""

import itertools
import json
import os
import re
import time
import zipfile

import numpy as np
import pytest
from playwright.sync_api import expect

from support.answering import check, choose, downloaded, drop, framed, question, sign_in, write
from support.homework import HOMEWORK, PRACTICE, WEEK_3, hand_in, key_of, treelab, write_lesson
from support.hosts import host
from support.student import LAPTOP, PHONE, Student
from treelab import lab_facts
from treelab.commands.lesson_file import LessonFile

MARKUP = """<img src="ELSEWHERE/a.png" onerror="document.title = 'run'">"""

ODD = f"""
version = 1
title = '''{MARKUP}'''
glossary = {{ "Blätter" = "Die Enden des Baums." }}
[[step]]
link = "lab=split&hide=lesson,share"
text = '''{MARKUP} ![a](ELSEWHERE/b.png) [b](javascript:alert(1)) [[Blätter]] [a lab](#lab=grow)
$\\includegraphics{{ELSEWHERE/c.png}}$'''
[[step.question]]
id = "constructor"
ask = "Pick one."
choices = ['''{MARKUP}''', "$x^2$"]
answer = "$x^2$"
[[step.question]]
id = "__proto__"
ask = "Write."
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A host with two courses' sites, and the instructor's own `files`."""
    files, www = tmp_path_factory.mktemp("files"), tmp_path_factory.mktemp("www")
    texts = {"hw3": HOMEWORK, "practice": PRACTICE}
    lessons = [f"--lesson={write_lesson(files, text, name)}" for name, text in texts.items()]
    assert treelab("export", www / "one", *lessons).status == 0
    (www / "two").symlink_to(www / "one")
    with host(www) as server:
        server.files, server.site = files, www / "one"
        yield server


@pytest.fixture
def publish(course):
    """Put a lesson in the site. Where it says ELSEWHERE, it names a host that must hear nothing."""
    seconds = itertools.count(time.time())
    with host(course.files, headers={"Access-Control-Allow-Origin": "*"}) as elsewhere:

        def write_file(name, text):
            file = course.site / f"{name}.toml"
            file.write_text(text.replace("ELSEWHERE/", elsewhere.url))
            os.utime(file, (next(seconds),) * 2)  # the host tells versions apart by whole seconds

        yield write_file
        assert not elsewhere.requests


@pytest.fixture(scope="module")
def lasting(tabs, course):
    with tabs.context.new_page() as page:
        yield Student(page, f"{course.url}one/").open(lab="split")


@pytest.fixture
def pupil(lasting):
    """A student with nothing stored, on a page where Python is running."""
    lasting.open(lab="split").page.evaluate("localStorage.clear()")
    return lasting


def failure_of(student, **keys):
    with pytest.raises(AssertionError):
        student.open(**keys)
    return student.text("[role=alert]")


def test_three_students_answer_a_published_lesson_and_get_the_marks_worked_out_by_hand(
    pupil, course, tmp_path
):
    def read_off_the_screen():
        return re.search(r"(\d+) lea", pupil.description("path"))[1]

    seeds = set()
    with zipfile.ZipFile(zipped := tmp_path / "submissions.zip", "w") as archive:
        for typed, off_by, why, spell, reflect in [
            (" AB123 ", 0, "never falls", lambda shown: shown, "The small one.\nIt is clear."),
            ("cd456", 1, "never falls", lambda shown: f" {float(shown[:-1]) / 100:.3f}".replace(".", ","), "=1+1"),
            ("Ef789", 0, "never rises", lambda shown: "101%", ""),
        ]:  # fmt: skip
            pupil.open(lab="split").page.evaluate("localStorage.clear()")
            sign_in(pupil.open(lesson="hw3"), typed)
            seeds.add(pupil.settings["seed"])
            write(pupil, "size", f"{int(read_off_the_screen()) + off_by}")
            choose(pupil, "why", "falls, then rises")
            choose(pupil, "why", why)
            assert not pupil.page.locator(".feedback, .previewing, .at-risk").count()
            shown = re.search(r"Test (\S+%)", pupil.next_step().text(".score"))[1]
            write(pupil, "error", spell(shown))
            write(pupil, "reflect", reflect)
            file = downloaded(pupil)
            archive.write(file.path(), f"{typed.strip()}_submission/{file.suggested_filename}")
    assert len(seeds) == 3
    assert treelab("lesson", "grade", course.files / "hw3.toml", zipped).rows == [
        ["student", "size", "why", "error", "reflect", "total"],
        ["AB123", "2", "1", "1", "The small one.\nIt is clear.", "4"],
        ["cd456", "0", "1", "1", "'=1+1", "2"],
        ["Ef789", "2", "0", "0", "", "2"],
    ]


def test_practice_is_judged_at_the_steps_link_whatever_has_been_moved(pupil, course):
    right = key_of(course.files / "practice.toml")["size"]
    elsewhere = lab_facts("data=smooth&rows=60&noise=4")["one_se_leaves"]
    assert elsewhere != int(right)
    pupil.open(lesson="practice", noise=4)
    assert "You changed “Noise”" in pupil.text(".moved")
    write(pupil, "size", "a few")
    question(pupil, "size").get_by_role("button", name="Check").click()
    expect(question(pupil, "size")).to_contain_text("Type one number")
    expect(check(pupil, "size", f"{elsewhere}")).to_contain_text(f"but it is “{right}”")
    question(pupil, "size").get_by_role("button", name="Try again").click()
    assert pupil.press("Restore").settings["noise"] == 1
    assert not pupil.page.locator(".moved").count()
    expect(check(pupil, "size", f" {right},0")).to_contain_text("is right")
    choose(pupil, "why", "never rises")
    expect(question(pupil, "why")).to_contain_text("part of the one before it")
    pupil.page.locator("[name=answers]").click()
    expect(pupil.page.locator(".tally")).to_have_text("Answered: 2 of 4. Score: 2 of 4.")
    assert not pupil.accessibility_faults()


@pytest.mark.parametrize("lesson", ["hw3", "practice"])
def test_only_a_setting_that_an_answer_rests_on_brings_the_offer_to_restore(pupil, lesson):
    pupil.open(lesson=lesson)
    if lesson == "hw3":
        sign_in(pupil, "ab123")
    pupil.canvas("path").press("ArrowRight")
    assert pupil.ready().settings["choose"] == "hand"
    assert not pupil.page.locator(".moved").count()
    pupil.open(lesson=lesson, step=2, splits=5)
    assert "“Splits”, which question 3 depends on" in pupil.text(".moved")
    assert pupil.press("Restore").settings["splits"] == 2
    assert pupil.go_back().settings["splits"] == 5


def test_answers_outlast_a_reload_and_an_edit_and_stay_with_their_course(pupil, course):
    sign_in(pupil.open(lesson="hw3"), "ab123")
    write(pupil, "size", "7")
    choose(pupil, "why", "never rises")
    published = (file := course.site / "hw3.toml").read_text()
    first = '[[step]]\nlink = "lab=split"\ntext = "New."\n\n[[step]]'
    file.write_text(published.replace("[[step]]", first, 1).replace("never rises", "stays"))
    try:
        pupil.page.reload()
        assert pupil.ready().text(".lesson .words") == "New."
    finally:
        file.write_text(published)
    expect(question(pupil.next_step(), "size").locator("input")).to_have_value("7")
    assert "“never rises” is no longer a choice" in pupil.text("[data-question=why]")
    with pupil.page.context.new_page() as page:
        sign_in(other := Student(page, f"{course.url}two/").open(lesson="hw3"), "ab123")
        expect(question(other, "size").locator("input")).to_have_value("")


def test_an_answer_given_before_its_step_changed_is_pointed_out_and_left_unmarked(
    pupil, publish, tmp_path
):
    def publish_with(rows):
        file = write_lesson(tmp_path, HOMEWORK.replace("rows=60", f"rows={rows}"), "edited")
        publish("edited", LessonFile.read(file).published().decode())

    def mark_of(download):
        return treelab("lesson", "grade", tmp_path / "edited.toml", download.path()).rows[1][1]

    publish_with(60)
    write(sign_in(pupil.open(lesson="edited"), "ab123"), "size", "99")
    choose(pupil, "why", "never falls")
    keep = question(pupil, "size").locator("[name=keep-answer]")
    assert (mark_of(downloaded(pupil)), keep.count()) == ("0", 0)
    publish_with(80)
    pupil.page.reload()
    expect(question(pupil.ready(), "size")).to_contain_text("changed this step since you answered")
    earlier = downloaded(pupil)
    assert mark_of(earlier) == "unmarked: 99"
    keep.click()
    assert (mark_of(downloaded(pupil)), keep.count()) == ("0", 0)

    write(pupil, "size", "98")
    pupil.page.locator("[name=answers]").click()
    pupil.page.locator("dialog input[type=file]").set_input_files(earlier.path())
    expect(pupil.page.locator(".given").first).to_have_text("99 (its step has changed since)")
    pupil.page.locator("[name=undo]").click()
    expect(pupil.page.locator(".given").first).to_have_text("98")


def test_an_answer_is_marked_only_against_the_data_file_that_the_host_gave(
    pupil, course, publish, tmp_path
):
    file = write_lesson(tmp_path, HOMEWORK.replace("week3.csv", "swapped.csv"), "swapped")
    ours, hosted = tmp_path / "swapped.csv", course.site / "swapped.csv"
    ours.write_text(WEEK_3)
    publish("swapped", LessonFile.read(file).published().decode())
    hosted.write_text(f"{WEEK_3}1,2,no")
    write(sign_in(pupil.open(lesson="swapped", step=2), "ab123"), "error", "2")
    answers = downloaded(pupil).path()
    assert treelab("lesson", "grade", file, answers).rows[1][3] == "unmarked: 2"
    ours.write_text(hosted.read_text())
    assert treelab("lesson", "grade", file, answers).rows[1][3] == "0"


def test_a_student_on_a_phone_corrects_their_id_and_loads_what_they_saved(pupil):
    pupil.become(PHONE)
    try:
        assert not pupil.open(lesson="hw3").accessibility_faults()
        mistyped = sign_in(pupil, "ab132").settings["seed"]
        write(pupil, "size", "7")
        assert not question(pupil, "why").count()
        choose(pupil.next_step(), "why", "never falls")
        assert pupil.overflow() == (0, 0)
        assert not pupil.accessibility_faults()
        pupil.page.locator("[name=answers]").click()
        pupil.page.locator("dialog [name=change-id]").click()
        pupil.page.get_by_label("I mistyped").check()
        assert sign_in(pupil, "ab123").settings["seed"] != mistyped
        saved = downloaded(pupil).path().read_text()
    finally:
        pupil.become(LAPTOP)
    wanted = json.loads(hand_in("ab123", size="7", why="never falls"))
    assert json.loads(saved).items() >= wanted.items()

    pupil.open(lab="split").page.evaluate("localStorage.clear()")
    drop(pupil.open(lesson="hw3"), {"mine.json": saved})
    expect(pupil.page.locator("dialog")).to_contain_text("Loaded 2 answers")
    pupil.press("Close")
    write(pupil, "size", "8")
    for text, said in [
        (hand_in("ab123", "hw2", size="1"), "for “hw2”, not for “hw3”. Nothing was changed"),
        (saved[:-9], "damaged"),
        (saved, "They took the place of 1 here"),
    ]:
        drop(pupil, {"mine.json": text})
        expect(pupil.page.locator("dialog")).to_contain_text(said)
    expect(question(pupil, "size").locator("input")).to_have_value("7")
    expect(question(pupil.press("Put mine back"), "size").locator("input")).to_have_value("8")


def test_a_dropped_file_is_a_preview_and_so_is_a_marked_one_that_holds_its_answers(pupil, course):
    mine = PRACTICE.replace("week3", "mine").replace('"tree"', '"trees"')
    drop(pupil, {"my draft.toml": mine, "mine.csv": WEEK_3})
    expect(pupil.page.locator(".previewing")).to_contain_text("“trees” is no panel")
    assert "68 training rows" in pupil.ready().next_step().text(".lesson")
    drop(pupil, {"my draft.toml": mine.replace("Read the error", "Edited")})
    expect(pupil.page.locator(".lesson")).to_contain_text("Edited")

    (course.site / "raw.toml").write_text(HOMEWORK)
    assert "still holds its answers" in pupil.open(lesson="raw").text(".previewing")
    choose(sign_in(pupil, "ab123"), "why", "never falls")
    pupil.page.locator("[name=answers]").click()
    expect(pupil.page.locator("[name=download]")).to_be_disabled()
    assert not pupil.page.locator(".feedback").count()


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("absent", None, "“absent” could not be opened. The site has no such file"),
        ("../one/hw3", None, "must name a file beside the site"),
        ("broken", PRACTICE.replace("points = 2", "points ="), r"not valid TOML.*line 17"),
        ("unknown", PRACTICE.replace("{n_rows}", "{rows}"), "Step 2: “rows” is no fact"),
        ("large", PRACTICE + "#" * 10**6, "limit of 1 MB"),
        ("abroad", PRACTICE.replace("=smooth", "=ELSEWHERE/week3.csv"), "lab's own site"),
    ],
    ids=lambda value: (value or "")[:8],
)
def test_a_lesson_that_cannot_be_opened_says_why(pupil, publish, name, text, cause):
    if text:
        publish(name, text)
    assert re.search(cause, failure_of(pupil, lesson=name))


def test_a_step_whose_data_is_missing_shows_no_other_data_and_can_be_tried_again(pupil, course):
    (course.site / "late.toml").write_text(PRACTICE.replace("week3", "late"))
    assert "data could not be loaded" in failure_of(pupil, lesson="late", step=2)
    assert not pupil.page.locator("canvas").count()
    assert "late.csv" in pupil.text("button[name=data]")
    (course.site / "late.csv").write_text(WEEK_3)
    pupil.page.get_by_role("button", name="Retry").click()
    expect(pupil.page.locator(".lesson")).to_contain_text("68 training rows")


def test_a_step_keeps_its_height_for_its_panels(pupil, course):
    rows = "".join(f"{n + 1},same,{n * 7 % 13},{n % 5 + n / 9:.2f}\n" for n in range(40))
    (course.site / "noted.csv").write_text(f"id,site,x,y\n{rows}")
    (course.site / "noted.toml").write_text(PRACTICE.replace("smooth&rows=60", "noted.csv"))
    page = pupil.open(lesson="noted").page
    path, tree = (page.locator(f"[data-panel={id}]").bounding_box() for id in ("path", "tree"))
    assert (path["y"], path["x"] < tree["x"]) == (tree["y"], True)
    assert "Left out" not in pupil.text(".notices")
    page.get_by_role("button", name="2 notes on how the table was prepared").click()
    assert re.search("'id': identifier.*'site': constant", pupil.text("dialog"), re.DOTALL)


def test_a_step_whose_lab_did_not_arrive_can_be_tried_again(pupil, publish):
    publish("late", 'version = 1\ntitle = "Late"\n[[step]]\nlink = "lab=impurity"\ntext = "Go."')
    pupil.page.route("**/lab-*.js", lambda route: route.abort(), times=1)
    assert "lab's file is missing" in failure_of(pupil, lesson="late")
    with pupil.page.expect_navigation():
        pupil.page.get_by_role("button", name="Retry").click()
    assert pupil.ready().text(".lesson .words") == "Go."


def test_answers_without_an_id_change_nothing_in_a_personal_lesson(pupil):
    drop(pupil.open(lesson="hw3"), {"mine.json": hand_in("", size="7")})
    expect(pupil.page.locator("dialog")).to_contain_text("no student ID. Nothing was changed")
    assert "size" not in pupil.page.evaluate("JSON.stringify(localStorage)")


def test_a_cut_is_still_there_on_coming_back_to_its_step(pupil, publish):
    steps = (
        f'[[step]]\nlink = "{link}"\ntext = "Go."\n' for link in ("lab=grow&step=4", "lab=split")
    )
    publish("cuts", f'version = 1\ntitle = "Cuts"\n{"".join(steps)}')
    pupil.page.mouse.click(*pupil.open(lesson="cuts").point("partition", 0.1, 0.1))
    made = pupil.ready().facts
    assert (made["leaves"], pupil.next_step().press("Back").facts) == (2, made)


def test_markup_stays_text_and_a_link_into_a_lab_leads_back(pupil, publish):
    page = pupil.page
    publish("odd", ODD)
    write(pupil.open(lesson="odd"), "__proto__", MARKUP)
    question(pupil, "constructor").locator("button").first.click()
    expect(question(pupil, "constructor").locator(".feedback math")).to_be_visible()
    page.locator(".term", has_text="Blätter").click()
    expect(page.locator(".definition")).to_contain_text("Die Enden")
    assert not page.locator("[name=share]").count()
    page.locator("[name=answers]").click()
    assert pupil.text(".app").count("<img src=") == 5
    assert not page.locator("tree-lab img, tree-lab a[href^=javascript]").count()
    pupil.press("Close").page.get_by_role("link", name="a lab", exact=True).click()
    assert pupil.ready().text("h1") == "How does a tree grow?"
    expect(question(pupil.press("Go back to it"), "__proto__").locator("textarea")).to_have_value(
        MARKUP
    )


def test_share_copies_a_step_that_passes_the_check_and_gives_the_same_facts(pupil, tmp_path):
    pupil.open(lab="prune", step=4, seed=7, choose="hand", leaves=5).tool("share")
    pupil.press("Copy as a lesson step").page.get_by_label("Ask for cv_error").check()
    assert f"{{leaves}} {pupil.facts['leaves']} leaves of the subtree" in pupil.text(".facts")
    step = pupil.page.get_by_label("Lesson step").input_value()
    file = write_lesson(tmp_path, f'version = 1\ntitle = "Mine"\n{step}')
    assert treelab("lesson", "check", file).status == 0
    np.testing.assert_allclose(float(key_of(file)["prune_cv_error"]), pupil.facts["cv_error"])


@pytest.mark.usefixtures("pupil")  # which clears the answers that earlier tests stored
def test_work_in_another_sites_frame_brings_a_prompt_to_download_it(newcomer, course):
    frame = f'<iframe src="{course.url}one/#lesson=practice" width="1200" height="760"></iframe>'
    with host(course.files, {"/": frame}) as platform:
        course.requests.clear()
        newcomer.page.goto(platform.url)
        student = framed(newcomer.page)
        assert not [path for path in course.requests if re.search("/(extras|sources)-", path)]
        assert not student.page.locator(".at-risk").count()
        write(student, "size", "3")
        assert "Safari forgets work done in a frame" in student.text(".at-risk")
        assert json.loads(downloaded(student).path().read_text())["answers"] == {"size": "3"}
        assert not student.page.locator(".at-risk").count()
        student.open(lab="prune", step=3).answer("Some").press("Download your progress")
        expect(student.page.locator("dialog")).to_contain_text("Safari forgets")
