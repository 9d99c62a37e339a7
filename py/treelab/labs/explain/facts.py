"""What can be said of the explanations on screen."""

from treelab.labs.explain.shapley import written_on, written_step
from treelab.labs.explain.spec import Facts, Result, Scores, Settings
from treelab.labs.kit.dependence import NOTICEABLE_INTERACTION
from treelab.labs.kit.facts import ROUNDING, error_fact
from treelab.labs.kit.intervals import interval_fact
from treelab.lessons.numbers import percent


def facts(settings: Settings, result: Result) -> Facts:
    """Return the facts."""
    scores, decision, waterfall = result.scores, result.decision, result.waterfall
    swarm, curves, response = result.swarm, result.curves, result.scene.response
    scale, is_rate = waterfall.scale, bool(response.classes)

    def test_error(each: Scores) -> float | None:
        return error_fact(each.test_error.value, is_rate) if each.test_error else None

    largest = waterfall.bars[0] if abs(waterfall.bars[0].value) > ROUNDING else None
    shares = {line.name: line.share for line in swarm.lines} if swarm else {}
    changes = [f"{each.name} from {each.before} to {each.after}" for each in decision.changes]
    return Facts(
        model=scores.name,
        kind="Boosting" if settings.model == "histogram" else settings.model.capitalize(),
        train_error=error_fact(scores.train_error, is_rate),
        test_error=test_error(scores),
        test_interval=interval_fact(scores.test_error, is_rate),
        baseline_error=error_fact(scores.baseline_error, is_rate),
        skill=scores.skill,
        row=result.case.row,
        n_typed=result.case.n_typed,
        tree_leaves=int((result.tree.column < 0).sum()),
        tree_error=test_error(result.tree_scores),
        tree_answer=decision.answer,
        questions=len(decision.reasons),
        changes=len(changes) or None,
        smallest_change=" and ".join(changes) or None,
        answer=waterfall.answer,
        do_agree=decision.answer == waterfall.answer if is_rate else None,
        scale=scale,
        base_value=written_on(scale, waterfall.base, response),
        case_value=written_on(scale, waterfall.total, response),
        largest=largest.name if largest else None,
        largest_value=written_step(scale, largest.value, response) if largest else None,
        explained_rows=len(swarm.rows) if swarm else None,
        leader=next(iter(shares)) if any(shares.values()) else None,
        predictor=result.predictor,
        predictor_share=percent(shares[result.predictor]) if swarm else None,
        interaction_share=percent(curves.interaction) if curves else None,
        are_curves_alike=curves.interaction <= NOTICEABLE_INTERACTION if curves else None,
        has_true_effect=curves.has_true_effect if curves else None,
    )
