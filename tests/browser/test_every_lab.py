"""What holds for every step of every lab."""

import re

import pytest

from support.browser import LABS

NOT_A_NUMBER = re.compile(r"\b(NaN|undefined|null|Infinity)\b|\[object")

# Records each line of text that a canvas writes, and returns those that are cut off, tiny or overlap.
TEXT_FAULTS = """async (lab) => {
  const { prototype } = CanvasRenderingContext2D, { fillText } = prototype, faults = [];
  for (const figure of lab.shadowRoot.querySelectorAll("tree-lab-figure")) {
    const boxes = [];
    prototype.fillText = function (text, x, y) {
      const m = this.measureText(text), t = this.getTransform();
      const a = t.transformPoint({ x: x - m.actualBoundingBoxLeft, y: y - m.actualBoundingBoxAscent });
      const b = t.transformPoint({ x: x + m.actualBoundingBoxRight, y: y + m.actualBoundingBoxDescent });
      if (+this.font.match(/([\\d.]+)px/)[1] < 12) faults.push(`tiny: ${text}`);
      if (text && this.canvas === figure.canvas) boxes.push({ text, left: Math.min(a.x, b.x), right: Math.max(a.x, b.x), top: Math.min(a.y, b.y), bottom: Math.max(a.y, b.y) });
      fillText.call(this, text, x, y);
    };
    figure.figure = figure.figure;
    await null;
    prototype.fillText = fillText;
    boxes.forEach((a, i) => {
      if (a.left < -1 || a.top < -1 || a.right > figure.canvas.width + 1 || a.bottom > figure.canvas.height + 1) faults.push(`cut off: ${a.text}`);
      if (/NaN|undefined/.test(a.text)) faults.push(`not a number: ${a.text}`);
      for (const b of boxes.slice(0, i)) {
        if (a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom) faults.push(`overlap: ${a.text} / ${b.text}`);
      }
    });
  }
  return faults;
}"""


@pytest.mark.parametrize("device", ["student", "phone"])
@pytest.mark.parametrize("lab", LABS)
def test_every_step_fits_the_screen_and_is_accessible(request, lab, device):
    student = request.getfixturevalue(device).open(lab=lab)
    n_steps = student.lab.evaluate("lab => lab.session.state.lab.steps.length")
    for step in range(1, max(n_steps, 1) + 1):
        student.open(lab=lab, step=step).page.mouse.move(0, 0)
        sideways, down = student.still().overflow()
        assert sideways == 0, step
        assert down == 0 or device == "phone" or student.page.locator(".app.scrolls").count(), step
        said = [
            canvas.get_attribute("aria-label") for canvas in student.page.locator("canvas").all()
        ]
        assert all(said), step
        assert not NOT_A_NUMBER.search(" ".join([student.text(".app"), *said])), step
        assert student.lab.evaluate(TEXT_FAULTS) == [], step
        assert student.accessibility_faults() == [], step
