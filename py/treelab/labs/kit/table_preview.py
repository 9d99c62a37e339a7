"""What the page shows of a user's file before it is used: its columns, and advice on them."""

from collections import Counter
from dataclasses import asdict
from typing import Any

import numpy as np

from treelab.data import roles
from treelab.data.columns import is_text, present
from treelab.data.table import Table
from treelab.data.table_text import shortened
from treelab.labs.kit.own import read, scale_notes, table_at, transform_of


def preview(path: str, options: dict[str, Any]) -> dict[str, Any]:
    """Return the page's `Preview` of a file, or why there is none."""
    from treelab.data.readers.grid import Refusal

    try:
        table, source = read(path, options)
    except Refusal as refusal:
        return {"problem": str(refusal), "source": refusal.source and asdict(refusal.source)}
    columns = [_describe(table, name) for name in table.columns]
    found = {"rows": len(table), "columns": columns, "notes": table.notes}
    return {**found, "response": roles.likely_response(table), **asdict(source)}


def _describe(table: Table, name: str) -> dict[str, Any]:
    values, kind = table[name][present(table[name])], table.kind_of(name)
    examples = list(dict.fromkeys(values[:200].tolist()))[:3]
    if kind == "date":
        examples = [np.datetime64(int(days // 1), "D") for days in examples]
    return {
        "name": name,
        "kind": kind,
        "missing": len(table) - len(values),
        "examples": [
            f"{each:.10g}" if kind == "number" else shortened(str(each), 30) for each in examples
        ],
        "isClasses": roles.looks_like_classes(values),
    }


def advice(path: str, choices: dict[str, Any]) -> dict[str, Any]:
    """Return which of a file's columns do not suit a response, and what readying it would do."""
    from treelab.data.giveaways import giveaways

    response, classes = choices["response"], choices.get("classes")
    file = table_at(path, choices["options"])
    table = roles.transformed(roles.with_response(file, response, classes), **transform_of(choices))
    others = [name for name in file.columns if name != response]
    screening = roles.Screening(file, table, others)
    hint = roles.task_notes(table) if classes is None else []
    y = table[table.response]
    return {
        "unsuited": list(screening.unsuited.items()),
        "notes": hint + scale_notes(table) + screening.notes,
        "giveaways": giveaways(table, others) if len(others) > 1 else [],
        "rows": len(table),
        "classes": sorted(Counter(y.tolist()).items()) if is_text(y) else [],
    }
