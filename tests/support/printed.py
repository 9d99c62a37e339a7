"""Running a lab's script natively."""


def printed_by(code):
    """Return the value that some code prints after each label."""
    printed = {}
    exec(code, {"print": printed.__setitem__})
    return printed
