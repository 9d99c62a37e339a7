"""`treelab lesson grade` on a class's zip, for each example homework."""

import csv
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from support.homework import hand_in, key_of
from treelab.commands.new import EXAMPLES

N_STUDENTS = 120


def run(bench):
    for file in sorted(EXAMPLES.glob("homework-*.toml")):
        students = [f"s{1000 + n}" for n in range(N_STUDENTS)]
        copied = key_of(file, students[-1])  # so only that student has all of them right
        with tempfile.TemporaryDirectory() as folder:
            with zipfile.ZipFile(zipped := Path(folder, "class.zip"), "w") as archive:
                for student in students:
                    archive.writestr(f"{student}/a.json", hand_in(student, file.stem, **copied))
            command = [sys.executable, "-m", "treelab.cli", "lesson", "grade", file, zipped]
            start = time.perf_counter()
            graded = subprocess.run(command, capture_output=True, text=True, check=True)
            seconds = time.perf_counter() - start
        totals = [float(row["total"]) for row in csv.DictReader(graded.stdout.splitlines())]
        assert (len(totals), totals[-1]) == (N_STUDENTS, 10)
        assert "Marking:" in graded.stderr
        note = f"a copier gets {sum(totals[:-1]) / len(totals[:-1]):.1f} of 10"
        bench.report(f"{file.stem}: {N_STUDENTS} students, ten questions", seconds, "s", 60, note)
