"""The labs, the dialogs and homework in Firefox and WebKit: `./build.sh browsers`.

It needs Firefox with geckodriver, and WebKitGTK's driver with Xvfb, on the PATH.
"""

import csv
import io
import json
import re
from urllib.parse import parse_qsl
from xml.etree import ElementTree

import pytest
from selenium.webdriver import ActionChains, Keys

from support.browser import LABS, ROOT, served
from support.coder import STEPS
from support.homework import PRACTICE, key_of, treelab, write_lesson
from support.labs import as_on_page, result_of
from support.student import assert_same
from support.webdriver import Visit, started
from treelab import lab_facts


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    return {"hw3": write_lesson(folder), "practice": write_lesson(folder, PRACTICE, "practice")}


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def visit(request, lessons):
    options = [f"--lesson={file}" for file in lessons.values()]
    with served(more=options) as site, started(request.param) as driver:
        yield Visit(driver, site)


def assert_as_native(visit):
    assert_same(visit.facts, lab_facts(visit.driver.current_url), rtol=1e-7)


def rows_of(file):
    return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))


@pytest.mark.parametrize("lab", LABS)
def test_every_lab_starts_and_draws(visit, lab):
    shades = visit.open(lab=lab, theme="light").run("""return [...lab.shadowRoot.querySelectorAll("canvas")].map((c) =>
      new Set(new Uint32Array(c.getContext("2d").getImageData(0, 0, c.width, c.height).data.buffer)).size)""")  # fmt: skip
    assert min(shades, default=99 * (lab == "claims")) > 5


@pytest.mark.parametrize(
    "data", ["hitters", "penguins", "loans&rows=80", "salary&rows=60&loss=absolute_error"]
)
def test_each_press_gives_the_native_tree_and_passes_the_reference(visit, data):
    visit.open(**dict(parse_qsl(f"lab=prune&data={data}")))
    for _ in range(5):
        page = visit.run("""lab.shadowRoot.querySelector(".primary").click(); await settled();
          await until(() => lab.session.shown.result.parity.status !== "checking");
          return JSON.stringify([lab.session.state.values, plain(lab.session.shown.result)], (_, v) => typeof v === "number" && !isFinite(v) ? `${v}` : v)""")  # fmt: skip
        settings, result = json.loads(
            page.replace('"NaN"', "NaN").replace('"Infinity"', "Infinity")
        )
        assert result["parity"]["status"] == "same"
        assert_same(result, as_on_page(result_of("prune", **settings)), ignore=["parity"])


def test_the_exact_figures_and_edge_cases_hold(visit):
    for file in (ROOT / "tests/portable").glob("test_*.py"):
        code = (
            file.read_text()
            + "\nprint(len([test() for name, test in list(globals().items()) if name.startswith('test_')]))"
        )
        assert int(
            visit.run("await settled(); return lab.python(arguments[0])", code)
        ) == code.count("\ndef test_")


def test_start_follows_the_line_and_the_applicant_and_marks_a_guess(visit):
    visit.open(lab="start", step=2).press("Repaid")
    assert "is right" in visit.text(".feedback[aria-busy=false]")
    assert visit.press("Next").drag("map", (100, 20), (100, 45.5)).settings["line"] == 45.5
    assert_as_native(visit)
    visit.press("Next").drag("map", (100, 20), (30, 55))
    assert "predicts: defaulted" in visit.text(".verdict")


def test_tune_chooses_by_pointer_and_key_and_commits(visit):
    visit.open(lab="tune", data="oj", also="leaf").drag("search", (1, 2))
    settings = visit.type("[data-panel=search] canvas", Keys.UP).settings
    assert (settings["depth"], settings["leaf"]) == (2, 10)
    assert "sealed" in visit.text("[data-panel=test]")
    assert f"Test {visit.press('Commit').facts['test_error']:.1%}" in visit.text(".score")
    assert_as_native(visit)


