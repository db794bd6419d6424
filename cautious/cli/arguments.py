"""The command line's flags. A flag that is not given leaves a workspace's setting alone."""

import re
from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Sequence
from functools import partial
from typing import NoReturn, get_args

from cautious.errors import InputError
from cautious.phrases import listed
from cautious.reading.recipe import Kind
from cautious.reading.typed_lists import parse_labels

COMMANDS = {
    "inspect": "Show how a file was read.",
    "evaluate": "Give cross-validated scores.",
    "predict": "Predict new rows, as CSV.",
    "compare": "Set methods side by side, with rank tests.",
}
_FILE = "a table (CSV, TSV, xlsx, xls, ods, ARFF, Parquet) or a saved workspace"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def with_negative_lists_joined(words: Sequence[str]) -> list[str]:
    """argparse would take the list in `--classes -1,0,1` for a flag."""
    joined: list[str] = []
    for word in words:
        if joined[-1:] in (["--classes"], ["--cut-at"]) and not re.match("--[a-z]", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def dashboard_parser() -> ArgumentParser:
    listing = "\n".join(f"  cautious {name:<9} {about}" for name, about in COMMANDS.items())
    parser = _Parser(
        "cautious",
        description=f"Start the dashboard. Or, without it:\n\n{listing}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help=_FILE)
    parser.add_argument("--port", type=int, metavar="N", help="default: 8501, or the next free one")
    parser.add_argument(
        "--host", metavar="H", help="the address to serve others on; default: this machine only"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    _add_reading(parser)
    _add_model(parser)
    return parser


def command_parser(command: str) -> ArgumentParser:
    parser = _Parser(f"cautious {command}", description=COMMANDS[command])
    if command == "compare":
        parser.add_argument("files", nargs="+", metavar="FILE", help=_FILE)
        parser.add_argument(
            "--methods",
            type=parse_labels,
            metavar="A,B",
            help="like C/F,Cal/F/U,Boost/U, or all; default: the paper's seven",
        )
        parser.add_argument("--jobs", type=int, default=-1, metavar="N", help="default: all cores")
        parser.add_argument("--csv", action="store_true", help="print CSV")
    else:
        parser.add_argument("file", metavar="TRAIN" if command == "predict" else "FILE", help=_FILE)
    if command == "predict":
        parser.add_argument("new", metavar="NEW", help="the rows to predict")
        parser.add_argument("--new-sheet", metavar="NAME", help="the sheet of NEW")
    if command in ("predict", "compare"):
        endings = (".csv", ".json", ".xlsx" if command == "predict" else ".txt")
        parser.add_argument(
            "--output",
            type=partial(_output, endings),
            metavar="FILE",
            help=f"write to a {listed(endings, 'or')} file",
        )
    parser.add_argument("--json", action="store_true", help="print JSON")
    _add_reading(parser)
    _add_model(parser)
    return parser


def _add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading the file").add_argument
    add("--target", metavar="COLUMN", help="default: the last")
    add("--drop", action="append", default=[], metavar="COLUMN", help="leave out; may be repeated")
    add(
        "--keep",
        action="append",
        default=[],
        metavar="COLUMN",
        help="use a date, ID or text that would be left out",
    )
    add(
        "--kind",
        action="append",
        default=[],
        type=_kind,
        metavar="COLUMN=KIND",
        help=f"read a column as {listed(get_args(Kind), 'or')}",
    )
    add("--classes", type=parse_labels, metavar="A,B,C", help="lowest first, as one CSV line")
    add("--cut", type=int, metavar="N", help="cut a numeric target into N classes of equal size")
    add("--cut-at", metavar="20,30,40", help="or cut it at these values")
    add("--weight", metavar="COLUMN", help='counts or survey weights; "" for none')
    add("--weight-kind", choices=["counts", "survey"], help="default: counts, if whole numbers")
    add("--group", metavar="COLUMN", help="rows with the same value share a fold")
    add("--group-identical", action="store_true", default=None, help="identical rows share a fold")
    add("--sheet", metavar="NAME")
    add("--separator", type=lambda text: "\t" if text in ("tab", "\\t") else text, metavar="CHAR")
    add("--encoding", metavar="NAME")
    add("--header-row", type=int, metavar="N", help="from 1; 0 for no header")
    add("--decimal", choices=[".", ","], metavar="MARK", help=". or ,")


def _add_model(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the model").add_argument
    add("--method", choices=["frank-hall", "nested"], help="the decomposition; default: frank-hall")
    add("--learner", choices=["naive", "tree", "calibrated"], help="default: naive")
    add("--tree", choices=["search", "balanced", "chain"], help="the shape, for nested")
    add("--pruning", choices=["cv", "jump", "plateau", "none"], help="for the tree learner")
    add(
        "--rule",
        type=_snake,
        help="maximality (default), interval_dominance, e_admissibility, minimax, utility or "
        "conformal",
    )
    add("--level", type=float, help="for conformal; default: 0.9")
    add("--cost", type=_snake, help="zero_one (default), absolute, squared or underestimate")
    add("--ratio", type=float, help="for underestimate; default: 5")
    add("--s", type=float, help="the caution; default: 2")
    add("--bins", type=int, help="default: 8")
    add("--folds", type=int, help="default: 10")
    add("--seed", type=int, help="default: 0")


def _output(endings: tuple[str, ...], name: str) -> str:
    if re.search(r"\.\w+$", name) and not name.lower().endswith(endings):
        raise ArgumentTypeError(f"the name must end in {listed(endings, 'or')}")
    return name


def _kind(text: str) -> tuple[str, str]:
    name, _, kind = text.rpartition("=")
    if not name or kind not in get_args(Kind):
        raise ArgumentTypeError(f"expected COLUMN={listed(get_args(Kind), 'or')}")
    return name, kind


def _snake(text: str) -> str:
    return text.replace("-", "_")
