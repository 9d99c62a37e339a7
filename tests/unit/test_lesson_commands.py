"""`treelab lesson`, and what `--lesson`, `--data` and `--scorm` add to the site."""

import io
import json
import os
import re
import tomllib
import urllib.error
import urllib.request
import zipfile
from xml.etree import ElementTree

import pytest

from support.browser import ROOT, served
from support.homework import HOMEWORK, PRACTICE, WEEK_3, hand_in, key_of, treelab, write_lesson
from treelab import lab_facts
from treelab.commands import progress
from treelab.commands.lesson_file import LessonFile
from treelab.commands.new import EXAMPLES, originals
from treelab.labs.kit.links import read_link, values_at
from treelab.lessons.reading import lesson_of, read_lesson
from treelab.lessons.students import seed_of
from treelab.teaching import checksums

SECRETS = ("one_se_leaves", "test_error", "part of the one before", "about nine", "tolerance")


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


@pytest.mark.parametrize("name", originals())
def test_every_lesson_to_start_from_is_sound_and_a_labs_keeps_its_settings(tmp_path, name):
    assert treelab("lesson", "new", tmp_path / "mine", "--from", name).status == 0
    file = LessonFile.read(tmp_path / "mine.toml")
    assert file.slips() == []
    if not (EXAMPLES / f"{name}.toml").exists():
        steps = range(1, len(lesson_of(name).steps) + 1)
        wanted = [values_at({"lab": name, "step": str(number)}) for number in steps]
        assert [values_at(step.keys) for step in file.lesson.steps] == wanted


def test_new_writes_an_example_that_passes_and_never_overwrites(tmp_path):
    treelab("lesson", "new", file := tmp_path / "hw.toml")
    assert "no fault in 2 steps, 4 questions" in treelab("lesson", "check", file).out
    file.write_text("mine")
    assert "exists" in treelab("lesson", "new", file).err
    assert file.read_text() == "mine"


def test_the_manuals_lesson_passes_and_its_hand_in_can_be_marked(tmp_path):
    page = (ROOT / "docs/lessons.md").read_text()
    lesson, saved = (re.search(f"```{kind}\n(.*?)```", page, re.S)[1] for kind in ("toml", "json"))
    assert treelab("lesson", "check", file := write_lesson(tmp_path, lesson)).status == 0
    (tmp_path / "in.json").write_text(saved)
    assert treelab("lesson", "grade", file, tmp_path / "in.json").rows[1][::2] == [
        "ab123",
        "1",
        "1",
    ]


@pytest.mark.parametrize("name", ["homework-1", "homework-2"])
def test_the_example_homeworks_have_ten_questions_and_pass(name):
    checked = treelab("lesson", "check", EXAMPLES / f"{name}.toml", "--students", 1)
    assert re.search(r"no fault in \d steps, 10 questions", checked.out)


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("choose=1se", "chose=1se", "“chose” is not a setting of the lab prune. Did you mean 'choose'"),
        ("choose=1se", "choose=best", "“choose” must be one of"),
        ("lab=prune", "lab=prunes", "no lab 'prunes'"),
        ("lab=prune", "lab=prune&step=99", "“step” must be"),
        ("{full_leaves}", "{ful_leaves}", "“ful_leaves” is no fact .* Did you mean 'full_leaves'"),
        ('"one_se_leaves"', '"one_se"', "“size”: “one_se” is no fact"),
        ('"path"', '"paths"', "“paths” is no panel .* Did you mean 'path'"),
        ("[[leaves]]", "[[foliage]]", "“foliage” is no term"),
        ("[[leaves]]", "[leaves](#lab=grows)", "link to “#lab=grows” is broken. .*no lab 'grows'"),
        ("the test error rate", "[it](#lab=grow&step=99)", "“error”: Its link .* “step” must be"),
        ("As α rises", "Past {full_leaves} or {survival}", "“why”: A sentence is left out, since “survival”"),
        ("week3.csv", "week4.csv", "“week4.csv” is not in"),
        ("week3.csv", "../week3.csv", "must lie in the site's own folder"),
        ("target=sold", "target=solid", "Step 2: .*Did you mean 'sold'"),
        ("holdout=25", "holdout=0", "“error”: It has no answer.* 3 of 3 students"),
        ('"one_se_leaves"', '"cv_error"', "“size”: The page shows .* not within its tolerance"),
    ],
)  # fmt: skip
def test_check_names_each_kind_of_fault(tmp_path, right, wrong, cause):
    file = write_lesson(tmp_path, HOMEWORK.replace(right, wrong, 1))
    checked = treelab("lesson", "check", file, "--students", 3)
    assert checked.status == 1
    assert re.search(rf"{cause}.*\(line \d+\)\n.*: 1 fault in", checked.out), checked.out


