"""The code that the Python panel opens with."""

import inspect
from typing import Any

from treelab.labs.kit.lab import Screen
from treelab.panel.starters import EXERCISES


def lab_code(screen: Screen) -> dict[str, Any]:
    """Return a lab's script, the real source of what it teaches, and the exercises."""
    taught = screen.lab.module("export").TEACHES
    modules = dict.fromkeys(each.__module__.replace(".", "/") + ".py" for each in taught)
    return {
        "script": screen.script(),
        "reference": "\n\n".join(map(inspect.getsource, taught)),
        "files": list(modules),
        "exercises": EXERCISES,
    }
