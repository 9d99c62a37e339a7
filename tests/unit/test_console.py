"""Running a student's code: what it shows, what it is told, and what the next run inherits."""

import base64
import io
import re

import numpy as np
import pytest
from matplotlib.image import imread

from support.browser import ROOT
from treelab import InputError, plot
from treelab.packets import pack
from treelab.panel.console import Request, run
from treelab.panel.failures import failure_of

PENGUINS = """from treelab import *
table = load_dataset("penguins")
X, y = table.drop("species"), table["species"]
"""


def outcome_of(code, **options):
    with pytest.raises(StopIteration) as end:  # nothing here awaits
        run(Request(code, **{"in_panel": True} | options), lambda text: None).send(None)
    pack(end.value.value)
    return end.value.value


def shown(code):
    outcome = outcome_of(code)
    assert outcome.failure is None, outcome.failure.message
    return outcome.parts


def test_code_runs_as_a_real_main_every_time():
    code = (ROOT / "tests/examples/ordinary_program.txt").read_text(encoding="utf-8")
    outcome_of("")  # which takes pytest's handlers away from the root logger
    for _ in range(2):
        outcome = outcome_of(code)
        assert outcome.printed.startswith("INFO:root:1\nTestResults(failed=0, attempted=1)\n")
        assert (outcome.printed[-3:], outcome.failure) == ("OK\n", None)


