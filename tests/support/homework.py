"""Writing a lesson, running the command on it, and handing answers in."""

import csv
import io
import json
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace

from treelab.cli import main

HOMEWORK = """
version = 1
title = "Homework 3: pruning"
personal = true
marked = true

[[step]]
link = "lab=prune&data=smooth&rows=60&choose=1se"  # the answer is usually about nine
show = ["path", "tree"]
text = '''
**Drag the orange line.** The full tree has {full_leaves} [[leaves]], and pruning minimises $RSS + \\alpha |T|$.
'''

[[step.question]]
id = "size"
ask = "How many leaves does the one-standard-error rule keep?"
answer = "one_se_leaves"
tolerance = 0
points = 2

[[step.question]]
id = "why"
ask = "As α rises, training error…"
choices = ["never rises", "never falls", "falls, then rises"]
answer = "never falls"
explanation = "A pruned tree is part of the one before it."

[[step]]
link = "https://example.edu/lab/index.html#lab=grow&data=week3.csv&target=sold&holdout=25&splits=2&seed=1&v=1"
text = "**Read the error** on the class's own table, which has {n_rows} training rows."

[[step.question]]
id = "error"
ask = "What is the test error rate?"
answer = "test_error"

[[step.question]]
id = "reflect"
ask = "Which tree would you show to a coach, and why?"
"""

PRACTICE = HOMEWORK.replace("personal = true\nmarked = true\n", "")

WEEK_3 = "area,age,sold\n" + "".join(
    f"{n * 37 % 101},{n * 11 % 47},{'yes' if (n * 37 % 101 > 50) != (n % 4 == 0) else 'no'}\n"
    for n in range(90)
)


def write_lesson(folder, text=HOMEWORK, name="hw3"):
    folder.mkdir(exist_ok=True)
    (folder / "week3.csv").write_text(WEEK_3)
    (file := folder / f"{name}.toml").write_text(text, encoding="utf-8")
    return file


def hand_in(student, lesson="hw3", **answers):
    return json.dumps({"version": 1, "lesson": lesson, "student": student, "answers": answers})


def treelab(*arguments):
    """Return a command's `status`, what it printed (`out`, also as `rows` of CSV), and `err`."""
    out, err, status = io.StringIO(), io.StringIO(), 0
    with redirect_stdout(out), redirect_stderr(err):
        try:
            main([str(each) for each in arguments])
        except SystemExit as end:
            status = 1 if isinstance(end.code, str) else end.code
            print(end.code if isinstance(end.code, str) else "", file=err)
    rows = list(csv.reader(io.StringIO(out.getvalue())))
    return SimpleNamespace(status=status, out=out.getvalue(), err=err.getvalue(), rows=rows)


def key_of(file, student="anyone"):
    return dict(treelab("lesson", "key", file, "--student", student).rows[1:])
