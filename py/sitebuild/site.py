"""Putting the site together."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from sitebuild.generate import generate, write
from sitebuild.licences import licences
from sitebuild.manual_pages import write_manual
from sitebuild.paths import HERE, ROOT, digest
from sitebuild.previews import PREVIEWS, preview_of
from sitebuild.runtime import write_runtime


def build(site: Path) -> None:
    """Replace a folder with the finished site."""
    shutil.rmtree(site, ignore_errors=True)
    (assets := site / "assets").mkdir(parents=True)
    wheel = _write_library(site)
    generate()
    write("runtime.json", json.dumps(write_runtime(assets)))
    write("library.json", json.dumps({"wheel": wheel.name}))
    for lab in PREVIEWS:
        write(f"{lab}-preview.json", json.dumps(preview_of(lab)))
    bundle = _node("bundle.js", assets, *PREVIEWS)

    scripts = dict.fromkeys([*bundle["headStart"][1:], *bundle["files"]])
    preloads = "".join(
        f'<script type="module" async src="assets/{name}"></script>'
        for name in (bundle["preload"], bundle["headStart"][0])
    )
    preloads += "".join(f'<link rel="modulepreload" href="assets/{name}">' for name in scripts)
    page = (ROOT / "index.html").read_text().replace("<!-- preloads -->", preloads)
    (site / "index.html").write_text(page)
    for name in ("page.css", "icon.svg"):
        shutil.copy(ROOT / "static" / name, site)
    write_manual(site / "manual")
    _write_service_worker(site, but=wheel)
    (site / "licences.txt").write_text(licences(bundle["inputs"]), encoding="utf-8")


def _write_library(site: Path) -> Path:
    """Write the wheel that exported code installs. Without its hook, it has no site inside it."""
    hatchling = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--no-hooks"]
    subprocess.run([*hatchling, "--directory", site], cwd=ROOT, check=True)
    return next(site.glob("*.whl"))


def _node(script: str, *arguments: str | Path) -> Any:
    return json.loads(subprocess.check_output(["node", HERE / script, *arguments], cwd=ROOT))


def _write_service_worker(site: Path, but: Path) -> None:
    """Assets have their contents in their names; the other files need a revision."""
    files = [
        {
            "url": file.relative_to(site).as_posix(),
            "revision": None if file.parent.name == "assets" else digest(file.read_bytes()),
        }
        for file in sorted(site.rglob("*"))
        if file.is_file() and file != but
    ]
    _node("service-worker.js", site / "offline.js", json.dumps(files))
