"""The first of our code that Python runs in the browser. It makes later imports quicker."""

import gc
import sys
import zipimport

gc.disable()  # imports make many objects and no garbage; the worker switches it on again

_read_code = vars(zipimport)["_get_module_code"]
_latest: dict[str, object] = {}


def _read_code_once(importer: zipimport.zipimporter, name: str) -> object:
    """zipimport unpacks each module twice, once just to learn its file's name."""
    if name not in _latest:
        _latest.clear()
        _latest[name] = _read_code(importer, name)
        return _latest[name]
    return _latest.pop(name)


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


vars(zipimport)["_get_module_code"] = _read_code_once

# Others import these at start-up, but nothing uses them then.
for slow in ("_colorize", "asyncio", "pyodide.webloop", "numpy.linalg._umath_linalg"):
    _load_on_first_use(slow)
vars(sys.modules["pyodide.webloop"])["_initialize_event_loop"] = lambda: None


def start_event_loop() -> None:
    """Do what Pyodide would have done at start-up. Only code that awaits needs it; no lab does."""
    if "__getattr__" in vars(sys.modules["pyodide.webloop"]):
        del sys.modules["pyodide.webloop"]
        sys.modules.pop("asyncio", None)
        __import__("pyodide.webloop")
        vars(sys.modules["pyodide.webloop"])["_initialize_event_loop"]()
