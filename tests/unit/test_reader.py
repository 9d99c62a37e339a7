import csv
import datetime
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.files import contents, xlsx
from treelab import InputError, Table, for_predicting, read_table
from treelab.data import roles

NAMES = ["écart", "day", "café kind", "price", "share"]
LABELS = ["très léger", "déjà mûr", "crème, brûlée"]


def read(text, **options):
    return read_table(text.encode(), **options)


def random_rows(rng):
    def row():
        day = datetime.date(2020, 1, 1) + datetime.timedelta(int(rng.integers(900)))
        size, price, share = (
            round(rng.uniform(*span), 2) for span in ((-50, 50), (0, 90_000), (0, 100))
        )
        return [size, day, str(rng.choice(LABELS)), price, share]

    rows = [row() for _ in range(rng.integers(12, 40))]
    rows[0][1] = datetime.date(2021, 3, 25)  # so that day and month can be told apart
    for _ in range(rng.integers(4)):
        rows[rng.integers(1, len(rows))][rng.integers(5)] = None
    return rows


spellings = st.fixed_dictionaries({
    "separator": st.sampled_from(",;\t |"),
    "decimal": st.sampled_from(".,"),
    "thousands": st.booleans(),
    "signs": st.booleans(),
    "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    "newline": st.sampled_from(["\n", "\r\n", "\r"]),
    "date": st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%b-%y", "%B %d, %Y", "%Y-%m-%d %H:%M:%S"]),
    "missing": st.sampled_from(["NA", "?", "N/A", "null", "#N/A", "NaN"]),
    "mess": st.sets(st.sampled_from(["sep line", "title", "notes", "empty rows", "empty column", "repeated header", "row names", "case"])),
})  # fmt: skip


def spell(rows, how):
    def number(value, form):
        text = form.format(f"{value:,.2f}" if how["thousands"] else f"{value:.2f}")
        return text.translate(str.maketrans(".,", ",.")) if how["decimal"] == "," else text

    def cells(line, row):
        size, day, label, price, share = row
        forms = ("{} €", "{}%") if how["signs"] else ("{}", "{}")
        label = label and (
            f"{label.upper()} "
            if "case" in mess and line == 5 and sum(r[2] == label for r in rows) > 2
            else label
        )
        written = [
            size is not None and number(size, "{}"),
            day and day.strftime(how["date"]),
            label,
        ]
        written += [
            value is not None and number(value, form)
            for value, form in zip((price, share), forms, strict=True)
        ]
        return [cell or how["missing"] for cell in written]

    mess, is_spaced = how["mess"], how["separator"] == " "
    lines = [NAMES, *(cells(line, row) for line, row in enumerate(rows))]
    if "row names" in mess:
        lines = [
            lines[0] if is_spaced else ["", *lines[0]],
            *([str(n), *line] for n, line in enumerate(lines[1:], 1)),
        ]
    if "empty column" in mess and not is_spaced:
        lines = [[*line[:3], "", *line[3:]] for line in lines]
    if "repeated header" in mess:
        lines.insert(7, lines[0])
    if "empty rows" in mess:
        lines[3:3] = [[], [] if is_spaced else [""] * len(lines[0])]
    lines = (
        [["Résumé des ventes"], []] * ("title" in mess)
        + lines
        + [[], ["Source: notre enquête"]] * ("notes" in mess)
    )
    text = io.StringIO()
    text.write(f"sep={how['separator']}{how['newline']}" * ("sep line" in mess))
    csv.writer(text, delimiter=how["separator"], lineterminator=how["newline"]).writerows(lines)
    return text.getvalue().encode(how["encoding"])


def expected(rows):
    days = [
        [row[0], row[1] and (row[1] - datetime.date(1970, 1, 1)).days, *row[2:]] for row in rows
    ]
    return dict(zip(NAMES, map(list, zip(*days, strict=True)), strict=True))


