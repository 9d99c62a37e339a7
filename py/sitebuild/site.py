"""Putting the site together."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from sitebuild.downloads import write_download
from sitebuild.generate import generate, write
from sitebuild.library import write_library
from sitebuild.licences import licences
from sitebuild.manual_pages import write_manual
from sitebuild.openings import openings_of
from sitebuild.paths import HERE, ROOT, digest
from sitebuild.runtime import write_runtime
from treelab.labs.kit.lab import Lab, lab_names
from treelab.labs.kit.links import values_of
from treelab.lessons.reading import lesson_of


def build(site: Path) -> None:
    """Replace a folder with the finished site."""
    shutil.rmtree(site, ignore_errors=True)
    (assets := site / "assets").mkdir(parents=True)
    wheel = _write_wheel(site)
    generate()
    _write_downloads(assets)
    write("library.json", json.dumps({"wheel": wheel.name}))
    bundle = _node("bundle.js", assets, *lab_names())

    scripts = dict.fromkeys([*bundle["headStart"][1:], *bundle["files"]])
    # Without `async` it runs before embed.js, whose element would start Python at once.
    head_start = f'<script type="module" src="assets/{bundle["headStart"][0]}"></script>'
    preloads = f'<script type="module" async src="assets/{bundle["preload"]}"></script>'
    preloads += "".join(f'<link rel="modulepreload" href="assets/{name}">' for name in scripts)
    page = (ROOT / "index.html").read_text("utf-8")
    page = page.replace("<!-- head start -->", head_start).replace("<!-- preloads -->", preloads)
    (site / "index.html").write_text(page, "utf-8")
    for name in ("page.css", "icon.svg"):
        shutil.copy(ROOT / "static" / name, site)
    write_manual(site / "manual")
    _write_service_worker(site, but=wheel)
    (site / "licences.txt").write_text(licences(bundle["inputs"]), encoding="utf-8")


def _write_downloads(assets: Path) -> None:
    """Write Python, treelab and the labs' previews, and the manifests that list them."""
    openings = openings_of({lab: _opening_values(lab) for lab in lab_names()})
    runtime = write_runtime(assets)
    runtime["downloads"] |= write_library(assets, openings)
    write("runtime.json", json.dumps(runtime))
    previews = {
        lab: write_download(assets, f"{lab}-preview", opening.preview)
        for lab, opening in openings.items()
    }
    write("previews.json", json.dumps(previews))


def _opening_values(lab: str) -> dict[str, Any]:
    steps = lesson_of(lab).steps
    return values_of(Lab(lab), steps[0].keys) if steps else {}


def _write_wheel(site: Path) -> Path:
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
