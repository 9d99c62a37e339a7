"""Workbooks, ARFF files and archives, and the formats that are refused."""

import bz2
import datetime
import gzip
import io
import lzma
import pickle
import tarfile
import tracemalloc
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import files
from support.files import FORMATS, WORKBOOKS, contents, saved, zipped
from treelab import read_table
from treelab.data.readers import formats, read_file, workbook, workbook_parts
from treelab.data.readers.grid import Source

SMALL = [["a", "b"], [1, "x"], [2, "y"], [3, "x"]]
OTHER = [["c", "d"], [7, "u"], [8, "v"], [9, "u"]]


def random_table(seed):
    """Return rows under a header, and the columns that they should be read as."""
    rng = np.random.default_rng(seed)
    n_rows = int(rng.integers(8, 30))
    columns = {
        "size (cm)": rng.normal(0, 50, n_rows).round(3).tolist(),
        "count": rng.integers(0, 3, n_rows).tolist(),
        "ripeness": rng.choice(["déjà mûr", "très léger", "R&D"], n_rows).tolist(),
        "day": rng.integers(18_000, 20_000, n_rows).tolist(),
    }
    for name in rng.choice(list(columns), 2):
        columns[name][rng.integers(1, n_rows)] = None
    epoch = datetime.date(1970, 1, 1)
    rows = [
        [*cells, day and epoch + datetime.timedelta(day)]
        for *cells, day in zip(*columns.values(), strict=True)
    ]
    return [list(columns), *rows], columns


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=10)
@given(st.integers(0, 2**32))
def test_a_table_reads_the_same_in_every_format(name, seed):
    rows, columns = random_table(seed)
    table = read_table(FORMATS[name](rows))
    assert (contents(table), table.dates) == (columns, {"day"})


@pytest.mark.parametrize("name", FORMATS)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(name):
    data, rng = FORMATS[name](random_table(0)[0]), np.random.default_rng(0)
    n_refused = 0
    for place in [1, *rng.integers(0, len(data), 30)]:
        for damaged in (data[:place], data[:place] + b"\xff" + data[place + 1 :]):
            try:
                read_file(damaged)
            except ValueError:
                n_refused += 1
    assert n_refused


@pytest.mark.parametrize("write", WORKBOOKS.values())
def test_a_workbook_reads_the_same_past_a_cover_sheet_and_a_title(write):
    rows, columns = random_table(1)
    indented = [[None, "Sales"], [None], *([None, *row] for row in rows)]
    table = read_table(write({"Cover": [["Read me"]], "Blank": [], "Data": indented}))
    assert contents(table) == columns
    assert "Read the sheet 'Data', of 'Cover', 'Blank', 'Data'." in table.notes


@pytest.mark.parametrize("write", WORKBOOKS.values())
def test_the_active_sheet_can_come_first_if_it_holds_a_table(write):
    sheets = {"One": SMALL, "Two": OTHER, "Cover": [["Read me"]]}
    data = write(sheets, active=1)
    table, source = read_file(data, active_first=True)
    assert (table.columns, source) == (["c", "d"], Source(sheet="Two", sheets=tuple(sheets)))
    assert read_file(write(sheets, active=2), active_first=True)[1].sheet == "One"
    assert read_table(data).columns == ["a", "b"]
    assert read_table(data, sheet="Two").columns == ["c", "d"]
    with pytest.raises(ValueError, match=r"no sheet 'Tow'.*'Two'"):
        read_table(data, sheet="Tow")


