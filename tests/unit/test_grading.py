"""`treelab lesson key` and `treelab lesson grade`."""

import io
import json
import os
import re
import zipfile

import pytest

from support.homework import HOMEWORK, hand_in, key_of, treelab, write_lesson
from treelab import lab_facts
from treelab.commands import progress
from treelab.commands.lesson_file import LessonFile
from treelab.labs.kit.links import read_link
from treelab.lessons.reading import read_lesson
from treelab.lessons.students import seed_of
from treelab.teaching import checksums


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
