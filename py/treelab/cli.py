"""The `treelab` command."""

import argparse
import io
import sys
from pathlib import Path
from typing import NoReturn

from treelab.checks import check_whole
from treelab.commands.export import export_site
from treelab.commands.fit import fit
from treelab.commands.serve import serve
from treelab.data.readers.kinds import KINDS
from treelab.errors import InputError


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
    serve(site_folder(), options.host, port, sys.stdout.isatty() and not options.no_browser)


def _export(options: argparse.Namespace) -> None:
    export_site(site_folder(), options.folder)
    print(f"Wrote the site to {options.folder}. Upload that whole folder to any web host.")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="treelab", description="A lab for decision trees.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serving = commands.add_parser("serve", help="open the lab in a browser")
    serving.add_argument("--port", type=int, default=8000, help="default: 8000")
    serving.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
    serving.add_argument("--no-browser", action="store_true", help="only print the address")
    serving.set_defaults(run=_serve)

    exporting = commands.add_parser("export", help="write the lab as a static site")
    exporting.add_argument("folder", type=Path, metavar="DIR")
    exporting.set_defaults(run=_export)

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
