"""Builds the site into the wheel, so that the wheel's users need only Python."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        if version == "editable":  # a checkout serves its own dist/
            return
        if not (shutil.which("node") and (npm := shutil.which("npm"))):
            sys.exit(
                "Building Tree Lab from source needs Node 20 or later, with npm. "
                "Install Node, or install a built wheel, which needs only Python."
            )
        if not Path(self.root, "node_modules").exists():
            subprocess.run([npm, "ci", "--ignore-scripts"], cwd=self.root, check=True)
        sys.path.insert(0, str(Path(self.root, "py")))
        from sitebuild.site import build

        build(site := Path(self._scratch.name, "site"))
        build_data["force_include"][str(site)] = "treelab/site"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
