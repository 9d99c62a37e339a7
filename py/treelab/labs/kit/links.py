"""Reading a link natively, as `app/shell/link.js` does on the page."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from treelab.data.datasets import DATASETS
from treelab.data.table import suggest
from treelab.errors import InputError
from treelab.labs.kit.declarations import declarations_of
from treelab.labs.kit.lab import Lab
from treelab.labs.kit.linked_tables import with_file
from treelab.labs.kit.settings import DataSettings, LabSettings
from treelab.labs.kit.study import study_of
from treelab.lessons.reading import keys_of, lesson_of, read_lesson, text_of

LINK_VERSION = "1"
DEFAULT_LAB = "prune"


def lab_facts(link: str, folder: str | Path = ".") -> dict[str, Any]:
    """Return the numbers and verdicts that the page shows for a link, or for just its keys.

    Any file that the link names is read from `folder`.
    """
    lab, settings = read_link(link, folder)
    return lab.screen(settings).facts()


def read_link(link: str, folder: str | Path = ".") -> tuple[Lab, LabSettings]:
    """Return a link's lab and settings. A key that is left out is the step's, or the default."""
    keys = keys_of(link)
    return read_keys(_in_lesson(keys, Path(folder)) if "lesson" in keys else keys, Path(folder))


def read_keys(keys: Mapping[str, str], folder: Path) -> tuple[Lab, LabSettings]:
    """Return the lab and settings of a link's keys, with any file read from a folder."""
    lab, values = values_at(keys)
    settings = lab.settings(values)
    return lab, _with_data(settings, folder) if isinstance(settings, DataSettings) else settings


def values_at(keys: Mapping[str, str]) -> tuple[Lab, dict[str, Any]]:
    """Return a link's lab, and the values that its keys and its step give."""
    lab = Lab(keys.get("lab", DEFAULT_LAB))
    given, steps = values_of(lab, keys), lesson_of(lab.name).steps
    _check_step(step := given.get("step", 1), max(len(steps), 1))
    return lab, (values_of(lab, steps[step - 1].keys) if steps else {}) | given


def _check_step(step: object, n_steps: int) -> None:
    if str(step) not in map(str, range(1, n_steps + 1)):
        raise InputError(f"“step” must be a whole number from 1 to {n_steps}, not {step}.")


def _in_lesson(keys: dict[str, str], folder: Path) -> dict[str, str]:
    """Return the lab's keys for a link into an instructor's lesson, whose step it counts."""
    name, step = keys.pop("lesson"), keys.pop("step", "1")
    if not (file := folder / f"{Path(name).name}.toml").is_file():
        raise InputError(f"The link needs the file “{file.name}”, which is not in {folder}.")
    lesson = read_lesson(text_of(file))
    _check_step(step, len(lesson.steps))
    if lesson.is_personal and "seed" not in keys:
        raise InputError("Each student has a seed of their own in this lesson, so add “seed”.")
    return lesson.steps[int(step) - 1].keys | keys


def _with_data(settings: DataSettings, folder: Path) -> DataSettings:
    data = declarations_of(type(settings))["data"]
    refusal = InputError(f"“data” must be {data.range}, not “{settings.data}”.")
    is_prepared = settings.columns or settings.log or settings.above is not None
    if is_prepared or settings.data not in DATASETS:
        if data.details["tables"] == "none":
            raise refusal
        settings = with_file(settings, folder)
    if data.details["tables"] == "classes" and not study_of(settings).is_classes:
        raise refusal
    return settings


def values_of(lab: Lab, keys: Mapping[str, str]) -> dict[str, Any]:
    """Return the values that some keys give, or raise an error that names the bad one."""
    declarations, values = declarations_of(lab.module("spec").Settings), {}
    if keys.get("v", LINK_VERSION) != LINK_VERSION:
        raise InputError("“v” says that this link is from another version of Tree Lab.")
    for key in (key for key in keys if key not in ("lab", "v")):
        if key not in declarations:
            advice = suggest(key, declarations)
            raise InputError(f"“{key}” is not a setting of the lab {lab.name}. {advice}")
        try:
            values[key] = declarations[key].parse(keys[key])
        except LookupError:
            wanted = declarations[key].range
            raise InputError(f"“{key}” must be {wanted}, not “{keys[key][:40]}”.") from None
    return values
