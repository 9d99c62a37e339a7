"""Record what a released Tree Lab shows, exports and stores. The suite does not run this.

    PYTHONPATH=py:tests .venv/bin/python -m released.record CHECKOUT

CHECKOUT is the release, with its site built. The files beside this one are from 0.1.0 (a8ee870).
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from released.recorded import HERE, HOUSES
from released.screen import follow, numeric_rows, tables_on_screen, thinned
from support.browser import chromium, served
from support.student import LAPTOP, Student

N_CLAIMS = 16

# Added to a step's link for its numbers, where the step's own sizes take seconds.
SMALL = {
    "stability": "resamples=12",
    "shapes": "sets=3&trees=4",
    "forest": "size=8",
    "variance": "sets=3&grown=3",
    "boost": "rounds=25",
    "compare": "effort=1&rows=60",
    "importance": "size=6&rows=80",
}

# Between them, a lab's links give each of its keys another value than its default.
LINKS = {
    "split": [
        "data=curve&seed=4&rows=25&noise=2&loss=absolute_error&cut=3.5&edits=m3,0,5.2,-1,7_d4&tool=add",
        "data=diabetes&x=bmi&choose=best&hide=nav,lesson&theme=dark&v=1",
    ],
    "grow": [
        "data=moons&seed=3&rows=80&noise=1.5&holdout=20&splits=7&depth=3&min_leaf=3&min_split=8&min_gain=0.5&edits=m3,0,0.5,1,0.2_a0,0,1,-1,1_d4&tool=add&brush=1",
        "data=carseats&splits=4&cuts=0_1_root_4_100&node=L&predictor=Age&x=Price&y=Income&row=50",
        "data=penguins&splits=3&cuts=0_1_root_0_in0",
    ],
    "impurity": [
        "a=90&b=50&left_a1=70&left_b1=10&left_a2=30&left_b2=45&chords=first",
        "show=trees&data=oj&holdout=40&depth=2&x=PriceDiff&y=LoyalCH&row=7&seed=5",
        "show=trees&data=circles&rows=90&noise=2",
    ],
    "prune": [
        "data=curve&seed=2&rows=60&noise=2&holdout=20&min_leaf=3&choose=1se&folds=4&loss=absolute_error&check=1",
        "data=penguins&leaves=4&resample=2&impurity=entropy&prune_by=impurity&x=island&y=body_mass_g&row=9",
        "data=houses.csv&target=zone&task=classes&holdout=25",
    ],
    "stability": [
        "data=moons&seed=6&rows=70&noise=2&size=4&resamples=10&map=movement&min_leaf=4",
        "data=hitters-full&holdout=30&resamples=8&opened=6&x=CRuns&y=Walks&row=12",
    ],
    "shapes": [
        "data=box&seed=3&rows=60&noise=2&angle=30&sets=3&trees=5&shown=2&query_x=0.5&query_y=-0.25",
        "data=curve&rows=40&sets=4&trees=3&query_x=2",
    ],
    "forest": [
        "data=carseats&seed=2&holdout=40&m=3&depth=4&look=tree&size=9&trees=6&tree=7&x=Age&y=Price&row=5",
        "data=friedman&rows=60&noise=2&look=predictors&size=5",
        "data=moons&rows=80&size=9&look=point&row=3",
        "data=penguins&size=7&depth=2",
    ],
    "variance": [
        "trees=30&rho=0.45",
        "show=measure&data=correlated&seed=3&rows=50&noise=2&m=2&depth=3&sets=4&grown=5&trees=4",
        "show=spread&data=step&rows=30&sets=5&grown=3",
    ],
    "boost": [
        "data=friedman&seed=2&rows=70&noise=2&rate=0.3&size_by=splits&size=3&round=9&rounds=20&subsample=60&folds=4&rivals=1&pins=1d1_0.5s2x50",
        "data=penguins&holdout=40&round=none&rounds=12&tree_for=2&x=bill_depth_mm&y=body_mass_g&row=8",
    ],
    "compare": [
        "data=hitters&seed=3&holdout=40&samples=2&effort=1&trees=2&method=3",
        "data=moons&rows=60&noise=2&effort=2",
    ],
    "importance": [
        "data=friedman&seed=2&rows=60&noise=2&decoy=two&copy=1&size=5&predictor=x2",
        "data=carseats&holdout=40&decoy=ten&scored=test&size=4&predictor=ShelveLoc",
    ],
    "claims": ["claim=4&samples=3&seed=7", "claim=2&samples=2&seed=3"],
}
STILL_MOVING = ["lab=grow&play=1"]

READ_STORAGE = """async () => {
  const answer = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const database = await answer(indexedDB.open("tree-lab"));
  const table = await answer(database.transaction("tables").objectStore("tables").get("table.v1"));
  const local = Object.entries(localStorage).sort().map(([key, text]) => [key, JSON.parse(text)]);
  // The bytes are those of houses.csv.
  return { table: { ...table, file: { ...table.file, bytes: null } }, local: Object.fromEntries(local) };
}"""


def save(name, content):
    """Write JSON with each list of numbers on one line."""
    text = json.dumps(content, indent=1, ensure_ascii=False)
    text = re.sub(r"\[\n[-+\d.e,\s]+\]", lambda row: json.dumps(json.loads(row[0])), text)
    (HERE / name).write_text(f"{text}\n")


def rounded(number):
    return int(number) if number == int(number) else float(f"{number:.9g}")


def numbers_of(student):
    tables = {name: numeric_rows(rows) for name, rows in tables_on_screen(student).items()}
    return {
        name: {"length": len(rows), "rows": [[*map(rounded, row)] for row in thinned(rows)]}
        for name, rows in tables.items()
        if rows
    }


def record_links(student, lab):
    """Save a lab's first values, and for each link the values that differ and the numbers."""
    usual = follow(student, f"lab={lab}")
    n_steps = student.lab.evaluate("lab => lab.session.state.lab.steps.length")
    steps = [f"lab={lab}&step={step + 1}" for step in range(n_steps)]
    shown = [f"{step}&{SMALL[lab]}" for step in steps] if lab in SMALL else steps
    if lab == "claims":
        shown = [f"lab=claims&claim={claim + 1}&samples=1" for claim in range(N_CLAIMS)]
    shown = [*shown, *(f"lab={lab}&{keys}" for keys in LINKS[lab])]
    moving = [link for link in STILL_MOVING if link.startswith(f"lab={lab}&")]
    links = {}
    for link in dict.fromkeys([*moving, *steps, *shown]):
        values = follow(student, link)
        assert student.lab.evaluate("lab => lab.session.problems") == [], link
        links[link] = {"values": {key: v for key, v in values.items() if v != usual[key]}}
        if link in shown:
            links[link]["numbers"] = numbers_of(student)
            assert links[link]["numbers"], link
    save(f"links/{lab}.json", {"values": usual, "links": links})


