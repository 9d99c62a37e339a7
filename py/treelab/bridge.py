"""The one door from JavaScript. Requests come as JSON, and answers go as packets.

Each <tree-lab> has a numbered channel. With every call it sends its view: the lab, its settings
and the texts of its lesson step. The answer has the facts and the words for that view.
"""

import json
from collections.abc import Callable
from functools import partial, wraps
from itertools import count
from typing import Any, ParamSpec

from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.labs.kit.holdout import Holdout
from treelab.labs.kit.lab import Lab, Screen
from treelab.labs.kit.settings import DataSettings
from treelab.labs.kit.study import study_of
from treelab.labs.kit.task import Task
from treelab.lessons.text import fill
from treelab.packets import Packet, pack

Arguments = ParamSpec("Arguments")

SLICE_SECONDS = 0.016
"""How long to work before looking for a newer request."""

FIRST_SLICE_SECONDS = 0.06
"""Longer at first, or a dragged slider would replace every request before it drew anything.

On a large table the last step may overrun it by 40 ms, and Stop must be heard within 100.
"""

OUT_OF_MEMORY = "This needs more memory than the browser can give. Use fewer rows or fewer trees."

_tasks: dict[int, Task[Any]] = {}
_screens: dict[int, tuple[int, Screen]] = {}  # the last result sent on a channel, and its serial
_serials = count(1)


