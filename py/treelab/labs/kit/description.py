"""A study's data in words, as a report gives them."""

from treelab.frozen import frozen
from treelab.labs.kit.data_panel import ColumnSummary, column_summaries
from treelab.labs.kit.study import Study
from treelab.lessons.numbers import counted

MAX_COLUMNS = 100


@frozen
class Description:
    """What is predicted, from what, and on which rows."""

    words: str
    columns: list[ColumnSummary]  # the response, then the first predictors


def describe(study: Study) -> Description:
    """Describe the table as the models get it."""
    response = study.dataset.response
    predictors = study.whole.drop(response).columns
    first = "" if study.holdout.shuffle else "the first "
    sentences = [
        f"“{response}” is predicted from {counted(len(predictors), 'predictor')}.",
        f"Training uses {first}{counted(len(study.table), 'row')}.",
        _test_rows(study),
    ]
    if len(predictors) > MAX_COLUMNS:
        sentences.append(f"The first {MAX_COLUMNS} predictors are listed.")
    listed = study.whole[[response, *predictors[:MAX_COLUMNS]]]
    source = study.own.path if study.own else study.name
    return Description(" ".join(sentences), column_summaries(listed, source))


def _test_rows(study: Study) -> str:
    if study.simulation:
        return "Test rows are freshly simulated."
    if not study.held_out:
        return "No rows are held out for testing."
    which = "drawn at random" if study.holdout.shuffle else "those that follow"
    return f"Testing uses {counted(len(study.held_out), 'other row')}, {which}."
