"""The manual, as pages of the site."""

import re
from html import unescape

from support.browser import LABS, ROOT
from support.student import PHONE, Student

MANUAL = ROOT / "dist" / "manual"


def test_every_lab_has_a_page_and_every_link_leads_to_a_file_and_a_heading():
    assert {page.stem for page in (MANUAL / "labs").iterdir()} >= set(LABS)
    links = [
        (page, unescape(link))
        for page in MANUAL.rglob("*.html")
        for link in re.findall(r'(?:href|src)="(?!https?:)([^"]+)"', page.read_text())
    ]

    def works(page, link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        is_heading = anchor and not anchor.startswith("lab=")
        return target.is_file() and (not is_heading or f'id="{anchor}"' in target.read_text())

    assert len(links) > 100
    assert [(page.name, link) for page, link in links if not works(page, link)] == []


def test_every_page_fits_a_phone_within_its_policy(browser, site):
    with browser.new_context(**PHONE) as context:
        reader, complaints = Student(context.new_page(), site), []
        reader.page.on("console", lambda message: complaints.append(message.text))
        for page in sorted(MANUAL.rglob("*.html")):
            reader.page.goto(f"{site}manual/{page.relative_to(MANUAL).as_posix()}")
            assert (reader.overflow()[0], complaints) == (0, []), page.name
        reader.page.goto(f"{site}manual/embedding.html")
        assert '<script src="tree-lab/embed.js">' in reader.text("main")
        assert reader.accessibility_faults() == []
