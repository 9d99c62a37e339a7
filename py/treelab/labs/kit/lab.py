"""Finding a lab's parts by its name. `docs/architecture.md` shows a whole lab."""

import math
from collections.abc import Mapping
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np

from treelab import labs
from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.jobs import Job
from treelab.labs.kit.edits import EditSettings, edited_study
from treelab.labs.kit.facts import data_facts
from treelab.labs.kit.settings import DataSettings, LabSettings
from treelab.labs.kit.study import study_of
from treelab.labs.kit.task import SECONDS_BETWEEN_RESULTS, Task

if TYPE_CHECKING:
    from treelab.labs.kit.models import NamedModel


def lab_names() -> list[str]:
    """Return the name of every lab, in a checkout or an installed package."""
    return sorted(spec.parent.name for spec in Path(labs.__path__[0]).glob("*/spec.py"))


@frozen
class Lab:
    """A folder of modules, each imported when it is first needed.

    spec        the dataclasses `Settings`, `Result` and `Facts`
    experiment  `run(settings, task) -> Job[Result]`
    facts       `facts(settings, result) -> Facts`, which is quick and fits nothing
    export      `TEACHES`, `example(settings, result)`, and any `models(settings, result)`
    """

    name: str

    def __post_init__(self) -> None:
        if (
            not self.name.isalpha()
            or self.name == "kit"
            or not find_spec(f"treelab.labs.{self.name}")
        ):
            raise InputError(f"There is no lab {self.name!r}.")

    def module(self, part: str) -> ModuleType:
        """Return one of the lab's modules."""
        return import_module(f"treelab.labs.{self.name}.{part}")

    def settings(self, values: Mapping[str, Any]) -> LabSettings:
        """Return the lab's settings, with some checked values in place of their defaults."""
        return self.module("spec").Settings(**values)

    def start(self, settings: LabSettings, interval: float = SECONDS_BETWEEN_RESULTS) -> Task[Any]:
        """Return a task that runs the experiment."""
        return Task(partial(self._run, settings), interval)

    def _run(self, settings: LabSettings, task: Task[Any]) -> Job[Any]:
        if isinstance(settings, DataSettings):
            yield from task.run("Preparing the data", study_of(settings).get_ready())
        return (yield from self.module("experiment").run(settings, task))

    def screen(self, settings: LabSettings) -> "Screen":
        """Run the experiment until its answer is settled."""
        *_, result = self.start(settings, interval=math.inf).results()
        return Screen(self, settings, result)


@frozen
class Screen:
    """A result, whole or partial, as some settings view it. Facts and exports come from it."""

    lab: Lab
    settings: LabSettings
    result: Any

    def facts(self) -> dict[str, Any]:
        """Return the facts by name, as plain values: those of the data, then the lab's own."""
        settings = self.settings
        groups = []
        if isinstance(settings, DataSettings):
            study = (
                edited_study(settings) if isinstance(settings, EditSettings) else study_of(settings)
            )
            groups.append(data_facts(study))
        groups.append(self.lab.module("facts").facts(settings, self.result))
        return {
            name: value.item() if isinstance(value, np.generic) else value
            for group in groups
            for name, value in vars(group).items()
        }

    def models(self) -> Job[list["NamedModel"]]:
        """Return the models on screen, the most prominent first."""
        models = getattr(self.lab.module("export"), "models", None)
        return (yield from models(self.settings, self.result)) if models else []

    def script(self) -> str:
        """Return the example script, which prints the numbers on screen."""
        from treelab.labs.kit.examples import script_of

        return script_of(
            self.lab.name, self.lab.module("export").example(self.settings, self.result)
        )
