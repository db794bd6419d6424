"""Methods side by side, on one data set or across many."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd
from joblib import Parallel, delayed

from cautious.aliases import Progress, no_progress
from cautious.analysis.analysis import Analysis
from cautious.analysis.settings import Settings
from cautious.analysis.store import Store
from cautious.analysis.workspace import load
from cautious.data.samples import SAMPLES, sample_key
from cautious.errors import InputError, check_choice
from cautious.evaluation.scores import summarise
from cautious.evaluation.significance import SIGNIFICANCE, RankTest, paired_p_value, rank_test
from cautious.reading.recipe import Classes, Recipe
from cautious.reading.source import Source
from cautious.studies.contenders import PAPER_METHODS, contenders, held_out_counts


@dataclass(frozen=True, eq=False)
class Comparison:
    """`scores` has a row for each method, and `fold_u65` a column."""

    scores: pd.DataFrame
    fold_u65: pd.DataFrame

    @property
    def ranking(self) -> list[str]:
        return list(self.scores.u65.sort_values(ascending=False, kind="stable").index)

    @property
    def best_of_ours(self) -> str | None:
        """The leading method that the dashboard can adopt."""
        return next((key for key in self.ranking if contenders()[key].as_settings), None)

    def verdict(self) -> str:
        first, *others = self.ranking
        lead = f"{contenders()[first].title} ({first})"
        score = f"a u65 of {self.scores.u65[first]:.1%}"
        if not others:
            return f"{lead} has {score}."
        gap = 100 * (self.scores.u65[first] - self.scores.u65[others[0]])
        p_value = paired_p_value((self.fold_u65[first] - self.fold_u65[others[0]]).to_numpy())
        judgement = "more than noise" if p_value < SIGNIFICANCE else "within the noise"
        return (
            f"{lead} leads with {score}; its {gap:.1f} points over {others[0]} are {judgement} "
            f"({p_text(p_value)})."
        )


def p_text(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.2g}"


def statistics_text(test: RankTest) -> str:
    return (
        f"Friedman: chi² = {test.chi2:.2f}, F = {test.f:.1f}, {p_text(test.p_value)}. "
        f"Nemenyi: critical difference {test.critical_difference:.2f}."
    )


def compare(
    analysis: Analysis, methods: Sequence[str] = PAPER_METHODS, progress: Progress = no_progress
) -> Comparison:
    """Score methods on the analysis's folds, with its s, cost, bins and level."""
    scores, fold_u65, cost = {}, {}, analysis.decider.cost
    for at, key in enumerate(methods):
        check_choice("method", key, contenders())

        def step(done: int, total: int, at: int = at) -> None:
            progress(at * total + done, len(methods) * total)

        counts = held_out_counts(analysis, contenders()[key], step)
        scores[key], fold_u65[key] = summarise(counts, cost), counts.scores(cost)["u65"]
    return Comparison(pd.DataFrame(scores).T.rename_axis("method"), pd.DataFrame(fold_u65))


@dataclass(frozen=True, eq=False)
class Study:
    """`results` has a row for each data set and method. `failures` says why a data set has none."""

    results: pd.DataFrame
    failures: dict[str, str]

    def table(self, score: str = "u65") -> pd.DataFrame:
        """A row for each data set and a column for each method, in the order given."""
        wide = self.results.pivot(index="dataset", columns="method", values=score)
        return wide.loc[self.results.dataset.unique(), self.results.method.unique()]

    @cached_property
    def test(self) -> RankTest | None:
        """None with fewer than two data sets or methods."""
        return (
            rank_test(self.table()) if len(self.results) and min(self.table().shape) > 1 else None
        )

    def verdict(self) -> str:
        if self.test is None:
            return "Rank tests need at least two data sets and two methods."
        test, means = self.test, self.test.mean_ranks
        lead = (
            f"{means.index[0]} has the best mean rank over {len(test.ranks)} data sets, "
            f"{means.iloc[0]:.2f}"
        )
        if test.p_value >= SIGNIFICANCE:
            return (
                f"{lead}, but the Friedman test finds no real difference ({p_text(test.p_value)})."
            )
        behind = list(means.index[means - means.iloc[0] >= test.critical_difference])
        clear = (
            f"It is clearly ahead of {', '.join(behind)}"
            if behind
            else "No one method is clearly behind it"
        )
        return f"{lead}. {clear} (Friedman {p_text(test.p_value)}, then Nemenyi)."


def study(
    openers: Mapping[str, Callable[[], Analysis]],
    methods: Sequence[str] = PAPER_METHODS,
    n_jobs: int = 1,
    progress: Progress = no_progress,
) -> Study:
    """Compare on each data set. One that cannot be opened is reported and costs no other."""
    # In one process, progress is told fold by fold, which is also when a run can be stopped.
    inline, count = n_jobs == 1 or len(openers) == 1, len(openers)

    def step(at: int) -> Progress:
        return (
            (lambda done, total: progress(at * total + done, count * total))
            if inline
            else no_progress
        )

    jobs = [
        delayed(_compare_one)(name, opener, methods, step(at))
        for at, (name, opener) in enumerate(openers.items())
    ]
    finished = {}
    for name, result in Parallel(1 if inline else n_jobs, return_as="generator_unordered")(jobs):
        finished[name] = result
        if not inline:
            progress(len(finished), count)
    tables = {name: finished[name] for name in openers if not isinstance(finished[name], str)}
    results = pd.concat(tables, names=["dataset"]).reset_index() if tables else pd.DataFrame()
    return Study(results, {name: finished[name] for name in openers if name not in tables})


def open_for_study(file: Source, settings: Settings, classes: int) -> Analysis:
    """A sample, table or workspace under the study's settings, a numeric target cut as asked."""
    store, key = Store(), sample_key(file)
    source, saved = load(file, store)
    recipe = saved.recipe if saved else SAMPLES[key].recipe if key else Recipe()
    if store.dataset(source, recipe).target.cuts is not None and recipe.classes.cut_at is None:
        recipe = replace(recipe, classes=Classes(cut=classes))
    return Analysis(source, replace(settings, recipe=recipe), store)


def _compare_one(
    name: str, opener: Callable[[], Analysis], methods: Sequence[str], progress: Progress
) -> tuple[str, pd.DataFrame | str]:
    try:
        return name, compare(opener(), methods, progress).scores
    except InputError as error:
        return name, str(error)
