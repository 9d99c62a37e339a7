"""Write the site: `python -m sitebuild`."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from sitebuild.catalogue import catalogue
from sitebuild.paths import HERE, ROOT
from sitebuild.runtime import write_runtime


def build(site: Path) -> None:
    """Replace a folder with the finished site."""
    shutil.rmtree(site, ignore_errors=True)
    (assets := site / "assets").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as generated:
        for name, data in {"runtime": write_runtime(assets), "catalogue": catalogue()}.items():
            Path(generated, f"{name}.json").write_text(json.dumps(data))
        bundling = ["node", str(HERE / "bundle.js"), generated, str(assets)]
        scripts = json.loads(subprocess.check_output(bundling, cwd=ROOT))
    preloads = "".join(f'<link rel="modulepreload" href="assets/{name}">' for name in scripts)
    page = (ROOT / "index.html").read_text().replace("<!-- preloads -->", preloads)
    (site / "index.html").write_text(page)
    for name in ("page.css", "icon.svg"):
        shutil.copy(ROOT / "static" / name, site)


if __name__ == "__main__":
    build(ROOT / "dist")
