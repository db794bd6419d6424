"""A table of predictions, in sentences."""

from cautious.analysis.predicted_table import PredictedTable
from cautious.phrases import counted
from cautious.wording.answers import scores_sentence


def headline(result: PredictedTable) -> str:
    total, single = len(result.table), int((result.answers.sets.sum(axis=1) == 1).sum())
    if 0 < single < total:
        return f"Of {total:,} new rows, {single:,} got one class and {total - single:,} a set."
    who = "The new row" if total == 1 else f"Each of the {total:,} new rows"
    return f"{who} got {'one class' if single else 'a set of classes'}."


def scored_sentence(result: PredictedTable) -> str:
    """Empty unless some row has its class."""
    if not result.scores:
        return ""
    where = f"On the {counted(result.scored_rows, 'new row')} with a class"
    return scores_sentence(result.scores, result.answers.sets.shape[1], where)
