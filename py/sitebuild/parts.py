"""The format of a part of Python, as `browser_imports.py` reads it."""

import marshal
from collections.abc import Mapping

VERSION = 2
"""Of marshal's format. Every Python writes this one alike."""


def file_set(files: Mapping[str, bytes]) -> bytes:
    """Return some files by their paths. One named `index` lists the files of further parts."""
    return marshal.dumps(dict(sorted(files.items())), VERSION)


def index_of(homes: Mapping[str, str]) -> bytes:
    """Return an index, given the name of the part that holds each file."""
    return marshal.dumps(dict(sorted(homes.items())), VERSION)
