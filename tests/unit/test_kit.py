"""What every lab stands on: links, selectors, the task, the cache and the bridge."""

import gc
import json
import weakref
from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import treelab as tl
from treelab import InputError, bridge, lab_facts
from treelab.jobs import finish
from treelab.labs.kit.cache import cached
from treelab.labs.kit.links import read_link
from treelab.labs.kit.selectors import ByChoice, ByNumber, select_if_any
from treelab.labs.kit.settings import DataSettings
from treelab.labs.kit.study import study_of
from treelab.labs.kit.task import Task
from treelab.labs.prune import experiment
from treelab.packets import pack


def examples(name):
    """Return some examples that the JavaScript tests check too."""
    return json.loads((Path(__file__).parents[1] / f"examples/{name}.json").read_text())


@pytest.mark.parametrize(("link", "wanted"), examples("links")["read"])
def test_a_link_is_read_as_the_page_reads_it(link, wanted):
    for spelling in (link, f"#{link}", f"https://example.org/lab/index.html?week=3#{link}"):
        assert vars(read_link(spelling)[1]).items() >= wanted.items()


@pytest.mark.parametrize(("link", "key"), examples("links")["refused"])
def test_a_bad_key_is_refused_by_name(link, key):
    with pytest.raises(InputError, match=f"^“{key}”"):
        read_link(link)


@pytest.mark.parametrize("name", ["kit", "nothing", "prune.spec", ""])
def test_an_unknown_lab_is_refused(name):
    with pytest.raises(InputError, match="There is no lab"):
        lab_facts(f"lab={name}")


def test_a_link_to_a_file_gives_the_facts_of_that_file(tmp_path):
    table = tl.load_dataset("hitters")
    rows = [f"{years};{hits};{pay!r};{pay > 6}" for years, hits, pay in np.asarray(table).tolist()]
    (tmp_path / "week 3.csv").write_text("\n".join(["a;b;pay;rich", *rows]))
    own = lab_facts("data=own&file=week+3.csv&columns=3n_1-2&read=separator-59&x=%232", tmp_path)
    assert own["cv_error"] == lab_facts("data=hitters")["cv_error"]
    hosted = lab_facts("data=week+3.csv&target=rich", tmp_path)
    assert (hosted["is_classes"], hosted["n_predictors"], hosted["full_leaves"]) == (True, 3, 2)
    assert read_link("data=own&file=week+3.csv&columns=3n_1-2&x=%232", tmp_path)[1].x == "b"
    for link, cause in {
        "data=own&file=week+3.csv&columns=3n_1-9": "no column 9",
        "data=own&file=week+3.csv&read=sheet-2": "no sheet 2",
        "data=week4.csv": "needs the file “week4.csv”",
        "lab=shapes&data=week+3.csv": "“data” must be",
    }.items():
        with pytest.raises(InputError, match=cause):
            lab_facts(link, tmp_path)
    (tmp_path / "site").mkdir()
    with pytest.raises(InputError, match="needs the file"):
        lab_facts("data=../week+3.csv", tmp_path / "site")


@pytest.mark.parametrize(("values", "item"), examples("selectors")["examples"])
def test_a_selector_picks_what_the_page_picks(values, item):
    cases = examples("selectors")["selector"]["cases"]
    hand = ByNumber(**cases["hand"] | {"starts": np.array(cases["hand"]["starts"])})
    selector = ByChoice("choose", cases | {"hand": hand})
    assert select_if_any(selector, SimpleNamespace(**values)) == item


def halves(result=None):
    yield from (0.5, 1.0)
    return result


def test_a_loop_shares_the_progress_bar_and_a_new_activity_starts_it_again():
    def run(task):
        for _ in task.each("ab"):
            yield from task.run("Looping", halves())
        return (yield from task.run("Ending", halves("done")))

    task, seen = Task(run), []
    while not task.advance(0):
        seen.append((task.activity, task.progress))
    assert seen == [*(("Looping", n / 4) for n in (1, 2, 3, 4)), ("Ending", 0.5), ("Ending", 1)]
    assert (task.result, task.is_done) == ("done", True)


