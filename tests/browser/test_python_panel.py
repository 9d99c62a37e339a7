"""The Python panel: docked beside the lab, showing things, and surviving what is run in it."""

import hashlib
import json
import re
import shutil
import zipfile

import pytest
from playwright.sync_api import Error, expect

from sitebuild.paths import MODULES
from sitebuild.runtime import numpy_wheel
from support.browser import ROOT, served_folder
from support.student import LAPTOP, PHONE


class Panel:
    def __init__(self, student):
        self.student, self.page = student, student.page
        self.editor = self.page.get_by_label("Your code", exact=True)

    def type(self, code):
        self.editor.press("Control+a")
        self.page.keyboard.insert_text(code)
        return self

    def start(self, code=None):
        (self.type(code) if code else self).student.press("Run")
        return self

    def output(self):
        self.student.until("!!lab.shadowRoot.querySelector('.printed[aria-busy=false]')")
        return self.student.text(".printed")

    def run(self, code=None):
        return self.start(code).output()

    def pictures(self, where=".printed"):
        self.student.still()
        canvases = self.page.locator(f"{where} canvas")
        return [canvas.get_attribute("aria-label") for canvas in canvases.all()]

    def failed_line(self):
        return self.student.text(".cm-failed")


@pytest.fixture
def panel(student):
    student.open(lab="prune").tool("python").press("Scratch")
    yield Panel(student)
    student.press("Close").page.evaluate("localStorage.removeItem('tree-lab:code.v1')")


def test_the_panel_sits_beside_the_lab_and_its_code_follows_the_screen(student, panel):
    student.press("This lab").open(lab="prune", resample=2, leaves=4)
    lab, dock = (student.page.locator(part).bounding_box() for part in (".main", ".dock"))
    assert lab["x"] + lab["width"] == pytest.approx(dock["x"], abs=1)
    assert student.overflow() == (0, 0)
    assert f"CV error: {student.facts['cv_error']}" in panel.run()
    tree, partition = panel.pictures()
    assert f"{student.facts['leaves']} leaves" in tree
    assert "for 263 rows" in partition
    assert student.accessibility_faults() == []

    student.press("Bootstrap resample")
    expect(panel.editor).to_contain_text("resample = 3 ")
    assert student.text(".outdated") == "This output is from earlier code."
    assert "def pruning_path(tree" in student.press("Reference").text(".source")


def test_edits_stay_and_output_belongs_to_the_tab_that_made_it(student, panel):
    assert panel.run("print('scratch')") == "scratch"
    student.press("This lab")
    assert panel.output().startswith("Press Run.")
    assert panel.run("print('mine')") == "mine"
    student.press("Bootstrap resample").press("Scratch")
    assert panel.output() == "scratch"
    student.open(lab="split")
    assert panel.editor.inner_text() == "print('scratch')"
    student.press("This lab").open(lab="prune")
    expect(panel.editor).to_have_text("print('mine')")
    assert panel.output() == "mine"
    for key in ("Escape", "Tab"):
        panel.editor.press(key)
    assert student.page.locator(".dock .primary:focus").count()


def test_on_a_phone_the_panel_has_a_screen_beneath_the_lab(student, panel):
    try:
        student.become(PHONE).press("Close").tool("python")
        expect(student.page.get_by_role("button", name="Run", exact=True)).to_be_in_viewport()
        assert student.overflow() == (0, 0)
        assert student.page.locator(".main").bounding_box()["height"] == 664
    finally:
        student.become(LAPTOP)


def test_tables_plots_models_and_images_appear_in_their_order(student, panel):
    assert "3 rows, 8 columns" in panel.run()
    assert student.text(".printed tbody tr").startswith("0 Adelie Torgersen 39.1")
    assert [text.split(" against")[1][:14] for text in panel.pictures()] == [
        " bill_length_m",
        " x: 7 values.",
    ]
    panel.run("""class Sign:
    def _repr_svg_(self):
        return '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="9" onload="top.hit = 1"/>'
print("first"); plot([1, 2, 3], {"a": [1, 4, 9], "<b>": [2, 2, 2]})
print("second"); plot([3, 1, 2], [1, 4, 9], by=["u", "v", "u"])
plot([1, 1, 2], kind="histogram", bins=2)
Sign()""")
    kinds = student.page.locator(".printed > *").evaluate_all("all => all.map((e) => e.localName)")
    assert kinds == ["pre", "figure", "pre", "figure", "figure", "img"]
    assert [text.split()[0] for text in panel.pictures()] == ["Lines", "Points", "A"]
    expect(student.page.locator(".printed img")).to_have_js_property("naturalWidth", 30)
    assert student.page.evaluate("window.hit") is None
    assert student.accessibility_faults() == []


def test_a_mistake_is_told_at_its_line_and_the_last_good_picture_stays(student, panel):
    panel.run("plot([1, 4, 9])")
    said = panel.run("import treelab\ntreelab.load_dataset('nope')")
    assert re.match(r'File "<your code>", line 2, .*InputError: There is no data set', said)
    assert ".zip" not in said
    assert panel.failed_line() == "treelab.load_dataset('nope')"
    assert said.endswith("From the last run that worked:")
    assert panel.pictures(".earlier") == ["Lines of y against x: 3 values."]
    assert "SyntaxError" in panel.run("x = 1\nif x = 2: pass\nx")
    assert panel.failed_line() == "if x = 2: pass"
    assert "at line 1: the code printed more than 200,000" in panel.run("while 1: print('again')")


