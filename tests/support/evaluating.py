"""Working the lab `evaluate`."""


def slide(student, key, text):
    """Move a slider by its keys until it reads some text."""
    slider = student.control(key)
    stops = student.ask("(lab, key) => lab.session.state.lab.settings[key].stops", key)
    for _ in range(abs(way := stops.index(float(text)) - int(slider.input_value()))):
        slider.press("ArrowRight" if way > 0 else "ArrowLeft")
    assert slider.get_attribute("aria-valuetext") == text
    return student


def type_in(student, key, text):
    student.control(key).fill(text)
    student.control(key).press("Enter")
    return student


def matrix_on(student):
    """Return the counts on the page, in scikit-learn's order: the class to find comes second."""
    cells = student.ready().panel("matrix").locator("td strong").all_inner_texts()
    missed, caught, cleared, false_alarms = (int(cell.replace(",", "")) for cell in cells)
    return [[cleared, false_alarms], [missed, caught]]
