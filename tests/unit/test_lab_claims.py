import numpy as np
import pytest

from support.student import run_natively
from treelab.labs import claims
from treelab.labs.claims.catalogue import CLAIMS
from treelab.labs.claims.sketches import Finding

NUMBERS = range(1, len(CLAIMS) + 1)


def run(claim, samples=1, seed=1):
    return run_natively("claims", {"claim": claim, "samples": samples, "seed": seed})


def measured(claim, case=0, **settings):
    return [number["first"] for number in run(claim, **settings)["cases"][case]["numbers"]]


@pytest.mark.parametrize("claim", NUMBERS)
def test_the_verdict_that_answers_are_marked_against_is_the_one_that_most_seeds_give(claim):
    usual = CLAIMS[claim - 1].usual
    verdicts = [run(claim, seed=seed)["verdict"] for seed in range(1, 6)]
    assert verdicts.count(usual) >= 4
    assert run(claim, samples=5)["verdict"] == usual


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
    found = [[Finding(bool(holds), {}, {}) for holds in case] for case in outcomes]
    assert claims.verdict_of(found) == verdict


def test_claims_on_fixed_data_give_the_exact_figures():
    assert measured(1) == [112, 83]
    assert run(1, samples=0)["exhibit"]["tree"]["condition"][-1] == "Hits ≥ 117.5"
    assert measured(2) == pytest.approx([0.66, 73.7489, 0], abs=1e-4)
    assert measured(4) == pytest.approx([0.25, 0.25, 0.375, 1 / 3])


def test_nothing_is_run_or_revealed_until_it_is_asked_for():
    result = run(5, samples=0)
    assert result["verdict"] is None
    assert [(case["tried"], case["sketch"]) for case in result["cases"]] == [(0, None)] * 2


def test_more_samples_keep_the_first_and_average_over_all():
    singles = [measured(5, 1, seed=seed) for seed in (7, 8, 9)]
    numbers = run(5, samples=3, seed=7)["cases"][1]["numbers"]
    assert [number["first"] for number in numbers] == singles[0]
    assert [number["mean"] for number in numbers] == pytest.approx(np.mean(singles, axis=0))
    assert singles[0] != singles[1]


def test_fixed_data_count_as_one_sample_and_seeds_stay_in_range():
    assert run(2, samples=5)["cases"][0]["tried"] == 1
    assert claims.seeds_of({"claim": 3, "samples": 2, "seed": 999_999}) == [999_999, 0]


@pytest.mark.parametrize("claim", NUMBERS)
def test_the_script_prints_the_numbers_on_screen(capsys, claim):
    exec(claims.script({"claim": claim, "samples": 1, "seed": 5}), {})
    printed = dict(line.rsplit(": ", 1) for line in capsys.readouterr().out.splitlines())
    for case in run(claim, seed=5)["cases"]:
        assert printed[f"{case['name']}, the claim holds"] == str(bool(case["held"]))
        for number in case["numbers"]:
            assert float(printed[f"{case['name']}, {number['label']}"]) == number["first"]
