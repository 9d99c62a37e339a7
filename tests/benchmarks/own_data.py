"""Students' files in Chromium. Without the real ones beside the project, it makes their like."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from support.bench import megabytes, time_frames
from support.browser import ROOT

REAL_FILES = ROOT.parent / "shared" / "files"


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


def drop_and_fit(student, content):
    """Return the seconds from choosing a file to its preview, and from there to the pruned tree."""
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        Path(file.name).write_bytes(content)
        student.lab.evaluate("lab => lab.shadowRoot.querySelector('[name=data]').click()")
        student.page.locator("[type=file]").set_input_files(file.name)
        read = seconds(
            lambda: student.page.wait_for_selector(
                "dialog :is([name=response], [role=alert])", timeout=120_000
            )
        )
    if not student.page.locator("[name=share]").count() > 1:
        student.press("Close")
        return read, None
    student.page.locator("dialog [name=share]").select_option("0")
    return read, seconds(student.use_table)


def run(bench):
    with bench.student() as student:
        student.open().page.wait_for_selector(".badge[data-status=same]")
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
        limits = {
            "rows": b"1,2\n" * 200_001,
            "columns": (b"1," * 5000 + b"1\n") * 9,
            "cells": (b"1," * 99 + b"1\n") * 50_100,
            "bytes": b"1" * 50_000_001,
        }
        for name, content in limits.items():
            bench.report(
                f"refusing a file just past the limit on {name}",
                drop_and_fit(student, content)[0],
                "s",
                1,
            )

    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(census)
        command = [sys.executable, "-m", "treelab.cli", "fit", file.name, "--target", "column15"]
        bench.report(
            "census: treelab fit, natively",
            seconds(lambda: subprocess.run(command, check=True, capture_output=True)),
            "s",
        )
