import csv
import io
import re

import pytest
from playwright.sync_api import expect

from support.student import assert_same

NEW_ROWS = (
    "paidlate;Purpose;HOME;Years employed;DebtShare;Income;Who\n"
    "yes;car;rent;1;0,55;20;=SUM(A1)\n"
    "no;car;boat;;0,1;90;<img src=x>\n"
)


def field(student, name):
    return student.panel("case").get_by_label(name, exact=True)


def type_in(student, name, text):
    field(student, name).fill(text)
    field(student, name).press("Enter")
    return student.ready()


def open_rows(student, name, text):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    student.page.locator("dialog input[type=file]").set_input_files(file)


def downloaded(student):
    with student.page.expect_download() as download:
        student.page.get_by_role("button", name="Download the predictions").click()
    return list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))


def test_each_step_is_true_once_the_student_has_done_what_it_says(student):
    student.open(lab="explain", step=1, size=20)
    assert "It predicts defaulted" in student.text("[data-panel=reasons]")
    type_in(student, "Income", "30")
    assert "Income is 30, which is under 43.5" in student.text("[data-panel=reasons]")

    assert student.next_step().panel("change").count() == 0
    assert "“Just one” is right" in student.answer("Just one").text(".lesson")
    assert "It predicts repaid" in student.press("Try it").text("[data-panel=reasons]")

    before = student.next_step().facts["case_value"]
    field(student, "Slide Income").press("End")
    assert student.ready().facts["case_value"] > before
    assert field(student, "Income").input_value() == "128"
    assert f"this case's {student.facts['case_value']:.1%}" in student.description("waterfall")
    assert_same(student.result, student.native())

    assert "The tree refuses this loan" in student.next_step().text(".lesson")
    assert "typed values were set aside" in student.text(".notices")

    row = student.next_step().facts["row"]
    student.canvas("swarm").press("ArrowRight")
    assert student.ready().facts["row"] in set(student.result["swarm"]["rows"]) - {row}

    assert student.next_step().panel("curves").count() == 0
    assert "“No” is right" in student.answer("No").text(".lesson")

    assert "truth is flat" in student.next_step().answer("No").text(".lesson")
    student.control("predictor").select_option("Temperature")
    assert "it is “Yes”" in student.ready().text(".lesson")


def test_a_typed_case_survives_bad_input_and_goes_back(student):
    student.open(lab="explain", size=10).press("New")
    field(student, "Home").select_option("(a new level)")
    type_in(student.ready(), "DebtShare", "0,5")
    assert student.settings["case"] == "2,0.5_4,new"
    assert "No training row had this level" in student.text("[data-panel=case]")

    facts = student.facts
    assert "DebtShare takes a plain number, not “50%”" in type_in(student, "DebtShare", "50%").text(
        ".notices"
    )
    assert "from 1 to 2,400" in type_in(student, "Row", "9999").text(".notices")
    assert (field(student, "DebtShare").input_value(), student.facts) == ("0.5", facts)
    assert field(student.go_back(), "DebtShare").input_value() == ""


def test_a_finger_picks_a_row_from_the_dots(phone):
    phone.open(lab="explain", step=5, size=10)
    box = phone.still().canvas("swarm").bounding_box()
    phone.canvas("swarm").tap(position={"x": 0.72 * box["width"], "y": 12})
    assert phone.ready().settings["row"] in phone.result["swarm"]["rows"]


def test_new_rows_are_predicted_and_stay_text_and_stay_in_the_browser(student):
    student.open(lab="explain", step=8, size=10)
    address, dialog = student.page.url, student.page.locator("dialog")
    student.press("Predict new rows").page.get_by_role("button", name="Try an example").click()
    expect(dialog).to_contain_text("example.csv: 10 rows")

    requests = []
    student.page.on("request", listener := lambda request: requests.append(request))
    open_rows(student, "new.csv", NEW_ROWS)
    expect(dialog).to_contain_text("new to the model: “boat”")
    expect(dialog.get_by_role("cell", name="<img src=x>")).to_be_visible()
    open_rows(student, "short.csv", "Income,Home\n20,rent\n")
    expect(dialog.get_by_role("alert")).to_contain_text(
        "short.csv was not used. The file lacks “DebtShare”"
    )
    rows = downloaded(student)
    student.page.remove_listener("request", listener)
    assert [row["Who"] for row in rows] == ["'=SUM(A1)", "<img src=x>"]
    assert not student.accessibility_faults()
    assert student.page.url == address
    assert not [each.url for each in requests if each.post_data or "new.csv" in each.url]

    student.press("Close").open(lab="explain", size=10, row=0, case="1,20_2,0.55_3,1_4,3_5,2_6,2")
    assert float(rows[0]["probability of repaid"]) == pytest.approx(student.facts["case_value"])

    student.control("model").select_option("tree")
    student.ready().press("Predict new rows")
    assert downloaded(student)[0]["model"] == student.facts["model"]
    student.press("Close")


def test_the_model_comes_from_importance_and_the_reasons_go_into_an_exported_picture(student):
    student.open(lab="importance", data="carseats", size=10).control("model").select_option("tree")
    model = student.ready().facts["model"]
    assert student.visit("explain").facts["model"] == model
    picture = student.tool("export").download("The case's path", "SVG").decode()
    assert "tree predicts" in picture
    student.press("Close")


def test_a_long_name_in_the_waterfall_leaves_room_for_its_value(newcomer):
    rows = "".join(f"{7 + n % 2},{n % 2 + n / 100}\n" for n in range(40))
    newcomer.open(lab="explain", step=3).upload("a.csv", f"{'name ' * 20},y\n{rows}".encode())
    picture = newcomer.use_table().tool("export").download("Shapley values", "SVG").decode()
    assert re.search("… = [78]<", picture)
