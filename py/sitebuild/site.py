"""Putting the site together."""

import base64
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from sitebuild.licences import licences
from sitebuild.paths import HERE, ROOT, digest
from sitebuild.runtime import write_runtime
from treelab import bridge
from treelab.data.datasets import DATASETS
from treelab.labs.kit.catalogue import entry_of
from treelab.labs.kit.study import study_of

LANDING = "prune"


def build(site: Path) -> list[dict[str, Any]]:
    """Replace a folder with the finished site, and return the labs' declarations."""
    shutil.rmtree(site, ignore_errors=True)
    (assets := site / "assets").mkdir(parents=True)
    wheel = _write_library(site)
    with tempfile.TemporaryDirectory() as generated:

        def generate(name: str, data: object) -> None:
            Path(generated, f"{name}.json").write_text(json.dumps(data))

        generate("runtime", write_runtime(assets))
        generate("library", {"wheel": wheel.name})
        generate("catalogue", [entry_of(study_of({"data": name})) for name in DATASETS])
        labs = _node("declarations.js", generated)
        generate("preview", _preview(next(lab["fitted"] for lab in labs if lab["id"] == LANDING)))
        bundle = _node("bundle.js", generated, assets)

    scripts = dict.fromkeys([*bundle["headStart"][1:], *bundle["files"]])
    preloads = f'<script type="module" async src="assets/{bundle["headStart"][0]}"></script>'
    preloads += "".join(f'<link rel="modulepreload" href="assets/{name}">' for name in scripts)
    page = (ROOT / "index.html").read_text().replace("<!-- preloads -->", preloads)
    (site / "index.html").write_text(page)
    for name in ("page.css", "icon.svg"):
        shutil.copy(ROOT / "static" / name, site)
    _write_service_worker(site, but=wheel)
    (site / "licences.txt").write_text(licences(bundle["inputs"]), encoding="utf-8")
    return labs


def _write_library(site: Path) -> Path:
    """Write the wheel that exported code installs. Without its hook, it has no site inside it."""
    hatchling = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--no-hooks"]
    subprocess.run([*hatchling, "--directory", site], cwd=ROOT, check=True)
    return next(site.glob("*.whl"))


def _node(script: str, *arguments: str | Path) -> Any:
    return json.loads(subprocess.check_output(["node", HERE / script, *arguments], cwd=ROOT))


def _preview(settings: dict[str, Any]) -> dict[str, Any]:
    """Return the landing lab's first result, which carries no verdict of the reference."""
    first = next(each for each in bridge.lab_named(LANDING).run(settings) if isinstance(each, dict))
    text, buffer = bridge.pack({**first, "parity": None})
    return {
        "lab": LANDING,
        "settings": settings,
        "json": text,
        "buffer": base64.b64encode(buffer).decode(),
    }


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
