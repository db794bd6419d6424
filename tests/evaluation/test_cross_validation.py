import numpy as np
import pytest
from helpers import ordinal_table

from cautious.analysis.fits import Fits
from cautious.models.fitting import fit_model


@pytest.fixture
def long(analyse):
    X, ranks = ordinal_table(7000, 3)
    analysis = analyse(X.assign(y=ranks), learner="additive", folds=4)
    assert analysis.settings.fit.new_learner().folds_together(analysis.dataset.training)
    return analysis


def test_folds_side_by_side_give_the_models_of_their_own_training_rows_alone(long):
    fit = long.settings.fit
    for number, held_out in enumerate(long.held_out()):
        fold = long.fits.validation.fold(number)
        alone = fit_model(fit.new_learner(), fold.seen, fit.decomposition, fit.seed)
        assert np.array_equal(held_out.parts, fold.parts)
        expected = alone.read(fold.unseen.features).probabilities()
        assert held_out.batch.probabilities() == pytest.approx(expected, abs=1e-9)
    assert number == 3


def test_folds_side_by_side_report_rising_progress_and_go_on_after_a_stop(long):
    shares = []

    def stop(done, total):
        if done:
            raise KeyboardInterrupt

    fits = Fits(long.dataset.training, long.settings.fit)
    with pytest.raises(KeyboardInterrupt):
        list(fits.each_held_out(long.model_kind, stop))
    assert len(list(fits.each_held_out(long.model_kind, lambda *_: None))) == 4
    long.scores(lambda done, total: shares.append(done / total))
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1)
