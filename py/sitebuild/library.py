"""treelab as the browser downloads it: only what a lab needs to open comes before it opens.

treelab     what `bridge` imports, and an index of every other file
lab-NAME    a lab's folder, and whatever else it used in working out its preview
library     the other modules
lessons     the labs' own lessons and the glossary, which an instructor's lesson builds on
sources     what students read
data-FILE   a bundled file
"""

import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from sitebuild.downloads import Download, write_download
from sitebuild.openings import Opening
from sitebuild.parts import file_set, index_of
from sitebuild.paths import CACHE, PY, ROOT, digest, forget_unused
from sitebuild.runtime import PRECOMPILER


def write_library(assets: Path, openings: dict[str, Opening]) -> dict[str, Download]:
    """Put the downloads in a folder, and return them by name."""
    files = _sources()
    files |= _bytecode({path: text for path, text in files.items() if path.endswith(".py")})
    first = set.intersection(*(set(opening.used) for opening in openings.values()))
    homes = {path: "treelab" if path in first else _home_of(path, openings) for path in files}
    parts = defaultdict[str, dict[str, bytes]](dict)
    for path, home in homes.items():
        parts[home][path] = files[path]
    for lab, opening in openings.items():
        parts[f"lab-{lab}"] |= {path: files[path] for path in set(opening.used) - first}
    parts["treelab"]["index"] = index_of(homes)
    return {
        name: write_download(assets, name, file_set(part), is_brotli=name == "treelab")
        for name, part in parts.items()
    }


def _sources() -> dict[str, bytes]:
    found = (
        file for file in (PY / "treelab").rglob("*") if file.suffix in (".py", ".json", ".toml")
    )
    paths = sorted(file.relative_to(PY).as_posix() for file in found)
    return {path: (PY / path).read_bytes() for path in paths if "/commands/" not in path}


def _home_of(path: str, labs: dict[str, Opening]) -> str:
    """Return the download that is fetched when a file is wanted and has not come yet."""
    _, *folders, name = path.split("/")
    if "bundled" in folders:
        return f"data-{name}"
    if folders == ["lessons"] and name.endswith(".toml"):
        return "lessons"
    if not name.endswith(".pyc"):
        return "sources"
    is_of_lab = len(folders) > 1 and folders[0] == "labs" and folders[1] in labs
    return f"lab-{folders[1]}" if is_of_lab else "library"


def _bytecode(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Return each module compiled. Pyodide is started only for those that have changed."""
    (folder := CACHE / "bytecode").mkdir(parents=True, exist_ok=True)
    tools = digest(*(file.read_bytes() for file in PRECOMPILER)).encode()
    places = {path: folder / digest(tools, path.encode(), text) for path, text in sources.items()}
    if changed := [path for path, place in places.items() if not place.exists()]:
        with tempfile.TemporaryDirectory(dir=CACHE) as out:
            command = ["node", str(PRECOMPILER[0]), "library", out, *changed]
            subprocess.run(command, check=True, cwd=ROOT)
            for number, path in enumerate(changed):
                Path(out, str(number)).replace(places[path])
    for place in places.values():
        place.touch()
    forget_unused("bytecode/*")
    return {f"{path}c": place.read_bytes() for path, place in places.items()}
