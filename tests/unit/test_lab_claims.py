import ast
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import treelab
from support.labs import (
    facts_of,
    partial_screens,
    printed_by_script,
    result_of,
    screen_of,
    texts_of,
)
from treelab.labs.claims import experiment
from treelab.labs.claims.experiment import claims, seeds_of
from treelab.labs.claims.spec import Settings
from treelab.labs.kit.declarations import declarations_of
from treelab.labs.kit.links import read_link
from treelab.lessons.reading import glossary, lesson_of
from treelab.packets import pack

FOLDER = Path(experiment.__file__).parent
IDS = """region squares shapes error-rate pruning what-matters lines learning-rate more-trees forests
out-of-bag thresholds greedy bias floor extrapolation accuracy best-score chances cause"""
NUMBER_OF = {claim.id: number for number, claim in claims().items()}
every_claim = pytest.mark.parametrize("claim", claims())


def measured(claim, case=0, **values):
    return [
        *result_of("claims", claim=claim, samples=1, **values).cases[case].first.numbers.values()
    ]


def test_links_and_stored_answers_name_the_claims_that_they_always_did():
    assert {number: claim.id for number, claim in claims().items()} == dict(
        enumerate(IDS.split(), 1)
    )
    assert declarations_of(Settings)["claim"].details["max"] == len(claims())
    assert lesson_of("claims").title == "True, false, or it depends?"


def test_the_order_of_the_file_does_not_matter(monkeypatch):
    entries = (FOLDER.parents[1] / "lessons/claim-words.toml").read_bytes().split(b"\n\n")
    usual = list(claims().items())
    monkeypatch.setattr("pkgutil.get_data", lambda *_: b"\n\n".join(entries[::-1]))
    assert list(claims.__wrapped__().items()) == usual


@every_claim
def test_terms_are_in_the_glossary_and_never_in_a_statement(claim):
    claim = claims()[claim]
    known = {
        f.lower() for term, entry in glossary().items() for f in (term, *entry.get("forms", ()))
    }
    terms = re.findall(r"\[\[(.*?)\]\]", claim.test + claim.moral)
    assert terms
    assert {term.lower() for term in terms} <= known
    assert "[[" not in claim.statement


@every_claim
@pytest.mark.slow
def test_the_verdict_that_answers_are_marked_against_is_the_one_that_most_seeds_give(claim):
    usual = claims()[claim].usual
    verdicts = [facts_of("claims", claim=claim, samples=1, seed=s).verdict for s in range(1, 6)]
    assert verdicts.count(usual) >= 4
    assert facts_of("claims", claim=claim, samples=5).verdict == usual


def test_both_trees_of_the_claim_on_accuracy_are_right_nine_times_in_ten():
    for case in result_of("claims", claim=17, samples=5).cases:
        assert case.means["The tree"] > 0.9


def test_full_steps_lose_by_far_on_friedman_and_win_narrowly_on_salary_steps():
    friedman, salary = (
        np.divide(*case.means.values()) for case in result_of("claims", claim=8, samples=5).cases
    )
    assert friedman > 1.5
    assert 0.85 < salary < 1
    assert (claims()[8].usual, claims()[8].also_right) == ("depends", "false")


@pytest.mark.parametrize(
    ("outcomes", "verdict"),
    [
        ([[1], [1]], "true"),
        ([[0], [0]], "false"),
        ([[1], [0]], "depends"),
        ([[0, 1, 1]], "true"),
        ([[0, 1]], "false"),
        ([[1], []], None),
    ],
)
def test_the_verdict_follows_from_the_findings(outcomes, verdict):
    screen = screen_of("claims")
    cases = [replace(screen.result.cases[0], tried=len(each), held=sum(each)) for each in outcomes]
    assert replace(screen, result=replace(screen.result, cases=cases)).facts()["verdict"] == verdict


def test_claims_on_fixed_data_give_the_exact_figures():
    assert measured(1) == [112, 83]
    assert result_of("claims").exhibit.tree.condition[-1] == "Hits ≥ 117.5"
    assert measured(2) == pytest.approx([0.66, 73.7489, 0], abs=1e-4)
    assert measured(4) == pytest.approx([0.25, 0.25, 0.375, 1 / 3])


