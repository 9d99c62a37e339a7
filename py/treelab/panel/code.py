"""The code that the Python panel opens with."""

import inspect
from types import ModuleType

from treelab.labs.kit.protocol import Picture, Settings
from treelab.panel.starters import EXERCISES


def lab_code(lab: ModuleType, settings: Settings) -> Picture:
    """Return a lab's script, the real source of what it teaches, and the exercises."""
    modules = dict.fromkeys(each.__module__.replace(".", "/") + ".py" for each in lab.TEACHES)
    return {
        "script": lab.script(settings),
        "reference": "\n\n".join(map(inspect.getsource, lab.TEACHES)),
        "files": list(modules),
        "exercises": EXERCISES,
    }
