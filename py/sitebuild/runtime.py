"""The Python that the browser downloads: Pyodide, the standard library, numpy and treelab.

Each download is a gzip of some files end to end. The page unpacks it, so its size does not rest on
the host's compression, its type cannot be wrong, and damage fails the gzip checksum.
"""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from sitebuild.paths import HERE, MODULES, ROOT, cached, digest

NUMPY = "numpy==2.6.0"
# Fetched by micropip on first use. None of them needs another package.
ON_DEMAND = {"micropip": "0.11.1", "chardet": "7.8.0", "python-calamine": "0.12.0"}
# Bundled files that are no part of start-up.
FETCHED_DATA = ("auto.json", "caravan.json", "meanings.toml")
BROWSER = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]


def download_wheels(step: str, requirements: list[str]) -> Path:
    """Return a folder with the browser's wheels of some packages."""

    def make(folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:"]
        subprocess.run([*pip, *BROWSER, "-d", folder, *requirements], check=True)

    return cached(step, requirements, make)


def numpy_wheel() -> Path:
    """Return numpy's own wheel for the browser."""
    return next(download_wheels("numpy", [NUMPY]).glob("*.whl"))


def on_demand_wheels() -> Path:
    """Return the folder of the wheels that micropip may install from the site."""
    return download_wheels("wheels", ["==".join(pin) for pin in ON_DEMAND.items()])


def _write_wheels(assets: Path) -> dict[str, Any]:
    """Copy those wheels into a folder, and return their entries for Pyodide's lock file."""
    packages = {}
    for name, version in ON_DEMAND.items():
        module = name.replace("-", "_")
        shutil.copy(wheel := next(on_demand_wheels().glob(f"{module}-*.whl")), assets)
        packages[name] = {
            "name": name,
            "version": version,
            "file_name": wheel.name,
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
            "install_dir": "site",
            "package_type": "package",
            "imports": [module],
            "depends": [],
            "unvendored_tests": False,
        }
    return packages


def _write_download(folder: Path, part: str, files: dict[str, Path]) -> None:
    contents = {path: file.read_bytes() for path, file in files.items()}
    packed = gzip.compress(b"".join(contents.values()), 9, mtime=0)
    name = f"{part}-{digest(packed)}.bin"
    (folder / name).write_bytes(packed)
    sizes = [[path, len(data)] for path, data in contents.items()]
    entry = {"url": name, "bytes": len(packed), "files": sizes}
    (folder / f"{part}.download").write_text(json.dumps(entry))


def _precompile(*arguments: str | Path) -> None:
    subprocess.run(["node", HERE / "precompile.js", *arguments], check=True, cwd=ROOT)


def _make_runtime(folder: Path) -> None:
    _precompile("runtime", folder, numpy_wheel().resolve())
    extensions = json.loads((folder / "index.json").read_text())["extensions"]
    core, extras = (
        {f"/lib/extensions/{name}.so": folder / f"{name}.so" for name in extensions[part]}
        for part in ("core", "extras")
    )
    _write_download(folder, "wasm", {"": MODULES / "pyodide" / "pyodide.asm.wasm"})
    _write_download(folder, "core", {"": folder / "core.zip"})
    _write_download(folder, "extensions", core)
    _write_download(folder, "extras", {"/lib/extras.zip": folder / "extras.zip", **extras})
    shutil.rmtree(folder / "numpy")


def _make_library(folder: Path) -> None:
    _precompile("library", folder, *FETCHED_DATA)
    for name in FETCHED_DATA:
        _write_download(folder, name, {"": ROOT / "py/treelab/data/bundled" / name})
    _write_download(folder, "treelab", {"/lib/treelab.zip": folder / "treelab.zip"})


def library_sources() -> list[Path]:
    """Return the files that treelab is made of."""
    files = (ROOT / "py" / "treelab").rglob("*")
    return sorted(file for file in files if file.suffix in (".py", ".json", ".toml"))


def write_runtime(assets: Path) -> dict[str, Any]:
    """Copy the downloads into a folder, and return the manifest that the worker reads."""
    tools = [
        *HERE.glob("precompile.*"),
        HERE / "runtime.py",
        HERE / "sitecustomize.py",
        MODULES / "pyodide" / "package.json",
    ]
    runtime = cached("runtime", sorted(tools), _make_runtime)
    sources = [*sorted(tools), HERE / "browser_imports.py", *library_sources()]
    downloads = {}
    for folder in (runtime, cached("library", sources, _make_library)):
        for entry in sorted(folder.glob("*.download")):
            downloads[entry.stem] = json.loads(entry.read_text())
            shutil.copy(folder / downloads[entry.stem]["url"], assets)
    lock = json.loads((MODULES / "pyodide" / "pyodide-lock.json").read_text())
    return {
        "downloads": downloads,
        "data": FETCHED_DATA,
        "extras": " ".join(json.loads((runtime / "index.json").read_text())["extras"]),
        "lock": {"info": lock["info"], "packages": _write_wheels(assets)},
        "pyodideVersion": json.loads((MODULES / "pyodide/package.json").read_text())["version"],
        "numpy": NUMPY.partition("==")[2],
    }
