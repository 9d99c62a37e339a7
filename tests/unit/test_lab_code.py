"""The coding lab's marking, pictures and file."""

import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeRegressor

from support.attempts import run
from support.coder import STEPS
from support.labs import answered, facts_of, screen_of, settings_of, step_readings, words_of
from support.student_code import WITH_ARRAYS, WITH_LOOPS, altered
from treelab.labs.code.cases import Case
from treelab.labs.code.exercises import EXERCISES
from treelab.labs.code.program import Program
from treelab.labs.code.sources import PHONE_COLUMNS, solution, starter
from treelab.labs.code.spec import NAMES
from treelab.labs.code.trials import trial_of
from treelab.labs.code.whole_file import whole_file
from treelab.labs.kit.study import study_of

# For each function: some text of the beginner's solution, what is put there, and words of the hint.
MISTAKES = {
    "sum_of_squares": [
        ("return total", "return total / len(y)", "the variance"),
        ("(value - mean) ** 2", "value**2", "Subtract the mean"),
        ("(value - mean) ** 2", "(value - mean) * 2", "cancel"),
        ("(value - mean) ** 2", "abs(value - mean)", "distances themselves"),
        ("return total", "return total**0.5", "square root"),
        ("    return total", "        return total", "first row"),
        ("total +=", "total =", "last row"),
        ("** 2", "^ 2", "not ^ 2"),
        ("return total", "return (y - mean) ** 2", "one number"),
        ("total = 0", "total = 0; y -= mean; mean = 0", "not y -= m"),
        ("return total", "print(total)", "without return"),
    ],
    "best_cut": [
        ("(values[i] + values[i + 1]) / 2", "values[i + 1]", "halfway"),
        ("return best", "return least", "Return the threshold that gives it"),
        ("score <= least", "score > least or best is None", "worst cut"),
        ("sum_of_squares(", "np.var(", "variances"),
        ("= t, score", "= i, score", "place in a list"),
        ("best, least = t, score", "best = t", "last cut"),
        ("    return best", "        return best", "first cut"),
        ("len(values) - 1", "max(len(values) - 2, 1)", "last gap"),
        ("sorted(set(x))", "list(dict.fromkeys(x))", "in order"),
        ("    best, least = None", "    x = np.sort(x)\n    best, least = None", "come apart"),
        ("return best", "return best, least", "alone"),
        ("sorted(set(x))", "sorted(x)", "no rows"),
        ("len(values) - 1", "len(values)", "k - 1 gaps"),
    ],
    "best_split": [
        ("    return best", "                return best", "first column"),
        ("best, least = (j, t), score", "best = (j, t)", "last column's cut"),
        ("score <= least", "score > least or best is None", "worst column"),
        ("if len(set(x)) > 1", "if True", "only one value"),
        ("(j, t)", "(t, j)", "column comes first"),
        ("X[:, j]", "X[j]", "is a row"),
        ("return best", "return best and (best[0], t)", "Keep the two together"),
        ('float("inf")', "1e6", "np.inf"),
        ("range(X.shape[1])", "(0, X.shape[1] - 1)", "X.shape[1] of them"),
        (
            "if len(set(x)) > 1",
            "if len(set(x)) == 1:\n            return None\n        else",
            "Skip it",
        ),
    ],
    "grow": [
        ("max_depth - 1", "max_depth", "too deep"),
        ("max_depth == 0", "max_depth <= 1", "level early"),
        ("] < node.threshold", "] >= node.threshold", "swapped"),
        ("np.mean(y)", "np.sum(y)", "not their sum"),
        ("sum_of_squares(y)", "np.var(y)", "impurity is the sum_of_squares"),
        ("    if split is None:\n        return node\n", "", "That node is a leaf"),
        ("~below", "below", "left side's rows"),
        ("X[below], y[below]", "X[below], y", "same rows of both"),
        ("max_depth - 1", "0", "never split"),
        ("node.column, node.threshold = split", "return node", "Give the node"),
    ],
    "predict": [
        ("] < node", "] <= node", "not <="),
        ("] < node", "] >= node", "swapped"),
        ("while node", "if node", "one split"),
        ("row[node.column]", "row[0]", "column 0"),
        ("    for row in X:\n        node = tree", "    node = tree\n    for row in X:", "again"),
        ("append(node.value)", "append(tree.value)", "root's value"),
        ("    return out", "        return out", "after the loop"),
        ("node.left is not None", "node is not None", "A leaf has no column"),
    ],
    "weakest_link": [
        ("(len(tips) - 1)", "len(tips)", "k − 1"),
        ("min(found)", "max(found)", "strongest"),
        ("min(found)", "found[0]", "root's saving"),
        (" / (len(tips) - 1)", "", "whole branch"),
        ("leaves(node)", "node.children", "one split saves"),
        ("if node.children", "if True", "no branch"),
    ],
    "bagging": [
        ("[rng.integers(n) for _ in range(n)]", "rng.permutation(n)", "with replacement"),
        ("y[rows]", "y[rng.integers(n, size=n)]", "both X and y"),
        ("rng.integers(n)", "np.random.default_rng(_).integers(n)", "inside the loop"),
        ("rng.integers(n)", "rng.integers(n - 1)", "must have a chance"),
        ("range(n)]", "range(n - 1)]", "as many rows"),
        ("total / n_trees", "total", "sum"),
        ("total += predict", "total = n_trees * np.ones(1) * predict", "last tree"),
        ("y[rows], max_depth", "y[rows], 3", "Pass max_depth"),
        ("    return total", "        return total", "once for each tree"),
    ],
    "boosting_update": [
        ("learning_rate * step", "step", "Shrink the tree"),
        ("y - fit", "y", "not on y"),
        ("y - fit", "fit - y", "wrong way"),
        ("fit[i] +=", "fit[i] =", "That is the step"),
        ("small_tree(X, y - fit)", "y - fit", "themselves"),
    ],
    "impurity": [
        ("** 4", "** 1", "cancel"),
        ("np.sum", "np.mean", "not an average"),
        ("np.sum", "-np.sum", "sign"),
        ("y - centre", "y", "centre"),
        ("np.sum((y - centre) ** 4)", "len(y) * y.std(ddof=1)", "only one row"),
    ],
}


