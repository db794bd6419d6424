"""A study's scores in the shapes that go into a paper."""

from collections.abc import Iterable

import pandas as pd

from cautious.settings.settings import option_named
from cautious.studies import statements
from cautious.studies.comparison import title_of
from cautious.studies.study import Study

_LATEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "[": "{[}",
        "*": "{*}",
        "²": "$^2$",
        "“": "``",
        "”": "''",
        "…": r"\ldots{}",
    }
)


def scores_table(study: Study) -> pd.DataFrame:
    """A row for each data set and method, unrounded, with standard errors and the settings."""
    return _with_context(study.results.set_index(["dataset", "method"]).reset_index(), study)


def folds_table(study: Study) -> pd.DataFrame:
    """A row for each fold. A score such as u65 is their mean, weighted by `weight`."""
    tables = {name: each.by_fold for name, each in study.comparisons.items()}
    return _with_context(pd.concat(tables, names=["dataset"]).reset_index(0), study)


def latex_table(study: Study) -> str:
    """u65 or the cost, with its standard error and the best in bold. It needs booktabs."""
    score, test = study.yardstick, study.test
    values, errors = study.table(score.key), study.table(f"{score.key}_se")
    cells = values.map(score.figure) + r" \pm " + errors.map(score.figure)
    is_best = (score.sign * values).eq((score.sign * values).max(axis=1), axis=0)
    cells = "$" + cells.mask(is_best, r"\mathbf{" + cells + "}") + "$"
    caption = [f"Held-out {score.heading}, with one standard error. The best is in bold."]
    if len(values) == 1:
        cells = cells.T.rename(index=title_of)
    else:
        caption.append(
            "; ".join(f"{key}: {title_of(key)}" for key in values if title_of(key) != key)
        )
        caption[-1] += "." if caption[-1] else ""
    caption += [study.conditions, *study.notes, statements.statistics(test) if test else ""]
    lines = [_line("", map(_escaped, cells.columns)), r"\midrule"]
    lines += [_line(name, row) for name, row in cells.iterrows()]
    if test is not None:
        lines += [
            r"\midrule",
            _line("Mean", values.mean().map(score.figure)),
            _line("Mean rank", test.ranks.mean().map("{:.2f}".format)),
        ]
    return "\n".join(
        [
            r"% Needs \usepackage{booktabs}.",
            r"\begin{table}",
            r"\centering",
            rf"\caption{{{_escaped(' '.join(filter(None, caption)))}}}",
            rf"\begin{{tabular}}{{l{'r' * len(cells.columns)}}}",
            r"\toprule",
            *lines,
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{table}",
            "",
        ]
    )


def _with_context(table: pd.DataFrame, study: Study) -> pd.DataFrame:
    """The released columns stay first."""
    table = table.assign(title=table.method.map({key: title_of(key) for key in set(table.method)}))
    context = {
        name: {
            "target": each.outline.target,
            "classes": len(each.outline.classes),
            "rows": each.outline.rows,
        }
        | {
            key: value if option_named(key).is_scalar else option_named(key).text(value)
            for key, value in each.conditions.items()
        }
        for name, each in study.comparisons.items()
    }
    return table.join(pd.DataFrame.from_dict(context, "index"), on="dataset") if context else table


def _line(name: object, cells: Iterable[str]) -> str:
    return " & ".join([_escaped(name), *cells]) + r" \\"


def _escaped(text: object) -> str:
    return " ".join(str(text).split()).translate(_LATEX)
