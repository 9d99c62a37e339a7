"""Working the coding lab as a student does."""

from treelab.lessons.reading import lesson_of

STEPS = {
    step.keys["write"]: number
    for number, step in enumerate(lesson_of("code").steps, 1)
    if "editor" in step.show
}
"""The step at which each function is written."""

IS_IDLE = "lab.shadowRoot.querySelector('.verdict')?.ariaBusy === 'false'"


def editor_of(student):
    return student.page.locator("[data-panel=editor] .cm-content")


def code_in(student):
    return student.ask(
        """(lab) => [...lab.shadowRoot.querySelectorAll("[data-panel=editor] .cm-line")]
          .map((line) => line.textContent).join("\\n")"""
    )


def write(student, code):
    editor_of(student).press("Control+a")
    student.page.keyboard.insert_text(code)
    return student


def verdict(student):
    """Wait until the code has run and the lesson has caught up, and return the badge's status."""
    student.until(IS_IDLE)
    return student.ready().page.locator(".badge").get_attribute("data-status")


def run(student, code):
    editor_of(write(student, code)).press("Control+Enter")
    return verdict(student)