def test_an_endless_loop_says_where_it_is_and_stop_leaves_the_lab_alone(student, panel):
    code = "import treelab.engine.grow as g; g.Grower = None\nprint('before')\ndef spin():\n    while True: pass\nspin()"
    panel.start(code).page.locator(".slow", has_text="at line 4").wait_for()
    student.press("Bootstrap resample").press("Stop")
    assert panel.output() == "before Stopped at line 4: while True: pass"
    assert panel.failed_line() == "while True: pass"
    assert panel.run("import treelab.engine.grow as g; g.Grower.__name__") == "'Grower'"


def test_python_starts_again_after_runaway_recursion_or_memory(student, panel):
    said = panel.run("class Node:\n    def __repr__(s): return f'Node({s})'\nNode()")
    assert re.match(r"Python crashed at line 2: def __repr__.*calls itself.*started again", said)
    said = panel.run("import numpy as np\nkept = []\nwhile True: kept.append(np.empty(10**7))")
    assert re.search(r"line 3.*MemoryError.*never stops growing.*started again", said)
    with pytest.raises(Error, match=r"line 3[\s\S]*calls itself"):
        student.python("import functools\n@functools.cache\ndef f(n): return f(n + 1)\nf(0)")
    assert student.python("print(1 + 1)") == "2\n"


def test_input_is_answered_in_the_output(student, panel):
    panel.run(
        "import random\nprint(n := random.random())\nprint(int(input('a? ')) + int(input('b? ')), n)"
    )
    drawn = panel.output().split()[0]
    for answer in ("2", "40"):
        expect(student.page.get_by_label("Input")).to_be_focused()
        student.page.keyboard.type(f"{answer}\n")
        panel.output()
    assert panel.output() == f"{drawn} a? 2 b? 40 42 {drawn}"


def test_the_students_own_32_bit_integers_are_pointed_out(panel):
    code = "import numpy as np\nprint(np.array([60000, 70000]{}) ** 2)"
    assert "Line 2 makes 32-bit integers" in panel.run(code.format(""))
    assert panel.run(code.format(", np.int64")) == "[3600000000 4900000000]"


def test_ordinary_programs_run_as_they_do_natively(student):
    student.open()
    for _ in range(2):
        printed = student.python(
            (ROOT / "tests/examples/ordinary_program.txt").read_text(encoding="utf-8")
        )
        assert re.match(r"INFO:root:1\nTestResults\(failed=0, attempted=1\)\n", printed)
        assert re.search(r"Ran 1 test in .*\n\nOK\n$", printed)
    code = "from numpy import *\nimport micropip\nawait micropip.install('chardet')\nimport chardet\nchardet.__version__, int(arange(3).sum())"
    assert student.python(code) == "('7.8.0', 3)\n"


def test_code_in_a_link_is_never_run(newcomer):
    newcomer.open(lab="prune", code="print(1)", python="print(1)")
    assert "“code” is not a setting" in newcomer.text(".notice")
    assert len(newcomer.page.workers) == 1


@pytest.fixture
def stock_pyodide(tmp_path):
    """The address of npm's Pyodide, with numpy, a stand-in for SciPy, and no file for pandas."""
    shutil.copytree(MODULES / "pyodide", folder := tmp_path / "pyodide")
    shutil.copy(numpy_wheel(), folder)
    with zipfile.ZipFile(folder / "scipy-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("scipy/__init__.py", "answer = 42")
        wheel.writestr("scipy-1.dist-info/METADATA", "Name: scipy\nVersion: 1\n")
    lock = json.loads((folder / "pyodide-lock.json").read_text())
    for name in ("numpy", "scipy"):
        file = next(folder.glob(f"{name}-*.whl"))
        checksum = hashlib.sha256(file.read_bytes()).hexdigest()
        lock["packages"][name] |= {"file_name": file.name, "sha256": checksum, "depends": []}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    with served_folder(folder) as address:
        yield address


def test_the_full_distribution_is_fetched_only_after_the_student_agrees(newcomer, stock_pyodide):
    requests, setting = [], {"body": stock_pyodide}
    context = newcomer.page.context
    context.route(re.compile("^https:"), lambda route: route.abort())
    newcomer.page.route("**/pyodide.txt", lambda route: route.fulfill(**setting))
    panel = Panel(newcomer.open().tool("python").press("Scratch"))
    newcomer.page.on("request", lambda request: requests.append(request))

    def elsewhere():
        return [request for request in requests if not request.url.startswith(newcomer.site)]

    for setting, offered in (  # noqa: B007
        ({"status": 404}, "from cdn.jsdelivr.net."),
        ({"body": "<html>Log in"}, "must hold one address"),
        ({"body": "none\n"}, "so is the module statistics.$"),
        ({"body": f"\ufeff{stock_pyodide}pyodide.js\r\n"}, "from 127.0.0.1:"),
    ):
        code = "import scipy, treelab\nprint(scipy.answer)\ntreelab.read_table(b'secret,y\\n1,2')"
        assert re.search(f"has no scipy.*{offered}", panel.run(code))
    assert elsewhere() == []

    newcomer.press("Download it and run")
    assert panel.output() == "42 secret y 0 1 2 1 row, 2 columns"
    assert elsewhere()
    for request in elsewhere():
        assert re.fullmatch(rf"{stock_pyodide}[\w.-]+", request.url)
        assert request.post_data is None
    assert "A package could not be fetched" in panel.run("import pandas")
    newcomer.press("Use the site's own Python")
    assert "has no pandas. Instead, treelab has read_table" in panel.output()
