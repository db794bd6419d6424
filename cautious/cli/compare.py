"""`cautious compare`: methods side by side."""

import glob
import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from cautious.cli.arguments import FILE_HELP, add_output
from cautious.cli.flags import add_setting_flags, with_model_flags
from cautious.cli.loading import add_reading_flags, open_analysis
from cautious.cli.output import as_json, progress_lines, tell, write
from cautious.errors import InputError
from cautious.reading.cells import unique_names
from cautious.reading.source import Source
from cautious.reading.typed_lists import parse_labels
from cautious.report.exports import to_csv
from cautious.settings.settings import Settings, to_plain
from cautious.studies import comparison, statements, tables
from cautious.studies.listed_methods import PAPER_METHODS, listed_methods, method_by_code
from cautious.studies.study import Study, study


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=f"{FILE_HELP}; or like *.csv")
    parser.add_argument(
        "--methods",
        type=parse_labels,
        metavar="A,B",
        help="like C/F,Add/F/U,Boost/U, or all; default: the paper's seven",
    )
    parser.add_argument("--jobs", type=int, default=-1, metavar="N", help="default: all cores")
    parser.add_argument("--csv", action="store_true", help="print CSV")
    parser.add_argument(
        "--by-fold", action="store_true", help="print CSV, with a row for each fold"
    )
    parser.add_argument("--latex", action="store_true", help="print a LaTeX table")
    add_output(parser, ".csv", ".json", ".tex", ".txt")
    add_reading_flags(parser)
    add_setting_flags(parser)


def run(options: Namespace) -> int:
    methods = list(
        listed_methods() if options.methods == ("all",) else options.methods or PAPER_METHODS
    )
    try:
        for key in methods:
            method_by_code(key)
    except InputError as error:
        raise InputError(f"--methods: {error}") from error
    if options.method or options.learner or options.rule:
        raise InputError("compare takes --methods, not --method, --learner or --rule.")
    with_model_flags(Settings(), options)  # A bad flag is told once, not once a file.
    files = [path for pattern in options.files for path in _matches(pattern)]
    names = unique_names(Source(Path(path).name, b"").stem for path in files)[0]
    openers = {
        name: partial(open_analysis, str(Path(path).absolute()), options)
        for name, path in zip(names, files, strict=True)
    }
    if len(names) == 1:
        analysis = openers[names[0]]()
        single = comparison.compare(analysis, methods, progress_lines(sys.stderr.isatty()))
        tell(analysis.dataset.notices)
        result = Study.of({names[0]: single}, {})
    else:
        result = study(openers, methods, options.jobs or -1, progress_lines(True))
    tell(f"{name}: {each.outline}" for name, each in result.comparisons.items())
    tell(f"{name}: {why}" for name, why in result.failures.items())
    tell(result.notes)
    if result.results.empty:
        return 2
    write(_study_text(result, options), options.output, files)
    return 0


def _matches(pattern: str) -> list[str]:
    """Windows' shells leave wildcards to the program. With no match, opening names the fault."""
    found = [] if Path(pattern).exists() else sorted(glob.glob(pattern))  # noqa: PTH207
    return [path for path in found if not Path(path).is_dir()] or [pattern]


def _study_text(study: Study, options: Namespace) -> bytes:
    output, test, verdict = (options.output or "").lower(), study.test, study.verdict(codes=True)
    if options.json or output.endswith(".json"):
        return _as_json(study, verdict).encode() + b"\n"
    if options.latex or output.endswith(".tex"):
        return tables.latex_table(study).encode()
    if options.by_fold:
        return to_csv(tables.folds_table(study))
    if options.csv or output.endswith(".csv"):
        return to_csv(tables.scores_table(study))
    score = study.yardstick
    if test is None:
        shown = study.results.set_index(["dataset", "method"])[
            [
                "u65",
                "u65_se",
                "u80",
                "coverage",
                "mean_size",
                "accuracy",
                *["set_cost"] * score.is_cost,
            ]
        ]
        return f"{shown.round(3).to_string()}\n\n{study.conditions}\n{verdict}\n".encode()
    table = study.table(score.key).rename_axis(index=None, columns=score.heading)
    table.loc["mean"] = table.mean()
    table = table.map(score.figure)
    table.loc["mean rank"] = test.mean_ranks.map("{:.2f}".format)
    lines = table.to_string(), "", study.conditions, statements.statistics(test), verdict, ""
    return "\n".join(lines).encode()


def _as_json(study: Study, verdict: str) -> str:
    test = study.test
    tests = test and {
        "mean_ranks": test.mean_ranks.to_dict(),
        "chi2": test.chi2,
        "f": test.f,
        "p_value": test.p_value,
        "critical_difference": test.critical_difference,
    }
    data_sets = {
        name: {
            "target": each.outline.target,
            "classes": list(each.outline.classes),
            "rows": each.outline.rows,
            "settings": to_plain(each.conditions),
        }
        for name, each in study.comparisons.items()
    }
    return as_json(
        {
            "results": study.results.to_dict("records"),
            "rank_test": tests,
            "failures": study.failures,
            "verdict": verdict,
            "data_sets": data_sets,
            "notes": study.notes,
        }
    )
