"""What holds for every step of every lab."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import LABS, ROOT
from support.marks import slow
from support.student import COLUMN, LAPTOP, PHONE
from treelab.lessons.reading import lesson_of

DEVICES = {"phone": PHONE, "wide": LAPTOP, "column": COLUMN}
PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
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


# Returns what is not wholly in sight, or has to be scrolled, among the step's words and its first panel.
OUT_OF_SIGHT = """(lab, panel) => {
  const faults = [], root = lab.shadowRoot;
  for (const selector of [".lesson", "[name=next]", `[data-panel=${panel}]`]) {
    const box = root.querySelector(selector)?.getBoundingClientRect();
    if (!box || box.top < -1 || box.bottom > innerHeight + 1) faults.push(`out of sight: ${selector}`);
  }
  for (const figure of root.querySelectorAll("tree-lab-figure")) {
    const card = figure.closest(".panel"), { height, bottom } = figure.getBoundingClientRect();
    if (bottom > card.getBoundingClientRect().bottom) faults.push(`spills over: ${card.dataset.panel}`);
    if (height < 110 && card.dataset.panel === panel) faults.push(`${Math.round(height)} px tall: ${panel}`);
  }
  return faults;
}"""


# Returns the type under 20 px, on the page or a canvas, and whatever lies beyond the screen.
PROJECTOR_FAULTS = """async (lab) => {
  const root = lab.shadowRoot, faults = new Set(), app = root.querySelector(".app");
  for (const node of root.querySelectorAll(".main :not(math *, sub, sup, option)")) {
    const hasText = [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
    if (hasText && node.checkVisibility() && parseFloat(getComputedStyle(node).fontSize) < 19.95) faults.add(`small: ${node.textContent.trim()}`);
  }
  const { prototype } = CanvasRenderingContext2D, { fillText } = prototype;
  prototype.fillText = function (text, ...place) {
    const { a, b } = this.getTransform();
    if (this.font.match(/([\\d.]+)px/)[1] * Math.hypot(a, b) < 19.95) faults.add(`small: ${text}`);
    fillText.call(this, text, ...place);
  };
  for (const figure of root.querySelectorAll("tree-lab-figure")) figure.figure = figure.figure;
  await null;
  prototype.fillText = fillText;
  if (app.scrollWidth > app.clientWidth) faults.add("scrolls sideways");
  if (app.scrollHeight > app.clientHeight) faults.add("scrolls");
  return [...faults];
}"""


def faults_on(student, panel):
    student.page.mouse.move(0, 0)
    sideways, down = student.still().overflow()
    said = student.page.locator("canvas").evaluate_all("all => all.map((each) => each.ariaLabel)")
    faults = student.ask(TEXT_FAULTS)
    faults += student.ask(OUT_OF_SIGHT, panel) if panel else []
    faults += ["scrolls"] * bool(sideways or down)
    faults += ["a figure has no description"] * (not all(said))
    return faults + NOT_A_NUMBER.findall(" ".join([student.text(".app"), *said]))


@pytest.fixture(scope="module")
def reader(tabs):
    """One page that becomes each device in turn, so that a step is computed once for them all."""
    with tabs.lasting() as student:
        student.page.emulate_media(reduced_motion="reduce")
        # Formulas are to be measured as typeset, so their library must not be still on its way.
        (temml,) = ROOT.glob("dist/assets/temml-*.js")
        student.open(lab="split").page.evaluate(f"import('./assets/{temml.name}').then(() => {{}})")
        yield student


def faults_when_presenting(student):
    present = "(lab, isPresenting) => { Object.assign(lab, { isPresenting }).requestUpdate(); }"
    student.become(PROJECTOR).ask(present, True)
    student.until("!!lab.shadowRoot.querySelector('.app.presenting')")
    faults = student.still().ask(PROJECTOR_FAULTS)
    student.ask(present, False)
    return faults


@pytest.mark.parametrize(
    "lab", slow(LABS, but=("start", "split", "prune", "explain", "code", "claims"))
)
def test_every_step_fits_a_phone_a_column_a_laptop_and_a_projector_and_is_accessible(reader, lab):
    """Each step is audited at one size, in turn. It is opened and answered on the phone."""
    faults = {}
    for number, step in enumerate(lesson_of(lab).steps or [None], 1):
        for question in (None, *(step.questions if step else ())):
            reader.become(PHONE)
            if question:
                reader.answer(question.choices[0])
            else:
                reader.open(lab=lab, step=number)
            panel = step and [*(question.reveal if question else ()), *step.show][0]
            for size in ("phone", "column", "wide"):
                reader.become(DEVICES[size]).until(f"!!lab.shadowRoot.querySelector('.app.{size}')")
                found = faults_on(reader, panel)
                if size == list(DEVICES)[number % 3]:
                    found += reader.accessibility_faults()
                faults[number, size, question and question.id] = found
            if not question:
                faults[number, "projector"] = faults_when_presenting(reader)
    assert not {place: found for place, found in faults.items() if found}


def test_a_large_tree_whose_root_is_at_the_edge_keeps_its_yes_and_no(reader):
    reader.become(PHONE).open(lab="prune", data="penguins", leaves=20).panel("tree")
    assert reader.still().ask(TEXT_FAULTS) == []


# Returns the words in the piles that the threshold's line passes through.
CROSSED = """async (lab) => {
  const figure = lab.shadowRoot.querySelector("[data-panel=piles] tree-lab-figure");
  const { prototype } = CanvasRenderingContext2D, { fillText } = prototype, crossed = [];
  const { x, area } = figure.memory.scales, line = x(lab.session.shown.facts.threshold);
  prototype.fillText = function (text, ...place) {
    const { a, e, f } = this.getTransform(), m = this.measureText(text);
    const [left, right] = [e / a - m.actualBoundingBoxLeft, e / a + m.actualBoundingBoxRight];
    if (area.top < f / a && f / a < area.bottom && left < line && line < right) crossed.push(text);
    fillText.call(this, text, ...place);
  };
  figure.figure = figure.figure;
  await null;
  prototype.fillText = fillText;
  return crossed;
}"""


def test_on_a_phone_the_piles_words_keep_clear_and_one_warning_is_in_sight(reader):
    for threshold in (1, 20, 70, 99):
        keys = {"data": "oj", "size": 5, "threshold": threshold}
        reader.become(PHONE).open(lab="evaluate", step=4, **keys).panel("piles")
        assert reader.still().ask(CROSSED) + reader.ask(TEXT_FAULTS) == []
    for tab in ("piles", "matrix"):
        reader.panel(tab)
        expect(reader.page.get_by_text("they flatter it").filter(visible=True)).to_have_count(1)


def test_on_a_phone_a_tables_preview_shows_each_kind_whole_beside_its_first_values(reader):
    reader.become(PHONE).open(lab="split").upload("a.csv", b"size,y\n1.5,a\n2.5,b\n3.5,a\n")
    row = reader.page.locator("[data-column=size]")
    expect(row.get_by_text("1.5 · 2.5 · 3.5")).to_be_visible()
    spare = row.locator("select").evaluate("""(select) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.font = `500 ${getComputedStyle(select).fontSize} "Tree Lab Inter"`;
      return select.clientWidth - context.measureText(select.selectedOptions[0].text).width; }""")
    is_cut_off = reader.page.locator(".columns").evaluate("it => it.scrollWidth > it.clientWidth")
    reader.press("Close")
    assert not is_cut_off
    assert spare > 24  # the padding and the arrow
