"""The storm in an instructor's lessons, where it also answers, changes its ID, and hands in."""

import json
from collections import defaultdict
from contextlib import contextmanager

from support.browser import served
from support.homework import HOMEWORK, PRACTICE, treelab, write_lesson
from support.storm import Storm

FURTHER_STEPS = """
[[step]]
link = "lab=prune&data=hitters"
show = ["path"]
text = "**Resample.** Or leave for [a lab](#lab=split), [practice](#lesson=tour) or [homework](#lesson=hw3&step=2)."

[[step.question]]
id = "leaves"
ask = "How many leaves are on screen?"
answer = "leaves"

[[step]]
link = "lab=evaluate&data=oj&model=tree&depth=3"
text = "**Move the threshold.** It catches {caught}."

[[step.question]]
id = "caught"
ask = "How many are caught at first?"
answer = "caught"

[[step]]
link = "lab=split&step=2"
text = "**Move a point.**"

[[step]]
link = "lab=grow&data=own"
text = "**Open a table of your own.**"

[[step.question]]
id = "own"
ask = "What do you see?"

[[step]]
link = "lab=code&step=1"
text = "**Write it.**"
"""

SETS_AND_REVEALS = """
[[step]]
link = "lab=prune&data=moons&rows=80"
show = ["partition"]
text = "**Guess.**"

[[step.question]]
id = "guess"
ask = "How many leaves will a resample's tree have?"
answer = "leaves"
sets = "resample=1"
reveal = ["tree"]
"""

LESSONS = {"tour": PRACTICE + FURTHER_STEPS + SETS_AND_REVEALS, "hw3": HOMEWORK + FURTHER_STEPS}
IDS = ["ab123", "cd456"]
ANSWERS = [*"23456789", "12", " 7,0", "25%", "a few", "<b>"]

TYPE = """(lab, [luck, text]) => {
  const boxes = lab.shadowRoot.querySelectorAll("[name=answer]"), box = boxes[Math.floor(luck * boxes.length)];
  if (!box || lab.isUpdatePending) return null;
  box.value = text;
  box.dispatchEvent(new Event("input"));
  const { name, contents, student } = lab.session.lesson;
  return [name, contents.isPersonal ? student.id : "", box.closest(".question").dataset.question];
}"""


@contextmanager
def course(folder):
    """Yield the address of a site with the lessons, whose files are put in a folder."""
    files = [write_lesson(folder, text, name) for name, text in LESSONS.items()]
    with served(more=[f"--lesson={file}" for file in files]) as site:
        yield site


class LessonStorm(Storm):
    def __init__(self, student, seed):
        super().__init__(student, seed)
        self.typed = defaultdict(dict)
        """What was last typed for each question, by the lesson and by whose work it is."""

    def actions(self):
        often = [self.type, self.type, self.turn, self.turn, self.respond, self.sign_in]
        rarely = [self.enter, self.enter, self.enter, self.review, self.review, self.load]
        return super().actions() + 4 * often + rarely

    def enter(self):
        keys = f"lesson={self.rng.choice(list(LESSONS))}&step={self.rng.randint(1, 7)}"
        self.page.evaluate("(keys) => { location.hash = keys; }", keys)

    def turn(self):
        self.click("[name=next], [name=back], .outline > button, .lesson a, [name=back-to-lesson]")

    def type(self):
        text = self.rng.choice(ANSWERS)
        if place := self.student.ask(TYPE, [self.rng.random(), text]):
            lesson, owner, question = place
            self.typed[lesson, owner][question] = text
            if self.rng.random() < 0.6:
                self.click(f"[data-question={question}] form button")

    def respond(self):
        self.click(".question button, [name=restore-step], [name=restore]")

    def sign_in(self, student_id=None):
        if not self.has(".identity") and (student_id or self.rng.random() < 0.3):
            self.click("[name=change-id]")
        if self.has(".identity"):
            student_id = student_id or self.rng.choice(IDS)
            self.page.locator(".identity [name=student]").fill(student_id)
            self.click(".identity .primary")
            self.student.until("!lab.shadowRoot.querySelector('.identity')")

    def review(self):
        self.click("[name=answers]")
        self.click(".answer-list button")

    def load(self):
        """Load a file with one answer, which may take the place of another."""
        if not self.has("[name=answers]"):
            return
        lesson = self.student.ask("lab => lab.session.lessonName")
        student_id, answers = self.rng.choice(IDS), {"reflect": self.rng.choice(ANSWERS)}
        saved = {"version": 1, "lesson": lesson, "student": student_id, "answers": answers}
        self.click("[name=answers]")
        file = {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(saved).encode()}
        self.page.locator("dialog [type=file]").set_input_files(file)
        self.page.get_by_text("Loaded 1 answer").wait_for()
        self.typed[lesson, student_id if lesson == "hw3" else ""] |= answers

    def assert_work_is_whole(self, folder):
        """Check that each hand-in has what was typed, and that the page's marks are the command's."""
        for lesson, owner in [*(("hw3", each) for each in IDS), ("tour", "")]:
            self.student.open(lesson=lesson)
            if owner:
                self.sign_in(owner)
            self.student.ready().page.locator("[name=answers]").click()
            if not owner:
                self.page.locator("dialog [name=student]").fill(IDS[0])
            with self.page.expect_download() as download:
                self.page.locator("[name=download]").click()
            download.value.save_as(file := folder / "hand-in.json")
            answers = json.loads(file.read_text())["answers"]
            typed = {name: text for name, text in answers.items() if name != "why"}
            assert typed == self.typed[lesson, owner], (lesson, owner)

        names, points = treelab("lesson", "grade", folder / "tour.toml", file).rows
        self.page.locator(".tally", has_text="Score:").wait_for()
        marks = self.page.locator(".answer-list li").evaluate_all(
            "all => all.map((item) => item.querySelector('[role=img]')?.ariaLabel)"
        )
        questions = slice(1, names.index("total"))
        for name, won, mark in zip(names[questions], points[questions], marks, strict=True):
            assert mark in {None, "wrong" if won == "0" else "right"}, name
