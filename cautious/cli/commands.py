"""The commands. Results go to standard output, and all else to standard error."""

import codecs
import json
import math
import sys
from argparse import Namespace
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from cautious.aliases import Progress
from cautious.analysis.settings import Settings
from cautious.analysis.store import Store
from cautious.cli.loading import load_file, open_analysis, with_model_flags
from cautious.errors import InputError, check_choice
from cautious.phrases import amount, counted, quoted
from cautious.reading.cells import unique_names
from cautious.reading.source import Source
from cautious.report.exports import to_csv, to_xlsx
from cautious.studies import comparison
from cautious.studies.contenders import CONTENDERS, PAPER_METHODS
from cautious.wording import answers as wording
from cautious.wording import predicted


def inspect(options: Namespace) -> int:
    store = Store()
    source, settings = load_file(options.file, options, store)
    dataset = store.dataset(source, settings.recipe)
    counts = [int(c) if c % 1 == 0 else round(c, 3) for c in dataset.class_weights.tolist()]
    if options.json:
        return _emit(
            _json(
                {
                    "rows": len(dataset),
                    "features": dataset.kinds,
                    "target": dataset.target.name,
                    "classes": dataset.classes,
                    "class_counts": counts,
                    "order_is_certain": dataset.order_is_certain,
                    "notices": dataset.notices,
                }
            )
        )
    _tell(dataset.notices)
    order = "lowest first" if dataset.order_is_certain else "in no known order: give --classes"
    reading = vars(dataset.table.reading).items()
    lines = [
        f"Read with {', '.join(f'{key} {value!r}' for key, value in reading if value is not None)}",
        f"{counted(len(dataset), 'row')}. Target: {dataset.target.name}",
        f"Classes, {order}:",
    ]
    lines += [
        f"  {amount(count):>9}  {name}" for name, count in zip(dataset.classes, counts, strict=True)
    ]
    lines += ["Features:", *(f"  {kind:>9}  {name}" for name, kind in dataset.kinds.items())]
    return _emit("\n".join(lines))


def evaluate(options: Namespace) -> int:
    analysis = open_analysis(options.file, options)
    scores = analysis.scores(_progress(sys.stderr.isatty()), all_rows=True)
    _tell([*analysis.dataset.notices, *analysis.resets])
    if analysis.settings.decision.cost != "zero_one":
        _tell(["u65 and u80 ignore the cost; it only shapes the sets."])
    if options.json:
        return _emit(_json(scores))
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
    return _emit("\n".join(lines))


def predict(options: Namespace) -> int:
    analysis = open_analysis(options.file, options)
    result = analysis.predict(options.new, options.new_sheet)
    output = (options.output or "").lower()
    if output.endswith(".xlsx"):
        content = to_xlsx(result.table, result.own_columns)
    elif options.json or output.endswith(".json"):
        content = _json(result.table.to_dict("records")).encode() + b"\n"
    else:
        content = to_csv(result.table)
        # Without the mark, Excel garbles accents.
        content = codecs.BOM_UTF8 + content if output and not content.isascii() else content
    _write(content, options.output, [options.file, options.new])
    _tell([*analysis.dataset.notices, *analysis.resets, *result.notices])
    if result.scores:
        _tell([predicted.scored_sentence(result)])
    return 0


def compare(options: Namespace) -> int:
    methods = (
        list(CONTENDERS)
        if options.methods == ("all",)
        else list(dict.fromkeys(options.methods or PAPER_METHODS))
    )
    for key in methods:
        check_choice("--methods", key, CONTENDERS)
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
        single = comparison.compare(analysis, methods, _progress(sys.stderr.isatty()))
        _tell(analysis.dataset.notices)
        study, verdict = (
            comparison.Study(single.scores.reset_index().assign(dataset=names[0]), {}),
            single.verdict(),
        )
    else:
        study = comparison.study(openers, methods, options.jobs or -1, _progress(True))
        _tell(f"{name}: {why}" for name, why in study.failures.items())
        if study.results.empty:
            return 2
        verdict = study.verdict()
    _write(_study_text(study, verdict, options), options.output, options.files)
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
        return _json(everything).encode() + b"\n"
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


def _json(value: Any) -> str:
    def finite(item: Any) -> Any:
        if isinstance(item, dict):
            return {key: finite(each) for key, each in item.items()}
        if isinstance(item, list):
            return [finite(each) for each in item]
        return None if isinstance(item, float) and not math.isfinite(item) else item

    return json.dumps(finite(value), indent=1)


def _emit(text: str) -> int:
    _write(f"{text}\n".encode(), None, [])
    return 0


def _write(content: bytes, output: str | None, inputs: list[str]) -> None:
    if output is None:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    if Path(output).resolve() in [Path(path).resolve() for path in inputs]:
        raise InputError(f"{quoted(output)} is an input file; choose another name for --output.")
    try:
        Path(output).write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write {quoted(output)}: {error.strerror}.") from error


def _tell(notices: Iterable[str]) -> None:
    for notice in notices:
        print(notice, file=sys.stderr)


def _progress(shown: bool) -> Progress:
    def show(done: int, total: int) -> None:
        if shown:
            print(
                f"{done} of {total} done",
                end="\r" if sys.stderr.isatty() else "\n",
                file=sys.stderr,
            )

    return show
