"""Each lab's opening step, run at build time for its preview and to learn which files it uses.

An opening is kept until one of the files that it read has changed. Run as a program, this works
out those that are not kept, each in a process that has imported only what every lab does.
"""

import json
import multiprocessing
import pkgutil
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from sitebuild.paths import CACHE, PY, cached, digest
from treelab.labs.kit.lab import Lab, Screen

SECONDS = 0.3
"""Of the processor's time. A lab that takes longer is previewed by a partial result."""


@dataclass(frozen=True)
class Opening:
    preview: bytes
    used: list[str]  # the files that the browser will want, with modules as .pyc


def openings_of(labs: dict[str, dict[str, Any]]) -> dict[str, Opening]:
    """Return some labs' openings, given the settings that each one's first step sets."""
    _digest_of.cache_clear()
    if changed := {lab: values for lab, values in labs.items() if not _kept(lab)}:
        subprocess.run([sys.executable, "-m", __name__, json.dumps(changed)], cwd=PY, check=True)
    openings = {}
    for lab in labs:
        folder = _kept(lab)
        assert folder, "A file changed during the build."
        used = json.loads((folder / "used.json").read_text())
        openings[lab] = Opening((folder / "preview").read_bytes(), used)
    return openings


def _kept(lab: str) -> Path | None:
    for folder in CACHE.glob(f"opening-{lab}-*"):
        inputs = json.loads((folder / "inputs.json").read_text())
        if all(_digest_of(path) == was for path, was in inputs.items()):
            folder.touch()
            return folder
    return None


@cache
def _digest_of(path: str) -> str | None:
    file = PY / path
    return digest(np.__version__.encode(), file.read_bytes()) if file.is_file() else None


def _our_modules() -> list[str]:
    """Return the file of each of our modules that has been imported."""
    ours = (each for name, each in sys.modules.items() if name.startswith(("treelab", "sitebuild")))
    return [Path(each.__file__ or "").relative_to(PY).as_posix() for each in ours]


def _noting_data_files() -> set[str]:
    """Return a set to which each data file is added as it is read."""
    files, get_data = set[str](), pkgutil.get_data

    def get_and_note(package: str, resource: str) -> bytes | None:
        files.add(f"{package.replace('.', '/')}/{resource}")
        return get_data(package, resource)

    pkgutil.get_data = get_and_note
    return files


def _work_out(name: str, values: dict[str, Any]) -> None:
    import_module("treelab.bridge")
    lab, data_files = Lab(name), _noting_data_files()
    settings = lab.settings(values)
    task, deadline = lab.start(settings), time.process_time() + SECONDS
    while not task.is_done and (task.result is None or time.process_time() < deadline):
        task.advance(0)
    screen = Screen(lab, settings, task.result)
    screen.facts()
    modules = (path for path in _our_modules() if path.startswith("treelab/"))
    used = sorted({*(f"{path}c" for path in modules), *data_files})

    preview = import_module("sitebuild.previews").preview_of(screen, task.is_settled)
    paths = sorted({*_our_modules(), *data_files, "sitebuild/openings.py"})
    inputs = json.dumps({path: _digest_of(path) for path in paths})

    def write(folder: Path) -> None:
        (folder / "preview").write_bytes(preview)
        (folder / "used.json").write_text(json.dumps(used))
        (folder / "inputs.json").write_text(inputs)

    cached(f"opening-{name}", [inputs], write)


if __name__ == "__main__":
    import_module("treelab.bridge")  # once, where processes are forked
    with multiprocessing.Pool(maxtasksperchild=1) as pool:
        pool.starmap(_work_out, json.loads(sys.argv[1]).items(), chunksize=1)
