"""Putting the site together."""

import base64
import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from sitebuild.generate import generate, spec_of, write
from sitebuild.licences import licences
from sitebuild.paths import HERE, ROOT, digest
from sitebuild.runtime import write_runtime
from treelab.labs.kit.links import DEFAULT_LAB, read_link
from treelab.lessons.text import fill
from treelab.packets import pack

LOOKS = ("all", "hide", "theme")
"""Keys that change nothing in an answer."""


def build(site: Path) -> None:
    """Replace a folder with the finished site."""
    shutil.rmtree(site, ignore_errors=True)
    (assets := site / "assets").mkdir(parents=True)
    wheel = _write_library(site)
    generate()
    write("runtime.json", json.dumps(write_runtime(assets)))
    write("library.json", json.dumps({"wheel": wheel.name}))
    write("preview.json", json.dumps(_preview()))
    bundle = _node("bundle.js", assets)

    scripts = dict.fromkeys([*bundle["headStart"][1:], *bundle["files"]])
    preloads = f'<script type="module" async src="assets/{bundle["headStart"][0]}"></script>'
    preloads += "".join(f'<link rel="modulepreload" href="assets/{name}">' for name in scripts)
    page = (ROOT / "index.html").read_text().replace("<!-- preloads -->", preloads)
    (site / "index.html").write_text(page)
    for name in ("page.css", "icon.svg"):
        shutil.copy(ROOT / "static" / name, site)
    _write_service_worker(site, but=wheel)
    (site / "licences.txt").write_text(licences(bundle["inputs"]), encoding="utf-8")


def _write_library(site: Path) -> Path:
    """Write the wheel that exported code installs. Without its hook, it has no site inside it."""
    hatchling = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--no-hooks"]
    subprocess.run([*hatchling, "--directory", site], cwd=ROOT, check=True)
    return next(site.glob("*.whl"))


def _node(script: str, *arguments: str | Path) -> Any:
    return json.loads(subprocess.check_output(["node", HERE / script, *arguments], cwd=ROOT))


def _preview() -> dict[str, Any]:
    """Return the landing lab's first answer, which carries no verdict of the reference."""
    lab, settings = read_link(f"lab={DEFAULT_LAB}")
    screen, spec = lab.screen(settings), spec_of(lab)
    facts = screen.facts()
    words = {name: fill(text, facts) for name, text in spec["steps"][0]["texts"].items()}
    text, buffer = pack({"result": screen.result, "serial": 0, "facts": facts, "words": words})
    return {
        "values": {key: getattr(settings, key) for key in spec["declarations"] if key not in LOOKS},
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
