"""What can be taken away: the script that the page itself runs."""

from treelab.labs.claims.experiment import arguments_of
from treelab.labs.claims.spec import Result, Settings
from treelab.labs.kit.examples import Example
from treelab.reference import boosting, forest, pruning, tree

TEACHES = (tree.grow_below, pruning.best_below, forest.random_forest, boosting.boost)


def example(settings: Settings, result: Result) -> Example:
    """Return what the claim's script is given."""
    script, function = result.claim.experiment.split(".")
    cases = {name: arguments_of(result.claim, name, settings.seed) for name in result.claim.case}
    header = [f"experiment = {function}", f"cases: dict[str, Any] = {cases!r}"]
    return Example(header, {}, f"{script}.py")