def test_evaluate_drags_the_threshold_and_finds_the_cheapest(visit):
    visit.open(lab="evaluate", data="oj", size=10, leaf=5)
    facts = visit.drag("piles", (0.5, 0.5), (0.4, 0.5), (0.3, 0.5)).facts
    assert facts["threshold"] == 0.3
    assert f"{facts['caught']} caught" in visit.text(".matrix")
    assert visit.click("[name=cheapest]").facts["threshold"] == facts["cheapest"]
    assert_as_native(visit)


def test_explain_takes_a_typed_value_and_a_slider_and_refuses_a_word(visit):
    visit.open(lab="explain", size=10).type("[data-predictor=Income]", "30,5", Keys.ENTER)
    assert "Income is 30.5" in visit.text("[data-panel=reasons]")
    visit.type("[data-predictor=Income]", "much", Keys.ENTER)
    assert "so it stays 30.5" in visit.text(".notices")
    visit.type("[aria-label='Slide Income']", Keys.END)
    assert visit.find("[data-predictor=Income]").get_property("value") == "128"
    assert_as_native(visit)


def test_a_typed_setting_is_taken_and_a_bad_one_refused(visit):
    visit.open(lab="prune", all=1).click("[name=more]").type("[name=seed]", "12", Keys.ENTER)
    assert visit.settings["seed"] == 12
    visit.type("[name=seed]", "1e", Keys.TAB)
    assert "so it stays at 12" in visit.text(".notices")
    assert visit.find("[name=seed]").get_property("value") == "12"
    assert visit.type("[name=more]", Keys.ESCAPE).run("return lab.open") is None


def test_new_rows_are_predicted(visit):
    value = visit.open(lab="explain", size=10, row=0, case="1,20_2,0.55_3,1_4,3_5,2_6,2").facts
    rows = b"paidlate;Purpose;HOME;Years employed;DebtShare;Income\nyes;car;rent;1;0,55;20\n"
    visit.press("Predict new rows").press("Try an example").find("dialog", "example.csv: 10 rows")
    visit.drop("new.csv", rows, "dialog .fields").find("dialog", "new.csv: 1 row")
    [row] = rows_of(visit.download("Download the predictions"))
    assert float(row["probability of repaid"]) == pytest.approx(value["case_value"])


def test_the_data_panel_sorts_rows_and_prepares_a_table(visit):
    visit.open(lab="grow", data="auto").click("[name=data]").click("[name=prepare]")
    visit.press("392 rows").click(".rows th button", "mpg").find(".rows td:nth-child(2)", "9")
    visit.choose("form", "cut").type("[name=above]", "25", Keys.TAB)
    visit.choose("split", "count").type("[name=train]", "200").press("Use these choices")
    visit.run("await until(() => !lab.dialog)")
    assert (visit.facts["response"], visit.facts["n_rows"]) == ("mpg above 25", 200)
    assert_as_native(visit)


def test_an_own_table_is_chosen_read_and_there_after_a_reload(visit, tmp_path):
    rows = "".join(f"{n},5;{'ABC'[n % 3]};{n // 20}\n" for n in range(60))
    (file := tmp_path / "trial.csv").write_text(f"Größe;Ward;Outcome\n{rows}", "cp1252")
    visit.open(lab="prune", all=1).click("[name=data]")
    visit.run("return find('dialog').querySelector('[type=file]')").send_keys(str(file))
    visit.choose("share", "10").press("Use this table").find("[name=data]", "trial")
    facts = visit.facts
    assert (facts["n_rows"], facts["response"]) == (54, "Outcome")
    assert visit.run("return lab.session.shown.result.scene.columns") == ["Größe", "Ward"]
    assert visit.reload().facts == facts


def test_a_dropped_table_is_read(visit):
    visit.open(lab="prune").drop("t.csv", b"a;y\n1,5;2\n2,5;3\n3;9").find("dialog[open]")
    visit.press("Use this table").run(
        "await until(() => lab.session.shown.values.file === 't.csv')"
    )
    assert visit.run("return lab.session.shown.result.scene.x.title") == "a"


