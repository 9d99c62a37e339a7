import pytest

from support.lesson_storm import LessonStorm, course
from support.marks import slow
from support.storm import assert_as_fresh, storm


# The `classroom` benchmark has more and longer storms, some of which end on a minute's fit.
@pytest.mark.parametrize(("lab", "seed"), [("prune", 2), *slow([("tune", 3), ("evaluate", 4)])])
def test_after_a_storm_of_input_the_screen_is_what_its_link_opens(newcomer, lab, seed):
    storm(newcomer.open(lab=lab, all=1), seed, n_actions=60)
    assert_as_fresh(newcomer)


@pytest.mark.parametrize(("lesson", "seed"), slow([("tour", 1), ("hw3", 2)]))
def test_a_storm_in_an_instructors_lessons_loses_no_answer_and_changes_no_mark(
    newcomer, tmp_path, lesson, seed
):
    with course(tmp_path) as newcomer.site:
        homework = LessonStorm(newcomer.open(lesson=lesson), seed)
        homework.run(n_actions=150)
        assert_as_fresh(newcomer)
        homework.assert_work_is_whole(tmp_path)
