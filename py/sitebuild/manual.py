"""The manual's pages of link keys and of facts, made from the labs' own declarations."""

from collections import Counter
from dataclasses import fields

from sitebuild.typescript import comments_of
from treelab.labs.kit.declarations import Declaration, declarations_of
from treelab.labs.kit.facts import DataFacts
from treelab.labs.kit.lab import Lab, lab_names
from treelab.lessons.reading import lesson_of

KEYS = """# Link keys

A link such as `index.html#lab=prune&data=hitters&seed=1` holds a lab's whole state, and
`<tree-lab>` takes the same keys as attributes. A key that is left out takes its value from the
lesson step, or else its default. An unknown key or a bad value is named on the page and ignored.
`v=1` is the version of the format, and may be left out. The build writes this page from the labs'
declarations.
"""

FACTS = """# Facts

A lab's facts are the numbers and verdicts on its screen. [Lessons](lessons.md) quote them, and
`lab_facts("lab=prune&data=hitters&leaves=3")` gives them natively for any link. A fact that does
not apply is `None`. Error rates and shares run from 0 to 1. A gain is `clear` if the error is 15%
lower, `small` if 2% lower, a `loss` if 2% higher, and otherwise `none`. The build writes this page
from the labs' declarations.
"""

Row = tuple[str, ...]


def keys_page() -> str:
    """Return the page of keys. A row that most labs share stands once, at the top."""
    specs = {name: Lab(name).module("spec") for name in lab_names()}
    rows = {
        name: [_key_row(*each) for each in declarations_of(spec.Settings).items()]
        for name, spec in specs.items()
    }
    tally = Counter(row for lab_rows in rows.values() for row in lab_rows)
    shared = [row for row, n_labs in tally.items() if 2 * n_labs > len(specs)]
    head = ("Key", "Meaning", "Values", "Default")
    sections = [
        _section(_title(name), head, [row for row in rows[name] if row not in shared])
        for name in specs
    ]
    return "\n".join([KEYS, _section("Wherever they apply", head, shared), *sections])


def facts_page() -> str:
    """Return the page of facts."""
    groups = {"In every lab that has data": DataFacts}
    groups |= {_title(name): Lab(name).module("spec").Facts for name in lab_names()}
    sections = [
        _section(title, ("Fact", "Meaning"), _fact_rows(facts)) for title, facts in groups.items()
    ]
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