def test_export_gives_pictures_predictions_and_a_script_that_runs(visit, capsys):
    facts = visit.open(lab="prune", data="hitters").facts
    visit.press("Export").find("dialog[open]")
    assert visit.download("PNG").startswith(b"\x89PNG")
    assert "Partition" in ElementTree.fromstring(visit.download("SVG")).itertext()
    assert len(rows_of(visit.download("CSV"))) >= facts["n_rows"]
    exec(visit.download("Script"), {})
    assert f"leaves: {facts['leaves']}\n" in capsys.readouterr().out
    assert visit.type("dialog button", Keys.ESCAPE).run("return until(() => !lab.dialog)")


def test_a_report_gathers_a_lab_that_was_kept(visit):
    visit.open(lab="grow").press("Export").type(".report textarea", "<i>One cut</i>")
    visit.press("Keep this").find(".report li", "Kept")
    visit.open(lab="prune").press("Export").find(".report li", "Kept")
    report = re.sub("<!--.*?-->", "", visit.download("Download the report").decode())
    assert report.count('<section class="lab">') == 2
    assert "&lt;i&gt;One cut&lt;/i&gt;" in report
    assert report.count('src="data:image/svg+xml') > 3


def test_share_gives_a_link_a_preview_and_a_step(visit):
    visit.open(lab="prune", step=4, seed=7).press("Share").click("[name=hide-nav]")
    keys = dict(parse_qsl(visit.find("[aria-label=Link]").get_property("value").partition("#")[2]))
    assert keys.items() >= {"seed": "7", "step": "4", "hide": "nav"}.items()
    assert visit.run("return until(() => find('.preview tree-lab')?.facts)") == visit.facts
    visit.press("Copy as a lesson step").find("dialog [role=status]", "Step ")
    assert "seed=7" in visit.find("[aria-label='Lesson step']").get_property("value")


def test_homework_outlasts_a_reload_and_its_hand_in_gets_full_marks(visit, lessons, tmp_path):
    key = key_of(lessons["hw3"], "ab123")
    visit.open(lesson="hw3").type("[name=student]", "AB123", Keys.ENTER).find(".lesson math")
    visit.ready().type("[data-question=size] input", key["size"]).press("never falls")
    visit.reload().press("Next").type("[data-question=error] input", key["error"])
    visit.type("[data-question=reflect] textarea", "Small.").press("Hand in")
    (file := tmp_path / "hw3.json").write_bytes(visit.download("Download"))
    assert treelab("lesson", "grade", lessons["hw3"], file).rows[1:] == [
        ["AB123", "2", "1", "1", "Small.", "4"]
    ]
    visit.press("Clear answers").press("Yes, clear").drop("hw3.json", file.read_bytes())
    assert "4 of 4" in visit.text("dialog", "Loaded 4 answers")


def test_practice_is_marked_at_the_steps_link(visit, lessons):
    right = key_of(lessons["practice"])["size"]
    visit.open(lesson="practice", noise=4).type("[data-question=size] input", right, Keys.ENTER)
    assert "is right" in visit.text(".feedback[aria-busy=false]")


def test_the_code_lab_runs_what_is_typed_and_stops_a_loop(visit):
    def write(code):
        visit.click("[data-panel=editor] .cm-content")
        ActionChains(visit.driver).key_down(Keys.CONTROL).send_keys("a").key_up(
            Keys.CONTROL
        ).perform()
        ActionChains(visit.driver).send_keys(code).perform()
        visit.click("[name=run]")

    visit.open(lab="code", step=STEPS["sum_of_squares"])
    write("def sum_of_squares(y): return y.var()")
    assert "Hint" in visit.text(".report.fault")
    write("def sum_of_squares(y): return sum(iter(int, 1))")
    visit.click("[name=run]", "Stop").find(".report.fault", "was stopped")
    write("def sum_of_squares(y): return y.var() * len(y)")
    visit.find(".badge[data-status=passed]")
    assert visit.facts["n_passed"] == 1


def test_the_python_panel_runs_the_labs_code(visit):
    leaves = visit.open(lab="prune").facts["leaves"]
    visit.press("Python").click(".dock .primary", "Run").find(".printed", f"leaves: {leaves}")
    visit.click(".dock .head > button", "Close")
