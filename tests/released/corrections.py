"""Where today's numbers differ from the release's on purpose. The changelog lists each cause."""

from copy import deepcopy

MOONS = "lab=compare&data=moons&rows=60&noise=2&effort=2"

# By link and table: a recorded row, and what it is now.
ROWS = {
    # A forest averages its leaves' shares, so two trees that disagree no longer tie.
    "lab=forest&data=penguins&size=7&depth=2": {
        "errors": [([2, 0.0612244898, 0.0930232558], [2, 0.0612244898, 0.0465116279])],
    },
    # Boosting limits its Newton steps, which it reaches here at a rate of 1.
    MOONS: {"table table": [([20, 28.8], [20, 28.3])], "bars": [([28.8], [28.3])]},
}

# By link: a line that its script printed, and what it is now.
LINES = {
    # The limit on Newton steps, as above.
    MOONS: [("Boosting, λ = 1, 20 trees: 0.2878", "Boosting, λ = 1, 20 trees: 0.2834")],
}


def replaced(items, changes):
    items = list(items)
    for was, now in changes:
        items[items.index(was)] = now
    return items


def corrected_numbers(link, recorded):
    tables = deepcopy(recorded)
    for name, changes in ROWS.get(link, {}).items():
        tables[name]["rows"] = replaced(tables[name]["rows"], changes)
    return tables


def corrected_output(link, lines):
    return "\n".join(replaced(lines, LINES.get(link, [])))


def without_new_rows(link, tables):
    """Leave out the comparison's baseline, which the release did not have."""
    if not link.startswith("lab=compare&"):
        return tables
    return {
        name: [row for row in rows if not str(row[0]).startswith("Baseline")]
        for name, rows in tables.items()
    }
