"""Half-known cases on the nine ordinary tables: misses, what is lost, the best guess, and
advice."""

import tracemalloc
import warnings
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.experimental import enable_iterative_imputer  # noqa: F401
from sklearn.impute import IterativeImputer, SimpleImputer

from benchmarks.additive_tables import find_tables
from benchmarks.timing import friedman_table, medians, report, timed
from cautious import FrankHallClassifier
from cautious.analysis.analysis import Analysis
from cautious.evaluation.cross_validation import Fold
from cautious.features.open_cells import PENDING
from cautious.features.schema import describe_columns, encode
from cautious.features.training import Features
from cautious.learners.additive.learner import Additive
from cautious.models.fitting import fit_model
from cautious.models.model import Decomposition
from cautious.triage.limits import CLEAR
from cautious.unknowns.usual_gaps import UsualGaps

FOLDS, DRAWS, ASKED_ROWS = 5, 5, 40


def miss_rates(analysis: Analysis, fold: Fold) -> Iterator[dict[str, Any]]:
    """High cases cleared, with some features taken away. Only high cases can be missed, so it is
    all one whether the others lose theirs too."""
    model, rows, line = analysis.model(fold.number), fold.unseen, analysis.line()
    high, rng = (
        rows.features.take(np.flatnonzero(rows.ranks >= line.rank)),
        np.random.default_rng(fold.number),
    )
    limits = analysis.triage().limits  # type: ignore[union-attr]
    full = np.flatnonzero(~np.isnan(fold.seen.features.values).any(axis=0))

    def missed(features: Features) -> int:
        return int((limits.actions(line.chances(model.read(features), features)) == CLEAR).sum())

    top = np.argsort(-analysis.model().learner.familiar_.shares)
    yield {"how": "complete", "missed": missed(high), "high": len(high)}
    for count, draw in product((1, 2, 3), range(DRAWS)):
        for how, among in (("pending", top), ("blank", top[np.isin(top, full)])):
            cells = np.zeros(high.values.shape, bool)
            for row in cells:
                row[(rng.permutation(among) if draw else among)[:count]] = True
            blanked = Features(np.where(cells, np.nan, high.values), high.columns)
            features = high.opened(cells, PENDING) if how == "pending" else blanked
            which = "at random" if draw else "most important"
            yield {"how": f"{count} {how}, {which}", "missed": missed(features), "high": len(high)}


def best_guesses(analysis: Analysis, fold: Fold) -> Iterator[dict[str, Any]]:
    """With the most important feature unknown."""
    model, seen, rows, line = analysis.model(fold.number), fold.seen, fold.unseen, analysis.line()
    top, columns = int(analysis.model().learner.familiar_.shares.argmax()), seen.features.columns
    cells = np.outer(np.ones(len(rows.ranks), bool), np.arange(len(columns)) == top)
    tries = {"pending": (model, rows.features.opened(cells, PENDING))}
    for name, imputer in (
        ("mean", SimpleImputer()),
        ("iterative", IterativeImputer(random_state=0)),
    ):
        imputer.set_params(keep_empty_features=True).fit(seen.features.values)
        values = imputer.transform(np.where(cells, np.nan, rows.features.values))[:, top]
        values = (
            values.round().clip(0, len(each) - 1) if (each := columns[top].categories) else values
        )
        tries[name] = model, rows.features.filled(np.full(len(values), top), values)
    others = [at for at in range(len(columns)) if at != top]

    def without(features: Features) -> Features:
        return Features(features.values[:, others], tuple(columns[at] for at in others))

    refit = fit_model(
        Additive(), replace(seen, features=without(seen.features)), Decomposition(), 0
    )
    for name, (own, features) in (tries | {"refit": (refit, without(rows.features))}).items():
        batch, high = own.read(features), rows.ranks >= line.rank
        actions = analysis.triage().limits.actions(line.chances(batch, features))  # type: ignore[union-attr]
        loss = -np.log(batch.probabilities()[np.arange(len(high)), rows.ranks].clip(1e-12)).mean()
        yield {
            "guess": name,
            "loss": loss,
            "missed": (actions[high] == CLEAR).sum(),
            "high": high.sum(),
        }


