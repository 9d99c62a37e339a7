"""True, false, or it depends? Sixteen claims, each tried with another lab's own functions."""

import inspect
import re
from functools import lru_cache

import numpy as np

from treelab.jobs import scale_progress
from treelab.labs.claims.catalogue import CLAIMS, Case, Claim, Verdict
from treelab.labs.claims.sketches import Finding
from treelab.labs.kit.protocol import Picture, Settings, Updates
from treelab.reference import boosting, forest, pruning, tree

TEACHES = (tree.grow, pruning.prune, forest.random_forest, boosting.boost)

N_SEEDS = 1_000_000


def run(settings: Settings) -> Updates:
    """Yield what the samples so far say, each time that there is more work to wait for."""
    claim, seeds = CLAIMS[settings["claim"] - 1], seeds_of(settings)
    found: dict[Case, list[Finding]] = {case: [] for case in claim.cases}
    jobs = [(case, seed) for seed in seeds for case in claim.cases]
    known = _known(settings["claim"], settings["seed"])
    for number, (case, seed) in enumerate(jobs):
        if (case, seed) not in known:
            yield _picture(claim, found, settings["seed"])
            shares = number / len(jobs), (number + 1) / len(jobs)
            known[case, seed] = yield from scale_progress(case.experiment(case.at(seed)), *shares)
        found[case].append(known[case, seed])
    yield _picture(claim, found, settings["seed"])


@lru_cache(maxsize=8)
def _known(_claim: int, _seed: int) -> dict[tuple[Case, int], Finding]:
    """Return the findings so far, so that asking for more samples repeats none."""
    return {}


def seeds_of(settings: Settings) -> list[int]:
    """Return the seed of each sample. Where chance plays no part, one sample is enough."""
    is_random = CLAIMS[settings["claim"] - 1].is_random
    n_samples = settings["samples"] if is_random else min(settings["samples"], 1)
    return [(settings["seed"] + number) % N_SEEDS for number in range(n_samples)]


def verdict_of(found: list[list[Finding]]) -> Verdict | None:
    """Return what each case's findings add up to. A case needs more than half of its samples."""
    if not all(found):
        return None
    holds = [2 * sum(bool(each.holds) for each in findings) > len(findings) for findings in found]
    return "true" if all(holds) else "depends" if any(holds) else "false"


def _picture(claim: Claim, found: dict[Case, list[Finding]], seed: int) -> Picture:
    # After the first sample, one counts only when every case has been tried on it.
    n_samples = max(min(map(len, found.values())), 1)
    found = {case: findings[:n_samples] for case, findings in found.items()}
    return {
        "usual": [each.usual for each in CLAIMS],
        "isRandom": claim.is_random,
        "exhibit": claim.exhibit(claim.cases[0].at(seed)) if claim.exhibit else None,
        "cases": [_case_picture(case, findings, seed) for case, findings in found.items()],
        "verdict": verdict_of(list(found.values())),
    }


def _case_picture(case: Case, findings: list[Finding], seed: int) -> Picture:
    numbers = [
        {"label": label, "first": first, "mean": np.mean([f.numbers[label] for f in findings])}
        for label, first in (findings[0].numbers.items() if findings else ())
    ]
    return {
        "name": case.name,
        "lab": case.lab,
        "settings": case.at(seed),
        "tried": len(findings),
        "held": sum(bool(finding.holds) for finding in findings),
        "numbers": numbers,
        "sketch": findings[0].sketch if findings else None,
    }


def script(settings: Settings) -> str:
    """Return the source of the present claim's experiment, and code that runs its first sample."""
    cases = CLAIMS[settings["claim"] - 1].cases
    experiments = list(dict.fromkeys(case.experiment for case in cases))
    sources = "\n\n".join(map(inspect.getsource, experiments))
    module = experiments[0].__module__
    known = vars(inspect.getmodule(experiments[0])).keys() - {f.__name__ for f in experiments}
    used = sorted(known & set(re.findall(r"(?<![.\w])[A-Za-z]\w*", sources)))
    calls = "".join(
        f"    {case.name!r}: {case.experiment.__name__}({case.at(settings['seed'])!r}),\n"
        for case in cases
    )
    return f"""from treelab.jobs import finish
from {module} import (
    {", ".join(used)},
)


{sources}

cases = {{
{calls}}}
for name, experiment in cases.items():
    finding = finish(experiment)
    for label, value in finding.numbers.items():
        print(f"{{name}}, {{label}}:", value)
    print(f"{{name}}, the claim holds:", finding.holds)
"""
