import pytest

from support.marks import slow
from support.storm import assert_as_fresh, storm


# The `classroom` benchmark has more and longer storms, some of which end on a minute's fit.
@pytest.mark.parametrize(("lab", "seed"), [("prune", 2), *slow([("tune", 3), ("evaluate", 4)])])
def test_after_a_storm_of_input_the_screen_is_what_its_link_opens(newcomer, lab, seed):
    storm(newcomer.open(lab=lab, all=1), seed, n_actions=60)
    assert_as_fresh(newcomer)
