"""A method's held-out counts on a data set, fold by fold."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cautious.aliases import Floats, Progress
from cautious.analysis.analysis import Analysis
from cautious.credal.precise import alonso_ranges, cheapest_class
from cautious.credal.prediction import Bounds, combine
from cautious.credal.rules import single_sets
from cautious.decisions.base import SpareRows
from cautious.decisions.catalogue import DEFAULT_RULE, RULES
from cautious.evaluation.cross_validation import Fold
from cautious.evaluation.scores import Tally, stack, tally
from cautious.features.training import Features, Training
from cautious.learners.preload import load_scikit_learn
from cautious.models.fitting import conformal_split
from cautious.models.model import Answers
from cautious.studies.listed_methods import ALONSO, PRECISE, ListedMethod

# From training rows to what gives other rows' distributions, shape (n, m).
Fitter = Callable[[Training], Callable[[Features], Floats]]


def analysis_for(analysis: Analysis, method: ListedMethod) -> Analysis:
    """Under the method's own settings, as far as it has any. Its `fits` hold the method's folds."""
    changes = {"rule": method.rule if method.rule in RULES else DEFAULT_RULE}
    if method.decomposition:
        changes |= {"learner": method.model, "method": method.decomposition}
    return analysis.changed(**changes)


def held_out_counts(
    analysis: Analysis, method: ListedMethod, progress: Progress, widen: bool = True
) -> Tally:
    """For a listed method. The counts are kept with the fits."""
    own = analysis_for(analysis, method)
    fit, decision = own.settings.fit, own.settings.decision

    def count() -> Tally:
        if method.as_settings:
            folds = (
                fold if widen else replace(fold, batch=fold.batch.unwidened())
                for fold in own.held_out(progress)
            )
            return stack([fold.tally(own.decider) for fold in folds])
        if method.decomposition:
            return stack(
                [
                    tally(
                        by_rule(own, method.rule, f.batch.probabilities()),
                        f.ranks,
                        f.weights,
                        own.decider.cost,
                    )
                    for f in own.held_out(progress)
                ]
            )
        load_scikit_learn()
        from cautious.studies.rivals import fit_rival

        fitter = partial(fit_rival, method.model, fit.seed)
        return fold_counts(own, partial(answers_by_rule, own, method.rule, fitter), progress)

    uses_s = method.as_settings and own.decider.rule.uses_s
    key = "counts", method, widen, fit, decision if uses_s else replace(decision, s=0)
    return own.fits.results.get(key, count)


def fold_counts(
    analysis: Analysis, answer: Callable[[Training, Features], Answers], progress: Progress
) -> Tally:
    """For a method that is fitted by `answer`, on each fold's training rows."""

    def count(fold: Fold) -> Tally:
        unseen = fold.unseen
        return tally(
            answer(fold.seen, unseen.features), unseen.ranks, unseen.weights, analysis.decider.cost
        )

    return stack(list(analysis.fits.validation.run(count, progress)))


def answers_by_rule(
    analysis: Analysis, rule: str, fitter: Fitter, seen: Training, unseen: Features
) -> Answers:
    """A rule that needs calibration gets the quarter of the rows that it gets with our learners."""
    if not analysis.decider.rule.needs_calibration:
        return by_rule(analysis, rule, fitter(seen)(unseen))
    rest, spare = conformal_split(seen, analysis.settings.fit.seed)
    chances = fitter(rest)
    rows = SpareRows(chances(spare.features), spare.ranks, spare.cases(spare.groups))
    return by_rule(analysis, rule, chances(unseen), analysis.decider.rule.calibrate(rows))


def by_rule(analysis: Analysis, rule: str, chances: Floats, calibration: object = None) -> Answers:
    """Sets from one distribution a row. Our own rules see it as a credal set of no width."""
    decider = analysis.decider
    precise = cheapest_class(chances, decider.cost)
    if rule == PRECISE:
        return Answers(single_sets(precise, chances.shape[1]), precise)
    if rule == ALONSO:
        return Answers(alonso_ranges(chances), precise)
    below = chances.cumsum(axis=1)[:, :-1].clip(0, 1)
    prediction = replace(combine(Bounds(below, below, below), None), precise=chances)
    return Answers(decider.rule.sets(prediction, decider, calibration), precise)
