"""The `treelab` command."""

import argparse
import sys
from pathlib import Path

from treelab.checks import check_whole
from treelab.serving import serve


def site_folder() -> Path:
    """Return the finished site: inside an installed package, or `dist/` in a checkout."""
    here = Path(__file__).parent
    for folder in (here / "site", here.parents[1] / "dist"):
        if (folder / "embed.js").exists():
            return folder
    raise ValueError("This copy of treelab has no site. Run ./build.sh in a checkout to make one.")


def _serve(options: argparse.Namespace) -> None:
    port = check_whole("--port", options.port, 0, 65535)
    serve(site_folder(), options.host, port, sys.stdout.isatty() and not options.no_browser)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="treelab", description="A lab for decision trees.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serving = commands.add_parser("serve", help="open the lab in a browser")
    serving.add_argument("--port", type=int, default=8000, help="default: 8000")
    serving.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
    serving.add_argument("--no-browser", action="store_true", help="only print the address")
    serving.set_defaults(run=_serve)
    return parser


def main(arguments: list[str] | None = None) -> None:
    """Run a command. Bad input ends it with one line and a non-zero status."""
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except (ValueError, OSError) as problem:
        sys.exit(f"treelab: {problem}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
