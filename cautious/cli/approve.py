"""`cautious approve`: one file that answers without the training rows."""

import sys
from argparse import ArgumentParser, Namespace

from cautious.analysis.approved import ApprovedModel, why_not_approvable
from cautious.analysis.approved_file import SUFFIX
from cautious.cli.arguments import FILE_HELP, add_output
from cautious.cli.flags import add_setting_flags
from cautious.cli.loading import add_reading_flags, open_analysis
from cautious.cli.output import check_output, progress_lines, tell, write
from cautious.cli.results import Report, labelled, tell_findings
from cautious.errors import InputError
from cautious.learners.catalogue import RECOMMENDED_LEARNER
from cautious.wording import answers, approved, triage
from cautious.wording.attention import all_findings, triage_findings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    add_output(parser, SUFFIX, required=True)
    parser.add_argument("--purpose", default="", metavar="TEXT", help="what the model is for")
    add_reading_flags(parser)
    add_setting_flags(parser, "triage")


def run(options: Namespace) -> int:
    check_output(options.output, [options.file])
    analysis = open_analysis(options.file, options, RECOMMENDED_LEARNER)
    if reason := why_not_approvable(analysis):
        raise InputError(f"{reason} (--learner {RECOMMENDED_LEARNER})")
    progress = progress_lines(sys.stderr.isatty())
    model = ApprovedModel.of(analysis, options.purpose, progress)
    write(model.source.content, options.output, [options.file])

    report, scores = Report(), model.scores()
    report.add(
        f"Approved as {model.fingerprint}, in {options.output}.",
        fingerprint=model.fingerprint,
        output=options.output,
    )
    report.add(labelled(answers.settings_lines(model.settings)), learner=model.learner.name)
    report.add(answers.scores_sentence(scores, len(model.classes)), scores=scores)
    if record := model.triage:
        policy = triage.policy_sentence(record, model.classes)
        report.add(f"{triage.headline(record)}\n{policy}", **record.shares())
    report.add(" ".join([*approved.reveals(model), approved.FINGERPRINT_NOTE]))
    report.emit(options.json)

    tell([*analysis.dataset.notices, *analysis.resets, *approved.exposures(analysis)])
    if record:
        tell(triage.shortage_sentences(record))
        tell_findings(analysis, triage_findings(analysis))
    tell_findings(analysis, all_findings(analysis, progress))
    return 0
