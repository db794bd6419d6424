"""`cautious evaluate`: cross-validated scores."""

import sys
from argparse import ArgumentParser, Namespace

from cautious.cli.arguments import FILE_HELP
from cautious.cli.flags import add_setting_flags
from cautious.cli.loading import add_reading_flags, open_analysis
from cautious.cli.output import as_json, emit, progress_lines, tell
from cautious.wording import answers as wording


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    add_reading_flags(parser)
    add_setting_flags(parser, "checks")


def run(options: Namespace) -> int:
    analysis = open_analysis(options.file, options)
    scores = analysis.scores(progress_lines(sys.stderr.isatty()), all_rows=True)
    tell([*analysis.dataset.notices, *analysis.resets])
    tell([wording.cost_sentence(analysis.decider)])
    if options.json:
        return emit(as_json(scores))
    lines = [
        f"{name + ':':<24}{value}"
        for name, value in wording.settings_lines(analysis.settings).items()
    ]
    lines += [
        "",
        *(
            f"{title + ':':<24}{wording.score_text(name, scores[name])}"
            for name, (title, _) in wording.SCORE_TITLES.items()
        ),
    ]
    return emit("\n".join(lines))
