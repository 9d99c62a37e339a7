"""The licence of everything that the site bundles, as one text."""

import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from sitebuild.paths import MODULES, ROOT
from sitebuild.runtime import numpy_wheel, on_demand_wheels

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
SERVICE_WORKER_PACKAGES = {
    "workbox-core",
    "workbox-precaching",
    "workbox-routing",
    "workbox-strategies",
}


def licences(bundled_files: list[str]) -> str:
    """Return every notice under a heading, given the files that went into the scripts."""
    own = [ROOT / "LICENSE", ROOT / "py/treelab/data/bundled/CREDITS.md"]
    own += sorted((ROOT / "static" / "licences").iterdir())
    parts = [(file.stem.replace("LICENSE", "Tree Lab"), file.read_text("utf-8")) for file in own]
    for wheel in (numpy_wheel(), *sorted(on_demand_wheels().glob("*.whl"))):
        parts += _wheel_licences(wheel)
    found = (re.findall(r"node_modules/((?:@[^/]+/)?[^/]+)", file) for file in bundled_files)
    packages = {names[-1] for names in found if names} | SERVICE_WORKER_PACKAGES
    parts += [_package_licence(name) for name in sorted(packages - {"pyodide"})]
    return "\n\n".join(
        f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text.strip()}" for title, text in parts
    )


def _wheel_licences(wheel: Path) -> Iterator[tuple[str, str]]:
    title = " ".join(wheel.name.split("-")[:2])
    with zipfile.ZipFile(wheel) as archive:
        names = [n for n in archive.namelist() if ".dist-info/" in n and _LICENCE_FILE.search(n)]
        if not names:
            raise FileNotFoundError(f"{wheel.name} has no licence file.")
        for name in names:
            if text := archive.read(name).decode(errors="replace"):
                yield f"{title}: {name.partition('.dist-info/')[2]}", text


def _package_licence(name: str) -> tuple[str, str]:
    folder = MODULES / name
    about = json.loads((folder / "package.json").read_text("utf-8"))
    files = [file for file in sorted(folder.iterdir()) if _LICENCE_FILE.match(file.name)]
    if not files:
        raise FileNotFoundError(f"The package {name} has no licence file.")
    return f"{name} {about['version']}", "\n\n".join(file.read_text("utf-8") for file in files)
