"""What the page's source imports as `#generated/…`, all of it made from the Python and the lessons.

Run as a program, it writes just that, which is what the type checker and `node --test` need.
"""

import json
import shutil
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Any

from sitebuild.paths import GENERATED
from sitebuild.typescript import Declarations, comments_of
from treelab.data.datasets import DATASETS
from treelab.labs.kit.catalogue import DatasetEntry, entry_of
from treelab.labs.kit.declarations import Declaration, declarations_of
from treelab.labs.kit.facts import DataFacts
from treelab.labs.kit.lab import Lab, lab_names
from treelab.labs.kit.links import values_of
from treelab.labs.kit.model_choice import ModelSettings
from treelab.labs.kit.settings import DataSettings, PlaneSettings
from treelab.labs.kit.study import study_of
from treelab.lessons.reading import glossary, lesson_of
from treelab.packets import camel_case, pack
from treelab.teaching.steps import page_step

SHARED_TYPES = (
    "labs.kit.catalogue.DatasetEntry",
    "labs.kit.data_panel.TableSummary",
    "labs.kit.selectors.ByChoice",
    "panel.console.Outcome",
    "panel.new_rows.Predictions",
    "panel.results.ModelFiles",
)
"""What the page is sent besides the labs' results."""


def generate() -> None:
    """Write the folder afresh."""
    shutil.rmtree(GENERATED, ignore_errors=True)
    (GENERATED / "labs").mkdir(parents=True)
    shared = Declarations()
    shared.declare(PlaneSettings, keeps_names=True)
    shared.declare(ModelSettings, keeps_names=True)
    for path in SHARED_TYPES:
        module, _, name = path.rpartition(".")
        shared.declare(getattr(import_module(f"treelab.{module}"), name))
    for lab in map(Lab, lab_names()):
        write(f"labs/{lab.name}.js", f"export const spec = {json.dumps(spec_of(lab))};\n")
        write(f"labs/{lab.name}.d.ts", _types_of(lab, shared))
    write("kit.d.ts", str(shared))
    # Every lab starts with the catalogue, so its points go in a file that the picker fetches.
    write("catalogue.json", pack([replace(entry, thumbnail=[]) for entry in catalogue()])[0])
    write("thumbnails.json", json.dumps({entry.id: entry.thumbnail for entry in catalogue()}))
    forms = {
        form.lower(): [term, entry["meaning"]]
        for term, entry in glossary().items()
        for form in (term, *entry.get("forms", ()))
    }
    write("glossary.json", json.dumps(forms))
    meanings = {name: comments_of(Lab(name).module("spec").Facts) for name in lab_names()}
    of_data = comments_of(DataFacts)
    write("facts.json", json.dumps({lab: of_data | own for lab, own in meanings.items()}))


def write(name: str, text: str) -> None:
    """Write one generated file."""
    (GENERATED / name).write_text(text, encoding="utf-8")


@cache
def catalogue() -> list[DatasetEntry]:
    """Return what the page knows of the bundled data before Python has started."""
    return [entry_of(study_of(DataSettings(data=name))) for name in DATASETS]


def spec_of(lab: Lab) -> dict[str, Any]:
    """Return a lab's `Spec`, as `app/labs/kit/lab.js` describes it."""
    lesson, declarations = lesson_of(lab.name), declarations_of(lab.module("spec").Settings)
    last = max(len(lesson.steps), 1)
    declarations["step"] = replace(
        declarations["step"],
        range=f"a whole number from 1 to {last}",
        details={**declarations["step"].details, "max": last},
    )
    return {
        "question": lesson.title,
        "declarations": {key: _plain(each) for key, each in declarations.items()},
        "steps": [
            page_step(lab, step, values_of(lab, step.keys), lesson.texts(step))
            for step in lesson.steps
        ],
    }


def _plain(declaration: Declaration) -> dict[str, Any]:
    given = {name: value for name, value in vars(declaration).items() if name != "details"}
    return {camel_case(name): value for name, value in (given | dict(declaration.details)).items()}


def _types_of(lab: Lab, shared: Declarations) -> str:
    spec, types = lab.module("spec"), Declarations(f"treelab.labs.{lab.name}", shared)
    settings, result = types.declare(spec.Settings, keeps_names=True), types.declare(spec.Result)
    facts = types.declare(spec.Facts, keeps_names=True)
    for kind in getattr(spec, "ALSO_SENT", ()):
        types.declare(kind)
    if issubclass(spec.Settings, DataSettings):
        facts += f" & {types.declare(DataFacts, keeps_names=True)}"
    kit, arguments = 'import("../../app/labs/kit/lab.js")', f"{settings}, {result}, {facts}"
    return (
        f"{types}\nexport type View = {kit}.View<{arguments}>;\n"
        f"export const spec: {kit}.Spec<{arguments}>;\n"
    )


if __name__ == "__main__":
    generate()
