"""The Python that the browser downloads: Pyodide, the standard library, numpy and some wheels."""

import hashlib
import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from sitebuild.downloads import write_download
from sitebuild.paths import HERE, MODULES, ROOT, cached

NUMPY = "numpy==2.6.0"
# Fetched by micropip on first use. None of them needs another package.
ON_DEMAND = {"micropip": "0.11.1", "chardet": "7.8.0", "python-calamine": "0.12.0"}
BROWSER = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]
PYODIDE = MODULES / "pyodide"
PRECOMPILER = (HERE / "precompile.js", HERE / "precompile.py", PYODIDE / "package.json")
DECODER = MODULES / "brotli-dec-wasm" / "pkg" / "brotli_dec_wasm_bg.wasm"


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


def _precompile(folder: Path) -> None:
    command: list[str | Path] = ["node", PRECOMPILER[0], "runtime", folder, numpy_wheel().resolve()]
    subprocess.run(command, check=True, cwd=ROOT)
    shutil.rmtree(folder / "numpy")


def write_runtime(assets: Path) -> dict[str, Any]:
    """Put the downloads in a folder, and return the manifest that the worker reads."""
    ours = (HERE / name for name in ("sitecustomize.py", "browser_imports.py", "parts.py"))
    folder = cached("runtime", (*PRECOMPILER, *ours, NUMPY), _precompile)
    start_up = {
        "wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "core": (folder / "core.zip").read_bytes(),
        "extensions": (folder / "extensions").read_bytes(),
    }
    with ThreadPoolExecutor() as pool:  # Brotli takes most of a minute, once
        write = partial(write_download, assets, is_brotli=True)
        downloads = dict(zip(start_up, pool.map(write, start_up, start_up.values()), strict=True))
    downloads["decoder"] = write_download(assets, "decoder", DECODER.read_bytes())
    for tier in sorted(folder.glob("*.part")):
        downloads[tier.stem] = write_download(assets, tier.stem, tier.read_bytes())
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text())
    return {
        "downloads": downloads,
        "extensions": json.loads((folder / "extensions.json").read_text()),
        "lock": {"info": lock["info"], "packages": _write_wheels(assets)},
        "pyodideVersion": json.loads((PYODIDE / "package.json").read_text())["version"],
        "numpy": NUMPY.partition("==")[2],
    }
