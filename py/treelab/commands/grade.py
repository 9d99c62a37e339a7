"""`treelab lesson key` and `treelab lesson grade`."""

import argparse
import csv
import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from treelab.commands.hand_ins import HandIn, Unreadable, hand_ins_at, printable
from treelab.commands.lesson_file import LessonFile
from treelab.commands.progress import map_with_bar
from treelab.errors import InputError
from treelab.lessons.lesson import Lesson, Question
from treelab.lessons.marking import Key, is_a_number
from treelab.lessons.numbers import counted
from treelab.lessons.students import normal_id, seed_of
from treelab.teaching.answers import Keys

CODE_COLUMN = "lab code"
"""No question's id has a space."""


def key(options: argparse.Namespace) -> None:
    """Print one student's right answers."""
    file = _with_answers(options)
    if file.lesson.is_personal and options.student is None:
        raise InputError("Each student has their own answers in this lesson, so give --student ID.")
    keys = file.solver.keys(_seed(file.lesson, options.student))
    rows = [["question", "answer"]]
    for question in file.lesson.questions:
        found = keys.get(question.id)
        if isinstance(found, str):
            _report(f"“{question.id}” has no answer: {found}")
        rows.append([question.id, _cell(found.value) if isinstance(found, Key) else ""])
    _write(rows, options.output)


def grade(options: argparse.Namespace) -> None:
    """Print a row of marks for each student, and report whatever could not be marked."""
    file = _with_answers(options)
    lesson, by_student = file.lesson, _collected(options.paths, file.name)
    if not by_student:
        raise InputError(f"No hand-in for the lesson “{file.name}” was found.")
    seeds = list(dict.fromkeys(_seed(lesson, student) for student in by_student))
    keys = dict(zip(seeds, map_with_bar("Marking", file.solver.keys, seeds), strict=True))
    has_code = any(step.keys.get("lab") == "code" for step in lesson.steps)
    ids = [question.id for question in lesson.questions]
    rows = [["student", *ids, "total", *[CODE_COLUMN] * has_code]]
    outdated = Counter[str]()
    for student, (*earlier, hand_in) in sorted(by_student.items()):
        own_keys = keys[_seed(lesson, student)]
        marks = _marks(file, own_keys, hand_in)
        _report_doubts(lesson, own_keys, hand_in)
        outdated.update(name for name in ids if _is_outdated(file, own_keys, hand_in, name))
        for other in earlier:
            _report(
                f"{other.where}: repeated hand-in of {hand_in.student}, which would total "
                f"{_total(_marks(file, own_keys, other)):g}. Marked the newer {hand_in.where}."
            )
        cells = [hand_in.student, *marks, _total(marks), *[hand_in.code] * has_code]
        rows.append([_cell(each) for each in cells])
    _write(rows, options.output)
    for name, n_students in outdated.items():
        _report(
            f"“{name}”: left unmarked for {counted(n_students, 'student')}, who answered when it "
            "had other data or settings, or another version of Tree Lab. Grade again with the "
            "lesson, data and version of that time."
        )
    _report(f"Marked {counted(len(by_student), 'student')}.")


def _with_answers(options: argparse.Namespace) -> LessonFile:
    if options.output and options.output.exists():
        raise InputError(f"{options.output} exists, and was left as it is. Name a new file.")
    file = LessonFile.read(options.file, options.data)
    if file.lesson.is_published:
        raise InputError(f"{file.path} is the students' copy, without answers. Give your own file.")
    file.slips()
    return file


def _seed(lesson: Lesson, student: str) -> int | None:
    return seed_of(student) if lesson.is_personal else None


def _collected(paths: Iterable[Path], name: str) -> dict[str, list[HandIn]]:
    """Return each student's hand-ins for a lesson, the newest last, and report the other files."""
    by_student: dict[str, list[HandIn]] = {}
    for found in (each for path in paths for each in hand_ins_at(path)):
        if isinstance(found, Unreadable):
            _report(f"{found.where}: unreadable, since {found.why}.")
        elif found.lesson.casefold() != name.casefold():
            _report(
                f"{found.where}: wrong lesson. {found.student} handed in "
                f"“{found.lesson[:60]}”, not “{name}”."
            )
        else:
            by_student.setdefault(normal_id(found.student), []).append(found)
    # A zip may give all its files one time. A later copy then has the longer name, as in “hw3 (1)”.
    for hand_ins in by_student.values():
        hand_ins.sort(key=lambda each: (each.changed, len(each.where)))
    return by_student


def _marks(file: LessonFile, keys: Keys, hand_in: HandIn) -> list[float | str]:
    """Return the points for each question; or the student's words, where a person must judge."""

    def mark(question: Question) -> float | str:
        given, found = hand_in.answers.get(question.id, ""), keys.get(question.id)
        if isinstance(found, Key) and not _is_outdated(file, keys, hand_in, question.id):
            return question.points if found.accepts(given) else 0
        return given if found is None else f"unmarked: {given}"

    return [mark(question) for question in file.lesson.questions]


def _is_outdated(file: LessonFile, keys: Keys, hand_in: HandIn, name: str) -> bool:
    """Return whether an answer is wrong now, but was given when its step was different."""
    then, now, found = hand_in.checksums.get(name), file.checksums.get(name), keys.get(name)
    is_wrong = isinstance(found, Key) and not found.accepts(hand_in.answers.get(name, ""))
    return bool(then and now) and then != now and is_wrong


def _total(marks: Sequence[float | str]) -> float:
    return sum(mark for mark in marks if not isinstance(mark, str))


def _report_doubts(lesson: Lesson, keys: Keys, hand_in: HandIn) -> None:
    """Report where a student may have lost points by no fault of their reasoning."""
    for question in lesson.questions:
        given, found = hand_in.answers.get(question.id, "").strip(), keys.get(question.id)
        where = f"{hand_in.student}, “{question.id}”"
        if isinstance(found, str):
            _report(f"{where}: left unmarked. {found}")
        elif not given or not found or found.accepts(given):
            continue
        elif question.choices and given not in question.choices:
            _report(f"{where}: “{given[:60]}” is none of the choices, and got 0.")
        elif not isinstance(found.value, str) and not is_a_number(given):
            _report(f"{where}: “{given[:60]}” is not a number, and got 0.")
    ids = {question.id for question in lesson.questions}
    if unasked := [name[:60] for name in hand_in.answers if name not in ids][:5]:
        _report(f"{hand_in.student}: the lesson has no question {', '.join(unasked)}.")


def _cell(value: float | str) -> str:
    """Return a cell. A spreadsheet runs text that starts like a formula, unless ' comes first."""
    if not isinstance(value, str):
        return f"{value:.10g}"
    return f"'{value}" if re.match(r"\s*[=+\-@＝＋－＠]|\t", value) else value


def _write(rows: list[list[str]], output: Path | None) -> None:
    if output is None:
        csv.writer(sys.stdout, lineterminator="\n").writerows(rows)
        return
    # The byte order mark tells spreadsheets that the text is UTF-8.
    with output.open("x", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)


def _report(line: str) -> None:
    print(" ".join(printable(line).split("\n")), file=sys.stderr)
