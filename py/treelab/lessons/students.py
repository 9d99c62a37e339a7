"""A student's ID, and the seed that it picks. Marks rest on both, so neither may ever change."""

import unicodedata
import zlib

from treelab.errors import InputError

MAX_ID_LENGTH = 100
N_SEEDS = 1_000_000


def normal_id(student: str) -> str:
    """Return an ID without what differs between two typings of it: case, spaces, unseen marks."""
    letters = unicodedata.normalize("NFKC", student[: 10 * MAX_ID_LENGTH]).casefold()
    seen = "".join(each for each in letters if each.isprintable() or each.isspace())
    normal = " ".join(seen.split())
    if not 0 < len(normal) <= MAX_ID_LENGTH:
        raise InputError(f"A student ID must have from 1 to {MAX_ID_LENGTH} characters.")
    return normal


def seed_of(student: str) -> int:
    """Return a student's seed in any personal lesson."""
    return zlib.crc32(normal_id(student).encode()) % N_SEEDS
