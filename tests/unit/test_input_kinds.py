"""The same data gives the same model, whichever library holds it."""

import json
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.tables import xy
from treelab import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    GradientBoostingRegressor,
    HandCut,
    LinearRegression,
    RandomForestRegressor,
    Table,
    fit_with_cuts,
    for_predicting,
    load_dataset,
)

SIZES = ["S", "M", "L", "XL"]
MOMENTS = [datetime(2024, 1, 1, 6), None, datetime(2024, 1, 3, 18)]
MOMENT_DAYS = [19723.25, np.nan, 19725.75]
SPANS = [timedelta(hours=6), None, timedelta(days=-2)]

COLUMNS = {
    "date": (pl.Series([date(2024, 1, 1), None, date(1969, 12, 31)]), [19723, np.nan, -1]),
    **{
        f"datetime in {unit}, {zone}": (
            pl.Series(MOMENTS, dtype=pl.Datetime(unit))
            .dt.replace_time_zone("UTC")
            .dt.convert_time_zone(zone)
            if zone
            else pl.Series(MOMENTS, dtype=pl.Datetime(unit)),
            MOMENT_DAYS,
        )
        for unit in ("ms", "us", "ns")
        for zone in (None, "Asia/Tokyo")
    },
    **{
        f"duration in {unit}": (pl.Series(SPANS, dtype=pl.Duration(unit)), [0.25, np.nan, -2])
        for unit in ("ms", "us", "ns")
    },
    "whole": (pl.Series([1, None, 3]), [1, np.nan, 3]),
    "boolean": (pl.Series([True, None, False]), [1, np.nan, 0]),
    "decimal": (pl.Series([Decimal("1.5"), None, Decimal("2")]), [1.5, np.nan, 2]),
    "null": (pl.Series([None] * 3), [np.nan] * 3),
    "text": (pl.Series(["b", None, "a"]), ["b", None, "a"]),
    "numerals": (pl.Series(["1", "2", "3"]), ["1", "2", "3"]),
    "categorical": (pl.Series(["b", None, "a"], dtype=pl.Categorical), ["b", None, "a"]),
    "enum": (pl.Series(["L", None, "S"], dtype=pl.Enum(SIZES)), ["L", None, "S"]),
}
LIBRARIES = {
    "polars": lambda frame: frame,
    "Arrow": lambda frame: frame.to_arrow(),
    "Arrow in chunks": lambda frame: pa.concat_tables([frame[:1].to_arrow(), frame[1:].to_arrow()]),
    "pandas": lambda frame: frame.to_pandas(),
    "pandas over Arrow": lambda frame: frame.to_pandas(use_pyarrow_extension_array=True),
}
every_library = pytest.mark.parametrize("convert", LIBRARIES.values(), ids=LIBRARIES)


def sizes(values):
    return pd.DataFrame({"size": pd.Categorical(values, SIZES, ordered=True)})


@every_library
@pytest.mark.parametrize("kind", COLUMNS)
def test_every_library_gives_the_same_column(kind, convert):
    series, expected = COLUMNS[kind]
    table = Table.of(convert(pl.DataFrame({"a": series})))
    np.testing.assert_equal(table["a"].tolist(), expected)
    assert ("a" in table.dates) == kind.startswith("date")
    assert table.ordered == ({"a": tuple(SIZES)} if kind == "enum" else {})


@every_library
@pytest.mark.parametrize("name", ["penguins", "carseats"])
def test_every_library_gives_the_same_tree(name, convert):
    X, y = xy(name)
    model = DecisionTreeClassifier() if y.dtype == object else DecisionTreeRegressor()
    rules, predictions = model.fit(X, y).export_text(), model.predict(X)
    frame = pl.from_pandas(pd.DataFrame(X))
    response = convert(pl.DataFrame({"y": y.tolist()}))
    for column in (response, response["y"]):
        assert model.fit(convert(frame), column).export_text() == rules
    np.testing.assert_array_equal(model.predict(convert(frame[::-1, ::-1])), predictions[::-1])


@every_library
@pytest.mark.parametrize("kind", ["whole", "date", "categorical", "duration in ns"])
def test_a_null_in_the_response_is_named(kind, convert):
    y = convert(pl.DataFrame({"y": COLUMNS[kind][0]}))
    with pytest.raises(ValueError, match=r"missing .* first in row 1"):
        DecisionTreeClassifier().fit([[1], [2], [3]], y)


def test_a_lazy_frame_is_refused_with_its_remedy():
    with pytest.raises(ValueError, match=r"X\.collect\(\)"):
        DecisionTreeRegressor().fit(pl.LazyFrame({"a": [1]}), [1])


