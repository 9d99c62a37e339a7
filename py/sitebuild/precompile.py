"""Runs inside Pyodide under Node, whose bytecode the host's Python cannot make.

`runtime` divides the standard library and numpy into tiers, of which start-up needs only the first.
`library` compiles some of treelab's modules.
"""

import ast
import importlib.util
import json
import marshal
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

from sitebuild.parts import file_set, index_of

STANDARD_LIBRARY = "/lib/python314.zip"
BEFORE_OUR_IMPORTER = (
    "encodings/__init__.pyc",
    "encodings/aliases.pyc",
    "encodings/utf_8.pyc",
    "importlib/__init__.pyc",
)
NEVER_NEEDED = (
    "/tests/",
    "_tests.",
    "numpy/_pyinstaller/",
    "/_examples/",
    "/_simd.",
)


def bytecode(source: bytes, path: str, optimize: int, has_lines: bool = True) -> bytes:
    """Return a .pyc file that is never checked against its source. The core's save 560 ms."""
    module = source if has_lines else _on_one_line(ast.parse(source))
    code = compile(module, path, "exec", dont_inherit=True, optimize=optimize)
    header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little")
    return header + importlib.util.source_hash(source) + marshal.dumps(code)


def _on_one_line(module: ast.Module) -> ast.Module:
    for node in ast.walk(module):
        if hasattr(node, "lineno"):
            vars(node).update(lineno=1, end_lineno=1, col_offset=0, end_col_offset=0)
    return module


def runtime(wheel: str, tiers: dict[str, list[str]], out: Path) -> None:
    """Write each tier's files, the archive that Python starts from, and the core's extensions."""
    parts: dict[str, dict[str, bytes]] = {tier: {} for tier in (*tiers, "extras")}
    for name, contents in _modules(STANDARD_LIBRARY, wheel):
        stem = name.split(".")[0]
        module = stem.removesuffix("/__init__").replace("/", ".")
        tier = next((tier for tier in tiers if module in tiers[tier]), "extras")
        if name.endswith(".so"):
            parts[tier][f"{stem}.so"] = contents
        else:
            parts[tier][f"{name}c"] = _compiled(contents, name, tier)
    homes = {path: tier for tier, files in parts.items() for path in files}

    core = parts.pop("core")
    for tier, files in parts.items():
        (out / f"{tier}.part").write_bytes(file_set(files))
    extensions = {path: core.pop(path) for path in list(core) if path.endswith(".so")}
    (out / "extensions").write_bytes(b"".join(extensions.values()))
    sizes = [[f"/lib/{path}", len(contents)] for path, contents in extensions.items()]
    (out / "extensions.json").write_text(json.dumps(sizes))

    first = {path: core.pop(path) for path in BEFORE_OUR_IMPORTER}
    for ours in ("sitecustomize.py", "browser_imports.py"):
        first[f"{ours}c"] = bytecode(Path("/py/sitebuild", ours).read_bytes(), ours, 2)
    first["core"] = file_set(core | {"index": index_of(homes)})
    with zipfile.ZipFile(out / "core.zip", "w") as archive:  # with no compression and no dates
        for path, contents in first.items():
            archive.writestr(zipfile.ZipInfo(path), contents)


def _modules(*archives: str) -> Iterator[tuple[str, bytes]]:
    """Yield the path and the contents of each module of some archives."""
    for source in archives:
        with zipfile.ZipFile(source) as archive:
            for name in archive.namelist():
                is_needed = not any(part in name for part in NEVER_NEEDED)
                if is_needed and name.endswith((".py", ".so")):
                    yield name, archive.read(name)


def _compiled(source: bytes, name: str, tier: str) -> bytes:
    """Return the bytecode of a module of the standard library or numpy."""
    if "/_add_newdocs" in name:  # these only add docstrings to numpy, 65 kB of them
        source = b""
    # The core is 550 kB less to fetch without docstrings, and 100 kB less without line numbers.
    optimize = 0 if "pyodide" in name else 2  # Pyodide reads its own docstrings
    return bytecode(source, name, optimize, has_lines=tier != "core")


def library(root: Path, paths: list[str], out: Path) -> None:
    """Write the bytecode of each module, under its place in the list."""
    for number, path in enumerate(paths):
        (out / str(number)).write_bytes(bytecode((root / path).read_bytes(), f"/lib/{path}", 0))


if __name__ == "__main__":
    if sys.argv[1] == "runtime":
        runtime("/wheel/" + sys.argv[2], json.loads(sys.argv[3]), Path("/out"))
    else:
        library(Path("/py"), sys.argv[2:], Path("/out"))
