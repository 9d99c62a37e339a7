"""Making each run like a new process, although one Python serves them all."""

import ast
import io
import linecache
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from types import ModuleType
from typing import Any

import numpy as np

FILE = "<your code>"

_SYSTEM_STATE = ("argv", "stdin", "stdout", "stderr", "displayhook")


@contextmanager
def fresh_program(
    code: str, keyboard: io.TextIOBase, output: io.TextIOBase
) -> Iterator[dict[str, Any]]:
    """Yield the namespace of a real `__main__`, and afterwards undo what programs often set."""
    main = ModuleType("__main__")
    main.__file__ = FILE
    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)
    system = {name: getattr(sys, name) for name in _SYSTEM_STATE}
    earlier_main, folder, depth = sys.modules["__main__"], os.getcwd(), sys.getrecursionlimit()
    modules = set(sys.modules)
    sys.modules["__main__"] = main
    vars(sys).update(argv=["main.py"], stdin=keyboard, stdout=output, stderr=output)
    try:
        with warnings.catch_warnings(), np.printoptions(), np.errstate():
            yield vars(main)
    finally:
        vars(sys).update(system)
        sys.modules["__main__"] = earlier_main
        sys.setrecursionlimit(depth)
        os.chdir(folder)
        _reset_logging()
        _forget_own_modules(set(sys.modules) - modules, folder)


def _reset_logging() -> None:
    """A handler would go on writing to this run's output, and `basicConfig` would do nothing."""
    if logging := sys.modules.get("logging"):
        for logger in logging.root.manager.loggerDict.values():
            if isinstance(logger, logging.Logger):
                logger.handlers = [h for h in logger.handlers if isinstance(h, logging.NullHandler)]
                logger.setLevel(logging.NOTSET)
        logging.root.handlers = []
        logging.root.setLevel(logging.WARNING)
        logging.disable(logging.NOTSET)


def _forget_own_modules(names: set[str], folder: str) -> None:
    """Let the next run import afresh any file that the code wrote beside itself."""
    for name in names:
        if os.path.dirname(vars(sys.modules[name]).get("__file__") or "") == folder:
            del sys.modules[name]
            invalidate_caches()


def seed_generators(module: ast.Module, seed: int) -> None:
    """Make code that asks for input draw the same numbers when it is run again with the answer."""
    names = {
        getattr(node, part, None) for node in ast.walk(module) for part in ("id", "name", "module")
    }
    attributes = {node.attr for node in ast.walk(module) if isinstance(node, ast.Attribute)}
    if "input" in names and "random" in names:
        import_module("random").seed(seed)
    if "input" in names and ("random" in attributes or "numpy.random" in names):
        import_module("numpy.random").seed(seed)
