"""From a student's own file to the files that they take away."""

import ast
import csv
import io
import json
import re
import subprocess
import sys
import xml.etree.ElementTree as ET
from urllib.parse import unquote

import nbformat
import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from support.browser import LABS, ROOT
from support.student import FEW_TREES

NAME = '=1+1<img src=x onerror="alert(1)">\'"'


def homework():
    rng = np.random.default_rng(0)
    rows = [["Homework 3"], ["Student ID", NAME, "Größe", "Due", "Room", "Result"]]
    for number in range(1, 121):
        size, group = rng.uniform(1, 9), rng.choice(["@east", "west"])
        result = "" if number < 4 else "pass" if size > 4 and group == "west" else "-fail"
        rows.append(
            [
                7000 + 3 * number,
                group,
                f"{size:.1f}".replace(".", ","),
                f"{rng.integers(1, 29)}.03.2024",
                "B2",
                result,
            ]
        )
    return rows


def as_csv(rows):
    csv.writer(text := io.StringIO(), delimiter=";").writerows(rows)
    return text.getvalue().encode("utf-16")


def run_python(code, folder):
    (folder / "exported.py").write_text(code)
    return subprocess.check_output(
        [sys.executable, "exported.py"], text=True, cwd=folder, env={"PYTHONPATH": str(ROOT / "py")}
    )


def test_a_homework_from_upload_to_export(newcomer, tmp_path):
    page, requests = newcomer.page, []
    page.context.on("request", lambda request: requests.append((request.method, request.url)))
    preview = newcomer.open().upload("home work.csv", as_csv(homework())).text("dialog")
    for words in (
        "120 rows, 6 columns",
        "3 rows with no response",
        "Student ID (identifier)",
        "Room (constant)",
        "Result (the response)",
        "date (guessed)",
    ):
        assert words in preview
    assert newcomer.accessibility_faults() == []
    page.locator("[name=share]").last.select_option("20")
    newcomer.use_table().checked()
    assert newcomer.result["scene"]["columns"] == [NAME, "Größe", "Due"]
    assert len(newcomer.result["scene"]["points"]["x"]) == 117 - 23
    newcomer.control("y").select_option("Due")
    assert page.url.endswith(
        "#lab=prune&step=1&data=own&seed=1&holdout=20&file=home+work.csv&columns=6c_2-4&read=auto&x=%232&y=%233&v=1"
    )

    before = newcomer.ready().description("path")
    page.reload()
    assert newcomer.ready().description("path") == before
    assert not page.locator("img").count()

    newcomer.press("Export")
    assert newcomer.download("Partition", "PNG").startswith(b"\x89PNG")
    svg = ET.fromstring(newcomer.download("Tree", "SVG"))
    assert any((text or "").startswith(NAME[:20]) for text in svg.itertext())
    rules = newcomer.download("The tree as rules", "Text").decode()
    assert rules.count("predict") == 3
    assert json.loads(newcomer.download("The tree as rules", "JSON"))["classes"] == [
        "-fail",
        "pass",
    ]
    assert newcomer.download("The tree as rules", "Graphviz").startswith(b"digraph")
    head, *rows = csv.reader(
        io.StringIO(newcomer.download("Predictions", "CSV").decode("utf-8-sig"))
    )
    assert head[:8] == ["row", "part", "Student ID", "'" + NAME, "Größe", "Due", "Room", "Result"]
    assert [(row[0], row[2]) for row in rows] == [
        (f"{n}", f"{7000 + 3 * n}") for n in range(1, 121)
    ]
    assert (rows[0][1], rows[0][5][:8]) == ("no response", "2024-03-")
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)

    (tmp_path / "home work.csv").write_bytes(newcomer.download("The table that it reads", "File"))
    printed = run_python(
        newcomer.download("This lab as code", "Script").decode() + "\nprint(tree.export_text())",
        tmp_path,
    )
    assert printed.startswith("leaves: 3\n")
    assert printed.endswith(rules)
    assert all(
        method == "GET" and url.startswith((newcomer.site, "blob:")) and "?" not in url
        for method, url in requests
    )