@settings(max_examples=300)
@given(st.integers(0, 2**32), spellings)
def test_a_table_reads_the_same_however_it_is_spelled(seed, how):
    rows = random_rows(np.random.default_rng(seed))
    table = read_table(spell(rows, how))
    assert contents(table) == expected(rows)
    assert table.dates == {"day"}


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (
            "len, cm;mass, g\n1,5;20,25\n2,5;31,75",
            {"len, cm": [1.5, 2.5], "mass, g": [20.25, 31.75]},
        ),
        ('\ufeff"dose, mg",y\n1,2', {"dose, mg": [1], "y": [2]}),
        ("w,w_1,w,y\n10,20,30,1", {"w": [10], "w_1": [20], "w_2": [30], "y": [1]}),
        (
            "bed,y\nNone,1\nSingle,2\nDouble,3",
            {"bed": ["None", "Single", "Double"], "y": [1, 2, 3]},
        ),
        ("1, a\n2, b\n?, a", {"column1": [1, 2, None], "column2": ["a", "b", "a"]}),
        ("a,b\nx,u\ny,v\nx,v", {"a": ["x", "y", "x"], "b": ["u", "v", "v"]}),
        ("x,u\ny,v\nx,v\ny,u", {"column1": list("xyxy"), "column2": list("uvvu")}),
        ("land,2019,2020\nA,5,6\nB,7,9", {"land": ["A", "B"], "2019": [5, 7], "2020": [6, 9]}),
        ("a,b\n(cm),(g)\n1,2\n3,4", {"a": [1, 3], "b": [2, 4]}),
        ("a,b\nx,1\ny,2\nTotal,3", {"a": ["x", "y"], "b": [1, 2]}),
        ("a,b\nx,\ny,2\nz,3\nx,", {"a": list("xyzx"), "b": [None, 2, 3, None]}),
        ("g,y\nAA,1\nAa,2\naa,3", {"g": ["AA", "Aa", "aa"], "y": [1, 2, 3]}),
        ('a,b\n"$1,200 ",(5)\n-$3,−2', {"a": [1200, -3], "b": [-5, -2]}),
        ("a;b\n1.234;2,5\n2.000;3,5", {"a": [1234, 2000], "b": [2.5, 3.5]}),
        ("# x y\n1 2\n3 4", {"x": [1, 3], "y": [2, 4]}),
        ("h,w\ncm,kg\n1,2\n3,4", {"h": [1, 3], "w": [2, 4]}),
        ("Name:,Bob\nk,v\na,1\nb,2\nc,3", {"k": list("abc"), "v": [1, 2, 3]}),
        ("n,r\nA,#DIV/0!\nB,1\nC,2", {"n": list("ABC"), "r": [None, 1, 2]}),
        (",sky,play\n0,rain,no\n1,sun,yes", {"sky": ["rain", "sun"], "play": ["no", "yes"]}),
        (",0,1\n0,0.5,7\n1,2.5,8", {"0": [0.5, 2.5], "1": [7, 8]}),
        ("i,n,a\n1,x,2\n2,y,4\n,Mean,3\n,SD,1", {"i": [1, 2], "n": ["x", "y"], "a": [2, 4]}),
        ('a,b\n1,1.001\n"1,5",1.011\n2,1.021', {"a": [1, 1.5, 2], "b": [1.001, 1.011, 1.021]}),
        ("a,b\n $-   ,1\n $  2.50 ,2", {"a": [0, 2.5], "b": [1, 2]}),
        ("city\nNew York\nLos Angeles\nParis", {"city": ["New York", "Los Angeles", "Paris"]}),
        ('a,b\n"two\nlines",1\nc,2', {"a": ["two lines", "c"], "b": [1, 2]}),
        ("k,2019,2020\nA,:,4.5\nB,3.1,:\nC,:,6", {"k": list("ABC"), "2019": [None, 3.1, None], "2020": [4.5, None, 6]}),
        ("k\tv\nA\t40\nB\t41 p\nC\t: c\nD\t4.5*", {"k": list("ABCD"), "v": [40, 41, None, 4.5]}),
        ("k\tv\nA\t40 s\nB\t2 d", {"k": list("AB"), "v": ["40 s", "2 d"]}),
        ('Q1,Q2\nYour age?,Hours?\n"{""Id"":1}","{""Id"":2}"\n18,0\n19,1\n20,2', {"Q1": [18, 19, 20], "Q2": [0, 1, 2]}),
        ("a,b,c\n-,-,\n1,2,x\n3,4,y", {"a": [1, 3], "b": [2, 4], "c": ["x", "y"]}),
        ("a;b;;\n0,5;1;;\n1,5;2;;,\n2,5;3;;,,", {"a": [0.5, 1.5, 2.5], "b": [1, 2, 3]}),
        ("a;b,,\n1;2,5,\n3;4,,", {"a": [1, 3], "b": [2.5, 4]}),
        ("a,b\n'big, red','1'\n'it''s','2'", {"a": ["big, red", "it's"], "b": [1, 2]}),
        ("a,b\n'80s,1\n'90s,2", {"a": ["'80s", "'90s"], "b": [1, 2]}),
        ('a,b\n"a 5\\" nail, bent",1\nc,2', {"a": ['a 5" nail, bent', "c"], "b": [1, 2]}),
        ('a,b\n"C:\\d\\",1\nc,2', {"a": ["C:\\d\\", "c"], "b": [1, 2]}),
        ("a,b\n#NULL!,1\n#WERT!,2\n-Inf,3\n.a,4\n5,5\n6,6", {"a": [None] * 4 + [5, 6], "b": [1, 2, 3, 4, 5, 6]}),
        ("a,b\nInf,1\n#REF!,2\nCav,3", {"a": ["Inf", None, "Cav"], "b": [1, 2, 3]}),
        ("a,b\n1.5-,1\n2.5,0", {"a": [-1.5, 2.5], "b": [1, 0]}),
        ("a,b\n02jan1970,1\n03JAN1970:12:00:00,2", {"a": [1, 2.5], "b": [1, 2]}),
        ("a,b\n1970/01/02 1:00:00 PM GMT+1,1\n1970/01/02 6:00 AM EST,2", {"a": [1.5, 1.25], "b": [1, 2]}),
        ("<CODE>,<CLOSE>\nAB,1.5\nCD,2.5", {"<CODE>": ["AB", "CD"], "<CLOSE>": [1.5, 2.5]}),
        ("Yield per bed\n\nbed\tkg\tn\nA\t4.5\t1\nB\t3\t2\n\nSource: garden log", {"bed": ["A", "B"], "kg": [4.5, 3], "n": [1, 2]}),
        ("height\n1,5\n2,25\n1,75", {"height": [1.5, 2.25, 1.75]}),
        ("Class 3\n\nheight\n1,5\nNA\n2", {"height": [1.5, None, 2]}),
        ("1,5\n2\n1,75", {"column1": [1.5, 2, 1.75]}),
        ("a,b\nthé,1\nthe\u0301,2\nthé,3", {"a": ["thé"] * 3, "b": [1, 2, 3]}),
        ("a,b\n1,5\n2,25", {"a": [1, 2], "b": [5, 25]}),
        ("a\u200b,b\0\n1\0,no\0\n\u200e2,no\n3,\ufeffno\n4,ｎｏ", {"a": [1, 2, 3, 4], "b": ["no"] * 4}),
        ("a,b\n1970-01-02 24:00,1\n1970-01-02 25:00,2\n1970-01-02 6:00,3", {"a": [2, None, 1.25], "b": [1, 2, 3]}),
    ],
)  # fmt: skip
def test_awkward_files(text, columns):
    assert contents(read(text)) == columns


