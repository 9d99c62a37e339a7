"""Runs in the browser's Python at start-up, and fetches each further part when it is first wanted.

An `import` cannot wait, so these fetches block. `runtime.py` and `library.py` make the parts.
"""

import json
import marshal
import os
import site
import sys
import zlib
from collections.abc import Callable
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from importlib.util import spec_from_file_location
from types import CodeType, ModuleType
from typing import Any
from zipimport import zipimporter

LIBRARY = "/lib/"
PYC_HEADER_BYTES = 16
GZIP = 31


def _files_of(download: str, fetch: Callable[[str], Any]) -> dict[str, bytes]:
    try:
        return marshal.loads(zlib.decompress(fetch(download).to_bytes(), GZIP))
    except Exception as error:
        from treelab.errors import InputError

        said = f"The site's part “{download}” could not be fetched. Check the connection."
        raise InputError(said) from error


class Dependencies:
    """Finds the modules of the standard library and of numpy that the core archive lacks.

    Extension modules cannot be imported from an archive, so they lie in a folder.
    """

    def __init__(self, tiers: dict[str, str], fetch: Callable[[str], Any]) -> None:
        self._tiers = {name: tier for tier, names in tiers.items() for name in names.split()}
        self._fetch = fetch

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        tier = self._tiers.get(name)
        if tier and not os.path.exists(f"/lib/{tier}.zip"):
            for place, contents in _files_of(tier, self._fetch).items():
                with open(place, "wb") as out:
                    out.write(contents)
        if os.path.exists(file := f"/lib/extensions/{name}.so"):
            return spec_from_file_location(name, file, loader=ExtensionFileLoader(name, file))
        if tier:
            folder = os.path.join(f"/lib/{tier}.zip", *name.split(".")[:-1])
            return zipimporter(folder).find_spec(name)
        return None


class Library:
    """Finds and loads treelab's modules, their source and their data, all of it from memory."""

    def __init__(self, first: Any, fetch: Callable[[str], Any]) -> None:
        self._files, self._fetch = dict[str, bytes](), fetch
        self.add(first)
        self._homes: dict[str, str] = json.loads(self._files.pop("index"))

    def add(self, download: Any) -> None:
        """Take in the files of a download that the page has fetched ahead."""
        self._files |= marshal.loads(download.to_bytes())

    def _path_of(self, name: str) -> str | None:
        stem = name.replace(".", "/")
        return next((p for p in (f"{stem}/__init__.py", f"{stem}.py") if p in self._homes), None)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not (name.startswith("treelab") and (file := self._path_of(name))):
            return None
        folders = [LIBRARY + os.path.dirname(file)] if file.endswith("/__init__.py") else None
        loader: Any = self
        return spec_from_file_location(
            name, LIBRARY + file, loader=loader, submodule_search_locations=folders
        )

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        code: CodeType = marshal.loads(self.get_data(f"{module.__file__}c")[PYC_HEADER_BYTES:])
        exec(code, vars(module))

    def get_data(self, file: str) -> bytes:
        path = file.removeprefix(LIBRARY)
        if path not in self._homes:
            raise FileNotFoundError(file)
        if path not in self._files:
            self._files |= _files_of(self._homes[path], self._fetch)
        return self._files[path]

    def get_source(self, name: str) -> str:
        try:
            return self.get_data(f"{self._path_of(name)}").decode()
        except ValueError as error:  # a traceback can do without its lines
            raise ImportError(str(error), name=name) from error


def install_dependencies(tiers: str, numpy_version: str, fetch: Callable[[str], Any]) -> None:
    """Make importable all of the standard library and of numpy."""
    sys.meta_path.append(Dependencies(json.loads(tiers), fetch))
    # Or micropip would fetch a second numpy for any package that needs one.
    os.mkdir(record := f"{site.getsitepackages()[0]}/numpy-{numpy_version}.dist-info")
    with open(f"{record}/METADATA", "w") as file:
        file.write(f"Metadata-Version: 2.1\nName: numpy\nVersion: {numpy_version}\n")


def install_library(first: Any, fetch: Callable[[str], Any]) -> Library:
    """Make treelab importable, given its first download."""
    sys.meta_path.insert(0, library := Library(first, fetch))
    return library
