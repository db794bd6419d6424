"""`cautious predict`: the sets for new rows."""

import codecs
from argparse import ArgumentParser, Namespace

from cautious.cli.arguments import FILE_HELP, add_output
from cautious.cli.flags import add_setting_flags
from cautious.cli.loading import add_reading_flags, open_analysis
from cautious.cli.output import as_json, tell, write
from cautious.report.exports import to_csv, to_xlsx
from cautious.wording import predicted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="TRAIN", help=FILE_HELP)
    parser.add_argument("new", metavar="NEW", help="the rows to predict")
    parser.add_argument("--new-sheet", metavar="NAME", help="the sheet of NEW")
    add_output(parser, ".csv", ".json", ".xlsx")
    add_reading_flags(parser)
    add_setting_flags(parser, "triage")


def run(options: Namespace) -> int:
    analysis = open_analysis(options.file, options)
    result = analysis.predict(options.new, options.new_sheet)
    output = (options.output or "").lower()
    if output.endswith(".xlsx"):
        content = to_xlsx(result.table, result.own_columns)
    elif options.json or output.endswith(".json"):
        content = as_json(result.table.to_dict("records")).encode() + b"\n"
    else:
        content = to_csv(result.table)
        # Without the mark, Excel garbles accents.
        content = codecs.BOM_UTF8 + content if output and not content.isascii() else content
    write(content, options.output, [options.file, options.new])
    tell([*analysis.dataset.notices, *analysis.resets, *result.notices])
    if result.scores:
        tell([predicted.scored_sentence(result)])
    return 0
