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
PY = ROOT / "py"
HERE = PY / "sitebuild"
CACHE = ROOT / ".cache"
GENERATED = ROOT / ".generated"
MODULES = ROOT / "node_modules"
KEPT_SECONDS = 24 * 3600


def digest(*parts: bytes) -> str:
    """Return a short name for some contents."""
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:10]


def cached(step: str, inputs: Iterable[Path | str | bytes], make: Callable[[Path], None]) -> Path:
    """Return a folder that `make` has filled, running it only if the inputs have changed."""
    folder = CACHE / f"{step}-{digest(*map(_contents, inputs))}"
    if not folder.exists():
        CACHE.mkdir(exist_ok=True)
        forget_unused(f"{step}-*")
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            make(draft)
            with suppress(OSError):  # another build has made the same meanwhile
                draft.rename(folder)
    os.utime(folder)
    return folder


def _contents(given: Path | str | bytes) -> bytes:
    if isinstance(given, Path):
        return given.read_bytes()
    return given.encode() if isinstance(given, str) else given


def forget_unused(pattern: str) -> None:
    """Delete old results. Recent ones stay, since other branches and builds may share the cache."""
    for result in CACHE.glob(pattern):
        with suppress(FileNotFoundError):
            if time.time() - result.stat().st_mtime > KEPT_SECONDS:
                shutil.rmtree(result) if result.is_dir() else result.unlink()
