"""Where the build finds things, and its cache of slow steps."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HERE = ROOT / "py" / "sitebuild"
CACHE = ROOT / ".cache"
GENERATED = ROOT / ".generated"
MODULES = ROOT / "node_modules"
KEPT_SECONDS = 24 * 3600


def digest(*parts: bytes) -> str:
    """Return a short name for some contents."""
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:10]


def cached(step: str, inputs: Iterable[Path | str], make: Callable[[Path], None]) -> Path:
    """Return a folder that `make` has filled, running it only if the inputs have changed."""
    contents = (each.read_bytes() if isinstance(each, Path) else each.encode() for each in inputs)
    folder = CACHE / f"{step}-{digest(*contents)}"
    if not folder.exists():
        CACHE.mkdir(exist_ok=True)
        _forget_unused(step)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            make(draft)
            with suppress(OSError):  # another build has made the same meanwhile
                draft.rename(folder)
    os.utime(folder)
    return folder


def _forget_unused(step: str) -> None:
    """Recent results stay, since other branches and other builds may share the cache."""
    for folder in CACHE.glob(f"{step}-*"):
        with suppress(FileNotFoundError):
            if time.time() - folder.stat().st_mtime > KEPT_SECONDS:
                shutil.rmtree(folder)