@pytest.mark.parametrize("name", NAMES)
def test_each_usual_mistake_gets_a_hint_of_its_own_and_a_small_table(name):
    hints, misses = set(), {}
    for old, new, words in MISTAKES[name]:
        earlier = {"sum_of_squares": WITH_LOOPS["sum_of_squares"]} if "no rows" in words else {}
        tried = run(name, altered(name, old, new), earlier, rows=20, depth=2, rounds=3, trees=3)
        if words not in tried.hint or not tried.call or len(tried.call.rows) > 5:
            misses[new] = (tried.verdict, tried.fault, tried.hint, tried.call)
        hints.add(tried.hint)
    assert not misses
    assert len(hints) == len(MISTAKES[name]) >= 3


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("code", [WITH_LOOPS, WITH_ARRAYS], ids=["loops", "arrays"])
def test_a_different_but_correct_solution_passes_on_its_own_and_on_the_references(name, code):
    for earlier, values in (({}, {}), (code, {"data": "salary", "rows": 30, "seed": 5})):
        tried = run(name, code[name], earlier, **values)
        assert (tried.verdict, tried.fault) == ("passed", None)
        assert len(tried.tables) >= 4


@given(
    st.lists(st.lists(st.integers(0, 3), min_size=3, max_size=3), min_size=2, max_size=9),
    st.sampled_from([WITH_LOOPS, WITH_ARRAYS]),
    st.sampled_from(["sum_of_squares", "best_cut", "best_split", "grow", "weakest_link"]),
)
@settings(max_examples=150)
def test_correct_code_passes_on_any_table_of_ties(rows, code, name):
    table, program = 0.1 * np.array(rows), Program(name, code)
    case = Case("", table[:, :2], table[:, 2], depth=3)
    for each in NAMES[: NAMES.index(name) + 1]:
        program.load(each)
    if EXERCISES[name].accepts(case):
        assert trial_of(EXERCISES[name], program, case).fault is None


@pytest.mark.parametrize("name", NAMES)
def test_a_starter_fits_a_phone_says_what_comes_out_and_holds_no_solution(name):
    assert max(map(len, starter(name).splitlines())) <= PHONE_COLUMNS
    assert "Out:" in starter(name)
    assert run(name, starter(name)).verdict == "unwritten"
    assert run(name, solution(name), rows=20).verdict == "passed"
    screen = screen_of("code", step=STEPS[name])
    assert screen.result.drawing is None
    assert f"def {name}" not in screen.script()