def test_dates_and_durations_may_be_plain_objects():
    tokyo = timezone(timedelta(hours=9))
    zoned = [moment and moment.replace(tzinfo=UTC).astimezone(tokyo) for moment in MOMENTS]
    stamps = [pd.Timestamp(moment) for moment in MOMENTS]
    table = Table({"naive": MOMENTS, "zoned": zoned, "stamps": stamps, "spans": SPANS})
    assert table.dates == {"naive", "zoned", "stamps"}
    for name in table.dates:
        np.testing.assert_array_equal(table[name], MOMENT_DAYS)
    np.testing.assert_array_equal(table["spans"], [0.25, np.nan, -2])
    with pytest.raises(ValueError, match="mixes dates with numbers"):
        Table({"a": [date(2024, 1, 1), 5]})


def test_a_table_becomes_an_array_and_a_frame():
    table = load_dataset("penguins")[:4].replace({"seen": [*MOMENTS, MOMENTS[0]]})
    frame = pd.DataFrame(table)
    assert list(frame.columns) == table.columns
    assert (frame["body_mass_g"].dtype, frame["seen"][2]) == (float, MOMENTS[2])
    again = Table.of(frame)
    assert again.dates == {"seen"}
    np.testing.assert_equal(np.asarray(again).tolist(), np.asarray(table).tolist())
    assert np.asarray(table)[0, :3].tolist() == ["Adelie", "Torgersen", 39.1]
    numbers = np.asarray(table[["year", "seen"]])
    assert (numbers.dtype, numbers[0].tolist()) == (float, [2007, 19723.25])


@pytest.mark.parametrize("dtype", [float, int, "datetime64[ns]", "timedelta64[s]", str])
def test_masked_cells_are_missing(dtype):
    values = (np.array([[1], [2], [3], [4]]) * 10**9).astype(dtype)
    masked = np.ma.masked_array(values, [[0], [0], [0], [1]])
    for X in (masked, {"x0": masked[:, 0]}, {"x0": list(masked[:, 0])}):
        assert pd.isna(Table.of(X)["x0"]).tolist() == [False, False, False, True]
    with pytest.raises(ValueError, match="first in row 3"):
        DecisionTreeClassifier().fit(values, masked[:, 0])


def test_numbers_in_an_array_of_strings_are_numbers_but_codes_are_not():
    X = np.array([[1, "a", "007"], [2.5, "a", "010"], [np.nan, "1", "007"], [60, "a", "010"]])
    tree = DecisionTreeRegressor().fit(X, [0, 0, 0, 9])
    assert tree.schema_.levels == ((), ("1", "a"), ("007", "010"))
    assert tree.predict(np.array([[55, "1", "010"]])) == [9]


@pytest.mark.parametrize("levels", [(2, 4), (0.5, 1.0), (False, True), ("02", "04")])
def test_a_category_of_numbers_and_plain_numbers_stand_for_each_other(levels):
    values, numbers = np.repeat(levels, 2), {"a": [float(level) for level in levels]}
    tree = DecisionTreeClassifier().fit({"a": pd.Categorical(values)}, [0, 0, 1, 1])
    assert tree.predict(numbers).tolist() == [0, 1]
    assert tree.predict({"a": [99, np.nan]}).tolist() == [0, 0]


def test_a_number_predicts_from_a_category_of_numbers():
    tree = DecisionTreeClassifier().fit({"doors": [2, 4]}, [0, 1])
    assert tree.predict({"doors": pd.Categorical([5, 1])}).tolist() == [1, 0]


@pytest.mark.parametrize("labels", [(2020, 2021), (0, 1), (1, 0), (0.5, 1.5), ("a", 7)])
@pytest.mark.parametrize("holder", [pd.DataFrame, dict])
def test_columns_are_matched_by_label_whatever_the_labels_are(labels, holder):
    columns = dict(zip(labels, ([1, 2, 3, 4], [9, 1, 9, 1]), strict=True))
    tree = DecisionTreeRegressor().fit(holder(columns), [0, 0, 8, 8])
    assert tree.predict(holder(dict(reversed(columns.items())))).tolist() == [0, 0, 8, 8]
    assert tree.predict([[4, 1], [1, 9]]).tolist() == [8, 0]


def test_other_numbers_for_names_are_refused():
    tree = DecisionTreeRegressor().fit(pd.DataFrame({2020: [1, 2]}), [0, 8])
    with pytest.raises(ValueError, match=r"Lacking: \['2020'\]"):
        tree.predict(pd.DataFrame({2021: [1]}))


