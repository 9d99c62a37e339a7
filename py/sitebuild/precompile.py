"""Runs inside Pyodide under Node, whose bytecode the host's Python cannot make.

`runtime` divides the standard library and numpy into tiers, of which start-up needs only the first.
`library` compiles some of treelab's modules.
"""

import importlib.util
import json
import marshal
import sys
import zipfile
from pathlib import Path

STANDARD_LIBRARY = "/lib/python314.zip"
NEVER_NEEDED = (
    "/tests/",
    "_tests.",
    "numpy/_pyinstaller/",
    "/_examples/",
    "/_simd.",
)


def bytecode(source: bytes, path: str, optimize: int) -> bytes:
    """Return a .pyc file that is never checked against its source. The core's save 560 ms."""
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little")
    return header + importlib.util.source_hash(source) + marshal.dumps(code)


def write_archive(path: Path, files: dict[str, bytes]) -> None:
    """Write a zip with no compression and no dates; the whole of it is compressed later."""
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])


def runtime(wheel: str, tiers: dict[str, list[str]], out: Path) -> None:
    """Write each tier's zip, the extension modules, and an index of which is where."""
    archives: dict[str, dict[str, bytes]] = {tier: {} for tier in (*tiers, "extras")}
    extensions: dict[str, list[str]] = {tier: [] for tier in archives}
    modules: dict[str, list[str]] = {tier: [] for tier in archives}
    for source in (STANDARD_LIBRARY, wheel):
        with zipfile.ZipFile(source) as archive:
            for name in archive.namelist():
                if not name.endswith((".py", ".so")) or any(part in name for part in NEVER_NEEDED):
                    continue
                module = name.split(".")[0].removesuffix("/__init__").replace("/", ".")
                part = next((tier for tier in tiers if module in tiers[tier]), "extras")
                modules[part].append(module)
                if name.endswith(".so"):
                    (out / f"{module}.so").write_bytes(archive.read(name))
                    extensions[part].append(module)
                else:
                    # Without docstrings the core is 550 kB less to fetch. Pyodide reads its own.
                    optimize = 0 if "pyodide" in name else 2
                    # These only add docstrings to numpy: 65 kB, which is 50 ms at 10 Mbit/s.
                    source_code = b"" if "/_add_newdocs" in name else archive.read(name)
                    archives[part][name + "c"] = bytecode(source_code, name, optimize)
    for ours in ("sitecustomize.py", "browser_imports.py"):
        archives["core"][f"{ours}c"] = bytecode(Path("/py/sitebuild", ours).read_bytes(), ours, 2)
    for part, files in archives.items():
        write_archive(out / f"{part}.zip", files)
    (out / "index.json").write_text(json.dumps({"extensions": extensions, "modules": modules}))


def library(root: Path, paths: list[str], out: Path) -> None:
    """Write the bytecode of each module, under its place in the list."""
    for number, path in enumerate(paths):
        (out / str(number)).write_bytes(bytecode((root / path).read_bytes(), f"/lib/{path}", 0))


if __name__ == "__main__":
    if sys.argv[1] == "runtime":
        runtime("/wheel/" + sys.argv[2], json.loads(sys.argv[3]), Path("/out"))
    else:
        library(Path("/py"), sys.argv[2:], Path("/out"))
