"""The manual's examples run, and its links lead where they say."""

import re

import pytest

from support.browser import LABS, ROOT
from support.printed import assert_same_output
from treelab.labs.kit.links import read_link

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
WITH_CODE = [page for page in PAGES if "```python" in page.read_text()]
WITH_CODE.remove(ROOT / "docs/architecture.md")  # its files make a lab: see test_new_lab.py


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", page.read_text(), re.S)


@pytest.mark.parametrize("page", WITH_CODE, ids=lambda page: page.name)
def test_the_python_examples_print_the_same_natively_and_in_the_browser(student, page, capsys):
    code = "\n".join(blocks(page, "python"))
    exec(code, {})
    printed = capsys.readouterr().out
    assert set(re.findall("  # → (.*)", code)) <= set(printed.splitlines())
    assert_same_output(student.open().python(code), printed)


def test_the_html_examples_open_a_lab(newcomer):
    snippets = {block for page in PAGES for block in blocks(page, "html")}
    assert len(snippets) > 1
    for snippet in snippets:
        body = snippet.replace('"tree-lab/', '"')
        newcomer.page.route(
            "**/course.html",
            lambda route, _, body=body: route.fulfill(content_type="text/html", body=body),
        )
        newcomer.page.goto(newcomer.site + "course.html")
        scope = newcomer.page.frame_locator("iframe") if "<iframe" in snippet else newcomer.page
        assert scope.locator("tree-lab[state=ready]").evaluate("lab => lab.session.problems") == []


def test_every_link_of_the_lecture_plans_opens_without_complaint():
    links = re.findall(r"`#(lab=[^`]+)`", (ROOT / "docs/teaching.md").read_text())
    assert {read_link(link)[0].name for link in links} == set(LABS)


def test_every_link_between_pages_leads_to_a_file():
    links = [
        (page, path)
        for page in PAGES
        for path in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
    ]
    assert len(links) > 20
    assert [(page.name, path) for page, path in links if not (page.parent / path).exists()] == []
