import pytest

from support.storm import assert_as_fresh, storm


@pytest.mark.parametrize("seed", [1, 2])
def test_after_a_storm_of_input_the_screen_is_what_its_link_opens(newcomer, seed):
    storm(newcomer.open(), seed, n_actions=60)
    assert_as_fresh(newcomer)
