"""Where the build finds things, and its cache of slow steps."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HERE = ROOT / "py" / "sitebuild"
CACHE = ROOT / ".cache"
GENERATED = ROOT / ".generated"
MODULES = ROOT / "node_modules"


def digest(*parts: bytes) -> str:
    """Return a short name for some contents."""
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:10]


def cached(step: str, inputs: Iterable[Path | str], make: Callable[[Path], None]) -> Path:
    """Return a folder that `make` has filled, running it only if the inputs have changed."""
    contents = (each.read_bytes() if isinstance(each, Path) else each.encode() for each in inputs)
    folder = CACHE / f"{step}-{digest(*contents)}"
    if not folder.exists():
        CACHE.mkdir(exist_ok=True)
        for stale in CACHE.glob(f"{step}-*"):
            shutil.rmtree(stale)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            make(draft)
            draft.rename(folder)
    return folder
