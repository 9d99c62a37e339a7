"""The first of our code that Python runs in the browser. It makes later imports quicker."""

import gc
import zipimport
from typing import Any

gc.disable()  # imports make many objects and no garbage; the worker switches it on again

_read_code = vars(zipimport)["_get_module_code"]
_latest: dict[str, Any] = {}


def _read_code_once(importer: zipimport.zipimporter, name: str) -> Any:
    """zipimport unpacks each module twice, once just to learn its file's name."""
    if name not in _latest:
        _latest.clear()
        _latest[name] = _read_code(importer, name)
        return _latest[name]
    return _latest.pop(name)


vars(zipimport)["_get_module_code"] = _read_code_once