@pytest.mark.parametrize(("link", "fact"), [("lab=code", "n_passed"), ("data=own", "leaves")])
def test_an_answer_may_not_rest_on_what_only_the_students_browser_holds(tmp_path, link, fact):
    step = f'[[step]]\nlink = "{link}"\ntext = ""\nquestion = [{{id = "a", ask = "", answer = "{fact}"}}]'
    file = write_lesson(tmp_path, f'version = 1\ntitle = ""\n{step}')
    assert "“a”: Its answer rests on" in treelab("lesson", "key", file).err


@pytest.mark.parametrize(
    "link", ["lab=split&data=hitters&x", "lab=importance&size=3&data=hitters&predictor"]
)
def test_check_finds_a_predictor_that_the_data_lack(tmp_path, link):
    def checked(name):
        lesson = f'version = 1\ntitle = ""\n[[step]]\nlink = "{link}={name}"\ntext = ""'
        return treelab("lesson", "check", write_lesson(tmp_path, lesson)).out

    assert "no fault" in checked("Years")
    assert "Did you mean 'Years'" in checked("years")


@pytest.mark.parametrize(
    ("text", "is_noted"),
    [
        ("It errs by {test_error}.", True),
        ("It errs {test_error, select, missing {somehow} other {by {test_error}}}.", False),
        ("See `[a](#lab=none)`, [b](#lesson=hw4&step=99) and [c](#lab=grow&splits={leaves}).", False),
    ],
)  # fmt: skip
def test_check_notes_a_sentence_that_a_step_loses_and_nothing_that_is_sound(
    tmp_path, text, is_noted
):
    lesson = f'version = 1\ntitle = ""\n[[step]]\nlink = "lab=grow&data=hitters"\ntext = "{text}"'
    checked = treelab("lesson", "check", write_lesson(tmp_path, lesson))
    assert checked.status == 0
    assert ("Note. Step 1: A sentence is left out, since “test_error”" in checked.out) == is_noted


def test_a_question_may_not_set_another_lab(tmp_path):
    asked = 'question = [{id = "a", ask = "", answer = "alpha", sets = "lab=grow"}]'
    lesson = f'version = 1\ntitle = ""\n[[step]]\nlink = "lab=prune"\ntext = ""\n{asked}'
    assert "names another lab" in treelab("lesson", "check", write_lesson(tmp_path, lesson)).out


def test_check_finds_a_question_that_only_some_seeds_can_answer(tmp_path):
    asking = HOMEWORK.replace('answer = "never falls"', 'answer = "pruning_gain"')
    file = write_lesson(tmp_path, re.sub(r"choices = .*", 'choices = ["none", "small"]', asking))
    n_lacking = sum(
        lab_facts(f"data=smooth&rows=60&seed={seed_of(f'student{n}')}")["pruning_gain"]
        not in ("none", "small")
        for n in range(1, 13)
    )
    assert 0 < n_lacking < 12
    assert f"{n_lacking} of 12 students" in treelab("lesson", "check", file).out


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("points = 2", "points = 2 3", "not valid TOML"),
        ("points = 2", "point = 2", "Did you mean 'points'"),
        ("points = 2", "points = -2", "“points” must be a number, 0 or more"),
        ('id = "why"', "id = “why”", "straight quotes"),
        ('id = "why"', 'id = "why', "Close the quotes"),
        ('id = "why"', 'id = "total"', "“id” must be"),
        ('ask = "As α', 'ask = "As $\\alpha$', "each backslash twice"),
        ('ask = "As α', 'ask = "As $\\theta$', "each backslash twice"),
        ('ask = "As α', 'ask = "As {α', "A brace is out of place"),
        ('ask = "As α', 'ask = "' + "{a, select, other {" * 2000, "nested too deeply"),
        ('answer = "never falls"', 'answer = "never fall"', "none of its choices"),
        ('show = ["path", "tree"]', 'show = "path"', "must be a list"),
        ("marked = true", 'marked = "yes"', "must be true or false"),
    ],
    ids=lambda text: text[:30],
)
def test_a_lesson_that_does_not_parse_gives_its_line(tmp_path, right, wrong, cause):
    checked = treelab("lesson", "check", write_lesson(tmp_path, HOMEWORK.replace(right, wrong)))
    assert checked.status == 1
    assert cause in checked.out
    assert re.search(rf"line {line_of(HOMEWORK, right)}\b", checked.out)


