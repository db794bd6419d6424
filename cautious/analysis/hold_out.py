"""Harder tests than shuffled folds: each site from the others, and later rows from earlier ones."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from cautious.aliases import Bools, Progress, no_progress
from cautious.analysis.analysis import Analysis
from cautious.data.groupings import grouping_by, is_time
from cautious.errors import InputError
from cautious.evaluation.groups import GroupScore, score_groups
from cautious.evaluation.outcomes import Outcomes, set_codes
from cautious.evaluation.scores import stack, tally
from cautious.features.training import Features
from cautious.models.model import fit_model
from cautious.phrases import quoted


@dataclass(frozen=True)
class HeldOutGroups:
    """With `in_time`, each period was predicted from the earlier ones, so the first has no score.

    `skipped` counts the rows with no value in the column. `dropped`: it was a feature, and was
    left out here, since its held-out values are all new.
    """

    column: str
    in_time: bool
    groups: list[GroupScore]
    scores: dict[str, float]
    skipped: int
    dropped: bool
    sampled: bool


def hold_out(analysis: Analysis, column: str, progress: Progress = no_progress) -> HeldOutGroups:
    key = "hold out", column, analysis.shape, analysis.settings.decision
    return analysis.fits.results.get(key, lambda: _hold_out(analysis, column, progress))


def _hold_out(analysis: Analysis, column: str, progress: Progress) -> HeldOutGroups:
    dataset, decider, data = analysis.dataset, analysis.decider, analysis.dataset.training
    grouping, in_time = grouping_by(dataset, column), is_time(dataset.table.column(column))
    known = grouping.codes < len(grouping.names) - 1
    present = np.unique(grouping.codes[known]).tolist()
    kept = [at for at, feature in enumerate(dataset.features) if feature.name != grouping.column]
    if grouping.column == dataset.target.name or len(present) < 2 or not kept:
        raise InputError(
            f"{quoted(column)} cannot be held out: that takes a column with two values or more, "
            "which is neither the target nor the only feature."
        )
    features = Features(data.features.values[:, kept], tuple(dataset.features[at] for at in kept))
    data, fit = replace(data, features=features), analysis.settings.fit
    fit = replace(fit, directions=tuple(d for d in fit.directions if d[0] != grouping.column))

    def rounds() -> Iterator[tuple[Bools, Bools]]:
        for code in present[1:] if in_time else present:
            others = grouping.codes < code if in_time else grouping.codes != code
            yield known & others, grouping.codes == code

    tested, codes, tallies, most = [], [], [], analysis.sample_size
    for at, (seen, unseen) in enumerate(rounds()):
        progress(at, len(present))
        rows = np.flatnonzero(unseen)
        rows = rows[:: len(rows) * len(present) // most + 1] if most else rows
        learned = data.take(np.flatnonzero(seen))
        model = fit_model(fit.new_learner(), learned, fit.decomposition, fit.seed, decider.rule)
        answers = model.read(features.take(rows)).answers(decider)
        tested.append(rows)
        codes.append(set_codes(answers.sets))
        tallies.append(tally(answers, data.ranks[rows], data.weights[rows]))
    rows, by_round = np.concatenate(tested), stack(tallies)
    outcomes = Outcomes(
        rows,
        np.concatenate(codes),
        data.ranks[rows],
        data.weights[rows],
        np.ones(len(rows), bool),
        by_round,
        data.n_classes,
        bool(most),
    )
    return HeldOutGroups(
        grouping.column,
        in_time,
        score_groups(grouping, outcomes, analysis.store.subjects(dataset)),
        {name: float(value) for name, value in by_round.pooled().scores(decider.cost).items()},
        int((~known).sum()),
        len(kept) < len(dataset.features),
        bool(most),
    )
