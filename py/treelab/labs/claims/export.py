"""What can be taken away: the script that the page itself runs."""

from treelab.jobs import Job
from treelab.labs.claims.experiment import arguments_of
from treelab.labs.claims.spec import Result, Settings
from treelab.labs.kit.examples import Example
from treelab.labs.kit.models import NamedModel
from treelab.reference import boosting, forest, pruning, tree

TEACHES = (tree.grow_below, pruning.prune, forest.random_forest, boosting.boost)


def models(_settings: Settings, _result: Result) -> Job[list[NamedModel]]:
    """Return no models: each case links to the lab that has them."""
    yield 1.0
    return []


def example(settings: Settings, result: Result) -> Example:
    """Return what the claim's script is given."""
    script, function = result.claim.experiment.split(".")
    cases = {name: arguments_of(result.claim, name, settings.seed) for name in result.claim.case}
    header = [f"experiment = {function}", f"cases: dict[str, Any] = {cases!r}"]
    return Example(header, {}, f"{script}.py")
