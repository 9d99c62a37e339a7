"""Students' files in Chromium. Without the real ones beside the project, it makes their like."""

import gzip
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import openpyxl

from support import files
from support.bench import megabytes, time_frames
from support.browser import ROOT

REAL_FILES = ROOT.parent / "shared" / "files"

# Prints the seconds and the peak megabytes of reading a file. Unlike ru_maxrss, VmHWM starts afresh.
READ_NATIVELY = """
import pathlib, re, sys, time, treelab
start = time.perf_counter()
try:
    outcome = len(treelab.read_table(sys.argv[1]))
except ValueError as refusal:
    outcome = refusal
peak = re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]
print(time.perf_counter() - start, int(peak) / 1000, outcome)
"""


def like_wine(n_rows=4898):
    X = np.random.default_rng(0).gamma(4, size=(n_rows, 12)).round(2)
    X[:, -1] = np.rint(3 + (X[:, 0] + X[:, 1] + X[:, -1]) / 5)
    return "\n".join(
        [";".join(f"v{j}" for j in range(12)), *(";".join(map(str, row)) for row in X)]
    ).encode()


def like_census(n_rows=32_561):
    rng = np.random.default_rng(0)
    numbers = [rng.integers(0, n, n_rows) for n in (73, 20_000, 16, 120, 90, 94)]
    codes = [rng.integers(0, n, n_rows) for n in (8, 16, 7, 14, 6, 5, 2, 41)]
    is_high = numbers[0] / 73 + codes[2] % 2 + rng.normal(0, 0.5, n_rows) > 1.4
    columns = [
        *numbers,
        *([f"level-{code}" for code in each] for each in codes),
        np.where(is_high, ">50K", "<=50K"),
    ]
    return "\n".join(", ".join(map(str, row)) for row in zip(*columns, strict=True)).encode()


def real_or(name, make):
    return (REAL_FILES / name).read_bytes() if (REAL_FILES / name).exists() else make()


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def drop(student, content):
    """Return the seconds from choosing a file to its preview or its refusal."""
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(content)
        student.lab.evaluate("lab => lab.shadowRoot.querySelector('[name=data]').click()")
        student.page.locator("[type=file]").set_input_files(file.name)
        is_shown = "!!lab.shadowRoot.querySelector('dialog :is([name=response], [role=alert])')"
        return seconds(lambda: student.until(is_shown))


def drop_and_fit(student, content):
    """Return the seconds from choosing a file to its preview, and from there to the pruned tree."""
    read = drop(student, content)
    student.page.locator("dialog [name=share]").select_option("0")
    return read, seconds(student.use_table)


def sheet_with(far_cells, value):
    """Return a workbook of 3,000 rows, and some bold cells far from them."""
    book = openpyxl.Workbook()
    for row in [["a", "b"], *([n % 7, n % 2] for n in range(3000))]:
        book.active.append(row)
    for name in far_cells:
        book.active[name].value, book.active[name].font = value, openpyxl.styles.Font(bold=True)
    return files.saved(book)


