"""Long work pauses often enough to be stopped, and pausing changes no number."""

import numpy as np
import pytest

from treelab import GradientBoostingRegressor, RandomForestRegressor, load_dataset
from treelab.engine import prune
from treelab.jobs import finish
from treelab.labs.kit import own, pictures
from treelab.labs.kit import task as task_module
from treelab.labs.kit.links import read_link
from treelab.labs.kit.models import learned, parts_of
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.study import study_of

TABLE = load_dataset("friedman", n_rows=100)
X, Y = TABLE.drop("y"), TABLE["y"]


@pytest.mark.parametrize("kind", [RandomForestRegressor, GradientBoostingRegressor])
def test_many_trees_predict_many_rows_in_several_slices(kind):
    model = kind(n_estimators=60).fit(X, Y)
    rows = load_dataset("friedman", n_rows=6000, sample=1).drop("y")
    shares = list(model.output_slices(model.encode(rows)))
    assert len(shares) > 2
    assert shares == sorted(shares)
    *_, last = model.staged_predict(rows)
    np.testing.assert_array_equal(finish(model.output_slices(model.encode(rows)))[:, 0], last)


def test_pruning_a_large_tree_pauses(monkeypatch):
    (trees,) = RandomForestRegressor(n_estimators=3).fit(X, Y).batches_
    at_once = prune.collapse_alphas(trees, trees.total_impurity)
    monkeypatch.setattr(prune, "SPLITS_AT_A_TIME", 10)
    assert len(list(prune.collapse_slices(trees, trees.total_impurity))) > 10
    np.testing.assert_array_equal(prune.collapse_alphas(trees, trees.total_impurity), at_once)


def test_a_lab_can_be_stopped_before_a_large_table_is_ranked():
    lab, settings = read_link("lab=grow&data=wide&rows=150&seed=4321")
    task, study = lab.start(settings), study_of(settings)
    while "training" not in vars(study):
        task.advance(0)
    assert "predictors" not in vars(study.training)
    assert task.activity == "Preparing the data"


def test_finding_the_rows_without_a_response_does_not_read_the_file_again(tmp_path, monkeypatch):
    lines = (f"{100 + row},{row % 7}.5,{'NA' if row == 3 else row * 1.5}" for row in range(40))
    (tmp_path / "rows.csv").write_text("\n".join(["id,x,y", *lines]))
    _, settings = read_link("lab=grow&data=own&file=rows.csv&columns=3n_2", tmp_path)
    monkeypatch.delattr(own, "read")
    unanswered = parts_of(study_of(settings))[-1]
    assert (unanswered.role, unanswered.positions.tolist()) == ("no response", [3])


def test_picturing_a_large_tree_pauses(monkeypatch):
    study = study_of(read_link("lab=prune")[1])
    tree = finish(learned(study.tree(), study.training)).nodes_
    monkeypatch.setattr(pictures, "SPLITS_AT_A_TIME", 10)
    assert len(list(pictures.picture_slices(tree, Plane(study)))) > tree.is_split.sum() / 10


def test_a_slice_ends_before_a_step_that_would_overrun_it(monkeypatch):
    steps = []

    def experiment(_):
        while True:
            steps.append(30)
            yield 0.0

    monkeypatch.setattr(task_module, "perf_counter", lambda: sum(steps))
    task_module.Task(experiment).advance(80)
    assert sum(steps) == 60


def test_a_new_seed_deals_the_same_coded_table_again():
    links = (f"lab=evaluate&data=oj&seed={seed}" for seed in (9101, 9102))  # no other test's
    first, second = (study_of(read_link(link)[1]) for link in links)
    assert first.whole is second.whole
    assert first.training.schema is second.training.schema
    assert not np.array_equal(first.training.X, second.training.X)
