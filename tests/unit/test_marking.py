"""What counts as the right answer, and whose seed it is."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treelab import InputError
from treelab.lessons.marking import is_a_number, key_of
from treelab.lessons.numbers import date, fixed, percent, significant
from treelab.lessons.reading import read_lesson
from treelab.lessons.students import seed_of


def key(lines='answer = "x"', **facts):
    head = 'version = 1\ntitle = ""\n[[step]]\nlink = ""\ntext = ""\n'
    lesson = read_lesson(f'{head}[[step.question]]\nid = "q"\nask = ""\n{lines}')
    return key_of(lesson.questions[0], facts)


@pytest.mark.parametrize(
    "typed",
    ["0.25", "0,25", "25%", " 25 % ", ".25", ",25", "0, 25", "\u00a00.25\n", "2.5e-1", "1/4", "0.25.", "= 0.25", "０．２５", "25 percent", "25,0%"],
)  # fmt: skip
def test_a_number_is_read_however_it_is_typed(typed):
    assert key("answer = 0.25").accepts(typed)


@pytest.mark.parametrize("typed", ["", "25", "0.25%", "-0.25", "0.26", "0.25 or 0.5", "nan", "inf", "1e999", "1/0", "0.2.5", "9" * 5000])  # fmt: skip
def test_another_number_or_none_is_wrong(typed):
    assert not key("answer = 0.25").accepts(typed)


@pytest.mark.parametrize(
    ("fact", "right", "wrong"),
    [
        (4, ["4", "4.0", "4 leaves", "+4"], ["4.4", "3", "4%", "40"]),
        (1200, ["1200", "1,200", "1 200", "1'200", "1.200,0"], ["1.200", "12,00"]),
        (0.31249, ["0.312", "0.3125", "0,312"], ["0.31", "0.313"]),
        (-1.5, ["−1.50", "-1,5", "– 1.5"], ["1.5"]),
        (0.0, ["0", "0.000"], ["0.3", "0.001"]),
        (2.5e-7, ["2.5e-7"], ["0", "2.6e-7"]),
        (fixed(83.0291, 3), ["83.029"], ["83.03"]),
        (percent(0.2344, 1), ["23.4%", "23.4", "0.234", "23,4 %"], ["23%", "0.234%", "0.23"]),
        (date(19723), ["2024-01-01"], ["19723"]),
        ("Years", ["years", " YEARS "], ["Hits"]),
        (True, ["Yes"], ["no"]),
    ],
)
def test_by_default_an_answer_is_as_precise_as_the_page_shows_it(fact, right, wrong):
    assert [typed for typed in right + wrong if key(x=fact).accepts(typed)] == right


@given(st.floats(-1e12, 1e12), st.sampled_from([significant, percent, lambda x: fixed(x, 2)]))
def test_whatever_the_page_shows_is_a_number_and_is_right(value, write):
    shown = write(value)
    assert is_a_number(shown.text)
    assert key(x=shown).accepts(shown.text)


def test_a_tolerance_is_absolute_and_includes_its_ends():
    found = key('answer = "x"\ntolerance = 0.1', x=0.7)
    assert [found.accepts(each) for each in ("0.59", "0.6", "0.8", "0.81")] == [0, 1, 1, 0]


def test_an_instructors_25_may_mean_25_percent():
    assert key("answer = 25").accepts("25%")


def test_a_choice_may_be_a_fact_a_number_or_chosen_by_a_fact():
    assert key('choices = ["Clear", "None"]\nanswer = "gain"', gain="clear").value == "Clear"
    assert key("choices = [2, 4]\nanswer = 4").accepts("4")
    assert key('choices = ["{A, B}", "{C}"]\nanswer = "{C}"').accepts("{C}")
    chosen = 'choices = ["x < 1.5", "no"]\nanswer = "{n, plural, one {{cut}} other {no}}"'
    assert key(chosen, n=1, cut="x < 1.5").value == "x < 1.5"
    with pytest.raises(InputError, match="“small”, which is none of its choices"):
        key('choices = ["clear", "none"]\nanswer = "gain"', gain="small")


@pytest.mark.parametrize("value", [None, float("nan")])
def test_a_missing_fact_is_no_answer(value):
    with pytest.raises(InputError, match="“x” has no value"):
        key(x=value)


def test_an_id_picks_the_same_seed_whatever_its_case_and_spaces_and_in_every_version():
    typings = ["ab123", "AB123", "  Ab123\t", "\u00a0ab123\u200b", "ａｂ１２３"]
    assert {seed_of(each) for each in typings} == {240040}
    assert len({seed_of(f"s{1000000 + n}") for n in range(120)}) == 120
    with pytest.raises(InputError, match="student ID"):
        seed_of(" \u200b ")
