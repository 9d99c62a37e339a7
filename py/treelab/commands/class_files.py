"""What `--lesson` and `--data` add to the site."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import field
from pathlib import Path

from treelab.commands.lesson_file import LessonFile
from treelab.errors import InputError
from treelab.frozen import frozen


@frozen
class ClassFiles:
    """An instructor's lessons and data files. They are read afresh at every use."""

    lessons: Sequence[Path]
    data: Sequence[Path]
    _published: dict[str, bytes] = field(default_factory=dict)  # by the text, since it can be slow

    def check_names(self, site: Path) -> None:
        """Raise an error unless every file exists, and has a name of its own in the site."""
        taken = {path.name.lower(): path for path in site.iterdir()}
        for path in (*self.lessons, *self.data):
            if not path.is_file():
                raise InputError(f"There is no file {path}.")
            if (other := taken.setdefault(path.name.lower(), path)).resolve() != path.resolve():
                raise InputError(f"{path} would replace {other} in the site. Rename it.")
        for path in self.lessons:
            if path.suffix != ".toml":
                raise InputError(f"A lesson's name must end in .toml, unlike {path}.")
        for path in self.data:
            if path.suffix.lower() == ".toml":  # as data, a marked lesson would keep its answers
                raise InputError(f"{path} is a lesson, so give it by --lesson.")

    def read_lessons(self) -> list[LessonFile]:
        """Return the lessons."""
        return [LessonFile.read(path, self.data) for path in self.lessons]

    def data_files(self, lessons: Sequence[LessonFile]) -> dict[str, Path]:
        """Return, by their paths in the site, the files given and those that some lessons name."""
        files = {path.name: path for path in self.data}
        for lesson in lessons:
            for name, path in lesson.data_files().items():
                if name.lower().endswith(".toml"):
                    raise InputError(f"{lesson.path} names the lesson {name} as a data file.")
                if (other := files.setdefault(name, path)).resolve() != path.resolve():
                    raise InputError(f"{path} and {other} would both be {name}. Rename one.")
        return files

    def contents_of(self, name: str) -> bytes | None:
        """Return what a path in the site now holds, if it is one of these."""
        readable = []
        for path in self.lessons:
            if path.name == name:
                lesson = LessonFile.read(path, self.data)
                lesson.slips()
                if lesson.text not in self._published:
                    self._published[lesson.text] = lesson.published()
                return self._published[lesson.text]
            with suppress(InputError):  # the page is told when it asks for that lesson
                readable.append(LessonFile.read(path, self.data))
        file = self.data_files(readable).get(name)
        return file.read_bytes() if file else None
