"""The README, docs/ and the files that they link to, as plain pages of the site."""

import json
import shutil
import subprocess
from pathlib import Path

from sitebuild.manual import facts_page, keys_page
from sitebuild.paths import HERE, ROOT

OUTSIDE_DOCS = {
    "README.md": "index.html",
    "CHANGELOG.md": "changelog.html",
    "py/treelab/data/bundled/CREDITS.md": "credits.html",
    "CITATION.cff": "citation.html",
    "LICENSE": "licence.html",
}


def write_manual(folder: Path) -> None:
    """Write the manual's pages, with their pictures and their style sheet."""
    docs = ROOT / "docs"
    shutil.copytree(docs, folder, ignore=shutil.ignore_patterns("*.md"))
    shutil.copy(ROOT / "static" / "manual.css", folder)
    places = OUTSIDE_DOCS | {
        file.relative_to(ROOT).as_posix(): file.relative_to(docs).as_posix().replace(".md", ".html")
        for file in sorted(docs.rglob("*.*"))
    }
    texts = {
        source: (ROOT / source).read_text(encoding="utf-8")
        for source, place in places.items()
        if place.endswith(".html")
    }
    texts |= {"docs/keys.md": keys_page(), "docs/facts.md": facts_page()}
    job = json.dumps({"places": places, "texts": texts}).encode()
    subprocess.run(["node", HERE / "manual-pages.js", folder], input=job, cwd=ROOT, check=True)