def test_a_bad_file_names_its_cause_and_the_table_stays_until_removed(newcomer):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in homework():
        book.active.append(row)
    book.save(data)
    before = newcomer.open().upload("marks.xlsx", data.getvalue()).use_table().description("tree")
    for content, cause in (
        (b"", "empty"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (b"\xd0\xcf\x11\xe0", "damaged workbook"),
        (b"1,2\n" * 300_000, "200,000 rows"),
    ):
        assert cause in newcomer.upload("bad", content).text("dialog [role=alert]")
        newcomer.press("Close")
    newcomer.page.reload()
    assert newcomer.ready().description("tree") == before

    link = newcomer.page.url
    newcomer.control("data").click()
    assert newcomer.press("Remove it").press("Close").settings["data"] == "hitters"
    newcomer.page.goto(
        link.replace("seed=1", "seed=5").replace("6c_2-4", "3n_2.6").replace("&holdout=25", "")
    )
    newcomer.page.reload()
    assert "made with the file “marks.xlsx”" in newcomer.ready().text(".notice")
    newcomer.page.locator(".notice [type=file]").set_input_files(
        {"name": "copy.xlsx", "mimeType": "", "buffer": data.getvalue()}
    )
    settings = newcomer.use_table().settings
    assert [settings[key] for key in ("data", "seed", "holdout")] == ["own", 5, 0]
    assert newcomer.result["scene"]["columns"] == ["column2", "Result"]  # a formula with no value
    assert newcomer.open(data="own", columns="6c_3.4").result["scene"]["columns"] == [
        "Größe",
        "Due",
    ]


def test_pasted_cells_are_read_and_any_guess_can_be_corrected(newcomer):
    text = "zone\tcode\tscore\n" + "".join(
        f"{'NA' if i % 2 else 'EU'}\t{i % 5}\t{i % 3}\n" for i in range(30)
    )
    newcomer.open().page.evaluate("""(text) => { const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text); document.dispatchEvent(new ClipboardEvent("paste", { clipboardData })); }""", text)  # fmt: skip
    page = newcomer.page
    page.get_by_text("15 × 'NA' read as missing").wait_for()
    for column, kind in (("code", "text"), ("zone", "verbatim")):
        page.locator(f"[data-column={column}] select").select_option(kind)
        page.wait_for_selector("dialog .primary:enabled")
    page.locator("[name=task]").select_option("classes")
    scene = newcomer.use_table().result["scene"]
    assert (scene["x"]["levels"], len(scene["y"]["levels"]), scene["response"]["classes"]) == (
        ["EU", "NA"],
        5,
        ["0", "1", "2"],
    )


@pytest.mark.parametrize("response", ["Result", "Größe"])
def test_the_table_works_in_every_lab_that_needs_no_truth(newcomer, response):
    newcomer.open().upload("h.csv", as_csv(homework())).page.locator(
        "[name=response]"
    ).select_option(response)
    newcomer.use_table()
    for lab in sorted(
        set(LABS)
        - {"start", "shapes", "variance", "code", "claims"}
        - ({"impurity"} if response == "Größe" else set())
    ):
        newcomer.lab_link(lab).click()
        newcomer.until(f"lab.session.state.id === '{lab}'")
        newcomer.ask("(lab, values) => lab.session.set(values)", FEW_TREES.get(lab, {}))
        assert newcomer.ready().settings["data"] == "own", lab
        assert not re.search(r"NaN|undefined", newcomer.text(".app")), lab
        assert not newcomer.page.locator("img").count(), lab
        for picker in newcomer.page.locator(".panels select:has(option:text('Due'))").all():
            picker.select_option(index=1)
        for canvas in newcomer.ready().page.locator("canvas[tabindex]").all():
            canvas.press("ArrowDown")
        assert not re.search(
            "Größe|Due|Result|onerror|east|west", unquote(newcomer.ready().page.url)
        ), lab


def numbers_in(text):
    return [float(each) for each in re.findall(r"-?\d+\.?\d*(?:e-?\d+)?", text)]


def echoing(code):
    """Return code that also prints its last line's value, as a notebook and the panel do."""
    *before, last = ast.parse(code).body
    if not isinstance(last, ast.Expr):
        return code
    return "\n".join(
        [*map(ast.unparse, before), f"__import__('sys').displayhook({ast.unparse(last)})"]
    )


@pytest.mark.parametrize("lab", LABS)
@pytest.mark.slow
def test_each_labs_script_and_notebook_print_natively_what_the_panel_prints(student, lab, tmp_path):
    student.open_quickly(lab).press("Python").press("Run").page.wait_for_selector(
        ".printed[aria-busy=false] :is(pre, figure)", state="attached", timeout=90_000
    )
    assert not student.page.locator(".printed .bad").count(), student.text(".printed")
    shown = " ".join("".join(student.page.locator(".printed pre").all_inner_texts()).split())
    is_drawn = student.page.locator(".printed canvas").count()
    assert "def " in student.press("Reference").text(".source")
    student.press("Close").press("Export")
    script = student.download("This lab as code", "Script").decode()
    cells = (notebook := json.loads(student.download("This lab as code", "Notebook")))["cells"]
    nbformat.validate(notebook)
    for panel in student.page.locator(
        ".exports tr:has(button:text-is('SVG')) th"
    ).all_inner_texts():
        assert len(ET.fromstring(student.download(panel, "SVG"))) > 3
    student.press("Close")
    assert script.endswith(cells[-1]["source"] + "\n")
    assert numbers_in(shown)
    code = cells[-1]["source"] if is_drawn else echoing(cells[-1]["source"])
    assert numbers_in(run_python(code, tmp_path)) == pytest.approx(
        numbers_in(shown), rel=1e-6, abs=1e-9
    )


def test_the_preview_advises_for_the_response_and_copies_can_be_switched(newcomer):
    rng = np.random.default_rng(0)
    rows = [
        [f"T{n * 3 // 4}", f"S{n % 10 if n < 180 else n}", *rng.normal(size=2).round(3), n % 10 % 3]
        for n in range(200)
    ]
    head = [["ticket", "shop", "a", "noise", "grade"]]
    student = newcomer.open(lab="prune", choose="cv").upload("twice.csv", as_csv(head + rows * 2))
    page = student.page
    expect(page.locator("dialog .notes")).to_contain_text("Pooled 20 rare levels of column 'shop'")
    expect(page.locator("dialog .notes")).to_contain_text("codes for classes")
    expect(page.locator("[data-column=ticket] input")).not_to_be_checked()
    expect(page.locator("[data-column=shop] input")).to_be_checked()
    page.locator("[name=response]").select_option("noise")
    expect(page.locator("[data-column=shop]")).to_contain_text("no sign that they matter")

    student.use_table()
    assert "200 of 400. They count as copies" in student.text(".main > .notice")
    honest = student.result["path"]
    assert min(honest["cv"]) > 0.85 * honest["cv"][-1]
    student.control("copies").select_option("no")
    assert "separate cases" in student.ready().text(".main > .notice")
    assert min(student.result["path"]["cv"]) < 0.7 * honest["cv"][-1]
    assert student.visit("Bagging and forests").settings["copies"] == "no"
