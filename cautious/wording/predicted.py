"""A table of predictions, in sentences."""

import numpy as np

from cautious.analysis.approved import Predictor
from cautious.analysis.predicted_table import PredictedTable
from cautious.phrases import counted, listed, names
from cautious.wording.answers import scores_sentence
from cautious.wording.triage import ACTION_TITLES


def headline(result: PredictedTable) -> str:
    total, single = len(result.table), int((result.answers.sets.sum(axis=1) == 1).sum())
    if 0 < single < total:
        return f"Of {total:,} new rows, {single:,} got one class and {total - single:,} a set."
    who = "The new row" if total == 1 else f"Each of the {total:,} new rows"
    return f"{who} got {'one class' if single else 'a set of classes'}."


def actions_sentence(result: PredictedTable) -> str:
    """Empty without a line."""
    if result.actions is None:
        return ""
    if len(result.actions) == 1:
        return f"It is {ACTION_TITLES[result.actions[0]].lower()}."
    counts = zip(np.bincount(result.actions, minlength=3), ACTION_TITLES, strict=True)
    return f"Triage: {listed(f'{count:,} {title.lower()}' for count, title in counts)}."


def unfamiliar_sentence(result: PredictedTable) -> str:
    """Empty if every row is usual."""
    if not (count := int(result.unfamiliar.sum())):
        return ""
    verb, whose = ("is", "it") if count == 1 else ("are", "them")
    return (
        f"{counted(count, 'row')} of {len(result.table):,} {verb} unlike the training rows, so the "
        f"held-out record does not apply to {whose}. The column “take care” says why."
    )


def shortfall_sentence(predictor: Predictor) -> str:
    """Empty unless the model had too few rows for its rule's promise."""
    if (short := predictor.model().shortfall(predictor.decider)) is None:
        return ""
    kept = names(predictor.classes[rank] for rank in short.ranks)
    return f"Too few training rows to keep the promise otherwise, so every set holds {kept}."


def scored_sentence(result: PredictedTable) -> str:
    """Empty unless some row has its class."""
    if not result.scores:
        return ""
    where = f"On the {counted(result.scored_rows, 'new row')} with a class"
    return scores_sentence(result.scores, result.answers.sets.shape[1], where)
