"""Serving the finished site, with WhiteNoise on Waitress."""

import errno
import gzip
import logging
import re
import shutil
import signal
import tempfile
import webbrowser
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from treelab.errors import InputError

COMPRESSIBLE = (".html", ".js", ".css", ".svg", ".json", ".txt", ".csv", ".tsv")


def serve(site: Path, host: str, port: int, open_browser: bool) -> None:
    """Serve a copy of a folder until interrupted, so that a rebuild cannot mix two versions."""
    from waitress import create_server
    from whitenoise import WhiteNoise

    _interrupt_on_termination()
    with tempfile.TemporaryDirectory(prefix="treelab-") as copy:
        shutil.copytree(site, copy, dirs_exist_ok=True)
        for file in [file for file in Path(copy).rglob("*") if file.suffix in COMPRESSIBLE]:
            Path(f"{file}.gz").write_bytes(gzip.compress(file.read_bytes()))
        files = WhiteNoise(
            _not_found,
            root=copy,
            index_file=True,
            max_age=0,
            immutable_file_test=lambda _, url: bool(re.match("/assets/", url)),
        )
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a class is meant to queue
        try:
            server = create_server(files, host=host, port=port, connection_limit=400)
        except OSError as problem:
            if problem.errno == errno.EADDRINUSE:
                raise InputError(f"Port {port} is in use. Choose another with --port.") from None
            raise InputError(f"Cannot listen on {host}:{port}: {problem.strerror}.") from None
        address = f"http://{host}:{getattr(server, 'effective_port', port)}/"
        print(f"Tree Lab is at {address} (press Ctrl+C to stop)", flush=True)
        if open_browser:
            webbrowser.open(address)
        server.run()


def _interrupt_on_termination() -> None:
    """Treat `kill` and a closed terminal as Ctrl+C. By default they would leave the copy behind."""
    for number in signal.Signals:
        # Windows has no SIGHUP, and `nohup` has asked for it to be ignored.
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


def _not_found(_: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
    start_response("404 Not Found", [("Content-Type", "text/plain")])
    return [b"Not found"]