def test_an_ordered_category_is_cut_in_its_order():
    tree = DecisionTreeRegressor().fit(sizes(["S", "S", "S", "M", "M", "L"]), [1, 1, 1, 5, 5, 6])
    assert tree.predict({"size": ["XL", "m", "S", "unheard of", None]}).tolist() == [6, 5, 1, 1, 1]
    assert tree.export_text().splitlines()[:2] == ["size < M: predict 1, n = 3", "size >= M"]
    root = json.loads(tree.export_json())["nodes"][0]
    assert (root["left_levels"], root["right_levels"]) == (["S"], ["M", "L", "XL"])


@given(st.integers(0, 2**32).map(np.random.default_rng))
def test_an_ordered_category_gives_the_model_of_its_positions(rng):
    codes, y = rng.integers(-1, 4, 30), rng.normal(size=30)
    X = Table.of(sizes(np.array([*SIZES, None])[codes]))[::-1]
    positions = {"size": np.where(codes < 0, np.nan, codes)[::-1]}
    for model in (DecisionTreeRegressor(max_depth=2), RandomForestRegressor(n_estimators=3)):
        expected = model.fit(positions, y).predict({"size": [0, 1, 2, 3, None]})
        np.testing.assert_array_equal(model.fit(X, y).predict(sizes([*SIZES, None])), expected)


def test_a_hand_cut_on_an_ordered_category_takes_its_lowest_levels():
    X, y = sizes(SIZES), [0, 4, 4, 8]
    tree = fit_with_cuts(DecisionTreeRegressor(), X, y, [HandCut("", "size", ("S", "M"))], 1)
    assert tree.predict(X).tolist() == [2, 2, 6, 6]
    with pytest.raises(ValueError, match="needs its lowest levels"):
        fit_with_cuts(DecisionTreeRegressor(), X, y, [HandCut("", "size", ("S", "L"))], 1)


@every_library
@pytest.mark.parametrize("kind", ["date", "datetime in ns, Asia/Tokyo", "duration in us"])
def test_dates_and_durations_are_predicted_as_they_came(kind, convert):
    series, X = COLUMNS[kind][0].drop_nulls(), [[0], [1]]
    y = convert(pl.DataFrame({"y": series}))["y"]
    boosting = GradientBoostingRegressor(learning_rate=1, n_estimators=1)
    for model in (DecisionTreeRegressor(), LinearRegression(), boosting):
        np.testing.assert_array_equal(model.fit(X, y).predict(X), series.to_numpy())
        assert model.score(X, y) == pytest.approx(1)
    np.testing.assert_array_equal(next(boosting.staged_predict(X)), series.to_numpy())
    assert boosting.estimator(0).predict(X).dtype == float


@pytest.mark.parametrize(
    ("y", "written"),
    [
        ([date(2024, 3, day) for day in (1, 2, 2, 20)], "2024-03-02"),
        ([datetime(2024, 3, 1, hour) for hour in (1, 2, 2, 20)], "2024-03-01 01:40:00"),
        ([timedelta(hours=hours) for hours in (12, 12, 12, 90)], "0.5 days"),
    ],
)
def test_rules_write_a_prediction_as_its_response_is_written(y, written):
    tree = DecisionTreeRegressor().fit([[0], [0], [0], [1]], y)
    assert f"predict {written}, n = 3" in tree.export_text()
    assert f'"{written}\\n' in tree.export_graphviz()
    assert f"→ {written}<" in tree._repr_svg_()


def test_a_tables_dates_stay_dates_as_a_response_and_still_do_arithmetic():
    days = [date(2024, 3, day) for day in (1, 3, 20, 22)]
    table = for_predicting(Table({"x": [0, 0, 5, 5], "due": days}), "due")
    X, y = table.drop("due"), table["due"]
    tree = DecisionTreeRegressor().fit(X[1:], y[1:])
    assert "predict 2024-03-21" in tree.export_text()
    assert json.loads(tree.export_json())["nodes"][2]["date"] == "2024-03-21"
    assert np.mean((tree.predict(X) - y) ** 2) == 1.5
    made = Table({"predicted": tree.predict(X), "late": y - tree.predict(X)})
    assert made.dates == {"predicted"}


def test_dates_as_classes_are_labelled_as_dates():
    table = Table({"x": [0, 5], "due": [date(2024, 3, 1), date(2024, 3, 20)]})
    assert for_predicting(table, "due")["due"].tolist() == ["2024-03-01", "2024-03-20"]


def test_a_column_that_was_all_blank_in_training_may_hold_text_later():
    tree = DecisionTreeRegressor().fit({"x": [1, 2], "remark": [None, None]}, [3, 7])
    assert tree.predict({"x": [2, 1], "remark": ["late", None]}).tolist() == [7, 3]
