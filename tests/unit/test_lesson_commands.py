"""`treelab lesson new` and `treelab lesson check`."""

import re

import pytest

from support.browser import ROOT
from support.homework import HOMEWORK, key_of, treelab, write_lesson
from treelab import lab_facts
from treelab.commands.lesson_file import LessonFile
from treelab.commands.new import EXAMPLES, originals
from treelab.labs.kit.links import values_at
from treelab.lessons.reading import lesson_of
from treelab.lessons.students import seed_of


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


@pytest.mark.parametrize("name", originals())
def test_every_lesson_to_start_from_is_sound_and_a_labs_keeps_its_settings(tmp_path, name):
    assert treelab("lesson", "new", tmp_path / "mine", "--from", name).status == 0
    file = LessonFile.read(tmp_path / "mine.toml")
    assert file.slips() == []
    if not (EXAMPLES / f"{name}.toml").exists():
        steps = range(1, len(lesson_of(name).steps) + 1)
        wanted = [values_at({"lab": name, "step": str(number)}) for number in steps]
        assert [values_at(step.keys) for step in file.lesson.steps] == wanted


def test_new_writes_an_example_that_passes_and_never_overwrites(tmp_path):
    treelab("lesson", "new", file := tmp_path / "hw.toml")
    assert "no fault in 2 steps, 4 questions" in treelab("lesson", "check", file).out
    file.write_text("mine")
    assert "exists" in treelab("lesson", "new", file).err
    assert file.read_text() == "mine"


def test_the_manuals_lesson_passes_and_its_hand_in_can_be_marked(tmp_path):
    page = (ROOT / "docs/lessons.md").read_text()
    lesson, saved = (re.search(f"```{kind}\n(.*?)```", page, re.S)[1] for kind in ("toml", "json"))
    assert treelab("lesson", "check", file := write_lesson(tmp_path, lesson)).status == 0
    (tmp_path / "in.json").write_text(saved)
    assert treelab("lesson", "grade", file, tmp_path / "in.json").rows[1][::2] == [
        "ab123",
        "1",
        "1",
    ]


@pytest.mark.parametrize("name", ["homework-1", "homework-2"])
def test_the_example_homeworks_have_ten_questions_and_pass(name):
    checked = treelab("lesson", "check", EXAMPLES / f"{name}.toml", "--students", 1)
    assert re.search(r"no fault in \d steps, 10 questions", checked.out)


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("choose=1se", "chose=1se", "“chose” is not a setting of the lab prune. Did you mean 'choose'"),
        ("choose=1se", "choose=best", "“choose” must be one of"),
        ("lab=prune", "lab=prunes", "no lab 'prunes'"),
        ("lab=prune", "lab=prune&step=99", "“step” must be"),
        ("{full_leaves}", "{ful_leaves}", "“ful_leaves” is no fact .* Did you mean 'full_leaves'"),
        ('"one_se_leaves"', '"one_se"', "“size”: “one_se” is no fact"),
        ('"path"', '"paths"', "“paths” is no panel .* Did you mean 'path'"),
        ("[[leaves]]", "[[foliage]]", "“foliage” is no term"),
        ("[[leaves]]", "[leaves](#lab=grows)", "link to “#lab=grows” is broken. .*no lab 'grows'"),
        ("the test error rate", "[it](#lab=grow&step=99)", "“error”: Its link .* “step” must be"),
        ("As α rises", "Past {full_leaves} or {survival}", "“why”: A sentence is left out, since “survival”"),
        ("week3.csv", "week4.csv", "“week4.csv” is not in"),
        ("week3.csv", "../week3.csv", "must lie in the site's own folder"),
        ("target=sold", "target=solid", "Step 2: .*Did you mean 'sold'"),
        ("holdout=25", "holdout=0", "“error”: It has no answer.* 3 of 3 students"),
        ('"one_se_leaves"', '"cv_error"', "“size”: The page shows .* not within its tolerance"),
    ],
)  # fmt: skip
def test_check_names_each_kind_of_fault(tmp_path, right, wrong, cause):
    file = write_lesson(tmp_path, HOMEWORK.replace(right, wrong, 1))
    checked = treelab("lesson", "check", file, "--students", 3)
    assert checked.status == 1
    assert re.search(rf"{cause}.*\(line \d+\)\n.*: 1 fault in", checked.out), checked.out


@pytest.mark.parametrize(("link", "fact"), [("lab=code", "n_passed"), ("data=own", "leaves")])
def test_an_answer_may_not_rest_on_what_only_the_students_browser_holds(tmp_path, link, fact):
    step = f'[[step]]\nlink = "{link}"\ntext = ""\nquestion = [{{id = "a", ask = "", answer = "{fact}"}}]'
    file = write_lesson(tmp_path, f'version = 1\ntitle = ""\n{step}')
    assert "“a”: Its answer rests on" in treelab("lesson", "key", file).err


