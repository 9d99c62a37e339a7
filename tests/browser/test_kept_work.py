"""What a student has chosen survives links, reloads, Back and other labs."""

import io
from urllib.parse import parse_qsl, unquote, urlsplit

import numpy as np
import openpyxl
import pytest

from support.browser import LABS
from support.student import LAPTOP, Student


def houses():
    """A table whose `zone` is a category coded as numbers, which the reader cannot know."""
    rng, lines = np.random.default_rng(0), ["größe,zone,age,price"]
    for _ in range(80):
        size, zone, age = rng.uniform(30, 200), rng.integers(1, 7), rng.integers(0, 90)
        lines.append(f"{size:.1f},{zone},{age},{size + 90 * (zone % 2) + rng.normal(0, 9):.2f}")
    return "\n".join(lines).encode("cp1252")


def correct(student, selector, choice):
    student.page.locator(selector).select_option(choice)
    student.page.wait_for_selector("dialog .primary:enabled")


def with_zones_as_text(student):
    student.open().upload("houses.csv", houses())
    correct(student, "[data-column=zone] select", "text")
    return student.use_table()


def keys_of(student):
    return dict(parse_qsl(urlsplit(student.page.url).fragment))


def reload(student):
    student.page.reload()
    return student.ready()


def test_a_link_gives_its_recipient_the_same_numbers_and_no_names(newcomer, browser, site):
    newcomer.open().upload("houses.csv", houses())
    correct(newcomer, "[name=header]", "true")
    correct(newcomer, "[name=encoding]", "cp1251")
    correct(newcomer, "[data-column=zone] select", "text")
    link, made = newcomer.use_table().page.url, newcomer.result
    assert {"header-1", "encoding-cp1251", "2-text"} == set(keys_of(newcomer)["read"].split(","))
    assert not [name for name in (*made["scene"]["columns"], "price") if name in unquote(link)]

    with browser.new_context(**LAPTOP, service_workers="block") as context:
        friend = Student(context.new_page(), site)
        friend.page.goto(link)
        friend.ready().upload("narrow.csv", b"only\n1\n2\n3\n")
        friend.page.get_by_text("The file has no column 2.").wait_for()
        friend.press("Close").upload("houses.csv", houses()).use_table()
        for key in ("scene", "tree"):
            assert str(friend.result[key]) == str(made[key])
        assert friend.page.url == link


def test_a_link_leads_its_recipient_to_the_sheet_even_if_the_first_is_refused(newcomer):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for _ in range(5):
        book.active.append(range(5001))
    sheet = book.create_sheet("Private")
    for line in houses().decode("cp1252").splitlines():
        sheet.append(line.split(","))
    book.save(data)
    keys = {"data": "own", "file": "h.xlsx", "columns": "4n_1-2", "read": "sheet-2,2-text"}
    scene = newcomer.open(**keys).upload("h.xlsx", data.getvalue()).use_table().result["scene"]
    assert (scene["columns"], len(scene["y"]["levels"])) == (["größe", "zone"], 6)
    assert keys.items() <= keys_of(newcomer).items()
    assert "Private" not in newcomer.page.url


def test_following_a_link_never_changes_the_stored_choice(newcomer):
    mine, keys = with_zones_as_text(newcomer).description("path"), keys_of(newcomer)
    theirs = newcomer.open(**keys | {"read": "auto"}).description("path")
    assert theirs != mine
    assert reload(newcomer).description("path") == theirs
    assert newcomer.visit("grow").settings["read"] == "auto"
    newcomer.open(**keys | {"columns": "3n_1.4"})
    assert newcomer.result["scene"]["columns"] == ["größe", "price"]
    assert newcomer.pick_data("own").description("path") == mine

    newcomer.open(**keys | {"columns": "3n_1.4"}).open()
    assert reload(newcomer).open(data="own", holdout=25).description("path") == mine
    assert "The file has no sheet 2." in newcomer.open(**keys | {"read": "sheet-2"}).text(".notice")
    del keys["read"]  # as in the links of version 0.1
    assert newcomer.open(**keys).description("path") == mine


