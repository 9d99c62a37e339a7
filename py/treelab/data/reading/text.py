"""Cutting a text file into cells: its separator is the one that gives the tidiest table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import filterfalse, islice

from treelab.data.reading.grid import SPARE_ROWS, Grid, check_size
from treelab.data.reading.numbers import is_number

SEPARATORS = "\t;|, "  # in order of preference, since the later ones also turn up inside cells
_UNDIVIDED = re.compile(r"[\t;|]|,(?! )|\d +[-\d]|\d, [-\d]|\"")
_NOT_A_TABLE = re.compile(r"\s*(<[?!a-zA-Z][^,;\t]*>|\{\s*\"|\[\s*[\[{]|\{\\rtf)")


def text_grid(data: bytes, separator: str | None, encoding: str | None) -> Grid:
    """Return the cells of a delimited text file."""
    text, encoding = _decoded(data, encoding)
    text = text.lstrip("\ufeff").rstrip(" \t\r\n\x1a\x00")
    if _NOT_A_TABLE.match(text):
        raise ValueError("The file holds HTML, XML, JSON or rich text. Save it as CSV or .xlsx.")
    if declared := re.match(r'"?sep=(.)"?[,;]*(?=[\r\n])', text, re.IGNORECASE):
        separator, text = separator or declared[1], text[declared.end() :]
    if separator is not None and len(separator) != 1:
        raise ValueError(f"separator must be a single character, not {separator!r}.")
    sample = text[:100_000]
    separator = separator or max(SEPARATORS, key=lambda each: _tidiness(sample, each))
    _refuse_early(text, sample, separator)
    grid = Grid(decimal_hint="." if separator == "," else None)
    if not (text.isascii() or encoding.lower().startswith("utf")):
        grid.notes.append(f"Read as {encoding} text. If letters look wrong, choose the encoding.")
    return grid.fill(_rows(text, separator))


def _decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB  # Unicode and the Windows code pages, not DOS's
    encoding = encoding or chardet.detect(_words(data), encoding_era=era)["encoding"]
    if not encoding:
        raise ValueError("The file is not text or an .xlsx workbook.")
    try:
        return data.decode(encoding), encoding
    except (UnicodeError, LookupError) as problem:
        raise ValueError(
            f"The file is not {encoding} text ({problem}). Save it as UTF-8."
        ) from None


def _words(data: bytes) -> bytes:
    """Return a table's words with accents or other alphabets, which its numbers would drown out."""
    if b"\0" in data[:4000]:  # not one byte to a digit, so it cannot be cut up yet
        return data[:20_000]
    lines = islice(filterfalse(bytes.isascii, io.BytesIO(data)), 500)
    return b" ".join(dict.fromkeys(re.findall(rb"[^\d,;\t\r\n]+", b"".join(lines))))


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row with the line that it starts on."""
    lines: Iterator[str] = io.StringIO(text, newline="")
    if separator == " ":
        lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for row in reader:
            # A quotation mark left open swallows the rows after it, separators and all.
            if reader.line_num > line and any(_holds_rows(cell, separator, row) for cell in row):
                raise csv.Error
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"Line {line} has a quotation mark that is never closed, or an enormous cell."
        ) from None


def _holds_rows(cell: str, separator: str, row: list[str]) -> bool:
    counts = [line.count(separator) for line in cell.splitlines()[1:]]
    is_regular = len(counts) > 0 and min(counts[:-1] or counts) >= max(len(row) - 1, 1)
    return separator != " " and is_regular and len(set(counts[:-1])) <= 2


def _first_rows(sample: str, separator: str) -> list[list[str]]:
    rows = []
    try:
        for _, row in islice(_rows(sample, separator), 300):
            rows.append(row)
    except ValueError:
        pass  # the sample may end within a cell; the full reading reports real faults
    return rows


def _tidiness(sample: str, separator: str) -> float:
    """Return the share of rows of the usual width, times the share of cells fully divided."""
    rows = [row for row in _first_rows(sample, separator) if "".join(row).strip()]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0.15 if separator == "," else 0  # a single column
    width = max(widths, key=lambda each: (widths[each], each))
    cells = [cell for row in rows[:60] if len(row) == width for cell in row[:60]] or [""]
    undivided = sum(bool(_UNDIVIDED.search(cell)) and not is_number(cell) for cell in cells)
    tidiness = widths[width] / len(rows) * (1 - undivided / len(cells))
    if separator != " ":
        return tidiness
    return 0.7 * tidiness if tidiness > 0.9 or any(map(is_number, cells)) else 0


def _refuse_early(text: str, sample: str, separator: str) -> None:
    """Refuse a table far past a limit from its count of lines, without reading it all."""
    rows = _first_rows(sample, separator)
    filled = [row for row in rows if "".join(row).strip()]
    lines_read = len(rows) + sum(cell.count("\n") for row in rows for cell in row)
    text = text.rstrip(separator + "\r\n")
    n_rows = (text.count("\n") or text.count("\r")) * len(filled) / max(lines_read, 1) - SPARE_ROWS
    width = min((len(row) - row.count("") for row in filled[-10:-1]), default=0)
    check_size(0.95 * n_rows, 0, 0.95 * n_rows * width)
