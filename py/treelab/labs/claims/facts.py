"""What can be said of the samples that have been run."""

from treelab.labs.claims.spec import Facts, Result, Settings, Verdict


def facts(_: Settings, result: Result) -> Facts:
    """Return the facts. A case bears the claim out if more than half of its samples do."""
    first, *others = cases = result.cases
    samples = min(case.tried for case in cases)
    holds = [2 * case.held > case.tried for case in cases]
    verdict: Verdict = "true" if all(holds) else "depends" if any(holds) else "false"
    return Facts(
        usual_verdict=result.claim.usual,
        verdict=verdict if samples else None,
        samples=samples,
        first_held=first.held,
        second_held=others[0].held if others else None,
    )
