"""The manual's recipes, built by the real tools and driven in Chromium: `./build.sh browsers`.

It needs `quarto` and `jupyter-book` (version 1) on the PATH. docs/embedding.md says how to get them.
"""

import re
import shutil
import subprocess

import pytest

from support.browser import ROOT
from support.hosts import host
from support.student import Student

MANUAL = (ROOT / "docs/embedding.md").read_text()


def recipe(file):
    """Return the manual's block of code that follows a file's name."""
    return re.search(rf"`{re.escape(file)}`:\n\n(`{{3,}})\w*\n(.*?)\n\1\n", MANUAL, re.DOTALL)[2]


def build(folder, files, site_in, *command):
    if not shutil.which(command[0]):
        pytest.fail(f"{command[0]} is needed on the PATH: see docs/embedding.md.", pytrace=False)
    shutil.copytree(ROOT / "dist", folder / site_in)
    for name, text in files.items():
        (folder / name).write_text(text)
    subprocess.run(command, cwd=folder, check=True, timeout=600)


@pytest.fixture(scope="module")
def quarto(tmp_path_factory):
    files = {name: recipe(name) for name in ("_quarto.yml", "index.qmd", "slides.qmd")}
    files["slides.qmd"] += "\n\n## The next slide\n"
    embedded = files["index.qmd"].replace("---\n", "---\nembed-resources: true\n", 1)
    files |= {"embedded.qmd": embedded, "inlined.qmd": embedded.replace(' data-external="1"', "")}
    build(folder := tmp_path_factory.mktemp("quarto"), files, "tree-lab", "quarto", "render")
    with host(folder / "_site") as server:
        yield server.url


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    files = {name: recipe(name) for name in ("_config.yml", "trees.md")}
    files |= {
        "_toc.yml": "format: jb-book\nroot: intro\nchapters:\n- file: trees\n",
        "intro.md": "# A course\n",
    }
    folder = tmp_path_factory.mktemp("book")
    build(folder, files, "extra/tree-lab", "jupyter-book", "build", "--warningiserror", ".")
    with host(folder / "_build/html") as server:
        yield server


def visit(newcomer, address):
    """Open a page that can reach nothing but its own server."""
    page, origin = newcomer.page, re.match(r"http://[^/]+", address)[0]
    page.route(re.compile(rf"^(?!{re.escape(origin)}/)https?:"), lambda route: route.abort())
    page.goto(address)
    return page


def in_frame(page):
    page.locator("iframe").scroll_into_view_if_needed()
    frame = page.locator("iframe").element_handle().content_frame()
    frame.wait_for_url(re.compile("tree-lab/index.html"))
    return Student(frame, "").ready()


def drag_to_ten_trees(student, mouse):
    student.still()
    mouse.move(*student.point("errors", 3, 0.2))
    mouse.down()
    mouse.move(*student.point("errors", 10, 0.2), steps=4)
    mouse.up()
    assert student.ready().settings["trees"] == 10


@pytest.mark.parametrize("name", ["index", "embedded"])
def test_a_quarto_page_runs_the_element_and_the_frame(newcomer, quarto, name):
    page = visit(newcomer, f"{quarto}{name}.html")
    drag_to_ten_trees(newcomer.ready(), page.mouse)
    assert in_frame(page).press("Bootstrap resample").settings["resample"] == 1


def test_a_quarto_page_that_copied_the_lab_into_itself_gives_the_remedy(newcomer, quarto):
    page = visit(newcomer, f"{quarto}inlined.html")
    assert 'data-external="1"' in page.locator("tree-lab[state=error]").inner_text()
    page.locator("iframe").scroll_into_view_if_needed()
    assert 'data-external="1"' in page.frame_locator("iframe").locator("tree-lab").inner_text()


@pytest.mark.parametrize("size", [(2560, 1440), (800, 600)], ids=str)
def test_on_a_quarto_slide_the_pointer_and_the_keys_work_the_lab(newcomer, quarto, size):
    newcomer.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page = visit(newcomer, f"{quarto}slides.html#/bagging")
    newcomer.ready()
    assert abs(page.evaluate("Reveal.getScale()") - 1) > 0.2
    box = newcomer.lab.bounding_box()
    assert box["y"] + box["height"] <= size[1]
    drag_to_ten_trees(newcomer, page.mouse)

    page.keyboard.press("ArrowRight")
    assert newcomer.ready().settings["trees"] == 11
    assert page.evaluate("Reveal.getCurrentSlide().id") == "bagging"
    page.keyboard.press("PageDown")
    assert page.evaluate("Reveal.getCurrentSlide().id") == "the-next-slide"


def test_a_jupyter_book_runs_the_frame_and_links_nothing_of_ours(newcomer, book):
    page = visit(newcomer, f"{book.url}intro.html")
    assert not [path for path in book.requests if "tree-lab" in path]
    page.goto(f"{book.url}trees.html")
    assert in_frame(page).press("Bootstrap resample").settings["resample"] == 1
    assert not page.locator("script[src*=tree-lab], link[href*=tree-lab]").count()
