"""Cutting a text file into cells: its separator is the one that gives the tidiest table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, filterfalse, islice

from treelab.data.readers.grid import AMBIGUOUS, SPARE_ROWS, Grid, Source, check_size, visible
from treelab.data.readers.missing import is_no_number
from treelab.data.readers.numbers import is_number
from treelab.errors import InputError

SEPARATORS = "\t;|, "  # in order of preference, since the later ones also turn up inside cells
NO_SEPARATOR = "\N{INFORMATION SEPARATOR ONE}"  # csv needs some character; text has none of these
SEPARATOR_NAMES = {"tab": "\t", "none": NO_SEPARATOR}
MAX_LINE_LENGTH = 1_000_000
SAMPLE_LENGTH = 100_000

_UNDIVIDED = re.compile(r"[\t;|]|,(?! )|\d +[-\d]|\d, [-\d]|\"")
_NOT_A_TABLE = {
    r"\s*<(?:[?!]|[a-zA-Z].*</)": "HTML or XML",
    r"\s*(?:\{\s*\"|\[\s*[\[{])": "JSON",
    r"\{\\rtf": "rich text",
}


def read_text(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """Return the text of a file that could be a table, and a note if it is in a code page."""
    text, encoding = _decoded(data, encoding)
    text = visible(text).rstrip(" \t\r\n\x1a")
    for opening, what in _NOT_A_TABLE.items():
        if re.match(opening, text[:SAMPLE_LENGTH], re.DOTALL):
            raise InputError(f"The file holds {what}. Save the table as CSV or .xlsx.")
    for end in range(MAX_LINE_LENGTH, len(text), MAX_LINE_LENGTH):
        block = text[end - MAX_LINE_LENGTH : end]
        if "\n" not in block and "\r" not in block:
            check_size(0, max(map(block.count, SEPARATORS)), 0)
            raise InputError(f"A line is longer than the limit of {MAX_LINE_LENGTH:,} characters.")
    if text.isascii() or encoding.lower().startswith("utf"):
        return text, []
    return text, [f"Read as {encoding} text. If letters look wrong, choose the encoding."]


def text_grid(text: str, separator: str | None) -> Grid:
    """Return the cells of delimited text."""
    if declared := re.match(r'"?sep=(.)"?[,;]*(?=[\r\n])', text, re.IGNORECASE):
        separator, text = separator or declared[1], text[declared.end() :]
    grid, sample = Grid(), text[:SAMPLE_LENGTH]
    if separator is None:
        separator, grid.notes = _guess_separator(sample)
    separator = SEPARATOR_NAMES.get(separator, separator)
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
        raise InputError(
            f"separator must be a single character, 'tab' or 'none', not {separator!r}."
        )
    _refuse_early(text, sample, separator)
    grid.source = Source("none" if separator == NO_SEPARATOR else separator)
    grid.decimal_hint = "." if separator == "," else None
    return grid.fill(_rows(text, separator))


def _guess_separator(sample: str) -> tuple[str, list[str]]:
    """Return the likeliest separator, and a note if its commas could as well be decimal marks."""
    separator = max(SEPARATORS, key=lambda each: _tidiness(sample, each))
    if separator != ",":
        return separator, []
    rows = [row for row in _first_rows(sample, separator) if row]
    numbers = list(dropwhile(lambda row: not is_number(",".join(row)), rows))
    lines = [",".join(row) for row in numbers if not is_no_number(",".join(row))]
    with_comma = [line for line in lines if "," in line and is_number(line)]
    if not with_comma or sum(map(is_number, lines)) < 0.9 * len(lines):
        return separator, []
    # Each line could be one number. A header says whether it is, and so does a line with no comma.
    if header := rows[: len(rows) - len(numbers)]:
        return NO_SEPARATOR if len(header[-1]) == 1 else separator, []
    if not all("," in line for line in lines):
        return NO_SEPARATOR, []
    return separator, [
        f"{AMBIGUOUS}{lines[0]!r} was read as separate columns. "
        "If it is one number, set the separator to 'none'."
    ]


def _decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB  # Unicode and the Windows code pages, not DOS's
    encoding = encoding or chardet.detect(_words(data), encoding_era=era)["encoding"]
    if not encoding:
        raise InputError("The file is not text, a workbook or any other format that can be read.")
    try:
        return data.decode(encoding), encoding
    except (UnicodeError, LookupError) as problem:
        raise InputError(
            f"The file is not {encoding} text ({problem}). Save it as UTF-8."
        ) from None


def _words(data: bytes) -> bytes:
    """Return a table's words with accents or other alphabets, which its numbers would drown out."""
    if b"\0" in data[:4000]:  # not one byte to a digit, so it cannot be cut up yet
        return data[:20_000]
    lines = islice(filterfalse(bytes.isascii, io.BytesIO(data.replace(b"\r", b"\n"))), 500)
    words = islice(re.finditer(rb"[^\d,;\t\n]+", b"".join(lines)), 50_000)
    return b" ".join(dict.fromkeys(word[0] for word in words))


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row with the line that it starts on."""
    quote = _quote_mark(text[:SAMPLE_LENGTH], separator)
    # Some programs write a quotation mark within a cell as \" instead of doubling it.
    if re.search(rf"\\{quote}[^{quote}{re.escape(separator)}\r\n]", text):
        text = text.replace("\\" + quote, 2 * quote)
    lines: Iterator[str] = io.StringIO(text, newline="")
    if separator == " ":
        lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
    elif separator == ";":  # a spreadsheet that expected commas pads the lines with them
        lines = (line.rstrip(",\r\n") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            # A quotation mark left open swallows the rows after it, separators and all.
            if reader.line_num > line and any(_holds_rows(cell, separator, row) for cell in row):
                raise csv.Error
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"Line {line} has a quotation mark that is never closed, or an enormous cell."
        ) from None


def _quote_mark(sample: str, separator: str) -> str:
    """Return the single quotation mark if it wraps whole cells, and the double one opens none."""
    edge = rf"[{re.escape(separator)}\n]"
    sample = f"\n{sample}\n".replace("\r", "\n")
    if "'" not in sample or separator == "'" or re.search(rf'{edge} ?"', sample):
        return '"'
    n_opened = len(re.findall(rf"{edge} ?'", sample))
    n_wrapped = len(re.findall(rf"{edge} ?'(?:''|\\'|[^'\n])*+'(?={edge})", sample))
    return "'" if n_wrapped > max(1, 0.9 * n_opened) else '"'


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
    divided = [number for number, row in enumerate(rows) if len(row) > 1]
    n_inside = divided[-1] - divided[0] + 1
    n_rows = n_inside + (len(rows) - n_inside) / 4  # titles and footnotes count for little
    tidiness = widths[width] / n_rows * (1 - undivided / len(cells))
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
