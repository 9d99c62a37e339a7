"""Each module here has `run(bench)`. A lab's name selects its rows, by default of `controls`."""

import os
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"


def main():
    from support.bench import Bench
    from support.browser import LABS, chromium, served

    known = [
        each.name for each in pkgutil.iter_modules([Path(__file__).parent]) if each.name[0] != "_"
    ]
    wanted = sys.argv[1:] or known
    if unknown := set(wanted) - {*known, *LABS}:
        sys.exit(f"Unknown benchmark {unknown.pop()!r}. Choose from {', '.join(known)} or a lab.")
    with (
        served() as site,
        chromium("--js-flags=--expose-gc", "--enable-precise-memory-info") as browser,
    ):
        bench = Bench(browser, site, [lab for lab in LABS if lab in wanted] or LABS)
        for name in [name for name in wanted if name in known] or ["controls"]:
            print(f"\n== {name} ==")
            import_module(f"benchmarks.{name}").run(bench)
        bench.summarise()


main()
