"""The code that the Python panel opens with."""

import inspect
from typing import Any

from treelab.labs.kit.lab import Screen


def lab_code(screen: Screen) -> dict[str, Any]:
    """Return a lab's script, and the real source of what it teaches."""
    taught = screen.lab.module("export").TEACHES
    modules = dict.fromkeys(each.__module__.replace(".", "/") + ".py" for each in taught)
    return {
        "script": screen.script(),
        "reference": "\n\n".join(map(inspect.getsource, taught)),
        "files": list(modules),
    }
