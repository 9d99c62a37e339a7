"""An instructor's lesson on disk, the data files that it names, and the copy that students get."""

import tomllib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from treelab.data.datasets import DATASETS
from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.labs.kit.links import values_at
from treelab.lessons.lesson import Lesson
from treelab.lessons.reading import read_lesson, text_of
from treelab.teaching.answers import Screens, Solver
from treelab.teaching.checksums import checksums_of
from treelab.teaching.depends import measured_depends, plain_depends
from treelab.teaching.faults import Fault, at_question, slips_of
from treelab.teaching.steps import kind_of

SECRET_KEYS = ("answer", "tolerance", "explanation")


@frozen
class LessonFile:
    """A lesson that has been read, though perhaps not found free of faults."""

    path: Path
    text: str
    lesson: Lesson
    data: Sequence[Path]  # files that `--data` names

    @classmethod
    def read(cls, path: Path, data: Sequence[Path] = ()) -> "LessonFile":
        """Return the lesson at a path, or raise an error that names the file and its line."""
        if not path.is_file():
            raise InputError(f"There is no file {path}.")
        try:
            return cls(path, text := text_of(path), read_lesson(text), data)
        except InputError as problem:
            raise InputError(f"{path}: {problem}") from None

    @property
    def name(self) -> str:
        """What links and hand-ins call it."""
        return self.path.stem

    @cached_property
    def folders(self) -> dict[str, Path]:
        """By each file that its links name, the folder from which that name leads to it."""
        links = [
            step.keys_for(None, q) for step in self.lesson.steps for q in (None, *step.questions)
        ]
        names = {keys.get("data", "own") for keys in links} - {"own", *DATASETS}
        given = {file.name: file.parent for file in self.data}
        return {name: given.get(name, self.path.parent) for name in sorted(names) if "." in name}

    @property
    def solver(self) -> Solver:
        """What works out its answers."""
        return Solver(self.lesson, self.folders)

    def data_files(self) -> dict[str, Path]:
        """Return those of the files that it names which exist, by their paths in the site."""
        return {
            PurePosixPath(name).as_posix(): folder / name
            for name, folder in self.folders.items()
            if _is_within(name) and (folder / name).is_file()
        }

    @cached_property
    def checksums(self) -> dict[str, str]:
        """By question, the checksum of an answer that is given with this lesson and its data."""
        return checksums_of(self.lesson, {name: at / name for name, at in self.folders.items()})

    def missing_data(self) -> list[Fault]:
        """Return a fault for each step whose file cannot be found."""
        found = self.data_files()
        return [
            Fault(f"Step {number}", step.line, _missing(name, self.path.parent))
            for number, step in enumerate(self.lesson.steps, 1)
            for name in {step.keys_for(None, q).get("data", "") for q in (None, *step.questions)}
            if name in self.folders and PurePosixPath(name).as_posix() not in found
        ]

    def slips(self) -> list[Fault]:
        """Return the faults that it can be used with, or raise an error if it has others."""
        try:
            slips = slips_of(self.lesson)
            if missing := self.missing_data():
                raise InputError(str(missing[0]))
        except InputError as problem:
            raise InputError(f"{self.path}: {problem}") from None
        return slips

    def published(self) -> bytes:
        """Return it as students get it. A marked lesson loses its answers and its comments."""
        import tomli_w

        if not self.lesson.is_marked:
            return self.text.encode()
        contents, screens = tomllib.loads(self.text), Screens(self.folders)
        for table, step in zip(contents["step"], self.lesson.steps, strict=True):
            lab = values_at(step.keys)[0]
            for asked, question in zip(table.get("question", ()), step.questions, strict=True):
                try:
                    depends = plain_depends(lab, step, question)
                    if depends is None:
                        depends = measured_depends(screens.at(step.keys), question)
                except InputError as problem:
                    fault = at_question(question, str(problem))
                    raise InputError(f"{self.path}: {fault}") from None
                asked |= {"kind": kind_of(lab, question), "depends": depends}
                for key in SECRET_KEYS:
                    asked.pop(key, None)
        return tomli_w.dumps(contents | {"published": True}, multiline_strings=True).encode()


def _is_within(name: str) -> bool:
    path = PurePosixPath(name)
    return not (path.is_absolute() or ".." in path.parts or ":" in name or "\\" in name)


def _missing(name: str, folder: Path) -> str:
    if not _is_within(name):
        return f"The data file “{name}” must lie in the site's own folder, beside the lesson."
    return (
        f"The data file “{name}” is not in {folder.resolve()}. Put it there, or give it by --data."
    )
