"""Telling a file's format from its first bytes, and unpacking a table that is compressed."""

import gzip
import io
import re
import zipfile
import zlib
from typing import IO

from treelab.data.readers.grid import MAX_FILE_BYTES, Refusal

ZIP, GZIP, OLD_OFFICE = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"

_SAVE, _UNPACK = "Save the table as CSV or .xlsx.", "Unpack it first."
_REFUSED = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP": ("a picture", _SAVE),
    rb"%PDF": ("a PDF", _SAVE),
    rb"\$FL[23]@": ("SPSS data", _SAVE),
    rb"<stata_dta>|[\x6e-\x73][\x01\x02]\x01\0": ("Stata data", _SAVE),
    rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}": ("SAS data", _SAVE),
    rb"RD[AX][23]\n|X\n\0\0\0[\x02\x03]": ("R data", _SAVE),
    rb"MATLAB \d\.\d MAT": ("MATLAB data", _SAVE),
    rb"PAR1\x15": ("Parquet data", _SAVE),
    rb"ARROW1\0|FEA1\0": ("Arrow (Feather) data", _SAVE),
    rb"\x89HDF": ("HDF5 data", _SAVE),
    rb"\x93NUMPY": ("a numpy array", _SAVE),
    rb"\x80[\x02-\x05]": ("a Python pickle", _SAVE),
    rb"SQLite format 3\0": ("an SQLite database", _SAVE),
    rb"\0\x01\0\0Standard (Jet|ACE)": ("an Access database", _SAVE),
    rb"7z\xbc\xaf": ("a 7z archive", _UNPACK),
    rb"Rar!\x1a": ("a RAR archive", _UNPACK),
    rb".{257}ustar[\0 ]": ("a tar archive", _UNPACK),
    rb"BZh\d1AY": ("compressed with bzip2", _UNPACK),
    rb"\xfd7zXZ": ("compressed with xz", _UNPACK),
    rb"\x28\xb5\x2f\xfd": ("compressed with Zstandard", _UNPACK),
}
_REFUSED_ZIPS = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "Index/Document.iwa": "an Apple Numbers or Pages document",
}
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_TABLE_ENDINGS = (".csv", ".tsv", ".data", ".arff", ".xlsx", ".xls", ".xlsb", ".ods")


def read_to_limit(file: IO[bytes] | gzip.GzipFile) -> bytes:
    """Return a file's bytes, stopping just past the limit.

    One `read` of that many would set aside as much memory, which a browser never gives back.
    """
    data = io.BytesIO()
    while data.tell() <= MAX_FILE_BYTES and (piece := file.read(2**20)):
        data.write(piece)
    return data.getvalue()


def unpacked(data: bytes) -> tuple[bytes, list[str]]:
    """Return the text or workbook that a file is or holds, and notes. Refuse anything else."""
    _check(data)
    notes = []
    try:
        if data.startswith(GZIP):
            data = read_to_limit(gzip.GzipFile(fileobj=io.BytesIO(data)))
        elif _is_archive(data):
            archive = zipfile.ZipFile(io.BytesIO(data))
            name = _only_table(archive.namelist())
            data = read_to_limit(archive.open(name))
            notes.append(f"Read {name!r} from the zip archive.")
        else:
            return data, notes
        _check(data, "The unpacked file")
        if data.startswith(GZIP) or _is_archive(data):
            raise Refusal(f"The file is an archive within an archive. {_UNPACK}")
    except Refusal:
        raise
    except (OSError, EOFError, RuntimeError, ValueError, zlib.error, zipfile.BadZipFile) as problem:
        raise Refusal(
            f"The file is a damaged workbook or archive, or has a password ({problem})."
        ) from None
    return data, notes


def _check(data: bytes, subject: str = "The file") -> None:
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"{subject} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
    if not data or data.isspace():
        raise Refusal(f"{subject} is empty.")
    for signature, (what, advice) in _REFUSED.items():
        if re.match(signature, data, re.DOTALL):
            raise Refusal(f"{subject} is {what}. {advice}")


def _is_archive(data: bytes) -> bool:
    """Return whether a file is a zip of other files. Workbooks and documents are zips too."""
    if not data.startswith(ZIP):
        return False
    names = set(zipfile.ZipFile(io.BytesIO(data)).namelist())
    for part in names & _REFUSED_ZIPS.keys():
        raise Refusal(f"The file is {_REFUSED_ZIPS[part]}. {_SAVE}")
    return not names & _WORKBOOK_PARTS


def _only_table(names: list[str]) -> str:
    """Return an archive's one table, past folders, hidden files and a read-me."""
    files = [name for name in names if not re.search(r"/$|(^|/)\.[^./]", name)]
    tables = [name for name in files if name.lower().endswith(_TABLE_ENDINGS)] or files
    if len(tables) != 1:
        raise Refusal(
            f"The zip archive holds {len(tables):,} files that could be the table. "
            "Unpack it, and open the one that you want."
        )
    return tables[0]
