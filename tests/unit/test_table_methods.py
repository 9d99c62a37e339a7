"""The methods that `Table` shares with pandas's frames."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from treelab import InputError, Table, load_dataset


@given(st.lists(st.tuples(st.none() | st.integers(-9, 9), st.sampled_from("ab")), min_size=1))
def test_describe_gives_the_numbers_that_pandas_does(rows):
    x, name = zip(*rows, strict=True)
    ours = pd.DataFrame(Table({"x": x, "name": name}).describe()).set_index("column")
    theirs = pd.Series(x, dtype=float).describe().dropna()
    assert ours.loc["x", theirs.index].tolist() == pytest.approx(theirs.tolist())
    assert ours.loc["x", "missing"] == x.count(None)
    assert ours.loc["name", "freq"] == name.count(ours.loc["name", "top"]) >= len(name) / 2


def test_head_prints_as_aligned_rows():
    table = Table({"n": [1, 2.5, None], "who": ["Al", None, "Cy"]})
    table["on"] = np.array(["2024-03-01"] * 3, "datetime64[D]")
    assert str(table.head(2)).splitlines() == [
        "  n  who          on",
        "  1  Al   2024-03-01",
        "2.5       2024-03-01",
        "[2 rows × 3 columns]",
    ]
    assert (len(table.head()), len(table.head(0))) == (3, 0)


def test_assigning_a_column_changes_only_that_table():
    table = load_dataset("hitters")
    other, rate = table[table.columns], table["Hits"] / table["Years"]
    table["Rate"], table["League"], table["Hits"] = rate, "A", table["Hits"] > 100
    rate[0] = -1
    assert table.columns == ["Years", "Hits", "LogSalary", "Rate", "League"]
    assert (table["Rate"][0], set(table["League"]), table["Hits"].max()) == (81 / 14, {"A"}, 1)
    assert table.response == "LogSalary"
    assert other["Hits"].max() == load_dataset("hitters")["Hits"].max() > 1


def test_a_column_of_dates_that_is_given_numbers_holds_numbers():
    table = Table({"on": np.array(["2024-03-01"], "datetime64[D]")})
    table["same"], table["on"] = table["on"], table["on"] - table["on"].min()
    assert table.dates == {"same"}


def test_a_refused_assignment_leaves_the_table_as_it_was():
    table = Table({"a": [1, 2]})
    for key, values, said in (
        ("a", [1], "has 2 rows"),
        (0, [1, 2], "whole"),
        ("b", [1, "x"], "mix"),
    ):
        with pytest.raises(InputError, match=said):
            table[key] = values
    assert list(table) == [(1,), (2,)]


def test_drop_takes_columns_by_keyword():
    table = Table({"a": [1], "b": [2], "c": [3]})
    assert table.drop(columns="a").columns == ["b", "c"]
    assert table.drop("c", columns=["a"]).columns == ["b"]
    with pytest.raises(InputError, match="no column 'd'"):
        table.drop(columns=["d"])


def test_names_may_come_in_an_array_or_an_index():
    table = load_dataset("hitters")
    for names in (np.array(["Hits", "Years"]), pd.Index(["Hits", "Years"])):
        assert repr(table[names].columns) == "['Hits', 'Years']"


@pytest.mark.parametrize("key", [np.s_[:, 0], (0, 1), 263, 1.5, [True, False], ("Hits", "Years")])
def test_an_index_that_a_table_does_not_take_gets_advice(key):
    with pytest.raises(InputError, match=r"263 rows cannot be indexed so.*np\.asarray"):
        load_dataset("hitters")[key]
