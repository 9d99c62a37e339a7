"""`treelab lesson new`: a lesson to start from."""

import argparse
import re
from itertools import count
from pathlib import Path

from treelab.data.table import suggest
from treelab.errors import InputError
from treelab.labs.kit.lab import lab_names
from treelab.lessons.reading import built_in, lesson_of

EXAMPLES = Path(__file__).parent / "examples"


def originals() -> list[str]:
    """Return the names that `--from` takes."""
    labs = [name for name in lab_names() if lesson_of(name).steps]
    return [*sorted(file.stem for file in EXAMPLES.glob("*.toml")), *labs]


def new(options: argparse.Namespace) -> None:
    """Write the commented example, or a copy of a lesson that comes with Tree Lab."""
    if options.original not in originals():
        advice = suggest(options.original, originals())
        raise InputError(f"There is no lesson {options.original!r} to copy. {advice}")
    file = options.file or Path(options.original)
    file = file if file.suffix == ".toml" else Path(f"{file}.toml")
    if file.exists():
        raise InputError(f"{file} exists, and was left as it is. Choose another name.")
    file.write_text(_text_of(options.original), encoding="utf-8")
    print(f"Wrote {file}. Edit it, and see each change on reload with:")
    print(f"  treelab serve --lesson {file}")


def _text_of(name: str) -> str:
    if (example := EXAMPLES / f"{name}.toml").exists():
        return example.read_text(encoding="utf-8")
    # Elsewhere than in its own lab, a link without `step` starts from that lab's first step.
    numbers = count(1)
    return re.sub(
        rf'^link = "lab={name}\b',
        lambda found: f"{found[0]}&step={next(numbers)}",
        built_in(name),
        flags=re.MULTILINE,
    )