def test_a_table_stored_by_version_0_1_opens_whole(newcomer):
    rows = houses().split(b"\n")
    newcomer.open().page.evaluate(
        """async (bytes) => {
          const options = { kinds: { zone: "text" } }, names = ["größe", "zone", "age", "price"];
          const table = {
            file: { name: "old.csv", bytes: new Uint8Array(bytes).buffer, token: "1-2" },
            choices: { response: "price", predictors: ["größe", "zone"], classes: false, options, names },
            token: "3-4",
            entry: { id: "own", title: "old.csv", about: "160 rows.", credit: "", isClasses: false,
              isSimulated: false, hasCategories: true, rows: 160, predictors: 2, thumbnail: [] },
          };
          const opening = indexedDB.open("tree-lab");
          opening.onupgradeneeded = () => opening.result.createObjectStore("tables");
          await new Promise((done) => { opening.onsuccess = done; });
          const writing = opening.result.transaction("tables", "readwrite");
          writing.objectStore("tables").put(table, "table.v1");
          await new Promise((done) => { writing.oncomplete = done; });
        }""",
        list(b"\n".join(rows + rows[1:])),
    )
    scene = newcomer.open(data="own", file="old.csv", columns="4n_1-2", x="#2", v=1).result["scene"]
    assert (scene["columns"], len(scene["x"]["levels"])) == (["größe", "zone"], 6)
    newcomer.control("copies").select_option("no")
    assert reload(newcomer.ready().visit("shapes")).visit("forest").settings["copies"] == "no"
    assert newcomer.pick_data("hitters").settings["copies"] == "auto"
    assert newcomer.pick_data("own").settings["copies"] == "no"


@pytest.mark.slow
def test_a_class_file_outlasts_a_reload_at_a_step_with_other_data(newcomer):
    newcomer.page.route("**/week3.csv", lambda route: route.fulfill(body=houses()))
    newcomer.open(lab="prune", data="week3.csv", target="age")
    assert newcomer.next_step().next_step().next_step().settings["data"] == "salary"
    assert reload(newcomer).press("Back").result["scene"]["response"]["title"] == "age"
    assert reload(newcomer.visit("shapes")).settings["data"] == "line"
    assert newcomer.visit("grow").result["scene"]["response"]["title"] == "age"


def test_an_own_table_and_its_hold_out_follow_through_labs_and_reloads(newcomer):
    newcomer.open(lab="forest").upload("houses.csv", houses()).use_table()
    for lab in ("shapes", "split"):  # neither has a hold-out
        settings = reload(newcomer.visit(lab)).visit("prune").settings
        assert (settings["data"], settings["holdout"]) == ("own", 25)
    newcomer.control("holdout").press("End")
    for lab in LABS:
        newcomer.lab_link(lab).click()
        newcomer.page.wait_for_url(f"**#lab={lab}&*")
        settings = newcomer.settings
        if settings.get("data") == "own":
            assert settings.get("holdout", 50) == 50, lab
        else:
            assert lab in ("start", "impurity", "shapes", "variance", "code", "claims")
            assert settings.get("holdout") != 50, lab


@pytest.mark.parametrize(("key", "expected"), [(None, 25), ("End", 50), ("Home", 0)])
def test_a_bundled_table_keeps_a_hold_out_only_if_the_student_set_one(student, key, expected):
    student.open(lab="prune", data="penguins")
    if key:
        student.control("holdout").press("ArrowRight")
        student.control("holdout").press(key)
    assert student.visit("forest").settings["holdout"] == expected


def test_reset_in_the_python_panel_can_be_undone_even_after_a_reload(newcomer):
    def code():
        return newcomer.text(".cm-content")[:400]  # lines far out of sight are not in the page

    def write(text):
        newcomer.page.get_by_label("Your code", exact=True).press("Control+a")
        newcomer.page.keyboard.insert_text(text)

    newcomer.open().press("Python")
    script = code()
    write("my_solution = 1")
    newcomer.press("Reset")
    assert code() == script
    reload(newcomer).press("Python")
    write("second_try = 2")
    newcomer.press("Undo reset")
    assert code() == "my_solution = 1"
    newcomer.press("Undo reset")
    assert code() == "second_try = 2"