def test_nothing_is_run_or_revealed_until_it_is_asked_for():
    screen = screen_of("claims", claim=5)
    assert screen.facts()["verdict"] is None
    assert [(case.tried, case.first) for case in screen.result.cases] == [(0, None)] * 2


def test_more_samples_keep_the_first_and_average_over_all():
    singles = [measured(5, 1, seed=seed) for seed in (7, 8, 9)]
    case = result_of("claims", claim=5, samples=3, seed=7).cases[1]
    assert [*case.first.numbers.values()] == singles[0]
    assert [*case.means.values()] == pytest.approx(np.mean(singles, axis=0))
    assert singles[0] != singles[1]


def test_fixed_data_count_as_one_sample_and_seeds_stay_in_range():
    assert facts_of("claims", claim=2, samples=5).samples == 1
    last = declarations_of(Settings)["seed"].details["max"]
    assert seeds_of(Settings(claim=3, samples=2, seed=last)) == [last, 0]


def test_a_verdict_rests_on_the_same_samples_in_every_case():
    screens = list(partial_screens("claims", claim=5, samples=3, seed=4242))
    tried = [[case.tried for case in screen.result.cases] for screen in screens]
    assert (tried[:2], tried[-1]) == ([[0, 0], [1, 0]], [3, 3])
    assert [screen.facts()["verdict"] for screen in screens[:2]] == [None, None]
    for screen, counts in zip(screens[2:], tried[2:], strict=True):
        (n_samples,) = set(counts)
        whole = result_of("claims", claim=5, samples=n_samples, seed=4242)
        assert pack(screen.result) == pack(whole)


@pytest.mark.parametrize("claim", [7, 8, 9, 10, 11, 12, 14, 15, 18, 20])
def test_a_slow_experiment_pauses_often_and_its_progress_only_rises(claim):
    name = next(iter(claims()[claim].case))
    shares = list(experiment.try_case.__wrapped__(claim, name, 1))
    assert len(shares) >= 10
    assert shares == sorted(shares)
    assert 0 <= shares[0] <= 0.1 < shares[-1] == 1


def test_there_are_no_models_to_export():
    assert treelab.finish(screen_of("claims").models()) == []


@every_claim
def test_the_script_prints_the_numbers_on_screen(claim):
    expected = {
        f"{case.name}, {label}": value
        for case in result_of("claims", claim=claim, samples=1, seed=5).cases
        for label, value in {**case.first.numbers, "the claim holds": case.first.holds}.items()
    }
    assert printed_by_script("claims", claim=claim, seed=5) == expected


@pytest.mark.parametrize("file", sorted(FOLDER.glob("example_*.py")), ids=lambda file: file.stem)
def test_a_script_is_a_real_file_that_imports_only_public_names(file):
    module = ast.parse(file.read_text())
    scripts = [screen_of("claims", claim=claim).script() for claim in claims()]
    assert ast.dump(module) in [ast.dump(ast.parse(script)) for script in scripts]
    imports = [node for node in ast.walk(module) if isinstance(node, ast.Import | ast.ImportFrom)]
    (ours,) = (node for node in imports if "treelab" in ast.unparse(node))
    assert ours.module == "treelab"
    assert {alias.name for alias in ours.names} <= set(treelab.__all__)


def same(**labels):
    """Return a check that some of a lab's facts are the numbers with these labels."""
    return lambda facts, found: [(facts[key], found.numbers[each]) for key, each in labels.items()]


def same_lowest(facts, found):
    """The lab names the curve that gets lowest, and how low that is."""
    return [
        (facts["lowest_loss"], min(found.numbers.values())),
        ("λ = 1," in facts["lowest_curve"], found.holds),
    ]


def same_rise(facts, found):
    if "last_round" in facts:
        return same(test_loss="With 1,000 trees", lowest_loss="Lowest test error")(facts, found)
    return same(test_error="With 500 trees")(facts, found)