def book_of(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book, book.active


def test_a_hidden_sheet_is_passed_over():
    book = openpyxl.load_workbook(io.BytesIO(files.xlsx({"Old": SMALL, "New": OTHER}, active=1)))
    book["Old"].sheet_state = "hidden"
    assert read_table(saved(book)).columns == ["c", "d"]


def test_a_cell_merged_downwards_fills_its_rows():
    book, sheet = book_of(
        [None, *row] for row in (["g", "y"], ["a", 1], [None, 2], ["b", 3], [None, 4])
    )
    sheet.merge_cells("B2:B3")
    assert read_table(saved(book))["g"].tolist() == ["a", "a", "b", None]


def test_per_cents_in_a_workbook_are_read_as_they_are_shown():
    book, sheet = book_of([[None, *"abc"], *([None, share, share, 42] for share in (0.07, 0.5))])
    for row in sheet["B2:D3"]:
        for cell, shown in zip(row, ["0%", "0.0%", '0"%"'], strict=True):
            cell.number_format = shown
    assert contents(read_table(saved(book))) == {"a": [7, 50], "b": [7, 50], "c": [42, 42]}


def test_merged_cells_and_per_cents_in_an_ods_file_read_as_in_excel():
    label = '<table:table-cell office:value-type="string" table:number-rows-spanned="3"><text:p>g</text:p></table:table-cell>'
    shares = '<table:table-cell table:number-columns-repeated="2" office:value-type="percentage" office:value="0.07"/>'
    below = (
        f"<table:table-row>{label}{shares}</table:table-row>"
        f'<table:table-row table:number-rows-repeated="2"><table:covered-table-cell/>{shares}</table:table-row>'
    )
    table = read_table(files.ods({"Data": [list("kab"), ["f", 1, 2]]}, below=below))
    assert contents(table) == {"k": list("fggg"), "a": [1, 7, 7, 7], "b": [2, 7, 7, 7]}


def test_styled_empty_cells_at_the_far_right_are_not_columns():
    book, sheet = book_of(SMALL)
    for line in range(1, 2000):
        sheet.cell(line, 16_384).number_format = "0%"
    assert read_table(saved(book)).shape == (3, 2)


def test_a_stray_value_far_away_is_refused_before_the_sheet_is_loaded(monkeypatch):
    monkeypatch.setattr(workbook, "check_area", None)  # the check after loading
    book, sheet = book_of(SMALL)
    sheet["ALL20000"] = "x"
    stray = (
        '<table:table-row table:number-rows-repeated="19995"><table:table-cell/></table:table-row>'
        '<table:table-row><table:table-cell table:number-columns-repeated="999"/>'
        '<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
    )
    for data in (saved(book), files.ods({"Data": SMALL}, below=stray)):
        with pytest.raises(ValueError, match=r"20,000 rows and 1,000 columns.*stray cells"):
            read_table(data)


@pytest.mark.parametrize("name", ["xlsx", "xlsb", "ods"])
def test_a_workbook_that_unpacks_too_large_is_refused(monkeypatch, name):
    data = FORMATS[name](SMALL)
    size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    monkeypatch.setattr(workbook_parts, "MAX_UNPACKED_BYTES", size - 1)
    with pytest.raises(ValueError, match="unpacks to more than"):
        read_table(data)


@pytest.mark.parametrize("name", ["zip", "csv.gz"])
def test_an_archive_is_unpacked_no_further_than_the_limit(monkeypatch, name):
    data = FORMATS[name]([["a" * 20_000_000]])
    monkeypatch.setattr(formats, "MAX_FILE_BYTES", 1_000_000)
    message, peak = refusal_and_peak(data)
    assert message == "The unpacked file is larger than the limit of 1 MB."
    assert peak < 5_000_000


@pytest.mark.parametrize("name", FORMATS)
def test_a_small_file_needs_little_memory(tmp_path, name):
    (file := tmp_path / "small").write_bytes(FORMATS[name]([["a", "b"], [1, 2], [3, 4]]))
    read_table(file)  # loads its reader
    tracemalloc.start()
    try:
        read_table(file)
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


def refusal_and_peak(data):
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="limit") as refusal:
            read_table(data)
        return str(refusal.value), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("piece", "cause"),
    [("1,", "5,000 columns"), ("é;", "5,000 columns"), ("ab", "1,000,000 characters")],
)
def test_an_enormous_line_is_refused_without_cutting_it_up(piece, cause):
    read_table("é,b\n1,2".encode())  # loads the encodings' tables
    data = b"a,b\n" + piece.encode() * 4_000_000
    message, peak = refusal_and_peak(data)
    assert cause in message
    assert peak < 4 * len(data)


def test_a_zip_gives_its_one_table_past_a_read_me_and_hidden_files():
    others = {"d/": "", "d/README.txt": "About", "__MACOSX/d/._t.xlsx": "\0", "d/.DS_Store": "\0"}
    table = read_table(zipped({**others, "d/t.xlsx": files.xlsx({"Data": SMALL})}))
    assert (table.columns, table.notes) == (["a", "b"], ["Read 'd/t.xlsx' from the zip archive."])


ARFF = r"""% A comment
@RELATION 'a picnic'

@attribute 'the sky' {clear, 'grey, wet', NA}
@attribute heat REAL
@attribute doors{2,4}
@attribute remark string

@data
'grey, wet', 21.5, 4, 'it\'s "fine"'
% Another
NA,?,2,"Total" % and a last
{1 7, 3 x}
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_an_arff_file_is_read_as_it_declares(newline):
    assert contents(read_table(ARFF.replace("\n", newline).encode())) == {
        "the sky": ["grey, wet", "NA", "clear"],
        "heat": [21.5, None, 7],
        "doors": ["4", "2", "2"],
        "remark": ['it\'s "fine"', "Total", "x"],
    }
    assert read_table(ARFF.encode(), kinds={"doors": "number"})["doors"].tolist() == [4, 2, 2]


def tarred():
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("table.csv"))
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"$FL2@(#) SPSS DATA FILE", "SPSS"),
        (b"<stata_dta><header>", "Stata"),
        (b"\x72\x02\x01\x00\x03\x00", "Stata"),
        (bytes(12) + b"\xc2\xea\x81\x60", "SAS"),
        (gzip.compress(b"X\n\0\0\0\x03\0\x04"), "R data"),
        (b"PAR1\x15\x04", "Parquet"),
        (b"SQLite format 3\0", "SQLite"),
        (b"%PDF-1.7", "PDF"),
        (pickle.dumps(SMALL), "pickle"),
        (bz2.compress(b"a,b"), "bzip2. Unpack"),
        (lzma.compress(b"a,b"), "xz. Unpack"),
        (tarred(), "tar archive. Unpack"),
        (b'[{"a": 1}]', "JSON"),
        (b"<table>\n<tr><td>1</td></tr></table>", "HTML"),
        (zipped({"word/document.xml": ""}), "Word document"),
        (zipped({"content.xml": "", "mimetype": "application/vnd.oasis.opendocument.text"}), "OpenDocument"),
        (zipped({"Index/Document.iwa": ""}), "Apple Numbers"),
        (zipped({"one.csv": "a", "two.csv": "b"}), "2 files.*Unpack"),
        (zipped({"one.zip": zipped({"two.csv": "b"})}), "archive within an archive"),
        (gzip.compress(b"a,b\n1,2")[:-9], "damaged"),
        (files.xlsx({"Blank": []}), "workbook is empty"),
        (ARFF.encode() + b"clear,1", "Line 14 has 2 values, for 4 attributes"),
        (ARFF.encode() + b"{9 1}", "Line 14 has 5 values"),
        (ARFF.partition("@data")[0].encode(), "no rows of data"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)  # fmt: skip
def test_a_refusal_names_the_format_or_the_fault(data, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(data)
