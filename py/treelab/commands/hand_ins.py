"""Finding and reading hand-ins, in files, folders and zips. Nothing in one is trusted or run."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path, PurePath
from typing import IO, Any

from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.lessons.students import normal_id

VERSION = 1
MAX_BYTES = 5_000_000
MAX_ZIP_DEPTH = 2  # a platform's zip may hold a student's


@frozen
class HandIn:
    """One student's answers."""

    where: str
    changed: tuple[int, ...]  # when, by the file system or the zip and not by the file itself
    lesson: str
    student: str  # as they typed it
    answers: dict[str, str]
    checksums: dict[str, str]  # by question, as the lesson had them when it was answered
    code: str


@frozen
class Unreadable:
    """A file that is no hand-in."""

    where: str
    why: str


def hand_ins_at(path: Path) -> Iterator[HandIn | Unreadable]:
    """Yield what each file at a path turns out to be."""
    if not path.exists():
        yield Unreadable(str(path), "there is no such file or folder")
        return
    within = sorted(each for each in path.rglob("*") if not _is_litter(each.relative_to(path)))
    for file in (each for each in within if each.is_file()) if path.is_dir() else [path]:
        try:
            changed = datetime.fromtimestamp(file.stat().st_mtime)
            with file.open("rb") as opened:
                yield from _in_file(
                    opened, str(file), (*changed.timetuple()[:6], changed.microsecond)
                )
        except OSError as problem:
            yield Unreadable(str(file), problem.strerror or str(problem))


def _is_litter(path: PurePath) -> bool:
    """Return whether an operating system left a file, and no student."""
    return any(part.startswith(".") or part in ("__MACOSX", "Thumbs.db") for part in path.parts)


def _in_file(
    file: IO[bytes], where: str, changed: tuple[int, ...], depth: int = 0
) -> Iterator[HandIn | Unreadable]:
    if where.lower().endswith(".zip") and depth < MAX_ZIP_DEPTH:
        yield from _in_zip(file, where, depth)
        return
    try:
        yield _parsed(_limited(file), where, changed)
    except InputError as problem:
        yield Unreadable(where, str(problem))


def _in_zip(file: IO[bytes], where: str, depth: int) -> Iterator[HandIn | Unreadable]:
    try:
        archive = zipfile.ZipFile(file)
    except Exception:  # zipfile meets damage with errors of many kinds
        yield Unreadable(where, "it is a damaged zip")
        return
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        if member.is_dir() or _is_litter(PurePath(member.filename)):
            continue
        inside = f"{where}/{member.filename}"
        try:
            with archive.open(member) as opened:
                contents = io.BytesIO(_limited(opened))
        except InputError as problem:
            yield Unreadable(inside, str(problem))
        except Exception:
            yield Unreadable(inside, "it is damaged, or has a password")
        else:
            yield from _in_file(contents, inside, member.date_time, depth + 1)


def _limited(file: IO[bytes]) -> bytes:
    if len(contents := file.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise InputError("it is larger than the limit of 5 MB")
    return contents


def _parsed(contents: bytes, where: str, changed: tuple[int, ...]) -> HandIn:
    try:
        saved = json.loads(contents)
    except (ValueError, RecursionError):
        is_cut = b'"lesson"' in contents[:1000]
        raise InputError("it is cut short or damaged" if is_cut else "it is not JSON") from None
    needed = ("version", "lesson", "student", "answers")
    if lacking := [key for key in needed if not isinstance(saved, dict) or key not in saved]:
        raise InputError(f"it lacks “{lacking[-1]}”")
    if saved["version"] != VERSION:
        raise InputError(f"its version is not {VERSION}")
    answers, checksums = _by_question(saved, "answers"), _by_question(saved, "checksums")
    student = _as_text(saved["student"]).strip()
    try:
        normal_id(student)
    except InputError:
        raise InputError("it has no usable student ID") from None
    lesson, code = _as_text(saved["lesson"]), _as_text(saved.get("code"))
    return HandIn(where, changed, lesson, student, answers, checksums, code)


def _by_question(saved: dict[str, Any], key: str) -> dict[str, str]:
    if not isinstance(entries := saved.get(key, {}), dict):
        raise InputError(f"its “{key}” are not by question")
    return {name: _as_text(entry) for name, entry in entries.items()}


def _as_text(value: Any) -> str:
    """Return text or a number as text, with nothing in it that a terminal would act on."""
    is_plain = isinstance(value, str | int | float) and not isinstance(value, bool)
    return printable(str(value)) if is_plain else ""


def printable(text: str) -> str:
    """Return some text with its control characters, other than tabs and line ends, as U+FFFD."""
    return re.sub("[\0-\b\v-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", text.replace("\r\n", "\n"))
