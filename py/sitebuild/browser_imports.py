"""Imports the standard library, numpy and treelab from memory, in the browser's Python.

Each further part is fetched when it is first wanted. An `import` cannot wait, so those fetches
block. `runtime.py` and `library.py` make the parts. Until this has run, there is little to import.
"""

import marshal
import os
import site
import sys
import zlib
from importlib import machinery

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

LIBRARY = "/lib/"
PYC_HEADER_BYTES = 16
GZIP = 31


class Importer:
    """Finds and loads modules, with their source and their data where the site has those."""

    fetch: "Callable[[str], Any]"

    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}
        self._homes: dict[str, str] = {}  # the download that holds each file

    def add(self, part: bytes) -> None:
        """Take in the files of a download, and any index of further files that it has."""
        self._files |= marshal.loads(part)
        if index := self._files.pop("index", None):
            self._homes |= marshal.loads(index)

    def find_spec(
        self, name: str, path: object = None, target: object = None
    ) -> machinery.ModuleSpec | None:
        stem = name.replace(".", "/")
        if f"{stem}.so" in self._homes:
            return self._extension_spec(name, f"{LIBRARY}{stem}.so")
        for file, is_package in ((f"{stem}/__init__.py", True), (f"{stem}.py", False)):
            if f"{file}c" in self._homes:
                loader: Any = self
                spec = machinery.ModuleSpec(name, loader, origin=LIBRARY + file)
                spec.submodule_search_locations = [LIBRARY + stem] if is_package else None
                spec.has_location = True
                return spec
        return None

    def _extension_spec(self, name: str, file: str) -> machinery.ModuleSpec:
        """Compiled code can be loaded only from a file. The worker has written the first few."""
        if not os.path.exists(file):
            contents = self.get_data(file)
            os.makedirs(os.path.dirname(file), exist_ok=True)
            with open(file, "wb") as out:
                out.write(contents)
        spec = machinery.ModuleSpec(name, machinery.ExtensionFileLoader(name, file), origin=file)
        spec.has_location = True
        return spec

    def create_module(self, spec: machinery.ModuleSpec) -> None:
        return None

    def exec_module(self, module: "ModuleType") -> None:
        exec(marshal.loads(self.get_data(f"{module.__file__}c")[PYC_HEADER_BYTES:]), vars(module))

    def get_data(self, file: str) -> bytes:
        path = file.removeprefix(LIBRARY)
        if path not in self._homes:
            raise FileNotFoundError(file)
        if path not in self._files:
            self._fetch_part(self._homes[path])
        return self._files[path]

    def _fetch_part(self, name: str) -> None:
        try:
            self.add(zlib.decompress(self.fetch(name).to_bytes(), GZIP))
        except Exception as error:
            from treelab.errors import InputError

            said = f"The site's part “{name}” could not be fetched. Check the connection."
            raise InputError(said) from error

    def get_source(self, name: str) -> str | None:
        spec = self.find_spec(name)
        try:
            return self.get_data(f"{spec and spec.origin}").decode()
        except FileNotFoundError:  # only treelab comes with its source
            return None
        except ValueError as error:  # a traceback can do without its lines
            raise ImportError(str(error), name=name) from error


importer = Importer()
importer.add(__spec__.loader.get_data("core"))  # type: ignore[union-attr]
sys.meta_path.insert(sys.meta_path.index(machinery.PathFinder), importer)


def start(numpy_version: str, fetch: "Callable[[str], Any]") -> None:
    """Allow further parts to be fetched, and record that numpy is installed."""
    importer.fetch = fetch
    # Or micropip would fetch a second numpy for any package that needs one.
    os.mkdir(record := f"{site.getsitepackages()[0]}/numpy-{numpy_version}.dist-info")
    with open(f"{record}/METADATA", "w") as file:
        file.write(f"Metadata-Version: 2.1\nName: numpy\nVersion: {numpy_version}\n")


def add(download: "Any") -> None:
    """Take in a part that the page has fetched ahead."""
    importer.add(download.to_bytes())
