"""Decision trees and their ensembles in plain numpy, with scikit-learn's names."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from treelab.version import __version__ as __version__

if TYPE_CHECKING:
    from treelab.public import *  # noqa: F403
else:
    # The names in `public` load on first use, so that a lab starts with only what it needs.

    def __getattr__(name: str) -> object:
        is_module = name.isidentifier() and find_spec(f"treelab.{name}")
        if is_module or name not in ("__all__", *__dir__()):
            raise AttributeError(f"module 'treelab' has no attribute {name!r}")
        return getattr(import_module("treelab.public"), name)

    def __dir__() -> list[str]:
        return import_module("treelab.public").__all__
