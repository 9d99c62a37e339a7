"""Write the site to `dist/`, and the manual's table of link keys: `python -m sitebuild`."""

from sitebuild.manual import keys_page
from sitebuild.paths import ROOT
from sitebuild.site import build

labs = build(ROOT / "dist")
(ROOT / "docs" / "keys.md").write_text(keys_page(labs), encoding="utf-8")
