"""Run a claim's script on one sample after another, and add up what it finds."""

import pkgutil
import tomllib
from functools import cache

import numpy as np

from treelab.jobs import Job
from treelab.labs.claims.spec import Case, Claim, Finding, Partition, Result, Settings
from treelab.labs.kit.cache import cached
from treelab.labs.kit.pictures import tree_picture
from treelab.labs.kit.plane import Plane
from treelab.labs.kit.settings import DataSettings
from treelab.labs.kit.study import study_of
from treelab.labs.kit.task import Task

N_SEEDS = 1_000_000


def run(settings: Settings, task: Task[Result]) -> Job[Result]:
    """Return the evidence on a claim, which is shown as each sample is done."""
    claim, seed = claims()[settings.claim], settings.seed
    found: dict[str, list[Finding]] = {name: [] for name in claim.case}
    exhibit = None
    if claim.shows_tree:
        exhibit = (yield from try_case(claim.number, next(iter(found)), seed)).partition

    def so_far() -> Result:
        # After the first sample, one counts only when every case has been tried on it.
        n_samples = max(min(map(len, found.values())), 1)
        cases = [_case(claim, name, each[:n_samples], seed) for name, each in found.items()]
        return Result(list(claims().values()), claim, exhibit, cases)

    for sample, name in task.each([(each, name) for each in seeds_of(settings) for name in found]):
        task.show(so_far())
        trying = try_case(claim.number, name, sample)
        found[name].append((yield from task.run("Running the experiment", trying)))
    return so_far()


@cache
def claims() -> dict[int, Claim]:
    """Return every claim by its number, in that order."""
    words = pkgutil.get_data("treelab.lessons", "claim-words.toml") or b""
    found = [Claim(id=key, **entry) for key, entry in tomllib.loads(words.decode()).items()]
    return {claim.number: claim for claim in sorted(found, key=lambda claim: claim.number)}


def seeds_of(settings: Settings) -> list[int]:
    """Return the seed of each sample. Where chance plays no part, one sample is enough."""
    n_samples = settings.samples if claims()[settings.claim].is_random else min(settings.samples, 1)
    return [(settings.seed + number) % N_SEEDS for number in range(n_samples)]


@cached(keep=200)
def try_case(number: int, name: str, seed: int) -> Job[Finding]:
    """Return what a claim's experiment finds in one case, on one sample."""
    claim = claims()[number]
    experiment = pkgutil.resolve_name(f"treelab.labs.claims.{claim.experiment}")
    holds, numbers, drawn = yield from experiment(**arguments_of(claim, name, seed))
    if isinstance(drawn, dict):
        curves = {key: (np.array(x, float), np.array(y, float)) for key, (x, y) in drawn.items()}
        return Finding(bool(holds), numbers, curves, None)
    plane = Plane(study_of(DataSettings(data=str(claim.case[name]["data"]), seed=seed)))
    partition = Partition(plane.scene(), tree_picture(drawn.nodes_, plane))
    return Finding(bool(holds), numbers, {}, partition)


def arguments_of(claim: Claim, name: str, seed: int) -> dict[str, str | float]:
    """Return what a claim's experiment is given in one case."""
    given = {key: value for key, value in claim.case[name].items() if key != "link"}
    return given | {"seed": seed} if claim.is_random else given


def _case(claim: Claim, name: str, findings: list[Finding], seed: int) -> Case:
    first = findings[0] if findings else None
    labels = first.numbers if first else {}
    means = {label: np.mean([each.numbers[label] for each in findings]).item() for label in labels}
    link = f"{claim.case[name]['link']}&seed={seed}"
    return Case(name, link, len(findings), sum(each.holds for each in findings), first, means)
