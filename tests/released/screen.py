"""What a link shows, in a form that outlasts renamed fields and reworded text."""

import re

import numpy as np

MAX_ROWS = 9
TIMINGS = "Fit, ms"
NUMBER = re.compile(r"(?:^|^Tree (?=\d+:)|[<≥±(]\s?)([-−]?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?)")
"""A number that starts a cell, names its tree, or is a threshold, a spread or a share within it."""

FOLLOW = """async (lab, link) => {
  const before = lab.session.state;
  history.pushState(null, "", `#${link}&all=1`); // a step now starts with only its own panels
  dispatchEvent(new PopStateEvent("popstate"));
  while (lab.session.state === before) await new Promise((done) => setTimeout(done));
  return lab.session.state.values;
}"""

TABLES = """(lab, timings) => {
  const tables = {}, texts = (row) => [...row.cells].map((cell) => cell.textContent.trim());
  for (const panel of lab.shadowRoot.querySelectorAll("[data-panel]")) {
    const figure = panel.querySelector("tree-lab-figure")?.figure, table = panel.querySelector("table");
    if (figure?.table) tables[panel.dataset.panel] = figure.table().rows;
    if (!table) continue;
    const rows = [...table.rows].map(texts), timed = rows[0].indexOf(timings);
    tables[`${panel.dataset.panel} table`] = rows.map((row) => row.filter((_, i) => i !== timed));
  }
  return tables;
}"""


def follow(student, link):
    """Go to a link within the page, and return the values read, without waiting for the fit."""
    return student.lab.evaluate(FOLLOW, link)


def tables_on_screen(student):
    """Return the rows of each panel's Numbers, as "PANEL", and of its table, as "PANEL table"."""
    return student.ready().lab.evaluate(TABLES, TIMINGS)


def numbers_in(cell):
    if isinstance(cell, str):
        found = NUMBER.findall(cell)
        return [float(text.replace("−", "-").replace(",", "")) for text in found]
    return [cell] if cell is not None and np.isfinite(cell) else []


def numeric_rows(rows):
    """Return the numbers of each row that has any."""
    numbers = ([number for cell in row for number in numbers_in(cell)] for row in rows)
    return [row for row in numbers if row]


def thinned(rows):
    """Return a few evenly spaced rows, the first and last among them."""
    places = np.linspace(0, len(rows) - 1, min(len(rows), MAX_ROWS)).round().astype(int)
    return [rows[place] for place in places]
