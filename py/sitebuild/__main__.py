"""Write the site to `dist/`, and the manual's tables of keys and facts: `python -m sitebuild`."""

from sitebuild.manual import facts_page, keys_page
from sitebuild.paths import ROOT
from sitebuild.site import build

build(ROOT / "dist")
(ROOT / "docs" / "keys.md").write_text(keys_page(), encoding="utf-8")
(ROOT / "docs" / "facts.md").write_text(facts_page(), encoding="utf-8")