def test_a_partial_result_is_sent_only_if_the_rest_must_be_waited_for():
    work = cached(keep=1)(halves)

    def run(task):
        task.show("part")
        return (yield from work("whole"))

    assert [list(Task(run).results()) for _ in range(2)] == [["part", "whole"], ["whole"]]


def test_the_cache_keeps_the_most_recent_and_nothing_that_was_cancelled():
    work = cached(keep=2)(halves)
    cancelled = work("cancelled")
    assert [next(cancelled), next(cancelled)] == [0, 0.5]
    for name in ("a", "b", "a", tl.DecisionTreeRegressor(max_depth=2)):
        finish(work(name))
    asked = ("a", tl.DecisionTreeRegressor(max_depth=2), "b", "cancelled")
    assert [list(work(name)) for name in asked] == [[], [], [0, 0.5, 1], [0, 0.5, 1]]


def test_a_result_on_offer_is_sent_before_slow_work_is_begun():
    begun = []

    @cached(keep=1)
    def slow():
        begun.append(True)
        yield 1.0
        return "whole"

    def experiment(task):
        task.show("partial")
        return (yield from slow())

    task = Task(experiment)
    assert task.advance(1)
    assert (task.result, begun) == ("partial", [])
    assert list(Task(experiment).results()) == ["partial", "whole"]
    assert list(Task(experiment).results()) == ["whole"]  # now that nothing has to be waited for


def test_what_has_not_changed_is_not_packed_again():
    @dataclass
    class Result:
        big_part: np.ndarray
        rest: list

    first = Result(np.zeros(1000), [np.ones(1)])
    text, buffer = pack(replace(first, rest=[*first.rest, np.ones(1)]), first)
    assert json.loads(text)["bigPart"] == json.loads(text)["rest"][0] == {"$same": True}
    assert len(buffer) == 8


def ask(call, *args, **values):
    view = json.dumps({"lab": "prune", "values": values, "texts": {"step": "{leaves} leaves"}})
    return json.loads(call(7, view, *args)[0])


def test_a_new_view_gets_new_facts_and_words_without_a_fit(monkeypatch):
    answer = ask(bridge.run_lab, rows=30, data="smooth")
    while "result" not in answer:
        answer = ask(bridge.advance, rows=30, data="smooth")
    monkeypatch.delattr(experiment, "run")
    looked = ask(bridge.look, answer["serial"], rows=30, data="smooth", leaves=2)
    assert (looked["facts"]["leaves"], looked["words"]) == (2, {"step": "2 leaves"})
    assert ask(bridge.look, answer["serial"] - 1) == {}
    bridge.close(7)
    assert ask(bridge.look, answer["serial"]) == {"isLost": True}


def test_a_task_that_is_replaced_frees_its_work_without_garbage_collection(monkeypatch):
    held = weakref.WeakSet()

    def run(settings, task):
        held.add(model := tl.DecisionTreeRegressor())
        task.follow(lambda: task.result and model)
        while True:
            yield 0.0

    monkeypatch.setattr(experiment, "run", run)
    monkeypatch.setattr(bridge, "FIRST_SLICE_SECONDS", 0)
    gc.disable()
    try:
        for _ in range(3):
            ask(bridge.run_lab)
            assert len(held) == 1
        bridge.close(7)
        assert not held
    finally:
        gc.enable()


def test_only_an_error_raised_for_the_user_is_advice(monkeypatch):
    assert "no longer loaded" in ask(bridge.run_lab, data="own")["problem"]
    monkeypatch.setattr(experiment, "model_of", lambda *_: np.zeros(2) + np.zeros(3))
    with pytest.raises(ValueError, match="broadcast"):
        ask(bridge.run_lab)


def test_a_study_is_found_again_while_it_is_in_use_and_is_otherwise_let_go():
    def study_at(seed):
        return study_of(DataSettings(data="curve", seed=seed))

    in_use, dropped = study_at(9001), weakref.ref(study_at(9002))
    for seed in range(9003, 9010):
        study_at(seed)
    assert study_at(9001) is in_use
    assert dropped() is None