@pytest.mark.parametrize(
    "link", ["lab=split&data=hitters&x", "lab=importance&size=3&data=hitters&predictor"]
)
def test_check_finds_a_predictor_that_the_data_lack(tmp_path, link):
    def checked(name):
        lesson = f'version = 1\ntitle = ""\n[[step]]\nlink = "{link}={name}"\ntext = ""'
        return treelab("lesson", "check", write_lesson(tmp_path, lesson)).out

    assert "no fault" in checked("Years")
    assert "Did you mean 'Years'" in checked("years")


@pytest.mark.parametrize(
    ("text", "is_noted"),
    [
        ("It errs by {test_error}.", True),
        ("It errs {test_error, select, missing {somehow} other {by {test_error}}}.", False),
        ("See `[a](#lab=none)`, [b](#lesson=hw4&step=99) and [c](#lab=grow&splits={leaves}).", False),
    ],
)  # fmt: skip
def test_check_notes_a_sentence_that_a_step_loses_and_nothing_that_is_sound(
    tmp_path, text, is_noted
):
    lesson = f'version = 1\ntitle = ""\n[[step]]\nlink = "lab=grow&data=hitters"\ntext = "{text}"'
    checked = treelab("lesson", "check", write_lesson(tmp_path, lesson))
    assert checked.status == 0
    assert ("Note. Step 1: A sentence is left out, since “test_error”" in checked.out) == is_noted


def test_a_question_may_not_set_another_lab(tmp_path):
    asked = 'question = [{id = "a", ask = "", answer = "alpha", sets = "lab=grow"}]'
    lesson = f'version = 1\ntitle = ""\n[[step]]\nlink = "lab=prune"\ntext = ""\n{asked}'
    assert "names another lab" in treelab("lesson", "check", write_lesson(tmp_path, lesson)).out


def test_check_finds_a_question_that_only_some_seeds_can_answer(tmp_path):
    asking = HOMEWORK.replace('answer = "never falls"', 'answer = "pruning_gain"')
    file = write_lesson(tmp_path, re.sub(r"choices = .*", 'choices = ["none", "small"]', asking))
    n_lacking = sum(
        lab_facts(f"data=smooth&rows=60&seed={seed_of(f'student{n}')}")["pruning_gain"]
        not in ("none", "small")
        for n in range(1, 13)
    )
    assert 0 < n_lacking < 12
    assert f"{n_lacking} of 12 students" in treelab("lesson", "check", file).out


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("points = 2", "points = 2 3", "not valid TOML"),
        ("points = 2", "point = 2", "Did you mean 'points'"),
        ("points = 2", "points = -2", "“points” must be a number, 0 or more"),
        ('id = "why"', "id = “why”", "straight quotes"),
        ('id = "why"', 'id = "why', "Close the quotes"),
        ('id = "why"', 'id = "total"', "“id” must be"),
        ('ask = "As α', 'ask = "As $\\alpha$', "each backslash twice"),
        ('ask = "As α', 'ask = "As $\\theta$', "each backslash twice"),
        ('ask = "As α', 'ask = "As {α', "A brace is out of place"),
        ('ask = "As α', 'ask = "' + "{a, select, other {" * 2000, "nested too deeply"),
        ('answer = "never falls"', 'answer = "never fall"', "none of its choices"),
        ('show = ["path", "tree"]', 'show = "path"', "must be a list"),
        ("marked = true", 'marked = "yes"', "must be true or false"),
    ],
    ids=lambda text: text[:30],
)
def test_a_lesson_that_does_not_parse_gives_its_line(tmp_path, right, wrong, cause):
    checked = treelab("lesson", "check", write_lesson(tmp_path, HOMEWORK.replace(right, wrong)))
    assert checked.status == 1
    assert cause in checked.out
    assert re.search(rf"line {line_of(HOMEWORK, right)}\b", checked.out)


def test_a_lesson_past_the_limits_is_refused(tmp_path):
    def verdict(text):
        return treelab("lesson", "key", write_lesson(tmp_path, text))

    head, step = 'version = 1\ntitle = "a"\n', '[[step]]\nlink = "lab=split"\ntext = "a"\n'
    assert verdict(head + step * 200).status == 0
    assert "201 steps; the limit is 200" in verdict(head + step * 201).err
    assert "limit of 1 MB" in verdict(head + step + "#" * 10**6).err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_lesson_saved_by_notepad_is_the_same_lesson(tmp_path, encoding):
    clean = key_of(file := write_lesson(tmp_path))
    file.write_bytes(HOMEWORK.replace("\n", "\r\n").encode(encoding))
    assert key_of(file) == clean
    file.write_bytes(HOMEWORK.encode("cp1253"))
    assert f"not UTF-8 text (line {line_of(HOMEWORK, 'α')})" in treelab("lesson", "check", file).out