def test_a_run_inherits_no_settings_from_the_one_before(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    look = "import numpy as np, os, sys\nprint(np.ones(1) / 3, np.geterr(), os.getcwd(), sys.getrecursionlimit())\n"
    change = "np.set_printoptions(2); np.seterr('raise'); os.chdir('..'); sys.setrecursionlimit(999); sys.stdout.close()"
    assert outcome_of(look + change).printed == outcome_of(look).printed
    for value in ("1", "22"):
        code = f"with open('mine.py', 'w') as f: f.write('a = {value}')\nimport mine\nmine.a"
        assert outcome_of(code).printed == f"{value}\n"


def test_a_docstring_and_a_future_import_keep_their_places():
    code = '"Mine"\nfrom __future__ import annotations\ndef f(x: Nothing): pass\n__doc__'
    assert outcome_of(code).printed == "'Mine'\n"


@pytest.mark.parametrize(
    ("code", "line", "said"),
    [
        ("x = 1\nif x:\nprint(x)", 3, "IndentationError"),
        ("print(1)\nreturn 2", 2, "'return' outside function"),
        ("def f(n):\n    return f(n + 1)\nf(0)", 2, "RecursionError.*keeps calling itself"),
        ("import numpy as np\nnp.empty(2**58)", 2, "MemoryError.*more memory"),
        ("import sys\nsys.exit('No data')", 2, "^No data"),
        ("raise SystemExit(3)", None, "exit status 3"),
        ("class A:\n    def __repr__(self): return 1\nA()", None, "returned non-string"),
        ("x = 1\nprint('\\n' * 10**6)", 2, "more than 200,000 characters"),
    ],
)
def test_a_failure_is_told_at_the_students_own_line(code, line, said):
    failure = outcome_of(code).failure
    assert failure.line == line
    assert re.search(said, failure.message + failure.advice, re.DOTALL)
    assert "treelab" not in failure.message


@pytest.mark.parametrize("name", ["pandas", "matplotlib", "scipy", "sklearn", "nonesuch"])
def test_a_usual_package_that_is_missing_is_named_with_what_serves_instead(name):
    failure = outcome_of(f"raise ModuleNotFoundError('No module', name={name!r})").failure
    assert (failure.missing == name) == ("Instead" in failure.advice) == (name != "nonesuch")


def test_a_memory_error_without_a_traceback_is_told_at_the_last_line_seen():
    outcome_of("x = 1\ny = 2")
    assert failure_of(MemoryError()).message == "MemoryError at line 2"


def test_input_is_asked_for_and_the_same_numbers_are_drawn_with_the_answer():
    code = "import numpy as np\nprint(np.random.rand())\ntry: print(input('n? ') * 2)\nexcept Exception: pass"
    asking, answered = outcome_of(code, seed=7), outcome_of(code, seed=7, typed=["é"])
    assert (asking.wants_input, answered.wants_input) == (True, False)
    assert answered.printed == f"{asking.printed}é\néé\n"
    assert "Only the Python panel" in outcome_of("input()", in_panel=False).failure.message


def test_only_32_bit_integers_that_were_not_asked_for_get_a_note():
    code = "import numpy as np\nusual = 'i4'\ndef f():\n    return np.arange(3, dtype=usual)\nf()\nnp.ones(2, np.int32)\nnp.ones(2)"
    (note,) = outcome_of(code).notes
    assert note.startswith("Line 4 makes 32-bit integers")


def test_outside_the_panel_what_is_displayed_is_printed_as_before():
    code = PENGUINS + "display(X[:2], DecisionTreeClassifier().fit(X, y))\nplot([1, 2])"
    outcome = outcome_of(code, in_panel=False)
    assert re.fullmatch(r"<Table of 2 rows: .*>\n", outcome.printed)
    assert [part.kind for part in outcome.parts] == ["text"]


def test_a_table_and_a_frame_show_the_same_cells_and_a_long_one_is_cut():
    ours, theirs = shown(PENGUINS + "import pandas\ndisplay(table)\npandas.DataFrame(table)")
    assert ours == theirs
    assert (len(ours.rows), ours.shape) == (100, (344, 8))
    assert ours.rows[3][:4] == ["Adelie", "Torgersen", "", ""]
    assert shown(PENGUINS + "for _ in range(99): display(X)")[-1].text.startswith("Only the first")


@pytest.mark.parametrize(
    "model",
    [
        "DecisionTreeClassifier(max_depth=3)",
        "RandomForestClassifier(5, random_state=1)",
        "HistGradientBoostingClassifier(max_iter=3)",
        "LogisticRegression()",
    ],
)
def test_a_fitted_model_is_drawn_over_the_rows_that_it_learned_from(model):
    own, given = shown(
        f"{PENGUINS}m = {model}.fit(X, y)\ndisplay(m)\nplot(m, X[:50], y[:50], axes=['sex', 'year'])"
    )
    assert own.scene.response.classes == ["Adelie", "Chinstrap", "Gentoo"]
    assert np.bincount(own.scene.points.value).tolist() == [152, 68, 124]
    assert (given.scene.x.name, given.scene.y.name, len(given.scene.points.x)) == (
        "sex",
        "year",
        50,
    )
    assert (own.tree is not None) == model.startswith("Decision")


def test_the_surface_is_the_models_own_prediction():
    code = "from treelab import *\nX = [[0, 0], [0, 1], [1, 0], [1, 1]]\nLinearRegression().fit(X, [0, 10, 1, 11])"
    (picture,) = shown(code)
    across, up = picture.scene.x.grid(64), picture.scene.y.grid(64)
    assert picture.surface.value == pytest.approx((across + 10 * up[:, None]).ravel(), abs=1e-3)


@pytest.mark.parametrize(
    ("call", "style", "series"),
    [
        ("[3, 1]", "line", [("", [0, 1], [3, 1])]),
        ("range(2), (n * 2 for n in (1, 2))", "line", [("", [0, 1], [2, 4])]),
        ("[2, 1], [5, 6]", "points", [("", [2, 1], [5, 6])]),
        ("[[1], [2]], {'a': [3, 4], 'b': [5, 6]}", "line", [("a", [1, 2], [3, 4]), ("b", [1, 2], [5, 6])]),
        ("[3, 2, 1], [4, 5, 6], by=[1, 0, 1]", "points", [("0", [2], [5]), ("1", [3, 1], [4, 6])]),
        ("{'b': 2, 'a': 7}", "bars", [("", [0, 1], [2, 7])]),
        ("[0, 1, 1, 4, None], kind='histogram', bins=2", "histogram", [("", [0, 2, 4], [3, 1])]),
        ("['b', 'a', 'b', None], kind='histogram'", "bars", [("", [0, 1], [1, 2])]),
    ],
)  # fmt: skip
def test_plot_draws_the_numbers_that_it_is_given(call, style, series):
    (chart,) = shown(f"plot({call})")
    assert chart.style == style
    assert [(each.name, each.x.tolist(), each.y.tolist()) for each in chart.series] == series


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("[1, 2], [1]", "x has 2 values, but y has 1"),
        ("[]", "has 0"),
        ("range(10**6)", "100,000"),
        ("[1], ['a']", "holds text"),
        ("[1], [2], 'o'", "options by name"),
        ("[1], kind='pie'", "histogram"),
        ("range(20), by=range(20)", "12 series"),
        ("DecisionTreeRegressor()", "not fitted"),
        ("DecisionTreeClassifier().fit(X, y), axes=['yaer']", "Did you mean 'year'"),
        ("DecisionTreeClassifier().fit(X, y), X", "needs y"),
    ],
)
def test_plot_names_what_is_wrong(call, said):
    failure = outcome_of(f"{PENGUINS}plot({call})").failure
    assert (failure.line, said in failure.message) == (4, True)


