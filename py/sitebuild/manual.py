"""The manual's pages of link keys and of facts, made from the labs' own declarations."""

from collections import Counter
from dataclasses import fields

from sitebuild.typescript import comments_of
from treelab.labs.kit.declarations import Declaration, declarations_of
from treelab.labs.kit.facts import DataFacts
from treelab.labs.kit.lab import Lab, lab_names
from treelab.lessons.reading import lesson_of
from treelab.teaching.steps import panels_in

KEYS = """# Link keys

A link such as `index.html#lab=prune&data=hitters&seed=1` holds a lab's whole state, and
`<tree-lab>` takes the same keys as attributes. A key that is left out takes its value from the
lesson step, or else its default. An unknown key or a bad value is named on the page and ignored.
`v=1` is the version of the format, and may be left out. `lesson=NAME` takes the place of `lab`, and
opens a [lesson of your own](lessons.md). The build writes this page from the labs' declarations.
"""

FACTS = """# Facts

A lab's facts are the numbers and verdicts on its screen. [Lessons](lessons.md) quote them, and
`lab_facts("lab=prune&data=hitters&leaves=3")` gives them natively for any link. A fact that does
not apply is `None`. Error rates and shares run from 0 to 1. A gain is `clear` if the error is 15%
lower, `small` if 2% lower, a `loss` if 2% higher, and otherwise `none`. The build writes this page
from the labs' declarations.
"""

TABLE_KEYS = {"file", "read", "target", "task", "columns", "log", "above", "train", "copies"}
"""These say how to read and prepare a table, so only the labs that take any table list them."""

KEY_HEAD = ("Key", "Meaning", "Values", "Default")

Row = tuple[str, ...]


def keys_page() -> str:
    """Return the page of keys. A row that most labs share stands once, at the top."""
    keys = {name: declarations_of(Lab(name).module("spec").Settings) for name in lab_names()}
    rows = {
        name: [_key_row(*each) for each in declared.items() if each[0] not in TABLE_KEYS]
        for name, declared in keys.items()
    }
    tally = Counter(row for lab_rows in rows.values() for row in lab_rows)
    # The data that one lab takes, another may refuse, so each has its own row for them.
    shared = [row for row, n_labs in tally.items() if 2 * n_labs > len(keys) and row[0] != "`data`"]
    sections = [
        _section(_title(name), KEY_HEAD, [row for row in rows[name] if row not in shared])
        for name in keys
    ]
    common = _section("Wherever they apply", KEY_HEAD, shared)
    return "\n".join([KEYS, common, _table_section(keys), *sections])


def _table_section(keys: dict[str, dict[str, Declaration]]) -> str:
    """Return the keys of own tables and class files, and the labs that refuse those."""
    taking = [name for name, declared in keys.items() if _takes_tables(declared)]
    rows = [
        _key_row(*each) for name in taking for each in keys[name].items() if each[0] in TABLE_KEYS
    ]
    others = ", ".join(f"`{name}`" for name in keys if name not in taking)
    table = _section("Own tables and class files", KEY_HEAD, list(dict.fromkeys(rows)))
    return f"{table}\nThese labs use only their own data, and take no table: {others}.\n"


def _takes_tables(declared: dict[str, Declaration]) -> bool:
    return "data" in declared and declared["data"].details["tables"] != "none"


def facts_page() -> str:
    """Return the page of facts."""
    head = ("Fact", "Meaning")
    sections = [_section("In every lab that has data", head, _fact_rows(DataFacts))]
    for lab in map(Lab, lab_names()):
        table = _section(_title(lab.name), head, _fact_rows(lab.module("spec").Facts))
        sections.append(f"{table}\nPanels: {', '.join(f'`{name}`' for name in panels_in(lab))}.\n")
    return "\n".join([FACTS, *sections])


def _title(lab: str) -> str:
    return f"`lab={lab}`: {lesson_of(lab).title}"


def _key_row(key: str, setting: Declaration) -> Row:
    initial = setting.initial
    default = (
        "none" if initial in (None, "") else initial if isinstance(initial, str) else f"{initial:g}"
    )
    return f"`{key}`", setting.details.get("about", setting.label), setting.range, default


def _fact_rows(facts: type) -> list[Row]:
    meanings = comments_of(facts)
    return [(f"`{each.name}`", meanings[each.name]) for each in fields(facts)]


def _section(title: str, head: Row, rows: list[Row]) -> str:
    lines = [" | ".join(cell.replace("|", "/") for cell in row) for row in (head, *rows)]
    table = [f"| {lines[0]} |", "|---" * len(head) + "|", *(f"| {line} |" for line in lines[1:])]
    return "\n".join([f"## {title}", "", *table, ""])
