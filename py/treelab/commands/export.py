"""`treelab export`: copy the site to a folder, touching only what an export wrote there."""

import hashlib
import json
import sys
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from treelab.commands.class_files import ClassFiles
from treelab.commands.scorm import export_scorm
from treelab.errors import InputError

RECORD = ".treelab-export.json"
"""Lists the files that exports wrote, each with its checksum."""


def export(site: Path, target: Path, class_files: ClassFiles, is_scorm: bool) -> None:
    """Write the site with an instructor's files, as a folder or as a SCORM package."""
    class_files.check_names(site)
    lessons = class_files.read_lessons()
    for lesson in lessons:
        for slip in lesson.slips():
            print(f"{lesson.path}: {slip}", file=sys.stderr)
    data = class_files.data_files(lessons)
    own = {file.relative_to(site).as_posix(): file for file in site.rglob("*") if file.is_file()}
    files = {name: file.read_bytes() for name, file in (data | own).items()}
    files |= {lesson.path.name: lesson.published() for lesson in lessons}
    if is_scorm:
        package = export_scorm(files, lessons, target)
        print(f"Wrote {package}. Add it to your course as a SCORM package.")
    else:
        write_site(files, target)
        print(f"Wrote the site to {target}. Upload that whole folder to any web host.")
        for lesson in lessons:
            without = ", without its answers" if lesson.lesson.is_marked else ""
            print(f"  {lesson.path.name}{without}: index.html#lesson={quote(lesson.name)}")
    for name in data:
        print(f"  {name}: a data file, which anyone who can open the site can read")


def write_site(files: Mapping[str, bytes], folder: Path) -> None:
    """Write some files, or nothing at all if a file of someone else's is in the way.

    An earlier export's assets and lessons stay, since students may still ask for them.
    """
    written = _read_record(folder / RECORD)
    for name, contents in files.items():
        target = folder / name
        blockers = [path for path in target.parents if path.exists() and not path.is_dir()]
        ours = (written.get(name), _checksum(contents))
        is_ours = target.is_file() and _checksum(target.read_bytes()) in ours
        if blockers or target.is_symlink() or (target.exists() and not is_ours):
            raise InputError(
                f"{(blockers or [target])[0]} was not written by treelab export, or has been "
                "changed since. Nothing was written; move it, or choose another folder."
            )
    # The assets go first, so that a live site never names a file that is not there yet.
    for name in sorted(files, key=lambda name: not name.startswith("assets/")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])
    written |= {name: _checksum(contents) for name, contents in files.items()}
    (folder / RECORD).write_text(json.dumps({"version": 1, "files": written}, indent=1))


def _read_record(path: Path) -> dict[str, str]:
    if not path.exists():
        return {}
    try:
        return dict(json.loads(path.read_text())["files"])
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is damaged. Choose another folder.") from None


def _checksum(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()
