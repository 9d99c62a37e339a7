"""Writing CART in the page. The marking itself is tested natively, in test_lab_code.py."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from support.coder import STEPS, code_in, editor_of, run, verdict, write
from support.homework import treelab
from support.labs import facts_of
from support.student import LAPTOP, PHONE
from support.student_code import WITH_LOOPS, altered
from treelab.labs.code.sources import solution, starter

STORAGE = "tree-lab:code-lab.v1"

ONLY_NUMPY = """import runpy, sys
class OnlyNumpy:
    def find_spec(name, *_):
        if name.partition(".")[0] not in {"numpy", *sys.stdlib_module_names}:
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, OnlyNumpy)
runpy.run_path(sys.argv[1], run_name="__main__")
"""

LESSON = """version = 1
title = "CART"
[[step]]
link = "lab=code&step=4"
text = "**Write `grow`.** {verdict, select, passed {Done, with {leaves} leaves.} other {}}"
[[step]]
link = "lab=code&step=5"
text = "**Write `predict`.**"
"""

AS_THE_PANEL_STORED_THEM = {
    "best-split": """import numpy as np
from treelab.exercises import check_best_split


def best_split(x, y):
    v = np.unique(x)
    return min((v[1:] + v[:-1]) / 2, key=lambda t: sum(s.var() * len(s) for s in (y[x < t], y[x >= t])))


check_best_split(best_split)
""",
    "weakest-link": """from treelab.exercises import check_weakest_link
from treelab.reference.tree import leaves


def weakest_link(tree):
    own = (tree.impurity - sum(tip.impurity for tip in leaves(tree))) / (len(leaves(tree)) - 1)
    return min([own] + [weakest_link(child) for child in tree.children if child.children])


check_weakest_link(weakest_link)
""",
    "boosting-update": """from treelab.exercises import check_boosting_update


def boosting_update(X, y, fit, learning_rate, small_tree):
    return fit + learning_rate * small_tree(X, y - fit)