def _advising(call: Callable[Arguments, Packet]) -> Callable[Arguments, Packet]:
    """Answer with a `problem` that the user can mend. Any other exception is a bug, and escapes."""

    @wraps(call)
    def advised(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Packet:
        try:
            return call(*args, **kwargs)
        except InputError as problem:
            return pack({"problem": str(problem), "isDone": True})
        except MemoryError:
            return pack({"problem": OUT_OF_MEMORY, "isDone": True})

    return advised


@frozen
class _View:
    lab: Lab
    settings: Any
    texts: dict[str, str]

    @classmethod
    def of(cls, view: str) -> "_View":
        given = json.loads(view)
        lab = Lab(given["lab"])
        return cls(lab, lab.settings(given["values"]), given["texts"])

    def put_on(self, channel: int, serial: int, result: object) -> dict[str, Any]:
        """Note that a result is on screen in this view, and return what is to be said of it."""
        screen = Screen(self.lab, self.settings, result)
        _screens[channel], facts = (serial, screen), screen.facts()
        words = {name: fill(text, facts) for name, text in self.texts.items()}
        return {"serial": serial, "facts": facts, "words": words}


@_advising
def run_lab(channel: int, view: str) -> Packet:
    """Replace a channel's task with a lab's experiment, and do its first slice."""
    asked = _View.of(view)
    cancel(channel)
    _tasks[channel] = asked.lab.start(asked.settings)
    return advance(channel, view, FIRST_SLICE_SECONDS)


@_advising
def advance(channel: int, view: str, seconds: float = SLICE_SECONDS) -> Packet:
    """Work until there is something new to draw, the task ends, or the slice is over."""
    task, answer = _tasks[channel], dict[str, Any]()
    before = {"result": task.result}
    if task.advance(seconds):
        answer["result"] = task.result
        answer |= _View.of(view).put_on(channel, next(_serials), task.result) if view else {}
    if task.is_done:
        cancel(channel)
    answer |= {"activity": task.activity, "progress": task.progress}
    return pack(answer | {"isSettled": task.is_settled, "isDone": task.is_done}, before)


@_advising
def look(channel: int, view: str, serial: int) -> Packet:
    """Return the facts and the words for another view of a result, if that is still the latest."""
    if channel not in _screens:
        return pack({"isLost": True})
    latest, screen = _screens[channel]
    return pack(_View.of(view).put_on(channel, serial, screen.result) if serial == latest else {})


def cancel(channel: int) -> None:
    """Forget a channel's task. What it last showed stays."""
    if task := _tasks.pop(channel, None):
        task.close()


def close(channel: int) -> None:
    """Forget a channel."""
    cancel(channel)
    _screens.pop(channel, None)


def _screen_of(channel: int, view: str) -> Screen:
    """Return what a channel shows. A Python that has taken over from another works it out again."""
    if channel in _screens:
        return _screens[channel][1]
    asked = _View.of(view)
    return asked.lab.screen(asked.settings)


@_advising
def export_model(channel: int, _: str, source: int, view: str, chosen: int) -> Packet:
    """Start to make the files of one of the models that another channel shows."""
    from treelab.panel.results import model_files

    cancel(channel)
    _tasks[channel] = Task(partial(model_files, _screen_of(source, view), chosen))
    return advance(channel, "", FIRST_SLICE_SECONDS)


@_advising
def predict_file(channel: int, _: str, source: int, view: str, path: str) -> Packet:
    """Start to predict a file's rows with the model that another channel shows."""
    from treelab.panel import new_rows

    cancel(channel)
    _tasks[channel] = Task(partial(new_rows.predict_file, _screen_of(source, view), path))
    return advance(channel, "", FIRST_SLICE_SECONDS)


@_advising
def lab_code(channel: int, view: str) -> Packet:
    """Return the script of what a channel shows, and the reference's source."""
    from treelab.panel.code import lab_code

    return pack(lab_code(_screen_of(channel, view)))


@_advising
def teach(name: str, arguments: str, channel: int = 0, serial: int = 0, view: str = "") -> Packet:
    """Call a function of `teaching/page.py`. With a view, it first takes a channel's screen."""
    from treelab.teaching import page

    given = json.loads(arguments)
    if view:
        if channel not in _screens or _screens[channel][0] != serial:
            return pack({"isLost": True})
        asked = _View.of(view)
        given.insert(0, Screen(asked.lab, asked.settings, _screens[channel][1].result))
    return pack(getattr(page, name)(*given))


async def run_code(request: str, echo: Callable[[str], object]) -> Packet:
    """Run a student's code, passing on what it prints as it goes."""
    from treelab.panel import console

    return pack(await console.run(console.Request(**json.loads(request)), echo))


def attempt_code(request: str) -> Packet:
    """Mark and draw a function of the lab `code`. This is for the students' Python alone."""
    from treelab.labs.code.marking import attempt, read_request

    return pack(attempt(*read_request(request)))


def code_file(request: str) -> Packet:
    """Return all of a student's functions as one file."""
    from treelab.labs.code.marking import read_request
    from treelab.labs.code.whole_file import whole_file

    return pack({"text": whole_file(*read_request(request))})


@_advising
def preview_table(path: str, options: str) -> Packet:
    """Read a file that the page has put in place, and describe its columns."""
    from treelab.labs.kit.table_preview import preview

    return pack(preview(path, json.loads(options)))


@_advising
def advise_on_table(path: str, choices: str) -> Packet:
    """Judge a previewed file's columns as predictors of a response."""
    from treelab.labs.kit.table_preview import advice

    return pack(advice(path, json.loads(choices)))


@_advising
def summarise_table(path: str, options: str) -> Packet:
    """Describe the columns of a file, or of a bundled data set."""
    from treelab.labs.kit.data_panel import summarise

    return pack(summarise(path, json.loads(options)))


@_advising
def describe_data(view: str) -> Packet:
    """Describe the data of a view, if its lab has any, and what "usual" means for its model."""
    from treelab.labs.kit.description import describe
    from treelab.labs.kit.model_choice import ModelSettings, values_in_use

    settings = _View.of(view).settings
    if not isinstance(settings, DataSettings):
        return pack({"description": None, "usual": {}})
    study = study_of(settings)
    usual = values_in_use(settings, study) if isinstance(settings, ModelSettings) else {}
    return pack({"description": describe(study), "usual": usual})


@_advising
def table_rows(path: str, options: str, page: str) -> Packet:
    """Return a page of its rows."""
    from treelab.labs.kit import data_panel, own

    table = own.table_at(path, json.loads(options))
    return pack({"cells": data_panel.written_rows(table, *json.loads(page))})


@_advising
def check_training_rows(train: str, n_rows: int) -> Packet:
    """Answer with a problem if the setting `train` does not suit a table of this size."""
    Holdout.of(DataSettings(train=train)).check(n_rows)
    return pack({})


@_advising
def linked_choices(path: str, read: str, columns: str) -> Packet:
    """Return the choices that a link's keys make of a file."""
    from treelab.labs.kit.linked_tables import linked_choices

    return pack(linked_choices(path, read, columns))


@_advising
def use_table(token: str, path: str, choices: str) -> Packet:
    """Make a file a data set, which labs then get by the setting `table`."""
    from treelab.labs.kit import own
    from treelab.labs.kit.catalogue import entry_of

    own.register(token, path, json.loads(choices))
    return pack(entry_of(study_of(DataSettings(data="own", table=token))))


def forget_table(token: str) -> None:
    """Drop a user's table."""
    from treelab.labs.kit import own

    own.forget(token)
