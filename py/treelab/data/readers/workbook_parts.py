"""What calamine does not tell of a workbook: its active sheet, its size, and how cells show.

The size must be known first, since calamine allocates the whole rectangle around a sheet's values
at 32 bytes a cell: one stray value far from a small table can take 3 GB.
"""

import io
import posixpath
import re
import zipfile
from dataclasses import dataclass, field
from functools import reduce
from itertools import pairwise, product
from xml.etree import ElementTree

from treelab.data.readers.formats import ZIP
from treelab.data.readers.grid import MAX_COLUMNS, MAX_TABLE_CELLS, SPARE_ROWS, Refusal, check_size

MAX_UNPACKED_BYTES = 250_000_000
MAX_SHEET_AREA = 2 * MAX_TABLE_CELLS

Cell = tuple[int, int]
"""A row and a column, counted from 0."""


@dataclass
class Formatting:
    """The cells that show a per cent, and the corners of merged ones, unless calamine has them."""

    per_cents: list[Cell] = field(default_factory=list)
    merged: list[tuple[Cell, Cell]] | None = None


def check_area(n_rows: int, n_columns: int) -> None:
    """Refuse a sheet whose values lie too far apart."""
    if n_rows * n_columns > MAX_SHEET_AREA or n_columns > MAX_COLUMNS:
        raise Refusal(
            f"The sheet's values spread over {n_rows:,} rows and {n_columns:,} columns, past the "
            f"limit of {MAX_COLUMNS:,} columns or {MAX_TABLE_CELLS:,} cells. "
            "If the table is smaller, delete the stray cells beyond it."
        )


def _check_counts(n_rows: int, n_values: int) -> None:
    check_size(n_rows - SPARE_ROWS, 0, n_values * (1 - SPARE_ROWS / max(n_rows, SPARE_ROWS)))


class Parts:
    """A binary workbook (.xls or .xlsb), of which only the active sheet is looked up."""

    def __init__(self, active_record: re.Match[bytes] | None = None) -> None:
        self._active = int.from_bytes(active_record[1], "little") if active_record else 0

    def active_sheet(self, names: list[str]) -> str | None:
        """Return the name of the sheet that was in front when the workbook was saved."""
        return dict(enumerate(names)).get(self._active)

    def check_sheet(self, number: int) -> Formatting:
        """Return a sheet's formatting, or refuse the sheet if it is too large to load."""
        return Formatting()


class XlsxParts(Parts):
    """Excel's workbook: one XML file for each sheet."""

    _PER_CENT_FORMATS = ("9", "10")  # built in: 0% and 0.00%
    _HAS_CONTENT = rb"[^>]*+(?<!/)>\s*<(?!/)"

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        book = self._tree("xl/workbook.xml")
        views = book.iterfind(".//{*}workbookView")
        self._active = next((int(view.get("activeTab", 0)) for view in views), 0)
        links = self._tree("xl/_rels/workbook.xml.rels")
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        self._paths = [
            posixpath.join("/xl", targets[link_id]).lstrip("/")
            for sheet in book.iterfind("{*}sheets/{*}sheet")
            for key, link_id in sheet.items()
            if key.endswith("}id")
        ]

    def check_sheet(self, number: int) -> Formatting:
        xml = self._archive.read(self._paths[number])
        _check_counts(
            xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>"),
            xml.count(b"</v>") + xml.count(b"</is>"),
        )
        letters = set(re.findall(rb' r="([A-Z]+)' + self._HAS_CONTENT, xml))
        if last := re.match(rb'.* r="[A-Z]+(\d+)' + self._HAS_CONTENT, xml, re.DOTALL):
            check_area(int(last[1]), max(map(_column_number, letters)))
        if not (styles := "|".join(self._per_cent_styles()).encode()):
            return Formatting()
        numbers = rb' r="([A-Z]+)(\d+)" s="(?:%s)"(?: t="n")?>' % styles
        found = re.findall(numbers, xml)
        return Formatting([(int(row) - 1, _column_number(column) - 1) for column, row in found])

    def _per_cent_styles(self) -> list[str]:
        if "xl/styles.xml" not in self._archive.namelist():
            return []
        styles = self._tree("xl/styles.xml")
        formats = [*self._PER_CENT_FORMATS] + [
            each.get("numFmtId")
            for each in styles.iterfind("{*}numFmts/*")
            if "%" in re.sub(r'"[^"]*"|[\\_*].', "", each.get("formatCode", ""))  # not a literal
        ]
        cell_styles = enumerate(styles.iterfind("{*}cellXfs/*"))
        return [str(number) for number, style in cell_styles if style.get("numFmtId") in formats]

    def _tree(self, path: str) -> ElementTree.Element:
        return ElementTree.fromstring(self._archive.read(path))


