"""A lab in a course page's column of text."""

import pytest

from support.browser import LABS
from support.marks import slow
from support.student import Student

FRAME_HEIGHT = 760
LISTENER = "<script>onmessage = ({ data }) => { window.reported = data.height ?? window.reported }</script>"
HOSTS = {
    "frame": f'{LISTENER}<iframe src="index.html#lab=prune" width="100%" height="{FRAME_HEIGHT}"></iframe>',
    "element": '<script src="embed.js"></script><tree-lab lab="prune"></tree-lab>',
}

# Returns the parts whose contents do not fit in them.
OVERFULL = """(lab) => [...lab.shadowRoot.querySelectorAll(".app, .main, .panels, .panel")]
  .filter((part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1)
  .map((part) => part.dataset.panel ?? part.className)"""


@pytest.mark.parametrize("kind", slow(HOSTS, but=["frame"]))
def test_every_lab_fits_the_documented_frame_with_no_inner_scrolling(newcomer, site, kind):
    page = newcomer.page
    page.emulate_media(reduced_motion="reduce")
    body = f'<!doctype html><body style="margin: 0">{HOSTS[kind]}'
    page.route("**/course", lambda route: route.fulfill(content_type="text/html", body=body))
    page.goto(site + "course")
    inside = page.frames[-1]
    student, faults = Student(inside, site).ready(), {}
    for lab in LABS:
        student.lab.evaluate(
            "(element, lab) => element.session.open(new URLSearchParams({ lab }))", lab
        )
        for width, size in ((700, "column"), (940, "wide")):
            page.set_viewport_size({"width": width, "height": 900})
            student.until(f"!!lab.shadowRoot.querySelector('.app.{size}')")
            height = student.ready().lab.bounding_box()["height"]
            found = student.lab.evaluate(OVERFULL)
            found += [f"{height} px tall"] * (not 400 < height <= FRAME_HEIGHT)
            if kind == "frame":
                found += ["scrolls"] * any(student.overflow())
                page.wait_for_function("height => reported === Math.ceil(height)", arg=height)
            faults |= {(lab, width): found} if found else {}
    assert not faults