def test_na_in_text_is_counted_and_can_be_switched():
    text = "region,y\nNA,1\nEU,2\nNA,3"
    assert "'region': 2 × 'NA' read as missing" in read(text).notes[0]
    assert read(text, kinds={"region": "verbatim"})["region"].tolist() == ["NA", "EU", "NA"]


def test_commas_that_could_be_decimal_marks_are_a_question():
    with pytest.warns(UserWarning, match="Ambiguous: '1,5' was read as separate columns.*'none'"):
        assert read("1,5\n2,25").shape == (2, 2)
    assert contents(read("1,5\n2,25", separator="none")) == {"column1": [1.5, 2.25]}


@settings(max_examples=50)
@given(
    st.sampled_from(["<0.5", "absent", "3+", "12 kg", "-Inf", ".a", "#NUM!", "7 p"]),
    st.integers(1, 14),
)
def test_a_column_that_is_mostly_numbers_never_changes_without_a_note(mark, n_marks):
    cells = [1.5 * row for row in range(30 - n_marks)] + [mark] * n_marks
    table = read("dose,y\n" + "".join(f"{cell},{row % 2}\n" for row, cell in enumerate(cells)))
    assert len(table) == 30
    assert any("'dose'" in note and repr(mark) in note for note in table.notes)


def test_a_damaged_cell_or_row_is_reported_by_its_line():
    table = read("title\n\na,b\n1,2\n14.6 9,3\n5,6\n7,8,9\n9,1\n2,2")
    assert contents(table)["a"] == [1, None, 5, 9, 2]
    assert "Left out line 7" in " ".join(table.notes)
    assert "'14.6 9' on line 5" in " ".join(table.notes)


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("when,y\n01/02/2024,1\n03/02/2024,2", "date, month first", 19724),
        ("when\ty\n1,234\t1\n2,500\t2", "number", 1234),
    ],
)
def test_an_ambiguous_column_is_named_and_can_be_settled(text, kind, value):
    with pytest.warns(UserWarning, match=f"Ambiguous: in column 'when'.*'{kind}'"):
        assert read(text)["when"][0] != value
    assert read(text, kinds={"when": kind})["when"][0] == value


