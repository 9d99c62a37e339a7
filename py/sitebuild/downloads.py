"""The files that the page unpacks itself, as `app/runtime/downloads.js` does.

So their size does not rest on the host's compression, and their type cannot be wrong. Each is a
gzip, whose checksum finds any damage. The largest hold Brotli, which is a quarter smaller.
"""

import gzip
import shutil
import subprocess
from pathlib import Path
from typing import Any, TypeAlias

from sitebuild.paths import HERE, cached, digest

Download: TypeAlias = dict[str, Any]


def write_download(assets: Path, name: str, contents: bytes, is_brotli: bool = False) -> Download:
    """Put some bytes in the site, and return what the page must know to fetch them."""

    def make(folder: Path) -> None:
        packed = folder / "packed"
        if is_brotli:
            packed.write_bytes(contents)
            subprocess.run(["node", HERE / "brotli.js", packed, packed], check=True)
            packed.write_bytes(gzip.compress(packed.read_bytes(), 0, mtime=0))
        else:
            packed.write_bytes(gzip.compress(contents, 7, mtime=0))

    inputs: list[Path | bytes] = [contents, HERE / "brotli.js"] if is_brotli else [contents]
    packed = cached("brotli" if is_brotli else "gzip", inputs, make) / "packed"
    url = f"{name}-{digest(packed.read_bytes())}.bin"
    shutil.copy(packed, assets / url)
    entry = {"url": url, "bytes": packed.stat().st_size, "size": len(contents)}
    return entry | {"isBrotli": True} if is_brotli else entry
