"""Several labs on one page, a class starting at once, and a long session."""

import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor

from support.bench import megabytes
from support.browser import LABS, ROOT
from support.storm import assert_as_fresh, storm


def memory_with(bench, n_labs):
    """Return the heaps and the canvases' pixels of a page with some labs, in MB."""
    labs = "".join(
        f'<tree-lab lab="{lab}"></tree-lab>' for lab in ("prune", "grow", "split")[:n_labs]
    )
    with bench.student() as student:
        student.page.set_viewport_size({"width": 1366, "height": 2400})
        student.page.route(
            "**/course.html",
            lambda route: route.fulfill(
                content_type="text/html", body=f'<script src="embed.js"></script>{labs}'
            ),
        )
        student.page.goto(bench.site + "course.html")
        student.page.locator("tree-lab[state=ready]").nth(n_labs - 1).wait_for()
        student.page.wait_for_selector(".badge[data-status=same]")
        pixels = student.page.locator("canvas").evaluate_all(
            "all => all.reduce((sum, c) => sum + 4 * c.width * c.height, 0)"
        )
        return megabytes(student) + pixels / 1e6


def fetch_site(site, files):
    """Return how many of the files did not arrive whole."""
    failures = 0
    for file in files:
        try:
            with urllib.request.urlopen(
                site + file.relative_to(ROOT / "dist").as_posix(), timeout=120
            ) as response:
                failures += len(response.read()) != file.stat().st_size
        except OSError:
            failures += 1
    return failures


def run(bench):
    one, three = memory_with(bench, 1), memory_with(bench, 3)
    bench.report(
        "memory of three embedded labs ÷ one",
        three / one,
        "×",
        1.3,
        f"{three:.0f} MB against {one:.0f}",
    )

    files, start = (
        [file for file in (ROOT / "dist").rglob("*") if file.is_file()],
        time.perf_counter(),
    )
    with ThreadPoolExecutor(200) as pool:
        failures = sum(pool.map(lambda _: fetch_site(bench.site, files), range(200)))
    note = f"of {200 * len(files):,} requests, in {time.perf_counter() - start:.0f} s"
    bench.report("failures with 200 clients fetching the whole site", failures, "", 0, note)

    with bench.student() as student:
        for lab in 2 * LABS:
            student.open(lab=lab)
        before = megabytes(student)
        for change in range(-200, 0):  # ending on the lab that it began on
            student.open(lab=LABS[change % len(LABS)])
        bench.report(
            "memory gained over 200 changes of lab",
            max(megabytes(student) - before, 0),
            "MB",
            5,
            f"from {before:.0f} MB",
        )

        sizes = []
        for seed in range(10, 16):
            storm(student, seed, n_actions=150)
            assert_as_fresh(student)
            sizes.append(megabytes(student))
        note = "after each 150: " + ", ".join(f"{size:.0f}" for size in sizes)
        bench.report("memory after a storm of 900 actions", sizes[-1], "MB", 400, note)