def same_root(facts, found):
    """The lab counts the commonest first predictor, which is the original's or the only other."""
    n_same = found.numbers["Resamples that cut the same predictor"]
    return [(facts["first_count"], max(n_same, 200 - n_same)), (facts["resamples"], 200)]


IN_THE_LAB = {
    "region": lambda facts, _: [(facts["leaves"], 3)],
    "squares": same(score="Sum of squares, best cut"),
    "shapes": same(leaves="Leaves"),
    "error-rate": same(
        error_1="Error rate, mixed split",
        error_2="Error rate, split with a pure node",
        gini_1="Gini, mixed split",
        gini_2="Gini, split with a pure node",
    ),
    "pruning": same(
        leaves="Leaves kept", full_error="Test error, full tree", test_error="Test error, pruned"
    ),
    "what-matters": same(unused_error="Forest on the unused"),
    "lines": same(
        tree_error="Pruned tree", line_error="Linear regression", noise_error="Noise alone"
    ),
    "learning-rate": same_lowest,
    "more-trees": same_rise,
    "forests": same(test_error="Forest, m = 3"),
    "out-of-bag": same(oob_error="Out-of-bag error", test_error="Test error, on fresh rows"),
    "thresholds": same_root,
    "greedy": same(impurity="First cut down the middle", greedy_impurity="Greedy, at four leaves"),
    "bias": same(bias2="Bias² of the average", variance="Variance of the average"),
    "floor": same(floor="The floor ρσ²", variance="Variance of 50 trees"),
    "extrapolation": lambda facts, found: [
        (facts[f"query_{name.lower()}"], found.curves[name][1][-1]) for name in ("Truth", "Tree")
    ],
    "accuracy": same(accuracy="The tree", guessing_accuracy="Always guessing"),
    "best-score": same(
        repeated_cv_error="The winners, by CV", repeated_unseen_error="The winners, on new rows"
    ),
    "chances": same(top_said="Mean chance, in the top tenth", top_observed="Share that came true"),
    "cause": lambda facts, found: [
        (facts["predictor_share"], found.numbers["Ice cream's share of the Shapley values"]),
        (facts["has_true_effect"], found.holds),
    ],
}


@pytest.mark.parametrize("claim_id", NUMBER_OF)
@pytest.mark.slow
def test_each_case_links_to_a_step_that_shows_its_numbers(claim_id):
    for case in result_of("claims", claim=NUMBER_OF[claim_id], samples=1, seed=2).cases:
        assert "&step=" in case.link
        assert read_link(case.link)[1].seed == 2
        for ours, theirs in IN_THE_LAB[claim_id](treelab.lab_facts(case.link), case.first):
            assert ours == pytest.approx(theirs, rel=1e-6), case.name


@pytest.mark.parametrize(
    ("claim", "case", "words"),
    [
        (6, 0, "the predictors that it ignores"),
        (7, 0, "Two cuts can fence in a box"),
        (7, 1, "the line wins"),
        (8, 0, "With the smallest λ"),
        (8, 1, "which λ will predict best"),
        (9, 1, "the trees overfit"),
        (10, 0, "beat bagging"),
        (12, 1, "of its range"),
        (16, 0, "they cannot extrapolate"),
        (17, 1, "Always answering “No”"),
        (18, 0, "partly luck"),
        (19, 1, "clearly fewer"),
        (20, 0, "explain the model, not the world"),
    ],
)
def test_the_linked_step_speaks_of_the_claim(claim, case, words):
    lab, settings = read_link(result_of("claims", claim=claim).cases[case].link)
    assert words in " ".join(texts_of(lab.screen(settings)).values())


def test_the_link_of_forests_against_bagging_shows_both():
    (case, _) = result_of("claims", claim=10, samples=1, seed=2).cases
    lab, settings = read_link(case.link)
    sweep = lab.screen(settings).result.sweep
    by_m = dict(zip(sweep.m, sweep.test[-1], strict=True))
    assert [by_m[3], by_m[10]] == pytest.approx([*case.first.numbers.values()])
