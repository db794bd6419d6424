"""Predictions for new rows, as the table that users take away."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from cautious.data.new_rows import NewRows
from cautious.decisions.base import Decider
from cautious.evaluation.outcomes import set_codes, sets_of
from cautious.evaluation.scores import tally
from cautious.models.model import Answers, Model
from cautious.reading.cells import unique_names


@dataclass(frozen=True, eq=False)
class PredictedTable:
    """The user's `own_columns` come first in `table`. `scores` is set if any row has its class."""

    table: pd.DataFrame
    own_columns: int
    answers: Answers
    scores: dict[str, float] | None
    scored_rows: int
    notices: tuple[str, ...]

    def preview(self, rows: int) -> pd.DataFrame:
        """The first rows, with the answer before the user's own columns."""
        own, ours = (
            list(self.table.columns[: self.own_columns]),
            list(self.table.columns[self.own_columns :]),
        )
        return self.table[[ours[0], *own[:40], *ours[1:]]].head(rows)


def predict_rows(
    model: Model, decider: Decider, labels: tuple[str, ...], new: NewRows
) -> PredictedTable:
    classes, shape = np.array(labels, object), (len(new.features), len(labels))
    sets, bounds, precise = np.empty(shape, bool), np.empty((2, *shape)), np.empty(shape[0], int)
    for rows, prediction, answers in model.read(new.features).decided(decider):
        sets[rows], precise[rows] = answers.sets, answers.precise
        bounds[:, rows] = prediction.credal.class_bounds()
    position, codes = pd.factorize(set_codes(sets))
    set_names = np.array(
        [" | ".join(classes[each]) for each in sets_of(codes, len(classes))], object
    )
    added = [
        ("predicted set", set_names[position]),
        ("lowest class", classes[sets.argmax(axis=1)]),
        ("highest class", classes[::-1][sets[:, ::-1].argmax(axis=1)]),
        ("precise class", classes[precise]),
    ]
    for rank, name in enumerate(classes):
        added.append((f"lower P({name})", bounds[0, :, rank].round(6)))
        added.append((f"upper P({name})", bounds[1, :, rank].round(6)))
    if (new.flags != "").any():
        added.append(("take care", new.flags.to_numpy()))
    own = new.own.shape[1]
    titles = unique_names([*new.own.columns, *(name for name, _ in added)])[0][own:]
    ours = pd.DataFrame({title: values for title, (_, values) in zip(titles, added, strict=True)})
    known, scores = new.ranks >= 0, None
    if known.any():
        counts = tally(Answers(sets[known], precise[known]), new.ranks[known], np.ones(known.sum()))
        scores = {name: float(value) for name, value in counts.scores(decider.cost).items()}
    return PredictedTable(
        pd.concat([new.own, ours], axis=1),
        own,
        Answers(sets, precise),
        scores,
        int(known.sum()),
        new.notices,
    )
