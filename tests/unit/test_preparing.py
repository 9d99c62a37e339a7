"""What the Data panel's keys do to a table, and what the panel says of it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.printed import printed_by
from treelab import InputError, Table, for_predicting, lab_facts, load_dataset
from treelab.data.datasets import DATASETS, simulation_of
from treelab.data.giveaways import giveaways
from treelab.labs.kit.data_panel import summarise, written_rows
from treelab.labs.kit.holdout import Holdout
from treelab.labs.kit.links import read_link
from treelab.labs.kit.study import study_of
from treelab.labs.kit.table_preview import advice

FIXED = [name for name in DATASETS if not simulation_of(name) and name != "ten-points"]


@pytest.mark.parametrize(
    ("name", "shape", "n_yes"),
    [("caravan", (5822, 86), 348), ("carseats-high", (400, 11), 164), ("auto", (392, 8), None)],
)
def test_the_textbooks_tables_have_its_sizes(name, shape, n_yes):
    table = load_dataset(name)
    assert table.shape == shape
    assert n_yes is None or (table[table.response] == "Yes").sum() == n_yes


@pytest.mark.parametrize("name", FIXED)
def test_every_column_of_a_fixed_table_has_a_meaning_and_bars_that_add_up(name):
    summary = summarise(name, {})
    for column in summary.columns:
        assert column.meaning, column.name
        assert sum(column.bars) + column.missing == summary.rows or len(column.bars) == 20


def test_cutting_sales_at_8_gives_the_bundled_classes():
    cut = for_predicting(load_dataset("carseats"), "Sales", above=8)
    high = load_dataset("carseats-high")
    assert cut.response == "Sales above 8"
    assert "Sales" not in cut
    assert cut[cut.response].tolist() == high[high.response].tolist()


def test_the_logarithm_takes_the_responses_place():
    logged = for_predicting(load_dataset("auto"), "mpg", ["weight"], log=True)
    assert logged.columns == ["weight", "log mpg"]
    np.testing.assert_allclose(np.exp(logged["log mpg"]), load_dataset("auto")["mpg"])


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("data=carseats&log=1", "'Sales' is 0 or less in 1 of 400 rows"),
        ("data=carseats&above=20", "leaves one class: its values run from 0 to 16.27"),
        ("data=carseats&above=-1", "leaves one class"),
        ("data=auto&log=1&above=20", "not both"),
        ("data=oj&log=1", "text"),
        ("data=auto&train=1", "at least 2 rows"),
        ("data=auto&train=first-392", "392 of this table's 392"),
        ("data=auto&columns=1n_2-30", "no column 30"),
        ("data=smooth&log=1", "Simulated data keep"),
    ],
)
def test_a_preparation_that_cannot_be_done_names_its_cause(keys, cause):
    with pytest.raises(InputError, match=cause):
        lab_facts(f"lab=grow&{keys}")


def test_a_lab_for_classes_takes_a_table_of_numbers_only_once_it_is_cut():
    facts = lab_facts("lab=impurity&data=auto&above=25&train=300")
    assert (facts["response"], facts["n_rows"]) == ("mpg above 25", 300)
    with pytest.raises(InputError, match="classes"):
        lab_facts("lab=impurity&data=hitters")


@given(st.integers(2, 59), st.booleans(), st.integers(0, 999))
def test_a_count_of_training_rows_is_exact_and_its_code_gives_the_same_rows(n, shuffle, seed):
    from treelab import train_test_split

    table, holdout = Table({"x": np.arange(60.0)}), Holdout(0, n, shuffle)
    training, test = holdout.split(table, seed)
    assert len(training) == n
    assert sorted([*training["x"], *test["x"]]) == list(range(60))
    assert shuffle or training["x"].tolist() == list(range(n))
    again, _ = eval(holdout.code(seed), {"table": table, "train_test_split": train_test_split})
    assert again["x"].tolist() == training["x"].tolist()


@pytest.mark.parametrize("seed", range(10))
def test_only_predictors_made_from_the_response_give_it_away(seed):
    rng = np.random.default_rng(seed)
    y = np.sort(rng.normal(size=300))
    columns = {
        "cubed": y**3,
        "band": np.digitize(y, np.linspace(-2, 2, 9)).astype(str).astype(object),
        "useful": y + rng.normal(size=300),
        "coin": rng.integers(0, 2, 300),
    }
    for transform in ({}, {"above": 0}):
        table = for_predicting(Table(columns | {"y": y}), "y", list(columns), **transform)
        assert giveaways(table, columns) == ["cubed", "band"]


def test_rows_sort_either_way_with_blanks_last():
    table = Table({"n": [2.5, np.nan, 1, 10], "word": ["b", "c", None, "a"]})

    def numbers(by, is_falling):
        return "".join(row[0] for row in written_rows(table, 0, 4, 2, by, is_falling))

    assert [numbers(0, False), numbers(0, True)] == ["3142", "4132"]
    assert [numbers(1, False), numbers(1, True)] == ["4123", "2143"]
    assert written_rows(table, 1, 3, 2, None, False) == [["2", "", "c"], ["3", "1", ""]]


def moles(folder, unit, offset=0.0):
    """Write a file whose response is in some unit, and return the keys that open it."""
    rows = "".join(
        f"{row / 2},{offset + unit * (row // 10 + row % 7 / 8)!r}\n" for row in range(60)
    )
    (folder / f"moles{unit}.csv").write_text(f"x,y\n{rows}")
    return f"data=moles{unit}.csv"


@pytest.mark.parametrize(
    ("unit", "offset", "name"),
    [(1e-9, 0, "y × 1e9"), (1e-6, 0.1, "y × 1e6"), (1e-3, 0, "y"), (0, 0.1, "y")],
)
def test_a_response_with_a_tiny_spread_is_given_a_unit_to_suit(tmp_path, unit, offset, name):
    study = study_of(read_link(moles(tmp_path, unit, offset), tmp_path)[1])
    assert study.dataset.response == name
    previewed = advice(study.own.path, {"response": "y", "options": {}})["notes"]
    for notes in (previewed, study.dataset.notes):
        assert (f"predict {name!r}" in "".join(notes)) == (name != "y")


@pytest.mark.parametrize("unit", [1e-9, 1e-30, 1e-90])
@pytest.mark.parametrize("keys", ["lab=prune&choose=cv", "lab=forest&size=8"])
def test_its_errors_and_verdicts_are_those_of_the_usual_unit(tmp_path, monkeypatch, keys, unit):
    monkeypatch.chdir(tmp_path)
    usual, tiny = (
        lab.screen(settings)
        for lab, settings in (
            read_link(f"{keys}&{moles(tmp_path, u)}", tmp_path) for u in (1, unit)
        )
    )
    named = {"response": usual.facts()["response"]}
    assert tiny.facts() | named == pytest.approx(usual.facts())
    assert printed_by(tiny.script()) == pytest.approx(printed_by(usual.script()))


@pytest.mark.parametrize("log", ["", "&log=1"])
def test_the_cuts_that_evaluate_offers_are_in_the_files_own_unit(tmp_path, log):
    keys = f"lab=evaluate&{moles(tmp_path, 1e-9, 1e-9)}"
    lab, settings = read_link(keys + log, tmp_path)
    numbers, y = lab.screen(settings).result.numbers, study_of(settings).training.y
    for key, drawn in list(zip(numbers.cut_keys, numbers.cuts, strict=True))[::6]:
        cut = study_of(read_link(f"{keys}&above={key}", tmp_path)[1])
        assert (cut.training.labels == "Yes").sum() == (y > drawn).sum() > 0


LARGEST = np.finfo(float).max
HUGE = {
    "a mark for blanks": lambda x: np.where(np.arange(len(x)) % 3, x, -LARGEST),
    "marks at both ends": lambda x: np.where(abs(x) > 0.5, LARGEST * np.sign(x), x),
    "only those marks": lambda x: LARGEST * np.sign(x + 0.7),
    "every value": lambda x: LARGEST * x,
    "every value, of one sign": lambda x: LARGEST * abs(x),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("huge", HUGE)
@pytest.mark.parametrize(
    "keys",
    [
        *("split", "prune", "stability&resamples=10", "boost&rounds=50", "compare&effort=5"),
        *("importance&size=5", "explain"),
    ],
)
def test_a_huge_predictor_is_drawn_and_scored_without_overflow(tmp_path, keys, huge):
    x = np.random.default_rng(0).uniform(-1, 1, 60)
    rows = zip(HUGE[huge](x).tolist(), x, strict=True)
    (tmp_path / "map.csv").write_text("height,y\n" + "".join(f"{a},{b}\n" for a, b in rows))
    lab, settings = read_link(f"lab={keys}&data=map.csv", tmp_path)
    screen = lab.screen(settings)
    assert np.isfinite(np.ptp(screen.result.scene.x.domain))
    assert all(np.isfinite(each) for each in screen.facts().values() if isinstance(each, float))
