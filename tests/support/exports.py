"""What Export gives for a lab at some settings."""

import ast
import json
from contextlib import redirect_stdout
from functools import partial
from io import StringIO

import numpy as np
import pandas as pd
import pytest

from support.labs import screen_of
from treelab import load_dataset
from treelab.labs.kit import own
from treelab.labs.kit.task import Task
from treelab.packets import pack
from treelab.panel.console import evaluate
from treelab.panel.results import model_files


def links(*changes):
    return pytest.mark.parametrize("changes", changes, ids=str)


class Exports:
    def __init__(self, lab, **values):
        self.screen = screen_of(lab, **values)
        self.settings, self.result = self.screen.settings, self.screen.result
        self.names = self.files().names

    def files(self, chosen=0):
        *_, files = Task(partial(model_files, self.screen, chosen)).results()
        pack(files)
        return files

    def rows(self, chosen=0):
        rows = pd.DataFrame(dict(self.files(chosen).predictions))
        assert set(rows["model"]) == {self.names[chosen]}
        return rows

    def losses(self, part, chosen=0, column="prediction"):
        """Return each row's squared error, or whether its class is wrong."""
        rows = self.rows(chosen).query("part == @part").dropna(subset=column)
        y = rows[load_dataset(self.settings.data).response]
        losses = (rows[column] - y) ** 2 if y.dtype == float else rows[column] != y
        return losses.repeat(rows.get("copies in the resample", 1) if part == "training" else 1)

    def error(self, part, chosen=0, column="prediction"):
        return self.losses(part, chosen, column).mean()

    def run_script(self):
        """Return the value of the script's last line, and its variables."""
        variables = {}
        # Not by asyncio.run, since Playwright may have an event loop going. No script awaits.
        with redirect_stdout(StringIO()), pytest.raises(StopIteration) as end:
            evaluate(ast.parse(self.screen.script()), variables).send(None)
        return end.value.value, variables

    def assert_script_ends_with(self, chosen=0):
        assert self.run_script()[0].export_text() == self.files(chosen).rules.text

    def assert_tree_is(self, picture, chosen=0):
        nodes = json.loads(self.files(chosen).rules.json)["nodes"]
        assert [node["rows"] for node in nodes] == picture.weight.tolist()
        thresholds = [node.get("threshold") for node in nodes]
        drawn = zip(thresholds, picture.threshold, strict=True)
        assert all(ours == theirs for ours, theirs in drawn if ours is not None)


def class_file(folder):
    """Register, as "class", a file with identifiers, rare levels, copies and blank responses."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=150).round(3)
    town = np.where(np.arange(150) % 10, np.where(x > 0, "Ely", "Rye"), [f"T{n}" for n in x])
    file = pd.DataFrame({"x": x, "town": town, "row": x[::-1], "y": x + rng.normal(size=150)})
    file.loc[::7, "y"] = np.nan
    file = pd.concat([file, file], ignore_index=True).round(3)
    file.insert(0, "id", [f"{9_007_199_254_740_993 + 2 * n:020}" for n in range(300)])
    file.to_csv(path := folder / "class.csv", index=False)
    own.register("class", str(path), {"response": "y", "predictors": ["town", "x"]})
    return file


def assert_predictions_keep_the_file(lab, folder, **values):
    file = class_file(folder)
    rows = Exports(lab, data="own", table="class", holdout=30, **values).rows()
    assert "(other)" in own.own_table("class").table["town"]
    assert rows["row*"].tolist() == list(range(1, 301))
    pd.testing.assert_frame_equal(rows[file.columns], file, check_dtype=False)
    assert (rows["part"] == "no response").tolist() == file["y"].isna().tolist()
    assert (rows["part"] == "test").sum() == 2 * int(0.3 * 128)
    # Rows with the same predictors get the same prediction, whatever their part.
    assert rows["prediction"].notna().all()
    assert rows["prediction"][:150].tolist() == rows["prediction"][150:].tolist()


def assert_dates_are_predicted_as_dates(lab, folder, **values):
    lines = [f"{n % 2},2024-0{1 + n % 2}-15" for n in range(40)]
    (path := folder / "due.csv").write_text("\n".join(["late,due", *lines, "1,"]))
    own.register("due", str(path), {"response": "due", "classes": False})
    rows = Exports(lab, data="own", table="due", copies="no", **values).rows()
    assert rows["prediction"].tolist() == [*rows["due"][:-1], "2024-02-15"]
