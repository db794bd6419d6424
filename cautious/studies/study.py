"""The same methods across many data sets, with rank tests."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd
from joblib import Parallel, delayed

from cautious.aliases import Progress, no_progress
from cautious.errors import InputError
from cautious.evaluation.significance import RankTest, rank_test
from cautious.evaluation.yardstick import U65, Yardstick
from cautious.notebook_display import Displayed
from cautious.phrases import counted
from cautious.studies import statements
from cautious.studies.comparison import (
    Comparison,
    Data,
    Method,
    compare,
    method_entries,
    share_of,
    title_of,
)
from cautious.studies.listed_methods import (
    PAPER_METHODS,
)
from cautious.studies.outlines import twins


@dataclass(frozen=True, eq=False, repr=False)
class Study(Displayed):
    """`results` has a row for each data set and method. `failures` says why a data set has none.

    A stored run has only its results, and no `comparisons`.
    """

    results: pd.DataFrame
    failures: dict[str, str]
    comparisons: dict[str, Comparison] = field(default_factory=dict)

    @classmethod
    def of(cls, comparisons: dict[str, Comparison], failures: dict[str, str]) -> "Study":
        tables = {name: each.scores for name, each in comparisons.items()}
        results = pd.concat(tables, names=["dataset"]).reset_index() if tables else pd.DataFrame()
        return cls(results, failures, comparisons)

    def __repr__(self) -> str:
        count = self.results.dataset.nunique() if len(self.results) else 0
        return f"<Study of {counted(count, 'data set')}; {len(self.failures)} failed>"

    def table(self, score: str = "u65") -> pd.DataFrame:
        """A row for each data set and a column for each method, in the order given."""
        wide = self.results.pivot(index="dataset", columns="method", values=score)
        return wide.loc[self.results.dataset.unique(), self.results.method.unique()]

    @property
    def yardstick(self) -> Yardstick:
        """The cost, if any data set has its own. Under the 0/1 cost the two rank alike."""
        own = (each.yardstick for each in self.comparisons.values())
        return next((each for each in own if each.is_cost), U65)

    @cached_property
    def test(self) -> RankTest | None:
        """None with fewer than two data sets or methods."""
        if not len(self.results) or min(self.table().shape) < 2:
            return None
        return rank_test(self.yardstick.sign * self.table(self.yardstick.key))

    def verdict(self, codes: bool = False) -> str:
        """In words; with `codes`, each method's code follows its title."""
        if self.test is not None:
            return statements.ranks(self.test, lambda key: title_of(key, codes))
        if len(self.comparisons) == 1:
            return next(iter(self.comparisons.values())).verdict(codes)
        return "Rank tests need at least two data sets and two methods."

    @property
    def conditions(self) -> str:
        """s, cost, folds and seed, and any other setting that was used and is not the default."""
        return statements.conditions_by_set(
            {name: each.conditions for name, each in self.comparisons.items()}
        )

    @property
    def notes(self) -> list[str]:
        """What a reader must know: sets that are in twice, and each comparison's own notes."""
        outlines = {name: each.outline for name, each in self.comparisons.items()}
        own = [
            f"{name}: {note}" if len(outlines) > 1 else note
            for name, each in self.comparisons.items()
            for note in each.notes
        ]
        return [*map(statements.in_twice, twins(outlines)), *own]


def study(
    openers: Mapping[str, Data | Callable[[], Data]],
    methods: Sequence[Method] = PAPER_METHODS,
    n_jobs: int = 1,
    progress: Progress = no_progress,
    widen: bool = True,
) -> Study:
    """Compare on each data set. One that cannot be opened is reported and costs no other.

    Parameters
    ----------
    openers : by name, an `Analysis`, a pair (X, y), or a function that gives one.
    methods, progress, widen : as for `compare`.
    n_jobs : how many processes to use, if all the openers are functions.

    Returns
    -------
    A study, with `results`, `table(score)`, a rank `test`, a `verdict()` and any `failures`.

    >>> from cautious import Analysis
    >>> samples = {key: Analysis.sample(key) for key in ("concrete", "red_wine")}
    >>> study(samples, ["C/F"]).table().shape
    (2, 1)
    """
    method_entries(methods)
    # In one process, progress is told fold by fold, which is also when a run can be stopped.
    # An open analysis holds locks, and so cannot go to another process.
    inline = n_jobs == 1 or len(openers) == 1 or not all(map(callable, openers.values()))
    jobs = [
        delayed(_compare_one)(
            name,
            opener,
            methods,
            share_of(progress, at, len(openers)) if inline else no_progress,
            widen,
        )
        for at, (name, opener) in enumerate(openers.items())
    ]
    finished = {}
    for name, result in Parallel(1 if inline else n_jobs, return_as="generator_unordered")(jobs):
        finished[name] = result
        if not inline:
            progress(len(finished), len(openers))
    done = {name: finished[name] for name in openers if not isinstance(finished[name], str)}
    return Study.of(done, {name: finished[name] for name in openers if name not in done})


def _compare_one(
    name: str,
    opener: Data | Callable[[], Data],
    methods: Sequence[Method],
    progress: Progress,
    widen: bool,
) -> tuple[str, Comparison | str]:
    try:
        return name, compare(opener() if callable(opener) else opener, methods, progress, widen)
    except InputError as error:
        return name, str(error)
