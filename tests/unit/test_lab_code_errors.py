"""The coding lab with code that fails, never ends, or returns anything at all."""

import pytest

from support.attempts import run
from support.student_code import WITH_LOOPS, altered
from treelab.labs.code.sources import solution
from treelab.labs.code.spec import NAMES

BAD_INPUT = [
    ("predict", "node = node.left", "pass", 6, "went round 10,000 times"),
    ("predict", "node = node.left", "try: 1 / 0\n                except: pass", 6, "went round"),
    ("weakest_link", "waiting += node.children", "waiting.append(node)", 4, "went round"),
    ("grow", "grow(X[below], y[below], max_depth - 1)", "grow(X, y, max_depth)", 11, "calling itself"),
    ("grow", "split = best_split(X, y)", "split = np.ones(10**15)", 6, "out of memory"),
    ("grow", "node.right = grow(X[~below], y[~below], max_depth - 1)", "node.right = node", 13, "cycle"),
    ("grow", "    return node\n    split", "    return y.mean()\n    split", 5, "not a Node"),
    ("grow", "max_depth - 1)\n    return node", "max_depth - 1)\n    node.threshold = np.nan\n    return node", 14, "threshold is NaN"),
    ("grow", "node.right =", "node.rigth =", 13, "tree.right is None"),
    ("best_cut", "return best", "return np.mean([])", 10, "NaN"),
    ("best_cut", "return best", "return str(best)", 10, "not a number"),
    ("best_split", "return best", "return 7, 0.5", 11, "from 0 to"),
    ("best_cut", "if score <= least:", "if score <= least", 8, "expected ':'"),
    ("best_cut", "    return best", "   return best", 10, "indentation"),
    ("best_cut", "def best_cut", "def best_cat", 1, "no function called best_cut"),
    ("best_cut", "(x, y):", "(x):", 2, "takes 1 positional argument"),
    ("best_cut", "return best", "return bets", 10, "NameError"),
    ("best_cut", "return best", "raise SystemExit", 10, "exits"),
    ("best_cut", "return best", "return input()", 10, "input()"),
    ("best_cut", "def best", "from numpy import *\ndef best", 2, "import by name"),
    ("best_cut", "return best", "import sklearn", 10, "only numpy"),
    ("weakest_link", "return min(found)", "tree.left = None; return min(found)", 10, "changed the tree"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "words"), BAD_INPUT, ids=lambda x: str(x)[:14]
)
def test_bad_code_gets_a_plain_message_at_its_own_line(name, old, new, line, words):
    tried = run(name, altered(name, old, new))
    assert (tried.verdict, tried.drawing, tried.fault.lines) == ("error", None, {name: line})
    assert words in tried.fault.message


def test_an_error_within_an_earlier_function_names_both_lines():
    code = altered("best_cut", "y[x < t]", "y[x < -99]")
    tried = run("best_cut", code, WITH_LOOPS)
    assert list(tried.fault.lines.items()) == [("best_cut", 7), ("sum_of_squares", 3)]


@pytest.mark.parametrize("name", NAMES)
def test_whatever_is_returned_gets_a_verdict(name):
    values = [
        "None",
        "'1'",
        "True",
        "1j",
        "10**400",
        "1e308",
        "[]",
        "{}",
        "(0, -1e308)",
        "Node(1, 2)",
    ]
    values += [
        "np.ones((2, 2))",
        "np.array(2.0)",
        "[None] * len(a[1:2] and a[1])",
        "iter(a)",
        "a[0]",
    ]
    values += ["Node(1, 2, 0, -5, Node(1e300, 0), Node(0, 0))", "Node(1, 2, 0, 3, 'l', 'r')"]
    for value in values:
        code = f"def {name}(*a): return {value}"
        assert run(name, code, rows=12, rounds=2, trees=2, depth=1).verdict in ("wrong", "error"), (
            value
        )


def test_printing_without_end_is_cut_short():
    tried = run("best_cut", "def best_cut(x, y):\n    while True: print(x)")
    assert 3000 < len(tried.printed) < 5000


@pytest.mark.parametrize("name", NAMES)
def test_all_that_is_handed_over_is_64_bit_or_float(name):
    spy = f"""
{solution(name)}
inner = {name}
def {name}(*arguments):
    for each in arguments:
        parts = [each.value, each.impurity, each.threshold or 0.0] if isinstance(each, Node) else [each]
        for part in parts:
            assert not isinstance(part, np.ndarray | np.generic) or part.dtype == np.float64
    return inner(*arguments)
"""
    assert run(name, spy, data="hitters", rounds=2, trees=2, depth=2).verdict == "passed"