def what_is_lost(analysis: Analysis) -> dict[str, float]:
    """On the table as it is, against taking every blank as it was learned."""
    trusting = analysis.changed(trusted_gaps=list(analysis.dataset.kinds))
    plain = Analysis(trusting.source, trusting.settings)
    with patch.object(UsualGaps, "opened", lambda _, features: features):
        before = plain.scores()["u65"], _settled(plain)
    return {
        "u65 before": before[0],
        "u65": analysis.scores()["u65"],
        "settled before": before[1],
        "settled, trusting": _settled(trusting),
        "settled": _settled(analysis),
    }


def _settled(analysis: Analysis) -> float:
    return 1 - analysis.triage().shares()["referred"]  # type: ignore[union-attr]


def values_asked(analysis: Analysis, fold: Fold) -> Iterator[dict[str, Any]]:
    adviser = replace(analysis.adviser(), model=analysis.model(fold.number))
    rows = fold.unseen.features.take(
        np.random.default_rng(0).permutation(len(fold.parts))[:ASKED_ROWS]
    )
    yield {
        "advised": adviser.asked_until_settled(rows).mean(),
        "by importance": adviser.asked_until_settled(rows, in_plain_order=True).mean(),
    }


def speed() -> None:
    table, rng = friedman_table(120_000, 20), np.random.default_rng(0)
    X, y = table.iloc[:, :-1], pd.qcut(table.y, 5, labels=False)
    model = FrankHallClassifier().fit(X[:20_000], y[:20_000]).model_
    whole = encode(X[20_000:], describe_columns(X))
    half = whole.opened(rng.random(whole.values.shape).argsort(axis=1) < 3, PENDING)

    def seconds(rows: Features) -> float:
        return timed(lambda: model.read(rows).probabilities())

    tasks = partial(seconds, half), partial(seconds, whole)
    report("100,000 rows with three unknowns each", *medians(2, *tasks))
    tracemalloc.start()
    model.read(half).probabilities()
    print(f"Their peak memory: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
    tracemalloc.stop()
    wide = friedman_table(3000, 100)
    fitted = FrankHallClassifier().fit(wide.iloc[:, :-1], pd.qcut(wide.y, 5, labels=False))
    case = encode(wide.iloc[:1, :-1], fitted.columns_).opened(np.ones((1, 100), bool), PENDING)
    print(
        f"All 100 features pending: {timed(lambda: fitted.model_.read(case).prediction(2)):.3f} s"
    )
    print(
        "A step of s on that case: "
        f"{1000 * timed(partial(fitted.model_.read(case).prediction, 3)):.1f} ms"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the five public files")
    found: dict[Any, list[dict[str, Any]]] = {miss_rates: [], best_guesses: [], values_asked: []}
    lost = {}
    pd.set_option("display.width", 200, "display.max_columns", 20)
    for name, opener in find_tables(parser.parse_args().folder).items():
        analysis = opener().changed(learner="additive", folds=FOLDS)
        analysis = analysis.changed(line=analysis.middle_line())
        lost[name] = what_is_lost(analysis)
        for measure, lines in found.items():
            by_fold = analysis.fits.validation.run(partial(measure, analysis))
            with warnings.catch_warnings(action="ignore"):  # The imputer may not converge.
                lines += [line | {"table": name} for fold in by_fold for line in fold]
    misses, guesses, asked = map(pd.DataFrame, found.values())
    sums = misses.groupby(["how", "table"], sort=False).sum()
    rates = (100 * sums.missed / sums.high).groupby("how", sort=False)
    print(
        "High cases missed, %:",
        rates.agg(["mean", "max", lambda each: (each > 5).sum()]).round(2),
        sep="\n",
    )
    print(
        (100 * pd.DataFrame(lost).T)
        .pipe(lambda t: pd.concat([t, t.mean().to_frame("mean").T]))
        .round(2)
    )
    by_table = guesses.groupby(["guess", "table"]).agg(
        {"loss": "mean", "missed": "sum", "high": "sum"}
    )
    by_table["missed, %"] = 100 * by_table.missed / by_table.high
    print(by_table[["loss", "missed, %"]].groupby("guess").agg(["mean", "max"]).round(3))
    print(
        "Values asked for, %:",
        (100 * asked.groupby("table").mean())
        .pipe(lambda t: pd.concat([t, t.mean().to_frame("mean").T]))
        .round(1),
        sep="\n",
    )
    speed()


if __name__ == "__main__":
    main()