def pixels_of(image):
    form, _, data = image.address.partition(";base64,")
    assert form == "data:image/png"
    return imread(io.BytesIO(base64.b64decode(data)))


def test_matplotlibs_figures_are_shown_once_each_whether_or_not_show_is_called():
    code = """import matplotlib, os
matplotlib.use(os.environ["MPLBACKEND"])  # as importing it would, had the tests not done so
import matplotlib.pyplot as plt
plt.bar([1], [1], color="#ff0000"); plt.show()
print("between")
figure, axes = plt.subplots(); axes.bar([1], [1], color="#00ff00"); display(figure)
plt.bar([1], [1], color="#0000ff")"""
    first, text, *others = shown(code)
    assert text.text == "between\n"
    middles = [
        each[len(each) // 2, each.shape[1] // 2, :3] for each in map(pixels_of, [first, *others])
    ]
    assert np.array_equal(middles, np.eye(3))
    assert outcome_of("import matplotlib.pyplot as plt\nplt.figure()\n1 / 0").failure
    assert shown("pass") == []


def test_an_objects_own_picture_is_shown_but_not_its_classs():
    code = "class A:\n    def _repr_png_(self): return b'png', {}\ndisplay(A(), A)"
    image, text = shown(code)
    assert (image.address, text.text) == ("data:image/png;base64,cG5n", "<class '__main__.A'>\n")
    wrong = "class A:\n    def _repr_svg_(self): return 3\nA()"
    assert "must be bytes or text" in outcome_of(wrong).failure.message


def test_outside_the_page_plot_draws_with_matplotlib(monkeypatch):
    from matplotlib import pyplot

    from treelab import DecisionTreeRegressor

    drawn = []
    monkeypatch.setattr(pyplot, "show", lambda: drawn.append(pyplot.gca()))
    plot([1, 2], {"a": [3, 4]}, xlabel="Depth")
    plot({"a": 2, "b": 5})
    plot([1, 1, 2], kind="histogram", bins=2)
    X, y = [[0, 0], [1, 1]], [3, 8]
    plot(tree := DecisionTreeRegressor().fit(X, y), X, y)
    line, bars, histogram, partition = drawn
    assert (line.get_xlabel(), line.lines[0].get_ydata().tolist()) == ("Depth", [3, 4])
    assert [bar.get_height() for bar in bars.patches] == [2, 5]
    assert histogram.patches[0].get_data().values.tolist() == [2, 1]
    assert partition.images[0].get_array()[[0, -1], [0, -1]].tolist() == y
    pyplot.close("all")
    with pytest.raises(InputError, match=r"plot\(model, X, y\)"):
        plot(tree)
