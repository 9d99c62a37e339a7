"""Writing rows in each format that the reader takes. A workbook's sheets are a dict of rows."""

import datetime
import gzip
import io
import struct
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import xlwt


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def saved(book):
    book.save(data := io.BytesIO())
    return data.getvalue()


def _joined(rows, missing=""):
    return "\n".join(",".join(missing if c is None else str(c) for c in row) for row in rows)


def csv(rows):
    return _joined(rows).encode()


def arff(rows):
    header = ["@relation table"]
    for name, *cells in zip(*rows, strict=True):
        first = next(cell for cell in cells if cell is not None)
        kind = {str: "string", datetime.date: "date 'yyyy-MM-dd'"}.get(type(first), "numeric")
        header.append(f"@attribute '{name}' {kind}")
    quoted = ([repr(cell) if isinstance(cell, str) else cell for cell in row] for row in rows[1:])
    return "\n".join([*header, "@data", _joined(quoted, "?")]).encode()


def xlsx(sheets, active=0):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.active = active
    return saved(book)


def xls(sheets, active=0):
    book, as_date = xlwt.Workbook(), xlwt.easyxf(num_format_str="yyyy-mm-dd")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for line, row in enumerate(rows):
            for column, cell in enumerate(row):
                sheet.write(line, column, cell, *[as_date] * isinstance(cell, datetime.date))
    book.active_sheet = active
    return saved(book)


def _ods_cell(cell):
    if cell is None:
        return "<table:table-cell/>"
    kind = {str: '"string"', datetime.date: f'"date" office:date-value="{cell}"'}.get(
        type(cell), f'"float" office:value="{cell}"'
    )
    return f"<table:table-cell office:value-type={kind}><text:p>{escape(str(cell))}</text:p></table:table-cell>"


def ods(sheets, active=0, below=""):
    """`below` is XML to follow each sheet's rows."""
    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(_ods_cell, r))}</table:table-row>" for r in rows)
        + f"{below}</table:table>"
        for name, rows in sheets.items()
    )
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text", "config")
    )
    setting = (
        f'<config:config-item config:name="ActiveTable">{list(sheets)[active]}</config:config-item>'
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
            "settings.xml": f"<office:document-settings {spaces}>{setting}</office:document-settings>",
        }
    )


def _record(kind, content=b""):
    """Return a record of an .xlsb file: its kind and length, seven bits to a byte, and content."""
    head = (
        bytes([n]) if n < 128 else bytes([n % 128 + 128, n // 128]) for n in (kind, len(content))
    )
    return b"".join(head) + content


def _wide(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")


def _xlsb_sheet(rows):
    records = [_record(148, bytes(16)), _record(145)]  # dimensions; the start of the cells
    for line, row in enumerate(rows):
        records.append(_record(0, struct.pack("<I13x", line)))
        for column, cell in enumerate(row):
            if isinstance(cell, int | float):
                records.append(_record(5, struct.pack("<I4xd", column, cell)))
            elif cell is not None:
                records.append(_record(6, struct.pack("<I4x", column) + _wide(str(cell))))
    return b"".join([*records, _record(146), _record(130)])


def xlsb(sheets, active=0):
    """Dates are written as text."""
    book = [_record(158, struct.pack("<24xIx", active))]
    files, links = {}, ""
    for n, (name, rows) in enumerate(sheets.items(), 1):
        book.append(_record(156, struct.pack("<4xI", n) + _wide(f"rId{n}") + _wide(name)))
        files[f"xl/worksheets/sheet{n}.bin"] = _xlsb_sheet(rows)
        kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"
        links += f'<Relationship Id="rId{n}" Type="{kind}" Target="worksheets/sheet{n}.bin"/>'
    files["xl/workbook.bin"] = b"".join([*book, _record(144), _record(132)])
    files["xl/_rels/workbook.bin.rels"] = f"<Relationships>{links}</Relationships>"
    return zipped(files)


WORKBOOKS = {"xlsx": xlsx, "xls": xls, "xlsb": xlsb, "ods": ods}
FORMATS = {
    "csv": csv,
    "csv.gz": lambda rows: gzip.compress(csv(rows), 1),
    "zip": lambda rows: zipped({"table.csv": csv(rows)}),
    "arff": arff,
    **{name: lambda rows, write=write: write({"Data": rows}) for name, write in WORKBOOKS.items()},
}


def contents(table):
    """Return a table's columns as lists, with None for missing."""
    return {
        name: [None if cell != cell else cell for cell in table[name].tolist()]
        for name in table.columns
    }
