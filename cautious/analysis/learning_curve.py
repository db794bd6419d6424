"""Would more rows help? The held-out score of models that saw a part of each fold's rows."""

from dataclasses import dataclass

import numpy as np

from cautious.aliases import Floats, Progress, no_progress
from cautious.analysis.analysis import Analysis
from cautious.errors import InputError
from cautious.evaluation.cross_validation import Fold
from cautious.evaluation.held_out import HeldOut
from cautious.evaluation.yardstick import Yardstick
from cautious.models.fitting import fit_model

_PIECES, _FEWEST_ROWS = 8, 15


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """`scores` has a row for each fold, and a column for each number of training `rows`."""

    rows: Floats
    scores: Floats
    yardstick: Yardstick

    @property
    def means(self) -> Floats:
        return self.scores.mean(axis=0)

    @property
    def errors(self) -> Floats:
        return self.scores.std(axis=0, ddof=1) / np.sqrt(len(self.scores))

    @property
    def still_gains(self) -> bool:
        """Whether the last doubling helped by over two standard errors."""
        gains = self.yardstick.sign * (self.scores[:, -1] - self.scores[:, -2])
        return bool(gains.mean() > 2 * gains.std(ddof=1) / np.sqrt(len(gains)))


def learning_curve(analysis: Analysis, progress: Progress = no_progress) -> LearningCurve:
    """At an eighth, a quarter, a half and all of the training rows. A subject stays whole."""
    fit, decider, score = analysis.settings.fit, analysis.decider, analysis.yardstick
    cases = analysis.dataset.cases.count * (1 - 1 / analysis.fits.folds.count)
    steps = [pieces for pieces in (1, 2, 4) if cases * pieces / _PIECES >= _FEWEST_ROWS]
    if not steps:
        raise InputError(
            f"A learning curve takes more cases: half of them must be {_FEWEST_ROWS} or more."
        )

    def measure(fold: Fold) -> list[tuple[float, float]]:
        seen, found = fold.seen, []
        dealt = seen.folds(_PIECES, fit.seed)
        for pieces in steps:
            some = seen.part(dealt, np.flatnonzero(dealt.fold < pieces * dealt.count / _PIECES))
            model = fit_model(fit.new_learner(), some, fit.decomposition, fit.seed, decider.rule)
            found.append((some.weights.sum(), model))
        found.append((seen.weights.sum(), analysis.model(fold.number)))
        every = len(fold.parts) * analysis.fits.folds.count // (analysis.sample_size or 10**12) + 1
        tallies = (
            HeldOut.of(fold, m.read).take(slice(None, None, every)).tally(decider) for _, m in found
        )
        return [
            (n, float(t.scores(decider.cost)[score.key]))
            for (n, _), t in zip(found, tallies, strict=True)
        ]

    rows, scores = np.array(list(analysis.fits.validation.run(measure, progress))).transpose(
        2, 0, 1
    )
    return LearningCurve(rows.mean(axis=0), scores, score)
