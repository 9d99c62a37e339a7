"""Runs inside Pyodide under Node, whose bytecode the host's Python cannot make.

`runtime` divides the standard library and numpy into a core that start-up needs and the rest.
`library` packs treelab, with its source so that students can read it.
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


def runtime(wheel: str, needed: list[str], out: Path) -> None:
    """Write core.zip, extras.zip, the extension modules, and an index of which is where."""
    archives: dict[str, dict[str, bytes]] = {"core": {}, "extras": {}}
    extensions: dict[str, list[str]] = {"core": [], "extras": []}
    extras = []
    for source in (STANDARD_LIBRARY, wheel):
        with zipfile.ZipFile(source) as archive:
            for name in archive.namelist():
                if not name.endswith((".py", ".so")) or any(part in name for part in NEVER_NEEDED):
                    continue
                module = name.split(".")[0].removesuffix("/__init__").replace("/", ".")
                part = "core" if module in needed else "extras"
                extras += [module] * (part == "extras")
                if name.endswith(".so"):
                    (out / f"{module}.so").write_bytes(archive.read(name))
                    extensions[part].append(module)
                else:
                    # Without docstrings the core is 550 kB less to fetch. Pyodide reads its own.
                    optimize = 0 if "pyodide" in name else 2
                    # These only add docstrings to numpy: 65 kB, which is 50 ms at 10 Mbit/s.
                    source_code = b"" if "/_add_newdocs" in name else archive.read(name)
                    archives[part][name + "c"] = bytecode(source_code, name, optimize)
    first = Path("/py/sitebuild/sitecustomize.py").read_bytes()
    archives["core"]["sitecustomize.pyc"] = bytecode(first, "sitecustomize.py", 2)
    for part, files in archives.items():
        write_archive(out / f"{part}.zip", files)
    (out / "index.json").write_text(json.dumps({"extensions": extensions, "extras": extras}))


def library(root: Path, out: Path, fetched: list[str]) -> None:
    """Write treelab.zip, without the bundled files that are fetched when they are used."""
    files = {}
    for path in (root / "treelab").rglob("*"):
        name = str(path.relative_to(root))
        if path.suffix in (".py", ".json", ".toml") and "/commands/" not in name:
            if path.parent.name == "bundled" and path.name in fetched:
                continue
            files[name] = path.read_bytes()
            if path.suffix == ".py":
                files[name + "c"] = bytecode(files[name], f"/lib/treelab.zip/{name}", 0)
    source = (root / "sitebuild/browser_imports.py").read_bytes()
    files["browser_imports.pyc"] = bytecode(source, "browser_imports.py", 2)
    write_archive(out / "treelab.zip", files)


if __name__ == "__main__":
    if sys.argv[1] == "runtime":
        runtime("/wheel/" + sys.argv[2], sys.argv[3].split(), Path("/out"))
    else:
        library(Path("/py"), Path("/out"), sys.argv[2:])
