"""What `--lesson`, `--data` and `--scorm` add to the site."""

import re
import tomllib
import urllib.error
import urllib.request
import zipfile
from xml.etree import ElementTree

from support.browser import served
from support.homework import HOMEWORK, PRACTICE, WEEK_3, treelab, write_lesson

SECRETS = ("one_se_leaves", "test_error", "part of the one before", "about nine", "tolerance")


def test_export_leaves_a_marked_lessons_answers_out_and_brings_its_data(tmp_path):
    file, site = write_lesson(tmp_path), tmp_path / "site"
    (other := tmp_path / "extra.csv").write_text("a,b\n1,2")
    assert treelab("export", site, "--lesson", file, "--data", other).status == 0
    published = (site / "hw3.toml").read_text()
    assert not [secret for secret in (*SECRETS, "answer") if secret in published]
    assert (site / "week3.csv").read_text() == WEEK_3
    assert (site / "extra.csv").exists()
    size = tomllib.loads(published)["step"][0]["question"][0]
    assert size["kind"] == "number"
    assert {"seed", "rows", "choose", "leaves"} & set(size["depends"]) == {"seed", "rows"}
    assert "students' copy" in treelab("lesson", "grade", site / "hw3.toml", tmp_path).err

    treelab("export", site, "--lesson", write_lesson(tmp_path, PRACTICE, "practice"))
    assert (site / "practice.toml").read_text() == PRACTICE
    assert (site / "hw3.toml").read_text() == published


def test_export_writes_nothing_that_is_faulty_or_would_leak_or_replace(tmp_path):
    file, site = write_lesson(tmp_path), tmp_path / "site"
    faulty = write_lesson(tmp_path, HOMEWORK.replace("week3", "week4"), "faulty")
    (page := tmp_path / "index.html").write_text("mine")
    assert "week4.csv" in treelab("export", site, "--lesson", faulty).err
    assert "give it by --lesson" in treelab("export", site, "--data", file).err
    assert "would replace" in treelab("export", site, "--data", page).err
    assert "is marked" in treelab("export", site, "--lesson", file, "--scorm").err
    assert "one lesson" in treelab("export", site, "--scorm").err
    assert not site.exists()
    page.unlink()
    assert "Nothing was written" in treelab("export", tmp_path, "--lesson", file).err
    assert file.read_text() == HOMEWORK


def test_a_scorm_package_lists_every_file_and_starts_at_its_page(tmp_path):
    file = write_lesson(tmp_path, PRACTICE.replace("3: pruning", "<3> & co"))
    for _ in range(2):
        assert treelab("export", tmp_path / "hw.zip", "--lesson", file, "--scorm").status == 0
    with zipfile.ZipFile(tmp_path / "hw.zip") as archive:
        manifest, names = ElementTree.XML(archive.read("imsmanifest.xml")), archive.namelist()
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert manifest.findtext(".//{*}item/{*}title") == "Homework <3> & co"
    resource = manifest.find(".//{*}resource")
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert [each.get("href") for each in resource] == names[1:]
    assert {resource.get("href"), "hw3.toml", "week3.csv"} <= set(names)


def test_serve_shows_each_edit_and_no_answer_even_of_a_faulty_lesson(tmp_path):
    def fetch(path):
        try:
            return urllib.request.urlopen(site + path).read().decode()
        except urllib.error.HTTPError as error:
            return f"{error.code} {error.read().decode()}"

    file = write_lesson(tmp_path)
    (tmp_path / "marks.csv").write_text("private")
    (extra := tmp_path / "é 1.csv").write_text("a,b")
    with served(more=["--lesson", file, "--data", extra]) as site:
        assert (fetch("week3.csv"), fetch("%C3%A9%201.csv")) == (WEEK_3, "a,b")
        assert fetch("marks.csv") == "404 Not found"
        assert not [secret for secret in SECRETS if secret in fetch("hw3.toml")]
        file.write_text(HOMEWORK.replace("a coach", "a scout"))
        assert "a scout" in fetch("hw3.toml")
        file.write_text(HOMEWORK.replace("points = 2", "points = "))
        assert re.fullmatch(r"422 .*not valid TOML.*line \d+.*", fetch("hw3.toml"))
