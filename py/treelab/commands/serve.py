"""Serving the finished site, with WhiteNoise on Waitress."""

import errno
import gzip
import logging
import re
import shutil
import signal
import tempfile
import threading
import webbrowser
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from treelab.commands.addresses import addresses_of
from treelab.commands.class_files import ClassFiles
from treelab.errors import InputError

COMPRESSIBLE = (".html", ".js", ".css", ".svg", ".json", ".txt", ".csv", ".tsv")

_CLASS_FILE_HEADERS = {
    "Content-Type": "text/plain",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Access-Control-Allow-Origin": "*",
}
_ONE_AT_A_TIME = threading.Lock()  # the labs' caches are not made for threads


def serve(site: Path, class_files: ClassFiles, host: str, port: int, open_browser: bool) -> None:
    """Serve a copy of a folder until interrupted, so that a rebuild cannot mix two versions."""
    from waitress import create_server
    from whitenoise import WhiteNoise

    class_files.check_names(site)
    _interrupt_on_termination()
    with tempfile.TemporaryDirectory(prefix="treelab-") as copy:
        shutil.copytree(site, copy, dirs_exist_ok=True)
        for file in [file for file in Path(copy).rglob("*") if file.suffix in COMPRESSIBLE]:
            Path(f"{file}.gz").write_bytes(gzip.compress(file.read_bytes()))
        files = WhiteNoise(
            partial(_class_file, class_files),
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
        address, *others = addresses_of(host, getattr(server, "effective_port", port))
        print(f"Tree Lab is at {address} (press Ctrl+C to stop)", flush=True)
        for other in others:
            print(f"  and, on another network, at {other}", flush=True)
        links = [f"{address}#lesson={quote(path.stem)}" for path in class_files.lessons]
        for path, link in zip(class_files.lessons, links, strict=True):
            print(f"  {path.name} is at {link} (reload to see an edit)", flush=True)
        if open_browser:
            webbrowser.open(links[0] if links else address)
        server.run()


def _interrupt_on_termination() -> None:
    """Treat `kill` and a closed terminal as Ctrl+C. By default they would leave the copy behind."""
    for number in signal.Signals:
        # Windows has no SIGHUP, and `nohup` has asked for it to be ignored.
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


def _class_file(
    class_files: ClassFiles, request: dict[str, Any], start_response: Callable[..., Any]
) -> Iterable[bytes]:
    """Answer with an instructor's file as it now is. A faulty lesson gives only its fault."""
    name = request["PATH_INFO"].encode("latin-1").decode(errors="replace").removeprefix("/")
    try:
        with _ONE_AT_A_TIME:
            body = class_files.contents_of(name)
        status, body = ("404 Not Found", b"Not found") if body is None else ("200 OK", body)
    except (InputError, OSError) as problem:
        status, body = "422 Unprocessable Content", str(problem).encode()
    start_response(status, [*_CLASS_FILE_HEADERS.items(), ("Content-Length", str(len(body)))])
    return [] if request["REQUEST_METHOD"] == "HEAD" else [body]