def test_a_lesson_past_the_limits_is_refused(tmp_path):
    def verdict(text):
        return treelab("lesson", "key", write_lesson(tmp_path, text))

    head, step = 'version = 1\ntitle = "a"\n', '[[step]]\nlink = "lab=split"\ntext = "a"\n'
    assert verdict(head + step * 200).status == 0
    assert "201 steps; the limit is 200" in verdict(head + step * 201).err
    assert "limit of 1 MB" in verdict(head + step + "#" * 10**6).err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_lesson_saved_by_notepad_is_the_same_lesson(tmp_path, encoding):
    clean = key_of(file := write_lesson(tmp_path))
    file.write_bytes(HOMEWORK.replace("\n", "\r\n").encode(encoding))
    assert key_of(file) == clean
    file.write_bytes(HOMEWORK.encode("cp1253"))
    assert f"not UTF-8 text (line {line_of(HOMEWORK, 'α')})" in treelab("lesson", "check", file).out


def test_the_key_is_the_fact_at_each_link_with_the_students_seed(tmp_path):
    file, seed = write_lesson(tmp_path), seed_of("ab123")
    size = lab_facts(f"lab=prune&data=smooth&rows=60&seed={seed}")["one_se_leaves"]
    error = lab_facts(f"lesson=hw3&step=2&seed={seed}", tmp_path)["test_error"]
    assert read_link(f"lesson=hw3&step=2&seed={seed}", tmp_path)[1].holdout == 25
    assert treelab("lesson", "key", file, "--student", " AB123").rows == [
        ["question", "answer"],
        ["size", f"{size}"],
        ["why", "never falls"],
        ["error", f"{error:.10g}"],
        ["reflect", ""],
    ]
    assert "--student" in treelab("lesson", "key", file).err