@pytest.mark.parametrize(
    ("cells", "doubt"),
    [
        (["50%", "0.25", "30%"], "'50%' was read as 50 and '0.25' as 0.25"),
        (["$5", "€7", "$3"], "'$5' was read as 5 and '€7' as 7"),
        (["16/04/72", "15/03/55"], "'15/03/55' was read as in 2055"),
        (["50%", "0", "30"], ""),
        (["$5", "0.5"], ""),
        (["16/04/72", "15/03/29"], ""),
        (["16/04/1972", "15/03/2055"], ""),
    ],
)
def test_mixed_units_and_a_doubtful_century_are_pointed_out(cells, doubt, recwarn):
    notes = read("a,y\n" + "".join(f"{cell},1\n" for cell in cells)).notes
    assert len(notes) == len(recwarn) == bool(doubt)
    assert doubt in "".join(notes)


def test_unseen_marks_are_dropped_from_a_workbook_too():
    book = xlsx({"Sheet": [["a", "b"], ["\u200e1", "no\u200b"], ["2", "no"]]})
    assert contents(read_table(book)) == {"a": [1, 2], "b": ["no", "no"]}


@pytest.mark.parametrize("option", [{"header": 0}, {"kinds": ["a"]}, {"separator": 1}])
def test_an_option_of_the_wrong_kind_is_named(option):
    with pytest.raises(InputError, match=f"{min(option)} must be"):
        read("a,b\n1,2", **option)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"a,b\n", "no rows of data"),
        (b"a,b\na,b\n1,2,3", "more than 2 cells on line 3"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged workbook"),
        (bytes(range(256)) * 9, "not text"),
        (b"PK\x03\x04 torn", "damaged workbook"),
        (b"<!DOCTYPE html><p>a,b", "HTML"),
        (b'a,b\n1,2\n"x,3\n4,5\n6,7', "Line 3 has a quotation mark"),
        (b"1" * 50_000_001, "50 MB"),
        (b"a,b\n" + b"1,2\n" * 200_001, "200,000 rows"),
        (b"a,b\n" + b"1,2\n" * 5_000_000, "200,000 rows"),
        ((b"1," * 5000 + b"1\n") * 3, "5,000 columns"),
        ((b"1," * 99 + b"1\n") * 60_000, "5,000,000 cells"),
        ("no such file.csv", "Cannot read 'no such file.csv'"),
    ],
    ids=lambda each: repr(each[:20]),
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(data)


def test_identifiers_free_text_and_constants_are_left_out_with_the_reason():
    n = np.arange(40)
    columns = {
        "row": n + 1,
        "code": [f"A{i}" for i in n],
        "remark": [f"seen on day {i % 20} again" for i in n],
    }
    table = Table(
        {**columns, "site": ["x"] * 40, "age": n % 9, "y": np.where(n < 3, np.nan, n % 2)}
    )
    assert [roles.why_unsuited(table, name) for name in table.columns[:5]] == [
        "identifier",
        "identifier",
        "free text",
        "constant",
        None,
    ]
    ready = for_predicting(table, "y")
    assert (ready.columns, set(ready["y"])) == (["age", "y"], {"0", "1"})
    assert ready.notes[0] == "Left out 3 of 40 rows, which have no 'y'."


def test_sparse_rows_at_the_end_are_data():
    assert len(read("n,a,b,c,d,y\n" + "p,1,2,3,4,5\n" * 9 + "q,,,,,6\nr,,,,,7")) == 11


def test_euros_in_a_windows_file_without_accents_are_currency():
    assert read_table("a;b\n3,50 €;1\n4,25 €;2".encode("cp1252"))["a"].tolist() == [3.5, 4.25]


def test_a_measurement_named_like_a_serial_number_is_kept():
    table = Table(
        {"price index": np.arange(60) * 7 % 41, "Sample No": np.arange(60) % 30, "y": np.arange(60)}
    )
    assert [roles.why_unsuited(table, name) for name in table.columns[:2]] == [None, "identifier"]
