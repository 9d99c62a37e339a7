"""The manual's page of link keys, made from the labs' own declarations."""

from collections import Counter
from typing import Any

INTRODUCTION = """# Link keys

A link such as `index.html#lab=prune&data=hitters&seed=1` holds a lab's whole state, and
`<tree-lab>` takes the same keys as attributes. A key that is left out takes its value from the
lesson step, or else its default. An unknown key or a bad value is named on the page and ignored.
`v=1` is the version of the format, and may be left out. The build writes this page from the labs'
declarations.
"""


def keys_page(labs: list[dict[str, Any]]) -> str:
    """Return the page. A row that most labs share stands once, at the top."""
    rows = {lab["id"]: [_row(*each) for each in lab["settings"].items()] for lab in labs}
    tally = Counter(row for lab_rows in rows.values() for row in lab_rows)
    shared = [row for row, n_labs in tally.items() if 2 * n_labs > len(labs)]
    sections = [_section("Wherever they apply", shared)]
    for lab in labs:
        own = [row for row in rows[lab["id"]] if row not in shared]
        sections.append(_section(f"`lab={lab['id']}`: {lab['title']}", own))
    return "\n".join([INTRODUCTION, *sections])


def _row(key: str, setting: dict[str, Any]) -> str:
    initial = setting["initial"]
    default = (
        "none" if initial in (None, "") else int(initial) if isinstance(initial, bool) else initial
    )
    cells = (f"`{key}`", setting.get("about", setting["label"]), setting["range"], str(default))
    return f"| {' | '.join(cell.replace('|', '/') for cell in cells)} |"


def _section(title: str, rows: list[str]) -> str:
    head = ["| Key | Meaning | Values | Default |", "|---|---|---|---|"]
    return "\n".join([f"## {title}", "", *head, *rows, ""])
