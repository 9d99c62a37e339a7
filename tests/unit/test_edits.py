import numpy as np
import pytest

from treelab import lab_facts, load_dataset
from treelab.labs.kit.edits import EditedPlane, EditSettings, edited_study
from treelab.labs.kit.examples import data_lines

NO_POINTS = "_".join(["d0"] * 10)


def edited(text, data="ten-points"):
    settings = EditSettings(data=data, edits=text)
    study = edited_study(settings)
    return study, EditedPlane(study, settings)


def test_edits_apply_in_order_and_leave_the_original_alone():
    study, _ = edited("d0_m0,0,2.5,-1,7_a0,0,4")
    assert study.table["x"].tolist() == [2.5, *range(3, 11), 4]
    assert study.training.y[[0, -1]].tolist() == [7, 7]
    assert study.original.table["x"].tolist() == list(range(1, 11))
    assert edited("d0_m0,0,2.5,-1,7_a0,0,4")[0] is study


@pytest.mark.parametrize("text", ["m9,0,5,-1,5", NO_POINTS, f"{NO_POINTS}_a0,0,3,-1,4"])
def test_axes_and_colours_stay_as_they_were(text):
    before, after = edited("")[1].scene(), edited(text)[1].scene()
    assert (after.x, after.y, after.response) == (before.x, before.y, before.response)


def test_an_axis_widens_for_a_point_that_a_link_puts_beyond_it():
    assert edited("m9,0,50")[1].x.domain[1] > 50


def test_an_edited_response_keeps_within_the_librarys_bounds():
    study, plane = edited("m0,-1,1e70_m1,-1,-2e70")
    assert study.training.y[:2].tolist() == [1e70, study.original.training.y[1]]
    assert plane.notes == ["Edits that do not fit these data were skipped: 1."]
    assert study.tree().fit(study.training.X, study.training.y).predict([[1]]) == [1e70]
    with pytest.raises(ValueError, match="too small to square"):
        edited(f"{NO_POINTS}_a0,0,1,-1,0_a0,0,2,-1,1e-200")


def test_edits_that_do_not_fit_are_skipped_and_counted():
    study, plane = edited("d99_m0,7,1_m0,0,1e999_m0,0,1.2.3_d0")
    assert len(study.table) == 9
    assert plane.notes == ["Edits that do not fit these data were skipped: 4."]


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("ten-points", ""),
        ("ten-points", NO_POINTS),
        ("hitters", "m3,0,5,1,100_d7_a0,0,2,1,30,-1,6.5"),
        ("loans", "d5_a9,0,40,3,2,-1,1_m2,3,0"),
    ],
)
def test_the_script_makes_the_same_table(data, text):
    study, names = edited(text, data)[0], {"load_dataset": load_dataset}
    exec("\n".join(data_lines(study)), names)
    for column in study.table.columns:
        np.testing.assert_array_equal(names["table"][column], study.table[column])


@pytest.mark.parametrize("lab", ["split", "grow"])
def test_with_every_point_of_some_classes_deleted_there_is_nothing_to_guess(lab):
    facts = lab_facts(f"lab={lab}&data=moons&rows=2&edits=d0_d0")
    assert (facts["n_rows"], facts["guessing_error"]) == (0, None)