def record_script(student, link, python):
    follow(student, link)
    script = student.ready().press("Export").download("This lab as code", "Script").decode()
    printed = python("-c", script)
    record = {"script": script.splitlines(), "printed": printed.splitlines()}
    if link.startswith("lab=prune"):
        student.page.get_by_role("rowheader", name="The tree as rules").wait_for(timeout=90_000)
        record["tree"] = json.loads(student.download("The tree as rules", "JSON"))
    student.press("Close")
    return record


def record_stored_work(student):
    """Answer the claims, open a table and edit code, and save what the browser then holds."""
    page = student.page
    answers = {claim + 1: ["True", "False", "It depends"][claim % 3] for claim in range(N_CLAIMS)}
    for claim, answer in answers.items():
        student.open(lab="claims", claim=claim)
        page.get_by_role("button", name=answer, exact=True).click()
    student.open(lab="prune").upload(HOUSES.name, HOUSES.read_bytes())
    page.locator("[data-column=zone] select").select_option("text")
    page.wait_for_selector("dialog .primary:enabled")
    student.use_table().control("y").select_option("age")
    own = {"values": student.ready().settings, "numbers": numbers_of(student)}
    own["link"] = urlsplit(page.url).fragment
    edits = []
    for link, tab in [
        (own["link"], "This lab"),
        ("lab=grow", "This lab"),
        ("lab=grow", "1. Best split"),
        ("lab=grow", "2. Weakest link"),
        ("lab=grow", "3. Boosting update"),
    ]:
        follow(student, link)
        code = f"# Größe, edit {len(edits) + 1}\nprint('mine')"
        student.ready().press("Python").press(tab)
        page.get_by_label("Your code", exact=True).press("Control+a")
        page.keyboard.insert_text(code)
        student.press("Close")
        edits.append({"link": link, "tab": tab, "code": code})
    work = {"own": own, "edits": edits, "answers": answers}
    save("stored.json", page.evaluate(READ_STORAGE) | work)
    return own["link"]


def record_export(python):
    """Save an exported site's record, and the small files that a newer export overwrites."""
    with TemporaryDirectory() as folder:
        python("-m", "treelab.cli", "export", folder)
        names = [".treelab-export.json", "index.html", "embed.js"]
        save("export.json", {name: Path(folder, name).read_text().split("\n") for name in names})


def record(checkout):
    environment = os.environ | {"PYTHONPATH": str(checkout / "py"), "PYTHONDONTWRITEBYTECODE": "1"}

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=HERE, env=environment, text=True)

    with served(env=environment) as site, chromium() as browser:
        page = browser.new_page(**LAPTOP, service_workers="block")
        page.route(f"**/{HOUSES.name}", lambda route: route.fulfill(path=HOUSES))
        student = Student(page, site)
        exported = [record_stored_work(student)]
        for lab, links in LINKS.items():
            record_links(student, lab)
            exported += [f"lab={lab}&{keys}" for keys in links[:2] if lab != "claims"]
        save("scripts.json", {link: record_script(student, link, python) for link in exported})
    record_export(python)


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve())
