"""The first of our code that Python runs in the browser. It makes later imports quicker.

A patch of Python's or Pyodide's internals stays only if it saves about 30 ms. The savings given
here and in `precompile.py` are in CPU time of Chromium's worker thread, from its start until the
pruning lab is imported, which takes 520 ms. Each is the difference between the medians of 15 or
more starts with and without the patch, taken in turn, and is good to about 15 ms.
"""

import gc
import sys

import browser_imports  # type: ignore[import-not-found]  # noqa: F401

# The worker switches collection on again after the imports, which make no garbage.
gc.disable()


def _load_on_first_use(name: str) -> None:
    """Put in a stand-in that loads a module when one of its attributes is first wanted."""

    def look_up(attribute: str) -> object:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]
        __import__(name)
        return getattr(sys.modules[name], attribute)

    stand_in = type(sys)(name)
    vars(stand_in)["__getattr__"] = look_up
    sys.modules[name] = stand_in


# Pyodide starts an event loop, which nothing uses at first. Putting that off saves 35 ms.
_load_on_first_use("asyncio")
_load_on_first_use("pyodide.webloop")
vars(sys.modules["pyodide.webloop"])["_initialize_event_loop"] = lambda: None


def start_event_loop() -> None:
    """Do what Pyodide would have done at start-up. Only code that awaits needs it; no lab does."""
    if "__getattr__" in vars(sys.modules["pyodide.webloop"]):
        del sys.modules["pyodide.webloop"]
        sys.modules.pop("asyncio", None)
        __import__("pyodide.webloop")
        vars(sys.modules["pyodide.webloop"])["_initialize_event_loop"]()
