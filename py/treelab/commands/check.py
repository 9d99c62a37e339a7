"""`treelab lesson check`: find what would go wrong with a lesson, before a class does."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from treelab.checks import check_whole
from treelab.commands.lesson_file import LessonFile
from treelab.commands.progress import map_with_bar
from treelab.errors import InputError
from treelab.lessons.lesson import Question
from treelab.lessons.marking import Key
from treelab.lessons.numbers import counted
from treelab.lessons.students import seed_of
from treelab.teaching.answers import Keys, Solver
from treelab.teaching.faults import Fault, at_question, faults_of


def check(options: argparse.Namespace) -> None:
    """Print each lesson's faults, and end with status 1 if there is any."""
    n_students = check_whole("--students", options.students, 1, 10_000)
    n_faults = sum(_check_one(path, options.data, n_students) for path in options.files)
    if n_faults:
        sys.exit(1)


def _check_one(path: Path, data: list[Path], n_students: int) -> int:
    try:
        file = LessonFile.read(path, data)
    except InputError as problem:
        print(problem)
        return 1
    lesson = file.lesson
    faults = faults_of(lesson) + file.missing_data()
    students = [f"student{n}" for n in range(1, n_students + 1)] if lesson.is_personal else [""]
    found, notes = _trials(file, students, [fault.line for fault in faults if fault.is_fatal])
    faults = sorted(faults + found, key=lambda fault: fault.line)
    for line in (*faults, *(f"Note. {note}" for note in notes)):
        print(f"{path}: {line}")
    points = sum(each.points for each in lesson.questions if each.answer is not None)
    size = [counted(len(lesson.steps), "step"), counted(len(lesson.questions), "question")]
    tried = f", tried as {counted(n_students, 'student')}" if lesson.is_personal else ""
    verdict = counted(len(faults), "fault") if faults else "no fault"
    print(f"{path}: {verdict} in {', '.join(size)} and {counted(points, 'point')}{tried}.")
    return len(faults)


def _trials(
    file: LessonFile, students: list[str], fatal_lines: list[int]
) -> tuple[list[Fault], list[Fault]]:
    """Run the steps that have no fatal fault. Return what goes wrong, and what is worth a note."""
    steps = {
        number: step
        for number, step in enumerate(file.lesson.steps, 1)
        if not {step.line, *(question.line for question in step.questions)} & set(fatal_lines)
    }
    solver = Solver(replace(file.lesson, steps=list(steps.values())), file.folders)
    seeds = [seed_of(student) if student else None for student in students]
    trials = dict(zip(students, map_with_bar("Checking", solver.trial, seeds), strict=True))
    faults, notes = list[Fault](), list[Fault]()

    def omitted(name: int | str) -> str:
        cut = {who: each.omissions[name] for who, each in trials.items() if name in each.omissions}
        return _for_some(cut, students) if cut else ""

    for place, (number, step) in enumerate(steps.items(), 1):
        failed = {who: it.failures[place] for who, it in trials.items() if place in it.failures}
        if failed:
            faults.append(Fault(f"Step {number}", step.line, _for_some(failed, students)))
            continue
        if why := omitted(place):
            notes.append(Fault(f"Step {number}", step.line, why))
        faults += [at_question(each, why) for each in step.questions if (why := omitted(each.id))]
        for question in (each for each in step.questions if each.answer is not None):
            for fault in _of_keys(question, {who: each.keys for who, each in trials.items()}):
                (faults if fault.is_fatal else notes).append(fault)
    return faults, notes


def _of_keys(question: Question, by_student: dict[str, Keys]) -> Iterator[Fault]:
    found = {student: keys[question.id] for student, keys in by_student.items()}
    if lacking := {student: why for student, why in found.items() if isinstance(why, str)}:
        yield at_question(question, f"It has no answer. {_for_some(lacking, list(found))}")
        return
    keys = [key for key in found.values() if isinstance(key, Key)]
    if coarse := [key.shown for key in keys if not key.accepts(key.shown)]:
        what = f"The page shows {coarse[0]}, which is not within its tolerance."
        yield at_question(question, what, is_fatal=question.tolerance == 0)
    is_shared = len(keys) > 2 and all(key.accepts(keys[0].shown) for key in keys)
    if is_shared and question.answer_facts and not question.choices:
        yield at_question(question, f"{keys[0].shown} is right for every student tried.", False)


def _for_some(reasons: dict[str, str], students: list[str]) -> str:
    student, why = next(iter(reasons.items()))
    if not student:
        return why
    share = f"{len(reasons)} of {len(students)} students"
    return f"{why} That is so for {share}, such as “{student}” (seed {seed_of(student)})."
