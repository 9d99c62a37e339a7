"""What the claims lab is asked, what it answers, and what can be said of that."""

from typing import Literal, TypeAlias

from treelab.arrays import Floats
from treelab.frozen import frozen
from treelab.labs.kit.declarations import number
from treelab.labs.kit.pictures import TreePicture
from treelab.labs.kit.scene import Scene
from treelab.labs.kit.settings import LabSettings

Verdict: TypeAlias = Literal["true", "false", "depends"]


@frozen
class Settings(LabSettings):
    """The claims lab's keys."""

    claim: int = number("Claim", 1, 1, 20)
    samples: int = number(
        "Samples", 0, 0, 25, about="Samples to run; 0 until started", reset_by=("claim",)
    )


@frozen
class Claim:
    """An entry of `lessons/claim-words.toml`, whose fields `docs/labs/claims.md` describes."""

    id: str
    number: int
    topic: str
    statement: str
    test: str
    moral: str
    usual: Verdict
    experiment: str
    case: dict[str, dict[str, str | float]]
    also_right: Verdict | None = None
    is_random: bool = True
    shows_tree: bool = False


@frozen
class Partition:
    """A tree over its data."""

    scene: Scene
    tree: TreePicture


@frozen
class Finding:
    """The outcome of one experiment on one sample."""

    holds: bool  # whether it bears the claim out
    numbers: dict[str, float]
    curves: dict[str, tuple[Floats, Floats]]  # x and y; a histogram's x are the edges of its bins
    partition: Partition | None


@frozen
class Case:
    """One setting in which a claim is tried, over the samples so far."""

    name: str
    link: str  # to its first sample in a lab
    tried: int
    held: int  # how many samples bore the claim out
    first: Finding | None
    means: dict[str, float]


@frozen
class Result:
    """Every claim in words, and the evidence on one of them."""

    claims: list[Claim]
    claim: Claim
    exhibit: Partition | None  # the tree that the statement refers to
    cases: list[Case]


@frozen
class Facts:
    """The tallies and verdicts on screen."""

    usual_verdict: Verdict  # what most samples give: true, false or depends
    verdict: Verdict | None  # what these samples give; none until every case has been tried
    samples: int  # the samples on which every case has been tried
    first_held: int  # the samples that bear the claim out in its first case
    second_held: int | None  # the same in its second case, if it has one
