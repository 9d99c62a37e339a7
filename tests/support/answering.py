"""What a student does in an instructor's lesson."""

from support.student import Student


def question(student, name):
    return student.page.locator(f"[data-question={name}]")


def write(student, name, text):
    question(student, name).locator("[name=answer]").fill(text)


def check(student, name, text):
    write(student, name, text)
    question(student, name).get_by_role("button", name="Check").click()
    return question(student, name).locator(".feedback[aria-busy=false]")


def choose(student, name, choice):
    question(student, name).get_by_role("button", name=choice).click()


def sign_in(student, typed):
    student.page.get_by_role("textbox", name="Student ID").fill(typed)
    student.page.get_by_role("textbox", name="Student ID").press("Enter")
    student.until(f"lab.session.state && lab.session.lesson.student.typed === '{typed.strip()}'")
    student.until("!lab.shadowRoot.querySelector('dialog')")
    return student.ready()


def downloaded(student):
    student.page.locator("[name=answers]").click()
    page = getattr(student.page, "page", student.page)
    with page.expect_download() as download:
        student.page.locator("[name=download]").click()
    student.page.get_by_role("button", name="Close").click()
    return download.value


def drop(student, files):
    student.ask(
        """(lab, files) => { const dataTransfer = new DataTransfer();
          for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
          lab.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true })); }""",
        files,
    )


def framed(page):
    page.wait_for_function("document.querySelector('iframe').src")
    frame = page.locator("iframe").element_handle().content_frame()
    frame.wait_for_selector("tree-lab")
    return Student(frame, "").ready()
