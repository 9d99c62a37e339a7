"""Finding a Chromium and serving the site. Run as a program, it installs a browser if none is found."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
LABS = re.findall(r'\["(\w+)", ', (ROOT / "app/labs/index.js").read_text())
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    # Each new context would spend a second of CPU on its unseen address bar.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
]


def find_chromium(playwright):
    names = [
        os.environ.get("CHROMIUM"),
        "chromium",
        "chromium-browser",
        "google-chrome",
        playwright.chromium.executable_path,
    ]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=find_chromium(playwright), args=[*FLAGS, *flags]
        )


@contextmanager
def served(treelab=(sys.executable, "-m", "treelab.cli"), more=(), **options):
    """Yield the address of `treelab serve` on a free port."""
    command, options = [*treelab, "serve", "--port", "0", *more], options or {"cwd": ROOT / "py"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


def served_folder(folder):
    """Yield the address of any folder, served as `treelab serve` serves the site."""
    code = "import sys, pathlib; from treelab.commands.serve import ClassFiles, serve; serve(pathlib.Path(sys.argv[1]), ClassFiles([], []), '127.0.0.1', 0, False)"
    return served([sys.executable, "-c", code, folder], cwd=ROOT / "py")


if __name__ == "__main__":
    with sync_playwright() as found:
        install = [sys.executable, "-m", "playwright", "install", "chromium"]
        if not find_chromium(found) and subprocess.call(install):
            sys.exit("Chromium is needed: install it, or set CHROMIUM to its path.")
