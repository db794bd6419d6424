"""`cautious compare`: methods side by side."""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from cautious.analysis.settings import Settings
from cautious.cli.arguments import FILE_HELP, add_output
from cautious.cli.flags import add_setting_flags, with_model_flags
from cautious.cli.loading import add_reading_flags, open_analysis
from cautious.cli.output import as_json, progress_lines, tell, write
from cautious.errors import InputError, check_choice
from cautious.reading.cells import unique_names
from cautious.reading.source import Source
from cautious.reading.typed_lists import parse_labels
from cautious.report.exports import to_csv
from cautious.studies import comparison
from cautious.studies.contenders import PAPER_METHODS, contenders


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=FILE_HELP)
    parser.add_argument(
        "--methods",
        type=parse_labels,
        metavar="A,B",
        help="like C/F,Cal/F/U,Boost/U, or all; default: the paper's seven",
    )
    parser.add_argument("--jobs", type=int, default=-1, metavar="N", help="default: all cores")
    parser.add_argument("--csv", action="store_true", help="print CSV")
    add_output(parser, ".csv", ".json", ".txt")
    add_reading_flags(parser)
    add_setting_flags(parser)


def run(options: Namespace) -> int:
    methods = (
        list(contenders())
        if options.methods == ("all",)
        else list(dict.fromkeys(options.methods or PAPER_METHODS))
    )
    for key in methods:
        check_choice("--methods", key, contenders())
    if options.method or options.learner or options.rule:
        raise InputError("compare takes --methods, not --method, --learner or --rule.")
    with_model_flags(Settings(), options)  # A bad flag is told once, not once a file.
    names = unique_names(Source(Path(path).name, b"").stem for path in options.files)[0]
    openers = {
        name: partial(open_analysis, str(Path(path).absolute()), options)
        for name, path in zip(names, options.files, strict=True)
    }
    if len(names) == 1:
        analysis = openers[names[0]]()
        single = comparison.compare(analysis, methods, progress_lines(sys.stderr.isatty()))
        tell(analysis.dataset.notices)
        study, verdict = (
            comparison.Study(single.scores.reset_index().assign(dataset=names[0]), {}),
            single.verdict(),
        )
    else:
        study = comparison.study(openers, methods, options.jobs or -1, progress_lines(True))
        tell(f"{name}: {why}" for name, why in study.failures.items())
        if study.results.empty:
            return 2
        verdict = study.verdict()
    write(_study_text(study, verdict, options), options.output, options.files)
    return 0


def _study_text(study: comparison.Study, verdict: str, options: Namespace) -> bytes:
    output, test = (options.output or "").lower(), study.test
    results = study.results.set_index(["dataset", "method"]).reset_index()
    if options.json or output.endswith(".json"):
        tests = test and {
            "mean_ranks": test.mean_ranks.to_dict(),
            "chi2": test.chi2,
            "f": test.f,
            "p_value": test.p_value,
            "critical_difference": test.critical_difference,
        }
        everything = {
            "results": results.to_dict("records"),
            "rank_test": tests,
            "failures": study.failures,
            "verdict": verdict,
        }
        return as_json(everything).encode() + b"\n"
    if options.csv or output.endswith(".csv"):
        return to_csv(results)
    if test is None:
        shown = results.set_index(["dataset", "method"])[
            ["u65", "u65_se", "u80", "coverage", "mean_size", "accuracy"]
        ]
        return f"{shown.round(3).to_string()}\n\n{verdict}\n".encode()
    table = (100 * study.table()).round(1).rename_axis(index=None, columns="u65, %")
    table.loc["mean"], table.loc["mean rank"] = table.mean().round(1), test.mean_ranks.round(2)
    return f"{table.to_string()}\n\n{comparison.statistics_text(test)}\n{verdict}\n".encode()
