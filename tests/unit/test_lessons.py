"""Lesson files: their format, and what holds for every lab's."""

import ast
import json
import re
from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.browser import LABS, ROOT
from support.labs import screen_of
from treelab import InputError, labs
from treelab.labs.kit.declarations import declarations_of
from treelab.labs.kit.lab import Lab, lab_names
from treelab.lessons.numbers import fixed, percent, significant
from treelab.lessons.reading import glossary, lesson_of, read_lesson
from treelab.lessons.text import all_parts, fill, parse
from treelab.teaching.faults import faults_of
from treelab.teaching.steps import panels_in

EXAMPLES = json.loads((Path(__file__).parents[1] / "examples/numbers.json").read_text())
TERM = re.compile(r"\[\[(.*?)\]\]", re.DOTALL)
every_lab = pytest.mark.parametrize("lab", lab_names())


@pytest.mark.parametrize(("name", "value", "digits", "text"), EXAMPLES)
def test_numbers_are_written_as_the_page_writes_them(name, value, digits, text):
    write = {"number": significant, "fixed": fixed, "percent": percent}[name]
    assert (write(value, digits), write(value, digits).text) == (value, text)


def test_words_are_chosen_by_facts():
    text = "{n, plural, =0 {No leaf} one {# leaf} other {# leaves}}, {ok, select, true {so} other {but}} {kind, select, a {A} other {B}}."
    assert fill(text, {"n": 0, "ok": True, "kind": "a"}) == "No leaf, so A."
    assert fill(text, {"n": 1, "ok": False, "kind": "z"}) == "1 leaf, but B."
    assert fill(text, {"n": 1200, "ok": True, "kind": "a"}) == r"1\,200 leaves, so A."


def test_a_sentence_that_rests_on_a_missing_fact_is_left_out():
    text = "**Look.** It is {x} now. {gain, select, none {Same.} other {Better. Really.}} Go on."
    assert fill(text, {"x": None, "gain": None}) == "**Look.** Go on."
    assert fill(text, {"x": 0.5, "gain": "none"}) == r"**Look.** It is 0\.500 now. Same. Go on."
    assert fill("{x, select, missing {Not yet.} other {{x}.}}", {"x": None}) == "Not yet."


def test_braces_in_tex_are_left_alone():
    assert fill(r"$\frac{a}{b}. #$ is {n}", {"n": 2}) == r"$\frac{a}{b}. #$ is 2"
    assert fill("$5 for {n}, or $10", {"n": 2}) == "$5 for 2, or $10"


@given(st.text())
def test_a_facts_own_text_is_never_markup(name):
    filled = fill("{name}", {"name": name.replace("\0", "")})
    assert not re.search(r"[*_\[\]$<>`&!#]", re.sub(r"\\.", "", filled))


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ('version = 1\ntitle = "a', "not valid TOML"),
        ('version = 2\ntitle = "a"', "version 2"),
        ("version = 1", "lacks “title”"),
        ('version = 1\ntitle = "a"\nsteps = []', "has “steps”"),
        ('version = 1\ntitle = "a"\n[[step]]\nlink = 3\ntext = ""', "Step 1: “link” must be"),
        ('version = 1\ntitle = "a"\n[[step]]\nlink = ""\ntext = "a {b c"', "Step 1: A brace.*{b c"),
        ('version = 1\ntitle = "a"\n[[step]]\nlink = ""\ntext = "{a, select, b {}}"', "“other”"),
    ],
)
def test_a_faulty_lesson_is_refused_with_the_cause(toml, cause):
    with pytest.raises(InputError, match=cause):
        read_lesson(toml)


@every_lab
def test_a_lesson_uses_only_its_labs_keys_and_facts_and_the_glossarys_terms(lab):
    lesson = lesson_of(lab)
    assert not (lesson.steps and faults_of(lesson))
    for step in lesson.steps:
        assert step.keys["lab"] == lab
        assert step.action
        assert step.show
        assert step.controls is not None
        assert all(question.choices and question.answer for question in step.questions)
        for text in lesson.texts(step).values():
            assert not re.search(r"\b(black|blue|green|grey|red) (curve|line)", text)


@pytest.mark.parametrize("lab", [lab for lab in lab_names() if lesson_of(lab).steps])
def test_a_lesson_keeps_a_score_asks_for_two_predictions_and_ends_with_a_recap(lab):
    lesson = lesson_of(lab)
    assert lesson.score
    assert sum(len(step.questions) for step in lesson.steps) >= 2
    assert len(re.findall(r"^- ", lesson.steps[-1].text, re.MULTILINE)) == 3


def test_no_term_is_used_in_the_course_before_it_can_be_tapped():
    def prose(text):
        return " ".join(" ".join(p for p in all_parts(parse(text)) if isinstance(p, str)).split())

    spellings = {
        term: "|".join(map(re.escape, [term, *entry.get("forms", ())]))
        for term, entry in glossary().items()
    }
    early = {}
    for lab in LABS:
        for number, step in enumerate(lesson_of(lab).steps, 1):
            text = " ".join(map(prose, lesson_of(lab).texts(step).values()))
            for term, forms in list(spellings.items()):
                if re.search(rf"\[\[({forms})\]\]", text, re.IGNORECASE):
                    del spellings[term]
                elif re.search(rf"(?<![\w-])({forms})(?![\w-])", TERM.sub("", text), re.IGNORECASE):
                    early.setdefault(term, f"{lab} {number}")
    assert not early


@every_lab
def test_an_instructor_can_name_every_panel_that_a_lab_draws(lab):
    code = "".join(file.read_text() for file in (ROOT / "app/labs" / lab).glob("*.js"))
    drawn = set(re.findall(r'\bid: "([\w-]+)",\s+title:', code))
    assert drawn <= set(panels_in(Lab(lab))), "name it in the lesson, or in UNTAUGHT_PANELS"


@every_lab
def test_a_step_sets_the_tool_in_hand(lab):
    if "tool" in declarations_of(Lab(lab).module("spec").Settings):
        assert all("tool" in step.keys for step in lesson_of(lab).steps)


@every_lab
def test_a_setting_is_reset_only_by_real_keys(lab):
    kind = Lab(lab).module("spec").Settings
    causes = {
        key for each in declarations_of(kind).values() for key in each.details.get("reset_by", ())
    }
    assert causes <= {each.name for each in fields(kind)}


@every_lab
def test_the_example_file_is_the_script_at_the_default_settings(lab):
    screen = screen_of(lab)
    name = screen.lab.module("export").example(screen.settings, screen.result).file
    source = Path(labs.__path__[0], lab, name).read_text()
    assert ast.dump(ast.parse(screen.script())) == ast.dump(ast.parse(source))
