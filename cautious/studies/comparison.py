"""Methods side by side on one data set, on the same folds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from cautious.aliases import Progress, no_progress
from cautious.analysis.analysis import Analysis
from cautious.errors import InputError
from cautious.evaluation.scores import Tally, summarise
from cautious.evaluation.significance import paired_p_value
from cautious.evaluation.yardstick import Yardstick
from cautious.notebook_display import Displayed
from cautious.phrases import listed, names
from cautious.reading.recipe import ColumnChoice
from cautious.studies import statements
from cautious.studies.counting import analysis_for, held_out_counts
from cautious.studies.listed_methods import (
    PAPER_METHODS,
    ListedMethod,
    every_method,
    method_by_code,
    options_used,
)
from cautious.studies.outlines import Outline

# A code; or (name, classifier); or (name, classifier, rule).
Method = str | tuple[Any, ...]
# An analysis, or (X, y).
Data = Analysis | tuple[Any, Any]


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Displayed):
    """`scores` has a row for each method, and `by_fold` one for each method and fold.

    `conditions` are the settings that were used, by name; `notes` say what else a reader must know.
    """

    scores: pd.DataFrame
    by_fold: pd.DataFrame
    methods: dict[str, ListedMethod]
    conditions: dict[str, Any]
    notes: tuple[str, ...]
    outline: Outline
    yardstick: Yardstick

    def __repr__(self) -> str:
        score = self.yardstick
        parts = (f"{key} {score.text(self.scores[score.key][key])}" for key in self.ranking)
        return f"<Comparison by {score.title}: {listed(parts)}>"

    def _by_fold(self, score: str) -> pd.DataFrame:
        """A row for each fold and a column for each method."""
        wide = self.by_fold.pivot(index="fold", columns="method", values=score)
        return wide[self.scores.index].reset_index(drop=True).rename_axis(columns=None)

    @property
    def ranking(self) -> list[str]:
        """The best first: by u65 or, under any cost but 0/1, by `set_cost`."""
        score = self.yardstick
        return list((-score.sign * self.scores[score.key]).sort_values(kind="stable").index)

    @property
    def best_of_ours(self) -> str | None:
        """The leading method that the dashboard can adopt."""
        return next((key for key in self.ranking if self.methods[key].as_settings), None)

    def verdict(self, codes: bool = False) -> str:
        """In words; with `codes`, each method's code follows its title."""
        scores, p_value = self.scores[self.yardstick.key][self.ranking], 1.0
        if len(scores) > 1:
            first, second = (
                self._by_fold(self.yardstick.key)[self.ranking[:2]].dropna().to_numpy().T
            )
            p_value = paired_p_value(first - second)
        titled = scores.rename(lambda key: title_of(key, codes))
        return statements.lead(titled, p_value, self.yardstick)


def title_of(key: str, with_code: bool = False) -> str:
    """A method in words. A user's own keeps its name."""
    if (known := every_method().get(key)) is None:
        return key
    return f"{known.title} [{key}]" if with_code else known.title


def compare(
    analysis: Data,
    methods: Sequence[Method] = PAPER_METHODS,
    progress: Progress = no_progress,
    widen: bool = True,
    **changes: Any,
) -> Comparison:
    """Score methods on the same folds.

    Parameters
    ----------
    analysis : an `Analysis`, whose s, cost and folds are used; or a pair (X, y).
    methods : each a code such as "C/F" or "Add/F", or `(name, classifier)` for any scikit-learn
        classifier or pipeline. That answers by its own `predict_set`; else by the utility rule on
        its `predict_proba`; else by `predict`. `(name, classifier, rule)` chooses another rule.
    progress : called with the steps done, and their total.
    widen : without it, bounds are the published formulas' own, also for unfamiliar rows.
    **changes : any settings, as in `Analysis.changed`, such as classes=[...] or folds=5.

    Returns
    -------
    A comparison, with the tables `scores` and `by_fold`, a `ranking` and a `verdict()`.

    >>> from sklearn.naive_bayes import GaussianNB
    >>> X, y = [[k] for k in range(60)], [k // 20 for k in range(60)]
    >>> compare((X, y), ["C/F", ("Bayes", GaussianNB())]).scores.index.tolist()
    ['C/F', 'Bayes']
    """
    analysis = _as_analysis(analysis, changes)
    entries, counts, notes = method_entries(methods), dict[str, Tally](), []
    for at, (key, entry) in enumerate(entries.items()):
        step = share_of(progress, at, len(entries))
        if isinstance(entry, ListedMethod):
            counts[key] = held_out_counts(analysis, entry, step, widen)
        else:
            counts[key], more = entry.counts(analysis, step)
            notes += more
    chosen = {key: getattr(entry, "as_listed", entry) for key, entry in entries.items()}
    fits = {key: analysis_for(analysis, each).fits for key, each in chosen.items()}
    by_subject = [title_of(key) for key, each in fits.items() if each.subjects is not None]
    if by_subject:
        is_all = len(by_subject) == len(fits)
        notes.append(statements.other_folds(by_subject, analysis.copied_share, is_all))
    used = {o.name: value for o, value in options_used(analysis.settings, chosen.values()).items()}
    used["folds"] = max(each.folds.count for each in fits.values())
    cost = analysis.decider.cost
    scores = pd.DataFrame({key: summarise(each, cost) for key, each in counts.items()}).T
    by_fold = pd.concat(
        pd.DataFrame(
            {
                "method": key,
                "fold": range(1, len(each.gaps) + 1),
                "weight": each.class_weights.sum(axis=-1),
                **each.scores(cost),
            }
        )
        for key, each in counts.items()
    )
    return Comparison(
        scores.rename_axis("method"),
        by_fold.reset_index(drop=True),
        chosen,
        used,
        tuple(notes),
        analysis.fits.results.get("outline", lambda: Outline.of(analysis.dataset)),
        analysis.yardstick,
    )


def _as_analysis(data: Data, changes: dict[str, Any]) -> Analysis:
    """Every column of X is a feature, as it would be for an estimator."""
    if isinstance(data, Analysis):
        return data.changed(**changes) if changes else data
    if not isinstance(data, tuple | list) or len(data) != 2:
        raise InputError(f"Give an Analysis, or a pair (X, y); got {type(data).__name__}.")
    from cautious.models.inputs import as_table  # It imports scikit-learn.

    *features, target = (table := as_table(*data)).columns
    columns = tuple(ColumnChoice(name, use=True) for name in features)
    return Analysis.open(table, target=target, columns=columns, weight="", **changes)


def method_entries(methods: Iterable[Method]) -> dict[str, Any]:
    """Each method's `ListedMethod` or `OwnClassifier`, by its code or name."""
    entries: dict[str, Any] = {}
    for method in [methods] if isinstance(methods, str) else methods:
        if isinstance(method, str):
            entries[method] = method_by_code(method)
            continue
        from cautious.studies.own_classifiers import OwnClassifier  # It imports scikit-learn.

        own = OwnClassifier.of(method)
        if own.name in entries or own.name in every_method():
            raise InputError(f"The name {names([own.name])} is taken; choose another.")
        entries[own.name] = own
    if not entries:
        raise InputError("methods is empty: give at least one.")
    return entries


def share_of(progress: Progress, at: int, count: int) -> Progress:
    return lambda done, total: progress(at * total + done, count * total)