def test_the_table_shown_is_the_smallest_that_goes_wrong():
    variance = run(
        "sum_of_squares", altered("sum_of_squares", "return total", "return total / len(y)")
    )
    (a,), (b,) = np.array(variance.call.rows, float)
    assert variance.fault.message == (
        f"Yours gives {(a - b) ** 2 / 4:g}, and the reference gives {(a - b) ** 2 / 2:g}."
    )
    swapped = run("predict", altered("predict", "] < node", "] >= node")).call
    assert (len(swapped.rows), len(swapped.others)) == (1, 3)
    too_deep = run("grow", altered("grow", "max_depth - 1", "max_depth")).call
    assert (len(too_deep.head), len(too_deep.rows), too_deep.others) == (2, 3, ["max_depth = 1"])


def test_a_mistake_that_only_a_large_table_shows_is_shrunk_too():
    code = altered("sum_of_squares", "in y:", "in y[:12]:")
    tried = run("sum_of_squares", code)
    assert [title for title, agrees in tried.tables.items() if not agrees] == [
        "The table in the picture"
    ]
    assert len(tried.call.rows) == 13


def test_the_picture_is_the_students_tree_with_its_first_wrong_node_ringed():
    code = altered("grow", "y[~below], max_depth - 1", "y[~below], 0")
    wrong, right = run("grow", code).drawing, run("grow", WITH_LOOPS["grow"]).drawing
    assert (wrong.scores.leaves[0], right.scores.leaves[0], right.ringed) == (4, 8, None)
    assert wrong.ringed == wrong.tree.right[0]
    assert wrong.difference.startswith(
        "Your tree.right is a leaf, and the reference's splits at Hits"
    )
    assert wrong.scores.train[0] > right.scores.train[0]


def test_each_picture_shows_what_was_returned():
    doubled = run("sum_of_squares", altered("sum_of_squares", "return total", "return 2 * total"))
    np.testing.assert_allclose(doubled.drawing.cuts.total, 2 * doubled.drawing.cuts.reference)
    cuts = run("best_cut", "def best_cut(x, y): return -7").drawing.cuts
    assert cuts.thresholds[cuts.chosen] == -7
    assert run("best_split", "def best_split(X, y): return 0, 1e9").drawing.tree.weight[2] == 0
    stump = run("predict", altered("predict", "while node", "if node")).drawing
    assert (len(set(stump.surface.value)), stump.ringed) == (2, 0)
    links = run("weakest_link", altered("weakest_link", "min(found)", "max(found)")).drawing.links
    assert (links.alpha[1:] > links.reference[1:]).all()
    assert len(links.cut[-1]) == links.leaves[-1] - 1
    fits = run("bagging", altered("bagging", "total / n_trees", "total")).drawing.fits
    np.testing.assert_allclose(fits.fits[0], np.sum(fits.members, axis=0))
    uphill = run("boosting_update", altered("boosting_update", "y - fit", "fit - y")).drawing
    assert (np.diff(uphill.scores.train) > 0).all()


def test_the_scores_are_scikit_learns():
    from sklearn.ensemble import GradientBoostingRegressor

    models = {
        "predict": DecisionTreeRegressor(max_depth=3),
        "boosting_update": GradientBoostingRegressor(
            learning_rate=0.5, n_estimators=20, max_depth=1
        ),
    }
    for name, model in models.items():
        study = study_of(settings_of("code", data="curve", rows=40))
        study = replace(study, max_test_rows=200)
        scores = run(name, WITH_LOOPS[name], WITH_LOOPS, data="curve", rows=40).drawing.scores
        model.fit(study.training.X, study.training.y)
        for rows, error in ((study.training, scores.train[-1]), (study.test, scores.test[-1])):
            assert error == pytest.approx(((model.predict(rows.X) - rows.y) ** 2).mean(), rel=1e-2)
    drawing = run("weakest_link", WITH_LOOPS["weakest_link"]).drawing
    training = study_of(settings_of("code", step=STEPS["weakest_link"])).training
    path = models["predict"].cost_complexity_pruning_path(training.X, training.y)
    np.testing.assert_allclose(drawing.links.alpha[::-1], path.ccp_alphas[1:] * len(training.y))


def test_later_steps_run_on_the_students_functions_or_else_the_references():
    noisy = altered("best_cut", "    values =", "    print('mine')\n    values =")
    tried = run("grow", WITH_LOOPS["grow"], {"best_cut": noisy})
    assert tried.authors == {"sum_of_squares": False, "best_cut": True, "best_split": False}
    assert set(tried.printed.split()) == {"mine"}


