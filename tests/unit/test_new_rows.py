"""A file of new rows gives the predictions of a clean one, or a message that names the cause."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.labs import screen_of
from treelab import InputError
from treelab.jobs import finish
from treelab.labs.kit import own
from treelab.labs.kit.task import Task
from treelab.packets import pack
from treelab.panel.new_rows import predict_file

ROWS = {
    "Income": [20, 1200, 45],
    "DebtShare": [0.55, 0.1, 0.425],
    "YearsEmployed": [1, None, 7],
    "Home": ["rent", "own", "mortgage"],
    "Purpose": ["car", "study", "car"],
    "PaidLate": ["yes", "no", "no"],
}
FRAME = pd.DataFrame(ROWS)
CLEAN = FRAME.to_csv(index=False)


@pytest.fixture(scope="module")
def predict(tmp_path_factory):
    path = tmp_path_factory.mktemp("new") / "rows.csv"

    def predicted(text, **values):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        screen = screen_of("explain", size=10, **values)
        *_, result = Task(partial(predict_file, screen, str(path))).results()
        pack(result)
        return dict(result.columns), " ".join(result.notes)

    return predicted


def by_library(rows=ROWS):
    model = finish(finish(screen_of("explain", size=10).models())[0].fit())
    return pytest.approx(model.predict_proba(rows)[:, 1])


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    order=st.permutations(list(ROWS)),
    spell=st.sampled_from([str, str.upper, str.lower, lambda name: name.replace("Sh", " sh")]),
    marks=st.sampled_from([",.", ";,", "\t.", "|."]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    n_rows=st.integers(1, 3),
)
def test_order_case_separator_and_length_change_nothing(
    predict, order, spell, marks, encoding, n_rows
):
    frame = FRAME[order][:n_rows].rename(columns=spell).replace({"rent": " RENT"})
    text = frame.to_csv(index=False, sep=marks[0], decimal=marks[1])
    columns, _ = predict(text.encode(encoding))
    assert columns["probability of repaid"] == by_library(FRAME[:n_rows])


def test_extra_columns_come_back_as_they_were_written(predict):
    extra = {"id": ["007", "1e5", "NA"], "prediction": ["=1+1", "<b>", "a,b"]}
    columns, notes = predict(FRAME.assign(**extra).to_csv(index=False))
    assert {name: columns[name].tolist() for name in extra} == extra
    assert set(columns["prediction*"]) <= {"repaid", "defaulted"}
    assert "does not use “id”, “prediction”" in notes


def test_blanks_and_new_levels_get_the_librarys_answer_and_a_note(predict):
    rows = ROWS | {"Home": ["boat", None, "own"], "Income": [None, None, None]}
    columns, notes = predict(pd.DataFrame(rows).to_csv(index=False))
    assert columns["probability of repaid"] == by_library(rows)
    assert "“Home” has levels new to the model: “boat”" in notes
    assert "“Income” is blank in 3 of the rows" in notes
    assert "YearsEmployed" not in notes


@pytest.mark.parametrize("frame", [FRAME, FRAME.assign(Outcome="repaid"), FRAME[:1]])
def test_without_a_header_columns_go_by_place_and_that_is_said(predict, frame):
    columns, notes = predict(frame.to_csv(index=False, header=False))
    assert columns["probability of repaid"] == by_library(FRAME[: len(frame)])
    assert "no header, so its columns were taken as “Income”" in notes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FRAME.drop(columns="Home").to_csv(index=False), "lacks “Home”, which the model needs"),
        (CLEAN.replace("Income", "Salary"), "lacks “Income”.* has “Salary” besides"),
        (CLEAN.replace("Income", "INCOME").replace("Home", "income"), "could each be “Income”"),
        (CLEAN.replace("20,", "low,", 1).replace("45,", "low,"), "numbers.*row 1 has “low”"),
        (FRAME.assign(Income="2024-03-01").to_csv(index=False), "“Income” must hold numbers"),
        (FRAME.drop(columns="Home").to_csv(index=False, header=False), "no header, and 5 columns"),
        (CLEAN.splitlines()[0], "no rows of data"),
        ("", "empty"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(predict, text, cause):
    with pytest.raises(InputError, match=cause):
        predict(text)


def test_a_cell_that_is_no_number_is_pointed_out(predict):
    _, notes = predict(CLEAN.replace("45,", "4S,"))
    assert "'4S' on line 4 could not be read" in notes


def test_labels_that_look_like_numbers_or_blanks_and_dates_are_read_as_in_training(
    predict, tmp_path
):
    code, day = np.tile(["01", "NA", "1"], 30), np.repeat(["2024-01-05", "2024-06-05"], 45)
    frame = pd.DataFrame(
        {"code": code, "day": day, "y": np.tile([0.5, 10, 20], 30) + (day > "2024-03")}
    )
    frame.to_csv(path := tmp_path / "codes.csv", index=False)
    choices = {"response": "y", "classes": False, "options": {"kinds": {"code": "verbatim"}}}
    own.register("codes", str(path), choices)
    table = {"data": "own", "table": "codes", "model": "tree", "copies": "no"}
    columns, notes = predict("Day;Code\n25.06.2024;01\n2.1.2024;NA\n2.1.2024;1", **table)
    assert (columns["prediction"].tolist(), notes) == ([1.5, 10, 20], "")


def test_predictions_in_another_unit_than_the_files_say_so(predict, tmp_path):
    (path := tmp_path / "farads.csv").write_text("x,y\n" + "0.5,2e-9\n1.5,7e-9\n" * 20)
    own.register("farads", str(path), {"response": "y", "classes": False})
    columns, _ = predict("x\n1.5", data="own", table="farads", model="tree", copies="no")
    assert columns["prediction × 1e9"] == pytest.approx([7])


@pytest.mark.parametrize(
    ("lab", "values", "role"),
    [
        ("importance", {"data": "hitters", "decoy": "two", "size": 2}, "test"),
        ("tune", {"data": "curve"}, "training"),
        ("tune", {"data": "hitters"}, "training"),
    ],
    ids=["with an added column", "sealed and simulated", "sealed"],
)
def test_the_example_is_of_test_rows_as_the_model_takes_them_unless_sealed(lab, values, role):
    screen = screen_of(lab, **values)
    *_, result = Task(partial(predict_file, screen, "")).results()
    (part,) = (part for part in finish(screen.models())[0].parts() if part.role == role)
    assert all(np.array_equal(cells, part.table[name][:10]) for name, cells in result.example)
    assert len(result.example) == len(part.table.columns) - 1
