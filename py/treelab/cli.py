"""The `treelab` command."""

import argparse
import io
import sys
from pathlib import Path
from typing import NoReturn

from treelab.checks import check_whole
from treelab.commands.check import check
from treelab.commands.class_files import ClassFiles
from treelab.commands.export import export
from treelab.commands.fit import fit
from treelab.commands.grade import grade, key
from treelab.commands.new import new
from treelab.commands.serve import serve
from treelab.data.readers.kinds import KINDS
from treelab.errors import InputError
from treelab.version import __version__


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def site_folder() -> Path:
    """Return the finished site: inside an installed package, or `dist/` in a checkout."""
    here = Path(__file__).parent
    for folder in (here / "site", here.parents[1] / "dist"):
        if (folder / "embed.js").exists():
            return folder
    raise InputError("This copy of treelab has no site. Run ./build.sh in a checkout to make one.")


def _serve(options: argparse.Namespace) -> None:
    port = check_whole("--port", options.port, 0, 65535)
    opens_browser = sys.stdout.isatty() and not options.no_browser
    serve(site_folder(), _class_files(options), options.host, port, opens_browser)


def _export(options: argparse.Namespace) -> None:
    export(site_folder(), options.folder, _class_files(options), options.scorm)


def _class_files(options: argparse.Namespace) -> ClassFiles:
    return ClassFiles(list(dict.fromkeys(options.lesson)), options.data)


def _add_files(parser: argparse.ArgumentParser, option: str, about: str) -> None:
    about += "; may be repeated"
    parser.add_argument(option, type=Path, action="append", default=[], metavar="FILE", help=about)


def _add_lesson_commands(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    writing = commands.add_parser("new", help="write a lesson to start from")
    writing.add_argument("file", type=Path, nargs="?", metavar="FILE", help="such as hw3.toml")
    writing.add_argument(
        "--from",
        dest="original",
        default="example",
        metavar="NAME",
        help="copy a lab's lesson, such as prune; or lecture-1, homework-1 and the like",
    )
    writing.set_defaults(run=new)

    checking = commands.add_parser("check", help="run every step, and report any fault")
    checking.add_argument("files", type=Path, nargs="+", metavar="FILE")
    checking.add_argument(
        "--students", type=int, default=12, metavar="N", help="to try it as; default: 12"
    )
    checking.set_defaults(run=check)

    solving = commands.add_parser("key", help="print a student's right answers, as CSV")
    solving.add_argument("file", type=Path, metavar="FILE")
    solving.add_argument("--student", metavar="ID", help="needed if the lesson is personal")
    solving.set_defaults(run=key)

    grading = commands.add_parser("grade", help="print a class's marks, as CSV")
    grading.add_argument("file", type=Path, metavar="FILE")
    grading.add_argument(
        "paths", type=Path, nargs="+", metavar="PATH", help="a hand-in, a folder or a zip"
    )
    grading.set_defaults(run=grade)

    for each in (solving, grading):
        each.add_argument("--output", type=Path, metavar="CSV", help="write a file, for Excel")
    for each in (checking, solving, grading):
        _add_files(each, "--data", "a data file that does not lie beside the lesson")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="treelab", description="A lab for decision trees.")
    parser.add_argument("--version", action="version", version=f"treelab {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serving = commands.add_parser("serve", help="open the lab in a browser")
    serving.add_argument("--port", type=int, default=8000, help="default: 8000")
    serving.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
    serving.add_argument("--no-browser", action="store_true", help="only print the address")
    serving.set_defaults(run=_serve)

    exporting = commands.add_parser("export", help="write the lab as a static site")
    exporting.add_argument("folder", type=Path, metavar="DIR")
    exporting.add_argument(
        "--scorm", action="store_true", help="write one practice lesson as a SCORM 1.2 zip"
    )
    exporting.set_defaults(run=_export)

    for each in (serving, exporting):
        _add_files(each, "--lesson", "a lesson of your own, with the data files that it names")
        _add_files(each, "--data", "a data file for the class")

    _add_lesson_commands(commands.add_parser("lesson", help="write, check and mark lessons"))

    fitting = commands.add_parser("fit", help="print the cross-validated tree of a table")
    fitting.add_argument("file", metavar="FILE", help="CSV, a workbook or ARFF; may be zipped")
    fitting.add_argument("--target", required=True, metavar="COLUMN", help="the column to predict")
    fitting.add_argument("--max-depth", type=int, metavar="N", help="default: no limit")
    fitting.add_argument("--task", choices=("numbers", "classes"), help="default: guessed")
    fitting.add_argument(
        "--drop", action="append", default=[], metavar="COLUMN", help="leave a column out"
    )
    fitting.add_argument(
        "--copies",
        choices=("yes", "no"),
        help="are identical rows copies? default: guessed",
    )
    fitting.add_argument("--seed", type=int, default=1, help="for the folds; default: 1")
    fitting.add_argument("--sheet", metavar="NAME", help="default: the first with a table")
    fitting.add_argument(
        "--separator", metavar="CHARACTER", help="or tab, or none; default: guessed"
    )
    fitting.add_argument("--encoding", metavar="NAME", help="such as cp1250; default: guessed")
    fitting.add_argument(
        "--header", choices=("yes", "no"), help="is there a line of names? default: guessed"
    )
    fitting.add_argument(
        "--kind",
        nargs=2,
        action="append",
        default=[],
        metavar=("COLUMN", "KIND"),
        help=f"correct a guess; KIND is one of: {'; '.join(KINDS)}",
    )
    fitting.set_defaults(run=fit)
    return parser


def main(arguments: list[str] | None = None) -> None:
    """Run a command. Bad input ends it with one line and a non-zero status."""
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may lack some letters of a label
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options.run(options)
    except (InputError, OSError) as problem:
        sys.exit(f"treelab: {problem}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