def test_grade_marks_a_platforms_zip_and_reports_the_rest_without_stopping(tmp_path):
    file = write_lesson(tmp_path)
    ann, bo = key_of(file, "ann"), key_of(file, "bo")
    inner = io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        archive.writestr("hw3.json", hand_in("cy", why="never falls", size="many").encode("utf-16"))
    forged = json.loads(hand_in("bo", size=int(bo["size"]) + 1, reflect="=cmd|' /C calc'!A0"))
    members = {
        "Ann_1_assignsubmission_file_/hw3 (1).json": hand_in(" ANN", **ann | {"reflect": 'a, "b"\nc'}),
        "Ann_1_assignsubmission_file_/hw3.json": hand_in("ann", why="never falls"),
        "bo_2_hw3.json": json.dumps(forged | {"total": 4, "seed": 1, "code": "raise SystemExit"}),
        "cy.zip": inner.getvalue(),
        "di.json": hand_in("di", "hw2"),
        "ed.json": hand_in("ed")[:-5],
        "flo.pdf": b"%PDF\xff",
        "gil.json": "[" * 100_000,
        "hal.json": hand_in(" "),
        "ida.json": " " * 6_000_000,
        "__MACOSX/._bo_2_hw3.json": b"\0",
    }  # fmt: skip
    with zipfile.ZipFile(zipped := tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(
                zipfile.ZipInfo(name, (2027, 1, 1 + ("(1)" in name), 0, 0, 0)), contents
            )
    graded = treelab("lesson", "grade", file, zipped, tmp_path / "absent")
    assert graded.status == 0
    assert graded.rows == [
        ["student", "size", "why", "error", "reflect", "total"],
        ["ANN", "2", "1", "1", 'a, "b"\nc', "4"],
        ["bo", "0", "0", "0", "'=cmd|' /C calc'!A0", "0"],
        ["cy", "0", "1", "0", "", "1"],
    ]
    for report in (
        "hw3.json: repeated hand-in of ANN, which would total 1",
        "di.json: wrong lesson",
        "ed.json: unreadable, since it is cut short",
        "flo.pdf: unreadable",
        "gil.json: unreadable",
        "hal.json: unreadable, since it has no usable student ID",
        "ida.json: unreadable, since it is larger than the limit",
        "absent: unreadable",
        "“many” is not a number",
    ):
        assert report in graded.err
    assert "MACOSX" not in graded.err


def as_published(file):
    """Return the checksums that a student's page works out."""
    published = read_lesson(LessonFile.read(file).published().decode())
    return checksums.checksums_of(published, {"week3.csv": file.with_name("week3.csv")})


def test_a_data_file_that_could_not_be_fetched_is_not_taken_for_a_changed_one():
    assert list(checksums.checksums_of(read_lesson(HOMEWORK), {})) == ["size", "why"]


def test_an_answer_given_in_another_version_of_tree_lab_is_not_marked_wrong(tmp_path, monkeypatch):
    file = write_lesson(tmp_path)
    with monkeypatch.context() as earlier:
        earlier.setattr(checksums, "__version__", "0.1.9")
        seen = {"checksums": as_published(file)}
    (tmp_path / "a.json").write_text(json.dumps(json.loads(hand_in("a", size="99")) | seen))
    graded = treelab("lesson", "grade", file, tmp_path / "a.json")
    assert graded.rows[1][1] == "unmarked: 99"
    assert "another version of Tree Lab" in graded.err


@pytest.mark.parametrize(
    ("name", "old", "new", "unmarked"),
    [
        ("week3.csv", "37,11,no", "37,11,yes", ["error"]),
        ("hw3.toml", "rows=60", "rows=61", ["size", "why"]),
        ("hw3.toml", "personal = true", "", ["size", "why", "error"]),
        ("hw3.toml", "lab=prune&data=smooth", "data=smooth&theme=dark&seed=5", []),
        ("hw3.toml", '"one_se_leaves"', '"full_leaves"', []),
        ("hw3.toml", "How many", "Just how many", []),
    ],
)
def test_no_answer_is_marked_wrong_against_data_or_settings_that_its_student_never_saw(
    tmp_path, name, old, new, unmarked
):
    file, folder = write_lesson(tmp_path), tmp_path / "in"
    seen = {"checksums": as_published(file)}
    changed = tmp_path / name
    changed.write_text(changed.read_text().replace(old, new, 1))
    folder.mkdir()
    wrong = {"size": "99", "why": "never rises", "error": "2"}
    for student, answers in {"a": wrong, "b": wrong, "c": key_of(file, "c")}.items():
        (folder / student).write_text(json.dumps(json.loads(hand_in(student, **answers)) | seen))
    graded = treelab("lesson", "grade", file, folder)
    marks = [f"unmarked: {given}" if each in unmarked else "0" for each, given in wrong.items()]
    assert graded.rows[1] == ["a", *marks, "", "0"]
    assert graded.rows[3] == ["c", "2", "1", "1", "", "4"]
    assert re.findall(r"“(\w+)”: left unmarked for 2 students", graded.err) == unmarked


def test_grade_shares_a_class_among_processes_and_writes_a_file_for_excel(tmp_path, monkeypatch):
    file = write_lesson(tmp_path)
    (folder := tmp_path / "in").mkdir()
    for student in ("@a", "é", "c"):
        (folder / f"{student}.json").write_text(hand_in(student, **key_of(file, student)))
    monkeypatch.setattr(progress, "SECONDS_WORTH_SHARING", 0)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    treelab("lesson", "grade", file, folder, "--output", marks := tmp_path / "marks.csv")
    assert marks.read_bytes().decode().split("\r\n") == [
        "\ufeffstudent,size,why,error,reflect,total",
        *(f"{student},2,1,1,,4" for student in ("'@a", "c", "é")),
        "",
    ]
    assert "exists" in treelab("lesson", "grade", file, folder, "--output", marks).err


def test_export_leaves_a_marked_lessons_answers_out_and_brings_its_data(tmp_path):
    file, site = write_lesson(tmp_path), tmp_path / "site"
    (other := tmp_path / "extra.csv").write_text("a,b\n1,2")
    assert treelab("export", site, "--lesson", file, "--data", other).status == 0
    published = (site / "hw3.toml").read_text()
    assert not [secret for secret in (*SECRETS, "answer") if secret in published]
    assert (site / "week3.csv").read_text() == WEEK_3
    assert (site / "extra.csv").exists()
    size = tomllib.loads(published)["step"][0]["question"][0]
    assert size["kind"] == "number"
    assert {"seed", "rows", "choose", "leaves"} & set(size["depends"]) == {"seed", "rows"}
    assert "students' copy" in treelab("lesson", "grade", site / "hw3.toml", tmp_path).err

    treelab("export", site, "--lesson", write_lesson(tmp_path, PRACTICE, "practice"))
    assert (site / "practice.toml").read_text() == PRACTICE
    assert (site / "hw3.toml").read_text() == published


def test_export_writes_nothing_that_is_faulty_or_would_leak_or_replace(tmp_path):
    file, site = write_lesson(tmp_path), tmp_path / "site"
    faulty = write_lesson(tmp_path, HOMEWORK.replace("week3", "week4"), "faulty")
    (page := tmp_path / "index.html").write_text("mine")
    assert "week4.csv" in treelab("export", site, "--lesson", faulty).err
    assert "give it by --lesson" in treelab("export", site, "--data", file).err
    assert "would replace" in treelab("export", site, "--data", page).err
    assert "is marked" in treelab("export", site, "--lesson", file, "--scorm").err
    assert "one lesson" in treelab("export", site, "--scorm").err
    assert not site.exists()
    page.unlink()
    assert "Nothing was written" in treelab("export", tmp_path, "--lesson", file).err
    assert file.read_text() == HOMEWORK


def test_a_scorm_package_lists_every_file_and_starts_at_its_page(tmp_path):
    file = write_lesson(tmp_path, PRACTICE.replace("3: pruning", "<3> & co"))
    for _ in range(2):
        assert treelab("export", tmp_path / "hw.zip", "--lesson", file, "--scorm").status == 0
    with zipfile.ZipFile(tmp_path / "hw.zip") as archive:
        manifest, names = ElementTree.XML(archive.read("imsmanifest.xml")), archive.namelist()
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert manifest.findtext(".//{*}item/{*}title") == "Homework <3> & co"
    resource = manifest.find(".//{*}resource")
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert [each.get("href") for each in resource] == names[1:]
    assert {resource.get("href"), "hw3.toml", "week3.csv"} <= set(names)


def test_serve_shows_each_edit_and_no_answer_even_of_a_faulty_lesson(tmp_path):
    def fetch(path):
        try:
            return urllib.request.urlopen(site + path).read().decode()
        except urllib.error.HTTPError as error:
            return f"{error.code} {error.read().decode()}"

    file = write_lesson(tmp_path)
    (tmp_path / "marks.csv").write_text("private")
    (extra := tmp_path / "é 1.csv").write_text("a,b")
    with served(more=["--lesson", file, "--data", extra]) as site:
        assert (fetch("week3.csv"), fetch("%C3%A9%201.csv")) == (WEEK_3, "a,b")
        assert fetch("marks.csv") == "404 Not found"
        assert not [secret for secret in SECRETS if secret in fetch("hw3.toml")]
        file.write_text(HOMEWORK.replace("a coach", "a scout"))
        assert "a scout" in fetch("hw3.toml")
        file.write_text(HOMEWORK.replace("points = 2", "points = "))
        assert re.fullmatch(r"422 .*not valid TOML.*line \d+.*", fetch("hw3.toml"))
