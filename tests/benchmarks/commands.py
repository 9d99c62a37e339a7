"""Every command but `grade`, natively, on small and large inputs, from its start to its end."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.own_data import like_census, like_wine, seconds
from support.browser import served
from treelab.commands.new import EXAMPLES


def commands_in(folder):
    """Yield a name and a command's arguments, having written any file that it reads."""
    yield "--help", ["--help"]
    tables = {
        "30 × 12": (like_wine(30), "v11"),
        "4,898 × 12": (like_wine(), "v11"),
        "32,561 × 15": (like_census(), "column15"),
        "200,000 × 15": (like_census(200_000), "column15"),
    }
    for size, (content, target) in tables.items():
        (table := folder / "table.csv").write_bytes(content)
        yield f"fit, {size}", ["fit", table, "--target", target]

    yield "lesson new", ["lesson", "new", folder / "mine.toml"]
    lessons = sorted(EXAMPLES.glob("*.toml"))
    for lesson in lessons:
        yield f"lesson check, {lesson.stem}", ["lesson", "check", lesson]
        yield f"lesson key, {lesson.stem}", ["lesson", "key", lesson, "--student", "s1"]

    yield "export", ["export", folder / "bare"]
    options = [part for lesson in lessons for part in ("--lesson", lesson)] + ["--data", table]
    yield "export, with those lessons and the last table", ["export", folder / "whole", *options]
    practice = EXAMPLES / "example.toml"
    yield "export --scorm", ["export", folder / "course.zip", "--scorm", "--lesson", practice]


def start_server():
    with served():
        pass


def run(bench):
    with tempfile.TemporaryDirectory() as folder:
        for name, arguments in commands_in(Path(folder)):
            command = [sys.executable, "-m", "treelab.cli", *arguments]
            took = seconds(partial(subprocess.run, command, check=True, capture_output=True))
            bench.report(f"treelab {name}", took, "s")
    bench.report("treelab serve, until it prints its address", seconds(start_server), "s")
