"""A seeded storm of clicks, drags, keys, dialogs, tables, resizes and history, which never waits for a fit."""

import random

from support.student import LAPTOP, Student, assert_same

CLICK = """(lab, [selector, luck]) => {
  const all = [...lab.shadowRoot.querySelectorAll(selector)].filter((each) => !each.disabled);
  const chosen = all[Math.floor(luck * all.length)], pick = (n) => Math.floor(((luck * 997) % 1) * n);
  if (chosen?.matches("select")) chosen.selectedIndex = pick(chosen.length);
  else if (chosen?.matches("[type=range]")) chosen.value = pick(+chosen.max + 1);
  else return chosen?.click();
  chosen.dispatchEvent(new Event("change"));
}"""

TARGETS = [
    "nav a",
    "nav summary, [aria-expanded], [name=carry-on]",
    ".lesson button",
    ".lesson button",
    ".controls :is(button, select, input):not([name=data], .badge)",
    ".controls :is(button, select, input):not([name=data], .badge)",
    ".panels :is(button, select, input):not(.numbers)",
]
KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Delete", "+", "Escape", "End"]
OPENERS = "[name=export], [name=share], [name=glossary], [name=progress], .numbers"
FIELDS = "dialog :is(select, [type=checkbox], [aria-pressed], th button)"


def messy_table(rng):
    """Return a small file with ties, blanks and a category."""
    lines = ["Dose;Ward;Age;Outcome"]
    for _ in range(rng.randint(20, 90)):
        dose, age = rng.randint(0, 9), rng.choice(["", *range(20, 80, 5)])
        lines.append(f"{dose},5;{rng.choice('ABC')};{age};{dose // 3 + rng.randint(1, 3)}")
    return "\n".join(lines).encode()


def storm(student, seed, n_actions):
    rng, page = random.Random(seed), student.page

    def click(selector=None):
        student.lab.evaluate(CLICK, [selector or rng.choice(TARGETS), rng.random()])

    def pick_data():
        click("[name=data]")
        click("dialog .thumbnails button")

    def fill_in_dialog():
        """Change a few fields of whichever dialog has come by now."""
        student.until("!lab.shadowRoot.querySelector('dialog progress')")
        for _ in range(3):
            click(FIELDS)

    def use_tool():
        click(OPENERS)
        fill_in_dialog()

    def prepare():
        if page.locator(".controls [name=data]").count():
            click("[name=data]")
            page.locator("[name=prepare]").dispatch_event("click")
            student.until("!!lab.shadowRoot.querySelector('dialog :is(.data, [role=alert])')")
            fill_in_dialog()
            click("dialog [name=use]")
            student.until("!lab.shadowRoot.querySelector('[name=use][aria-busy=true]')")

    def upload():
        student.upload("trial.csv", messy_table(rng))
        page.get_by_role("button", name="Use this table").click()
        student.until("!lab.shadowRoot.querySelector('dialog')")

    def drag():
        boxes = page.locator("canvas").evaluate_all(
            "all => all.map((c) => c.getBoundingClientRect().toJSON())"
        )
        for box in rng.sample(boxes, min(len(boxes), 1)):
            for press in (page.mouse.down, page.mouse.up):
                page.mouse.move(
                    box["x"] + rng.random() * box["width"],
                    box["y"] + rng.random() * box["height"],
                    steps=3,
                )
                press()
            page.keyboard.press(rng.choice(KEYS))

    def resize():
        page.set_viewport_size({"width": rng.randint(360, 1600), "height": rng.randint(500, 1000)})

    def travel():
        way = rng.choice(["back", "forward"])
        page.evaluate(f"navigation.canGo{way.title()} && history.{way}()")

    for _ in range(n_actions):
        usual = [click] * 6 + [drag] * 3 + [pick_data, resize, travel]
        rng.choice(2 * usual + [use_tool, use_tool, prepare, prepare, upload])()
        student.lab.evaluate("lab => lab.dialog && lab.closeDialog()")
        if rng.random() < 0.15:
            page.wait_for_function("!document.querySelector('tree-lab').session.isStale")
    page.set_viewport_size(LAPTOP["viewport"])
    student.ready()


def assert_as_fresh(student):
    """Compare the settings, numbers and words on screen with a new tab's at the same link."""
    student.ready().still()
    link, settings, result, lesson = (
        student.page.url,
        student.settings,
        student.result,
        student.page.locator(".lesson").all_inner_texts(),
    )
    fresh = Student(student.page.context.new_page(), student.site)
    fresh.page.goto(link)
    assert fresh.ready().settings == settings
    assert_same(fresh.result, result, ignore=["parity", "seconds"])
    assert fresh.page.locator(".lesson").all_inner_texts() == lesson
    assert not fresh.lab.evaluate("lab => lab.session.problems")
    fresh.page.close()
