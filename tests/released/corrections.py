"""Where today's numbers differ from the release's on purpose. The changelog lists each cause."""

from copy import deepcopy

MOONS = "lab=compare&data=moons&rows=60&noise=2&effort=2"

# The table of cuts adds up as written. By the rest of a link: a row, and its right leaf now.
RIGHT_LEAVES = {
    **{f"step={step}": [([3.5, 0.1267, 44.9286, 45.0552], 44.9285)] for step in (1, 2, 3)},
    "step=6": [
        ([3.52, 23.009, 97.174, 120.182], 97.173),
        ([7.5, 126.474, 38.916, 165.389], 38.915),
    ],
    "data=curve&seed=4&rows=25&noise=2&loss=absolute_error&cut=3.5&edits=m3,0,5.2,-1,7_d4&tool=add": [
        ([3.21, 8.2512, 15.5873, 23.8386], 15.5874)
    ],
    "data=diabetes&x=bmi&choose=best&hide=nav,lesson&theme=dark&v=1": [
        ([26.95, 1021855, 880741, 1902597], 880742),
        ([27.45, 1102574, 814435, 1917010], 814436),
        ([27.75, 1161699, 771641, 1933339], 771640),
    ],
}

# By link and table: a recorded row, and what it is now.
ROWS = {
    **{
        f"lab=split&{keys}": {
            "table table": [(row, [*row[:2], right, row[3]]) for row, right in rows]
        }
        for keys, rows in RIGHT_LEAVES.items()
    },
    # A forest averages its leaves' shares, so two trees that disagree no longer tie.
    "lab=forest&data=penguins&size=7&depth=2": {
        "errors": [([2, 0.0612244898, 0.0930232558], [2, 0.0612244898, 0.0465116279])],
    },
    # A bias² that chance puts below 0 is shown as 0.
    "lab=variance&show=measure&data=correlated&seed=3&rows=50&noise=2&m=2&depth=3&sets=4&grown=5&trees=4": {
        "curve": [
            (
                [1, 9.576037, 3.30977819, 9.89823039, -0.482748286],
                [1, 9.576037, 3.30977819, 9.89823039, 0],
            )
        ],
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
    """Leave out the comparison's baseline and histogram boosting, which the release did not have."""
    if not link.startswith("lab=compare&"):
        return tables
    return {
        name: [row for row in rows if not str(row[0]).startswith(("Baseline", "Histogram"))]
        for name, rows in tables.items()
    }
