"""Runs in the browser's Python at start-up, and finds the modules that its core archive lacks.

Extension modules cannot be imported from an archive, so they lie in a folder. The rest of the
standard library and of numpy is fetched the first time that anything asks for a part of it,
which saves 3.2 MB at start-up, or 2.5 s at 10 Mbit/s.
"""

import os
import site
import sys
from collections.abc import Callable
from functools import partial
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from importlib.util import spec_from_file_location
from zipimport import zipimporter

EXTRAS = "/lib/extras.zip"


class Finder:
    """The last resort on `sys.meta_path`."""

    def __init__(self, extras: str, fetch_extras: Callable[[], None]) -> None:
        self._extras, self._fetch_extras = set(extras.split()), fetch_extras

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in self._extras and not os.path.exists(EXTRAS):
            self._fetch_extras()
        if os.path.exists(file := f"/lib/extensions/{name}.so"):
            return spec_from_file_location(name, file, loader=ExtensionFileLoader(name, file))
        if name in self._extras:
            return zipimporter(os.path.join(EXTRAS, *name.split(".")[:-1])).find_spec(name)
        return None


def install(extras: str, numpy_version: str, fetch_extras: Callable[[], None]) -> None:
    """Make the modules named in `extras` importable."""
    sys.meta_path.append(Finder(extras, fetch_extras))
    # Or micropip would fetch a second numpy for any package that needs one.
    os.mkdir(record := f"{site.getsitepackages()[0]}/numpy-{numpy_version}.dist-info")
    with open(f"{record}/METADATA", "w") as file:
        file.write(f"Metadata-Version: 2.1\nName: numpy\nVersion: {numpy_version}\n")


def fetch_data(names: str, fetch: Callable[[str], bytes]) -> None:
    """Have treelab fetch the named files of bundled data when it first needs them."""
    from treelab.data.datasets import FETCHERS
    from treelab.errors import InputError

    def fetched(name: str) -> bytes:
        try:
            return fetch(name)
        except Exception as error:
            raise InputError(f"{name} could not be fetched. Check the connection.") from error

    FETCHERS.update({name: partial(fetched, name) for name in names.split()})