check_boosting_update(boosting_update)
""",
}


@pytest.fixture(scope="module")
def shared(tabs):
    with tabs.lasting() as student:
        yield student.open(lab="code")


@pytest.fixture
def coder(shared):
    """A student with no code stored, whose Pythons are running."""
    shared.page.evaluate("localStorage.clear()")
    return shared


def at(coder, name):
    return coder.open(lab="code", step=STEPS[name])


def test_a_student_completes_the_lab_and_their_file_runs_with_numpy_alone(newcomer, tmp_path):
    newcomer.open(lab="code")
    for step in range(1, 12):
        if name := next((name for name in STEPS if STEPS[name] == step), None):
            assert code_in(newcomer) == starter(name)
            assert run(newcomer, WITH_LOOPS[name]) == "passed", newcomer.text(".verdict")
            assert "the reference's" not in newcomer.text(".verdict")
        else:
            newcomer.answer("rise" if step == 6 else "stays put")
            expect(newcomer.page.locator(".panels")).not_to_contain_text("reference's code")
        if name == "grow":
            assert newcomer.description("tree").startswith(
                "A tree with 8 leaves. The first split is Years < 4.5."
            )
            on_screen = newcomer.facts["train_error"]
        newcomer.next_step()
    assert newcomer.facts["n_passed"] == 9
    assert on_screen == pytest.approx(facts_of("code", step=12).train_error)
    assert "def" not in newcomer.page.url

    with newcomer.page.expect_download() as download:
        newcomer.page.locator("[name=save]").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert all(code.strip() in file.read_text("utf-8") for code in WITH_LOOPS.values())
    command = [sys.executable, "-I", "-c", ONLY_NUMPY, file]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert f"tree, training error: {on_screen:.6g}" in printed

    newcomer.page.reload()
    newcomer.ready().page.get_by_role("link", name="grow", exact=True).click()
    newcomer.until("!!lab.shadowRoot.querySelector('.badge[data-status=passed]')")
    assert code_in(newcomer) == WITH_LOOPS["grow"]


def test_a_bug_is_drawn_and_ringed_and_shown_on_a_small_table(coder):
    code = altered("grow", "y[~below], max_depth - 1", "y[~below], 0")
    assert run(at(coder, "grow"), code) == "wrong"
    assert coder.description("tree").startswith("A tree with 4 leaves")
    assert coder.text(".difference").startswith("Your tree.right is a leaf")
    assert "never split" in coder.text(".hint")
    assert coder.page.locator(".smallest tbody tr").count() == 3
    red = """(canvas) => new Uint32Array(canvas.getContext("2d")
      .getImageData(0, 0, canvas.width, canvas.height).data.buffer).filter((p) => p === 0xff1c1cb9).length"""
    assert coder.still().canvas("tree").evaluate(red) > 50
    assert coder.accessibility_faults() == []
    assert run(coder, WITH_LOOPS["grow"]) == "passed"
    assert coder.still().canvas("tree").evaluate(red) == 0


def test_the_picture_follows_the_settings_with_the_code_that_last_ran(coder):
    run(at(coder, "grow"), WITH_LOOPS["grow"])
    write(coder, "half a thought").control("depth").press("ArrowLeft")
    coder.until("lab.session.shown.facts.leaves === 4")
    assert (verdict(coder), code_in(coder)) == ("edited", "half a thought")


def test_a_solution_is_hidden_until_it_is_asked_for(coder):
    at(coder, "weakest_link")
    secret = solution("weakest_link").splitlines()[-2].strip()
    assert secret not in coder.text(".app")
    assert secret in coder.press("Show a solution").text("dialog")
    coder.press("Close")


def test_bad_code_is_told_at_its_line_and_costs_neither_the_picture_nor_the_code(coder):
    run(at(coder, "grow"), WITH_LOOPS["grow"])
    picture = coder.description("tree")
    for body, words in {
        "while True: pass": "went round",
        "return grow(X, y, max_depth)": "keeps calling itself",
        "return y": "not a Node",
        "n = Node(1, 1, 0, 2.5); n.left = n.right = n; return n": "cycle",
        "return Node(1, 1, 0, np.nan, Node(1, 0), Node(1, 0))": "NaN",
        "return (": "never closed",
        "return max_dept": "Did you mean: 'max_depth'",
        "return [np.ones(10**7) for _ in range(999)]": "out of memory",
        "import functools; f = functools.cache(lambda n: f(n + 1)); __import__('sys').setrecursionlimit(10**6); f(0)": "crashed",
    }.items():
        code = f"def grow(X, y, max_depth):\n    pass\n    {body}"
        assert run(coder, code) == "error", body
        assert coder.text(".message").startswith("Line 3: "), coder.text(".message")
        assert words in coder.text(".message")
        assert (coder.text(".cm-failed"), code_in(coder)) == (body, code)
        assert (coder.description("tree"), coder.text(".earlier")) == (picture, "Last good picture")
    assert run(coder, WITH_LOOPS["grow"]) == "passed"
    assert not coder.page.locator(".earlier, .cm-failed").count()


def test_a_loop_without_a_loop_statement_can_be_stopped(coder):
    code = "def best_cut(x, y):\n    print(x)\n    return max(0 for _ in iter(int, 1))"
    editor_of(write(at(coder, "best_cut"), code)).press("Shift+Enter")
    coder.page.get_by_role("button", name="Stop").click()
    assert verdict(coder) == "error"
    assert "was stopped" in coder.text(".message")
    assert (
        json.loads(coder.page.evaluate(f"localStorage['{STORAGE}']"))["drafts"]["best_cut"] == code
    )


def test_what_the_browser_hands_over_is_64_bit(coder):
    code = "def bagging(X, y, X_new, n, d, rng):\n    print(X.dtype, y.dtype, X_new.dtype, rng.integers(3, size=1).dtype)"
    run(at(coder, "bagging"), code)
    assert coder.text(".report .output") == "float64 float64 float64 int64"


def test_the_panels_stored_solutions_open_and_pass(coder):
    old = json.dumps(AS_THE_PANEL_STORED_THEM)
    coder.page.evaluate("(old) => localStorage.setItem('tree-lab:code.v1', old)", old)
    for name in ("best_cut", "weakest_link", "boosting_update"):
        editor_of(at(coder, name)).press("Control+Enter")
        assert verdict(coder) == "passed", coder.text(".verdict")
    assert coder.page.evaluate("localStorage['tree-lab:code.v1']") == old


def test_reset_can_be_undone_and_each_step_keeps_its_own_text(coder):
    write(at(coder, "predict"), "mine = 1").press("Reset")
    assert code_in(coder) == starter("predict")
    write(at(coder, "grow"), "other = 2")
    assert code_in(at(coder, "predict").press("Restore earlier code")) == "mine = 1"
    assert code_in(at(coder, "grow")) == "other = 2"


def test_what_passed_can_be_restored_after_any_number_of_resets(coder):
    run(at(coder, "sum_of_squares"), passing := WITH_LOOPS["sum_of_squares"])
    write(coder.press("Reset"), "a = 1").press("Reset")
    assert "that you last ran" in coder.text(".verdict")
    assert code_in(coder.press("Restore what passed")) == passing


def test_no_key_of_a_link_reaches_the_code_or_its_outcome(coder):
    outcome = json.dumps({"nPassed": 9})
    coder.open(lab="code", step=2, code="print(1)", sources="print(1)", outcome=outcome)
    assert coder.text(".notices").count("is not a setting") == 3
    assert (code_in(coder), coder.facts["n_passed"]) == (starter("best_cut"), 0)


def test_a_hand_in_carries_the_code_as_text_and_brings_it_back(coder, tmp_path):
    (lesson := tmp_path / "cart.toml").write_text(LESSON)
    coder.page.route("**/cart.toml", lambda route: route.fulfill(path=lesson))
    assert run(coder.open(lesson="cart"), WITH_LOOPS["grow"]) == "passed"
    assert "Done, with 8 leaves." in coder.text(".lesson")
    coder.page.locator("[name=next]").click()
    expect(coder.page.locator("[data-panel=editor]")).to_contain_text("def predict")
    write(coder, draft := '=1 # "Größe", <b>\n\n').press("Finish")
    assert "2 functions, 1 passed" in coder.text(".code-tally")
    with coder.page.expect_download() as download:
        coder.page.locator("[name=download]").click()
    download.value.save_as(file := tmp_path / "cart.json")
    saved = json.loads(file.read_text("utf-8"))
    sections = (
        f"# --- grow: passed ---\n{WITH_LOOPS['grow']}\n# --- predict: not passed ---\n{draft}\n"
    )
    assert saved["code"] == sections
    file.write_text(json.dumps(saved | {"student": "ab1"}))
    assert treelab("lesson", "grade", lesson, file).rows[1][-1].strip() == sections.strip()

    coder.page.evaluate("localStorage.clear()")
    coder.page.locator("dialog [type=file]").set_input_files(file)
    expect(coder.page.locator(".code-tally")).to_contain_text("2 functions, 0 passed")
    assert code_in(coder.press("Close")) == draft


def test_on_a_phone_the_code_the_picture_and_the_words_share_the_screen(coder):
    try:
        write(at(coder.become(PHONE), "sum_of_squares"), "def sum_of_squares(y):\n    return y.var")
        for sign in "()":
            coder.page.locator(".signs").get_by_role("button", name=sign).click()
        coder.press("Run sum_of_squares")
        assert verdict(coder) == "wrong"
        for selector in ("[data-panel=data] canvas", ".source", ".summary", ".lesson"):
            expect(coder.page.locator(selector)).to_be_in_viewport(ratio=0.99)
        coder.page.locator("[name=details]").click()
        assert "the variance" in coder.text("dialog .hint")
        assert coder.press("Close").overflow() == (0, 0)
    finally:
        coder.become(LAPTOP)
