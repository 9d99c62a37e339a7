"""Running labs natively. Values that are left out take their defaults, or with `step` that step's."""

import re
from dataclasses import fields, is_dataclass, replace
from types import SimpleNamespace, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from support.printed import printed_by
from treelab.data.datasets import DATASETS, simulation_of
from treelab.labs.kit.declarations import declarations_of
from treelab.labs.kit.lab import Lab, Screen
from treelab.labs.kit.links import read_link, values_of
from treelab.labs.kit.model_choice import ModelSettings, unfitted_model
from treelab.labs.kit.settings import DataSettings, LabSettings
from treelab.labs.kit.study import study_of
from treelab.lessons.reading import lesson_of
from treelab.lessons.text import fill
from treelab.packets import camel_case

MODEL_KEYS = ("size", "m", "rate", "criterion", "balanced", "voting")


def study(data, **values):
    return study_of(DataSettings(data=data, **values))


def settings_of(lab, **values):
    if "step" not in values:
        return Lab(lab).settings(values)
    return replace(read_link(f"lab={lab}&step={values['step']}")[1], **values)


def screen_of(lab, **values):
    screen = Lab(lab).screen(settings_of(lab, **values))
    assert_typed(screen.result, type(screen.result), "result")
    return screen


def result_of(lab, **values):
    return screen_of(lab, **values).result


def facts_of(lab, **values):
    return SimpleNamespace(**screen_of(lab, **values).facts())


def partial_screens(lab, **values):
    """Yield all that the page could be showing when Stop is pressed, and last the whole result."""
    settings = settings_of(lab, **values)
    for result in Lab(lab).start(settings, interval=0).results():
        assert_typed(result, type(result), "result")
        yield Screen(Lab(lab), settings, result)


def printed_by_script(lab, **values):
    """Return the numbers that a lab's script prints, by their labels."""
    printed = printed_by(screen_of(lab, **values).script())
    return {label.removesuffix(":"): value for label, value in printed.items()}


def texts_of(screen):
    """Return the lesson step's texts as a student reads them, without their markup."""
    lesson, facts = lesson_of(screen.lab.name), screen.facts()
    step = lesson.steps[screen.settings.step - 1]
    texts = {name: _as_read(fill(text, facts)) for name, text in lesson.texts(step).items()}
    for question in step.questions:
        assert texts[f"{question.id} answer"] in ("", *question.choices), texts
    return texts


def words_of(screen):
    return texts_of(screen)["step"]


def _as_read(text):
    words = " ".join(re.sub(r"\\(.)|\[\[|\]\]|\*\*", lambda found: found[1] or "", text).split())
    assert not re.search(
        r"\b(nan|inf)\b|(?<!^)(?<![.“] )\bNone\b|[{}∞]| –[ .,]| [.,:]",
        re.sub(r"\$.*?\$", "x", words),
    ), words
    return words


def answered(lab, question, **values):
    """Return the facts, the right answer and its explanation, once a question has been answered."""
    steps = enumerate(lesson_of(lab).steps, 1)
    step, found = next((n, q) for n, each in steps for q in each.questions if q.id == question)
    screen = screen_of(lab, step=step, **values_of(Lab(lab), found.sets) | values)
    texts = texts_of(screen)
    return (
        SimpleNamespace(**screen.facts()),
        texts[f"{question} answer"],
        texts[f"{question} explanation"],
    )


def step_variations(lab, step, seeds=range(4), **quick):
    """Yield a step's settings at several seeds, on other data, and at each end of each control.

    The `quick` values keep the runs small, and are themselves moved only to their low ends. Each step
    takes every third data set, so that a lesson meets them all.
    """
    usual = settings_of(lab, step=step, **quick)
    yield from (replace(usual, seed=seed) for seed in seeds)
    for key, setting in declarations_of(type(usual)).items():
        details = setting.details
        if setting.kind == "dataset":
            suited = [name for name in DATASETS if name in details["options"]]
            values = [n for n in suited if details["tables"] != "classes" or study(n).is_classes]
            values = values[step % 3 :: 3]
        elif key in declarations_of(LabSettings) or setting.kind == "text":
            values = []
        elif setting.kind == "number":
            values = [details["min"], *([] if key in quick else [details["max"]])]
            values += [None] * ("blank" in details and key not in quick)
        else:
            values = details.get("options", (False, True))
        for varied in (replace(usual, **{key: each}) for each in values):
            if varied != usual and not _changes_nothing(key, varied, usual):
                yield varied


def _changes_nothing(key, varied, usual):
    """Return whether a control is one that a simulation, or the chosen kind of model, does not have."""
    if key in ("holdout", "copies"):
        return bool(simulation_of(usual.data))
    if key in MODEL_KEYS and isinstance(usual, ModelSettings):
        return len({repr(unfitted_model(each, study_of(usual))) for each in (varied, usual)}) == 1
    return False


def step_readings(lab, step, **options):
    """Yield the settings, the facts and the words for each of `step_variations`."""
    for settings in step_variations(lab, step, **options):
        screen = Lab(lab).screen(settings)
        assert_typed(screen.result, type(screen.result), "result")
        facts = Lab(lab).module("facts").facts(settings, screen.result)
        assert_typed(facts, type(facts), "facts")
        yield settings, SimpleNamespace(**screen.facts()), words_of(screen)


def as_on_page(value):
    """Return a result as plain data, under the names that the page knows."""
    if is_dataclass(value):
        return {camel_case(f.name): as_on_page(getattr(value, f.name)) for f in fields(value)}
    if isinstance(value, dict):
        return {key: as_on_page(each) for key, each in value.items()}
    return [*map(as_on_page, value)] if isinstance(value, list | tuple) else value


def assert_typed(value, hint, where):
    """Check a value against its annotation, since the page's types are generated from that."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        faults = []
        for option in arguments:
            try:
                return assert_typed(value, option, where)
            except AssertionError as fault:
                faults.append(str(fault))
        raise AssertionError("; ".join(faults))
    if origin is Literal:
        assert value in arguments, where
    elif origin is np.ndarray:
        assert isinstance(value, np.ndarray) and value.ndim == 1, f"{where} is no flat array"  # noqa: PT018
        scalar = get_args(arguments[1])[0]
        if scalar in (np.float64, np.float32):
            assert value.dtype == scalar, f"{where} is {value.dtype}"
        elif isinstance(scalar, type) and issubclass(scalar, np.generic):
            assert value.dtype.kind in "biu", f"{where} is {value.dtype}"
    elif origin in (list, tuple, dict):
        assert isinstance(value, dict if origin is dict else list | tuple), where
        items = list(value.values() if origin is dict else value)
        is_fixed = origin is tuple and arguments[-1] is not ...
        kinds = arguments if is_fixed else [arguments[origin is dict]] * len(items)
        for item, kind in list(zip(items, kinds, strict=True))[:3]:
            assert_typed(item, kind, f"{where}[]")
    elif is_dataclass(hint):
        assert isinstance(value, hint), f"{where} is no {hint.__name__}"
        for name, kind in get_type_hints(hint).items():
            assert_typed(getattr(value, name), kind, f"{where}.{name}")
    else:
        plain = value.item() if isinstance(value, np.generic) else value
        assert isinstance(plain, int | float if hint is float else hint), f"{where} is {value!r}"
    return None


def mean_over_seeds(measure, n_seeds=5):
    return np.mean([measure(seed) for seed in range(n_seeds)], axis=0)
