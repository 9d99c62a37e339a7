"""A seeded storm of clicks, drags, keys, dialogs, tables, resizes and history, which never waits for a fit."""

import random

from support.student import LAPTOP, PLAIN, Student, assert_same

CLICK = """(lab, [selector, luck]) => {
  const all = [...lab.shadowRoot.querySelectorAll(selector)].filter((each) => !each.disabled);
  const chosen = all[Math.floor(luck * all.length)], pick = (n) => Math.floor(((luck * 997) % 1) * n);
  if (chosen?.matches("select")) chosen.selectedIndex = pick(chosen.length);
  else if (chosen?.matches("[type=range]")) chosen.value = pick(+chosen.max + 1);
  else return chosen?.click();
  chosen.dispatchEvent(new Event("change"));
}"""

SCREEN = f"""({{ session: {{ state, shown, problems, awaited }} }}) => {{ {PLAIN}
  return {{ settings: state?.values, result: plain(shown?.result), problems: !awaited && problems }};
}}"""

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


class Storm:
    def __init__(self, student, seed):
        self.student, self.page, self.rng = student, student.page, random.Random(seed)

    def actions(self):
        """Return what a student may do, each as often as it is to be likely."""
        usual = [self.click] * 6 + [self.drag] * 3 + [self.pick_data, self.resize, self.travel]
        return 2 * usual + [self.use_tool, self.use_tool, self.prepare, self.prepare, self.upload]

    def run(self, n_actions):
        for _ in range(n_actions):
            self.rng.choice(self.actions())()
            self.student.ask("lab => lab.dialog && lab.closeDialog()")
            if self.rng.random() < 0.15:
                self.student.until("!lab.session.isStale || lab.session.hasFailed")
        self.page.set_viewport_size(LAPTOP["viewport"])
        self.student.ready()

    def click(self, selector=None):
        self.student.ask(CLICK, [selector or self.rng.choice(TARGETS), self.rng.random()])

    def has(self, selector):
        """Return whether something is there, once no link is opening, which would close a dialog."""
        self.student.until("!lab.session.isOpening && !lab.isUpdatePending")
        return self.page.locator(selector).count() > 0

    def pick_data(self):
        self.click("[name=data]")
        self.click("dialog .thumbnails button")

    def fill_in_dialog(self):
        """Change a few fields of whichever dialog has come by now."""
        self.student.until("!lab.shadowRoot.querySelector('dialog progress')")
        for _ in range(3):
            self.click(FIELDS)

    def use_tool(self):
        self.click(OPENERS)
        self.fill_in_dialog()

    def prepare(self):
        if self.has(".controls [name=data]"):
            self.click("[name=data]")
            self.page.locator("[name=prepare]").dispatch_event("click")
            self.student.until("!!lab.shadowRoot.querySelector('dialog :is(.data, [role=alert])')")
            self.fill_in_dialog()
            self.click("dialog [name=use]")
            self.student.until("!lab.shadowRoot.querySelector('[name=use][aria-busy=true]')")

    def upload(self):
        if self.has(".panels"):
            self.student.upload("trial.csv", messy_table(self.rng))
            self.page.get_by_role("button", name="Use this table").click()
            self.student.until("!lab.shadowRoot.querySelector('dialog')")

    def drag(self):
        rng, page = self.rng, self.page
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

    def resize(self):
        width, height = self.rng.randint(360, 1600), self.rng.randint(500, 1000)
        self.page.set_viewport_size({"width": width, "height": height})

    def travel(self):
        way = self.rng.choice(["back", "forward"])
        self.page.evaluate(
            f"navigation.canGo{way.title()} && navigation.{way}().finished.then(() => {{}})"
        )


def storm(student, seed, n_actions):
    Storm(student, seed).run(n_actions)


def assert_as_fresh(student):
    """Compare the settings, numbers and words on screen with a new tab's at the same link.

    Play is paused first, since a link does not carry it.
    """

    def screen_of(reader):
        reader.ready().until("!lab.shadowRoot.querySelector('.feedback[aria-busy=true]')")
        # A complaint about what was just typed is rightly gone from a new tab.
        parts = reader.still().page.locator(".lesson :is(.words, .choices, .turn), .identity")
        lesson = parts.all_inner_texts()
        return reader.ask(SCREEN) | {"lesson": lesson}

    student.ask("({ session }) => session.state?.values.play && session.set({ play: false })")
    seen = screen_of(student)
    fresh = Student(student.page.context.new_page(), student.site)
    fresh.page.goto(student.page.url)
    again = screen_of(fresh)
    for part in ("settings", "lesson"):
        assert again[part] == seen[part], (again[part], seen[part])
    assert_same(again["result"], seen["result"], ignore=["parity", "seconds"])
    assert not again["problems"]
    fresh.page.close()