class OdsParts(Parts):
    """LibreOffice's workbook. All its sheets are loaded at once, so all are checked at once."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        if b"spreadsheet" not in archive.read("mimetype"):
            raise Refusal("The file is an OpenDocument text, drawing or presentation, not a table.")
        xml = archive.read("content.xml")
        ends = [closing.end() for closing in re.finditer(b"</table:table>", xml)]
        self._formatting = []
        for start, end in pairwise([0, *ends]):
            last_value = max(start, xml.rfind(b"value-type", start, end))
            self._check(xml, start, last_value)
            self._formatting.append(_ods_formatting(xml[start : xml.find(b">", last_value) + 1]))

    def check_sheet(self, number: int) -> Formatting:
        return self._formatting[number]

    @staticmethod
    def _check(xml: bytes, start: int, end: int) -> None:
        """Check the part of a sheet above its last value. Runs of blanks are written as counts."""
        n_rows = xml.count(b"</table:table-row>", start, end) + 1
        n_values = xml.count(b"office:value-type", start, end) + 1
        _check_counts(xml.count(b"</table:table-cell></table:table-row>", start, end), n_values)
        down = re.compile(rb'rows-repeated="(\d+)"').findall(xml, start, end)
        across = re.compile(rb'columns-repeated="(\d+)"[^>]*><table:table-cell[^>]* office:')
        widths = [n_values // n_rows, *(int(gap) + 1 for gap in across.findall(xml, start, end))]
        check_area(n_rows + sum(map(int, down)) - len(down), max(widths))

    def active_sheet(self, names: list[str]) -> str | None:
        if "settings.xml" not in self._archive.namelist():
            return None
        settings = ElementTree.fromstring(self._archive.read("settings.xml")).iter()
        return next((item.text for item in settings if "ActiveTable" in item.attrib.values()), None)


def _ods_formatting(xml: bytes) -> Formatting:
    """Walk a sheet's rows and cells, which carry no addresses, if any is merged or a per cent."""
    per_cents: list[Cell] = []
    merged = []
    if b'"percentage"' in xml or b"rows-spanned" in xml:
        rows = columns = range(0)
        for match in re.finditer(rb"<table:(?:covered-)?table-(row|cell)[ />][^<]*", xml):
            tag = match[0]
            if match[1] == b"row":
                rows = range(rows.stop, rows.stop + _count(b"rows-repeated", tag))
                columns = range(0)
                continue
            columns = range(columns.stop, columns.stop + _count(b"columns-repeated", tag))
            if b'"percentage"' in tag:
                check_area(rows.stop, columns.stop)
                per_cents += product(rows, columns)
            if b"rows-spanned" in tag:
                bottom = rows.start + _count(b"rows-spanned", tag) - 1
                right = columns.start + _count(b"columns-spanned", tag) - 1
                merged.append(((rows.start, columns.start), (bottom, right)))
    return Formatting(per_cents, merged)


def _count(attribute: bytes, tag: bytes) -> int:
    _, found, rest = tag.partition(attribute + b'="')
    return int(rest.partition(b'"')[0]) if found else 1


def open_parts(data: bytes) -> Parts:
    """Return the parts of a workbook that does not unpack too large."""
    if not data.startswith(ZIP):  # .xls: the active sheet follows 10 bytes of the record Window1
        return Parts(re.search(rb"\x3d\0\x12\0.{10}(..)", data, re.DOTALL))
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise Refusal(
            f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB."
        )
    if "xl/workbook.bin" in archive.namelist():  # .xlsb: it follows 24 bytes of BrtBookView
        book = archive.read("xl/workbook.bin")
        return Parts(re.search(rb"\x9e\x01\x1d.{24}(....)", book, re.DOTALL))
    return XlsxParts(archive) if "xl/workbook.xml" in archive.namelist() else OdsParts(archive)


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0)
