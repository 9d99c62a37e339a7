"""`treelab export`: copy the site to a folder, touching only what an export wrote there."""

import hashlib
import json
from pathlib import Path

from treelab.errors import InputError

RECORD = ".treelab-export.json"
"""Lists the files that exports wrote, each with its checksum."""


def export_site(site: Path, folder: Path) -> None:
    """Write the site, or nothing at all if a file of someone else's is in the way.

    An earlier export's assets stay, since pages that are still open may ask for them.
    """
    files = {file.relative_to(site).as_posix(): file for file in site.rglob("*") if file.is_file()}
    written = _read_record(folder / RECORD)
    for name, source in files.items():
        target = folder / name
        blockers = [path for path in target.parents if path.exists() and not path.is_dir()]
        is_ours = target.is_file() and _checksum(target) in (written.get(name), _checksum(source))
        if blockers or target.is_symlink() or (target.exists() and not is_ours):
            raise InputError(
                f"{(blockers or [target])[0]} was not written by treelab export, or has been "
                "changed since. Nothing was written; move it, or choose another folder."
            )
    # The assets go first, so that a live site never names a file that is not there yet.
    for name in sorted(files, key=lambda name: not name.startswith("assets/")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name].read_bytes())
    written |= {name: _checksum(source) for name, source in files.items()}
    (folder / RECORD).write_text(json.dumps({"version": 1, "files": written}, indent=1))


def _read_record(path: Path) -> dict[str, str]:
    if not path.exists():
        return {}
    try:
        return dict(json.loads(path.read_text())["files"])
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is damaged. Choose another folder.") from None


def _checksum(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
