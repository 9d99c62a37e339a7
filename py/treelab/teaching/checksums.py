"""Checksums of what answers rest on. The page and `grade` each use the files that they have."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path

from treelab.data.datasets import DATASETS
from treelab.labs.kit.links import values_at
from treelab.lessons.lesson import Lesson
from treelab.teaching.depends import plain_depends
from treelab.teaching.steps import PAGE_KEYS
from treelab.version import __version__


def checksums_of(lesson: Lesson, files: Mapping[str, Path]) -> dict[str, str]:
    """Return one for each question that rests on its step, unless its file is not among these."""
    contents = {name: zlib.crc32(file.read_bytes()) for name, file in files.items()}
    checksums = {}
    for step in lesson.steps:
        for question in step.questions:
            lab, values = values_at(step.keys_for(None, question))
            data = values.get("data", "own")
            is_at_hand = data in files or data in DATASETS or data == "own"
            if not is_at_hand or plain_depends(lab, step, question) == []:
                continue
            values = {key: value for key, value in values.items() if key not in PAGE_KEYS}
            values |= {"seed": "personal"} if lesson.is_personal else {}
            basis = [__version__, lab.name, values, contents.get(data)]
            checksums[question.id] = f"{zlib.crc32(json.dumps(basis, sort_keys=True).encode()):08x}"
    return checksums