def cases():
    """Yield a name, a file, words of the right outcome, and targets in seconds and megabytes."""
    lines = (line.split(", ") for line in like_census().decode().splitlines())
    census = [[f"v{column}" for column in range(15)]]
    census += [[int(cell) if cell.isdigit() else cell for cell in line] for line in lines]
    too_long = [["a", "b"], *([n % 7, 2] for n in range(201_000))]
    for name, write in files.FORMATS.items():
        is_workbook = name in files.WORKBOOKS
        yield f"read 32,561 × 15, {name}", write(census), "32561", 4 if is_workbook else 2, 300
        if name != "xls":  # which cannot hold so many
            yield f"refuse 201,000 rows, {name}", write(too_long), "200,000 rows", 1, 300
    header = ",".join(f"v{column}" for column in range(25)).encode() + b"\n"
    yield "read 200,000 × 25, csv", header + (b"1.5," * 24 + b"2\n") * 200_000, "200000", 15, 600
    styled = sheet_with([f"XFD{line}" for line in range(1, 3001)], None)
    yield "read styled cells at the far right, xlsx", styled, "3000", 1, 150
    yield "read a stray value in the last row, xlsx", sheet_with(["A1048576"], "x"), "3000", 2, 300
    yield "refuse a stray value in XFD3000, xlsx", sheet_with(["XFD3000"], "x"), "stray", 1, 150
    yield "refuse 5,001 columns, csv", (b"1," * 5000 + b"1\n") * 9, "5,000 columns", 1, 150
    yield "refuse 5,010,000 cells, csv", (b"1," * 99 + b"1\n") * 50_100, "5,000,000 cells", 1, 300
    yield "refuse a line of 48 MB, csv", b"1," * 24_000_000, "5,000 columns", 1, 300
    yield "refuse 50 MB and a byte", b"1" * 50_000_001, "50 MB", 1, 150
    packed = b"1,2\n" * 75_000_000
    yield "refuse 300 MB packed, csv.gz", gzip.compress(packed, 1), "50 MB", 1, 300
    yield "refuse 300 MB packed, zip", files.zipped({"a.csv": packed}), "50 MB", 1, 300
    yield "refuse 300 MB packed, xlsx", files.zipped({"xl/workbook.xml": packed}), "250 MB", 1, 150


def in_browser(bench, content):
    """Return the seconds, megabytes and outcome of reading in a fresh page with its readers."""
    with bench.student() as student:
        student.open(lab="prune", all=1).page.wait_for_selector(".badge[data-status=same]")
        for first in ("xlsx", "csv"):
            drop(student, files.FORMATS[first]([["é", "b"], [1, 2], [3, 4]]))
            student.press("Close")
        took = drop(student, content)
        outcome = student.page.locator("dialog :is([role=status], [role=alert])").inner_text()
        return took, megabytes(student), outcome


def natively(content):
    """Return the same of a fresh process."""
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(content)
        command = [sys.executable, "-W", "ignore", "-c", READ_NATIVELY, file.name]
        took, peak, outcome = subprocess.check_output(command, text=True).split(maxsplit=2)
    return float(took), float(peak), outcome


def time_formats(bench):
    for name, content, expected, max_seconds, max_megabytes in cases():
        places = {"browser": in_browser(bench, content), "native": natively(content)}
        for place, (took, peak, outcome) in places.items():
            assert expected.replace(",", "") in outcome.replace(",", ""), (name, place, outcome)
            bench.report(f"{name}: {place}", took, "s", max_seconds)
            bench.report(f"{name}: {place}, memory", peak, "MB", max_megabytes)


def run(bench):
    with bench.student() as student:
        student.open(lab="prune", all=1).page.wait_for_selector(".badge[data-status=same]")
        read, fit = drop_and_fit(student, real_or("winequality-white.csv", like_wine))
        bench.report(
            "wine, 4,898 × 12: drop to pruned tree, with installing",
            read + fit,
            "s",
            3,
            f"{read:.2f} + {fit:.2f}",
        )
        census = real_or("adult.data", like_census)
        read, fit = drop_and_fit(student, census)
        bench.report("census, 32,561 × 15: read", read, "s", 2)
        bench.report("census: CV-pruned tree", fit, "s", 20)
        bench.report("census: memory", megabytes(student), "MB", 600)
        bench.report(
            "census: hover with all points drawn, a frame",
            time_frames(student.still(), "partition", False),
            "ms",
            16,
        )
        bench.report(
            "census: dragging along the path, a frame", time_frames(student, "path", True), "ms", 16
        )
        small, large = (sum(drop_and_fit(student, like_census(n))) for n in (3_000, 30_000))
        bench.report("ten times the rows, read and fitted (about 10)", large / small, "×", 13)

    time_formats(bench)