def test_another_impurity_changes_the_tree_even_if_best_cut_has_its_own_sums():
    usual = screen_of("code", step=STEPS["impurity"]).result.usual_tree
    same = run("impurity", "def impurity(y): return sum_of_squares(y)").drawing
    assert (sorted(same.tree.condition), same.ringed) == (sorted(usual.condition), None)
    tried = [run("impurity", solution("impurity"), code) for code in (WITH_LOOPS, WITH_ARRAYS)]
    assert [each.authors["best_cut"] for each in tried] == [True, False]
    for each in tried:
        assert (
            each.drawing.tree.condition[each.drawing.tree.left[each.drawing.ringed]]
            not in (usual.condition[:3])
        )
        assert sorted(each.drawing.tree.condition) != sorted(usual.condition)


@pytest.mark.parametrize("code", [WITH_ARRAYS, {"grow": WITH_LOOPS["grow"]}], ids=["all", "one"])
def test_the_file_runs_with_numpy_alone_and_gives_the_error_on_screen(code, tmp_path):
    text = whole_file(settings_of("code", step=12), code)
    assert text.count("# Yours: ") == len(code)
    (tmp_path / "my_trees.py").write_text(text, encoding="utf-8")
    command = [sys.executable, "-I", tmp_path / "my_trees.py"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    numbers = dict(line.split(": ") for line in printed.splitlines())
    assert float(numbers["tree, training error"]) == pytest.approx(
        facts_of("code", step=12).train_error, rel=1e-5
    )
    assert "treelab" not in text


def test_a_name_that_one_step_reuses_changes_no_other_in_the_lab_or_in_the_file():
    tries = "\nx = y = np.arange(4.0)\n"
    code = {
        "sum_of_squares": f"from numpy import min, sum\n{WITH_LOOPS['sum_of_squares']}{tries}",
        "best_split": f"import numpy as np\n{WITH_LOOPS['best_split']}{tries}é = 'é'; map = 0",
        "grow": f"from math import floor as len\n{WITH_LOOPS['grow']}\ndef predict(): pass",
    }
    assert run("weakest_link", solution("weakest_link"), code).verdict == "passed"
    text, printed = whole_file(settings_of("code", step=12, rows=20, data="curve"), code), []
    exec(text, {"__name__": "__main__", "print": lambda *words: printed.append(words)})
    assert printed[0] == ("leaves:", facts_of("code", step=12, rows=20, data="curve").leaves)
    assert WITH_LOOPS["best_split"] in text


def test_facts_follow_the_pages_outcome_only_for_the_function_in_the_editor():
    models = [[4, 5, 2], [1, None, 2]]
    outcome = {"function": "sum_of_squares", "verdict": "passed", "nPassed": 3, "usual": 0}
    text = json.dumps(outcome | {"models": models})
    first, second = (facts_of("code", step=1, outcome=text, at=at) for at in (None, 2))
    assert (first.train_error, first.test_error, second.train_error, second.test_error) == (
        4,
        5,
        1,
        None,
    )
    other = facts_of("code", step=2, outcome=text)
    assert (other.verdict, other.train_error, other.n_passed) == ("unwritten", None, 3)
    assert "Drag the line" in words_of(screen_of("code", step=1, outcome=text))


@pytest.mark.parametrize("step", [1, 3, 6, 10, 11])
def test_a_step_reads_well_on_any_setting(step):
    assert all(words for _, _, words in step_readings("code", step, seeds=[2], rows=15, rounds=3))


def test_the_questions_answers_are_true_of_the_picture():
    for seed in range(3):
        facts, answer, _ = answered("code", "deeper", seed=seed)
        assert answer == "rise"
        assert facts.test_error == pytest.approx(facts.deep_error)
        errors = screen_of("code", step=10, rate=2, seed=seed).result.drawing.scores.train
        np.testing.assert_allclose(errors, errors[0])


def test_cutting_between_equal_values_is_named():
    by_place = """
def best_cut(x, y):
    order = np.argsort(x, kind="stable")
    x, y = x[order], y[order]
    i = min(range(1, len(x)), key=lambda i: sum_of_squares(y[:i]) + sum_of_squares(y[i:]))
    return (x[i - 1] + x[i]) / 2
"""
    assert "equal x" in run("best_cut", by_place).hint


@pytest.mark.parametrize(
    "columns", ["range(2)", "range(min(X.shape[1], 2))", "range(max(X.shape[1], 2))"]
)
def test_a_split_must_try_every_column_however_many_there_are(columns):
    assert (
        run("best_split", altered("best_split", "range(X.shape[1])", columns)).verdict != "passed"
    )
