import gzip
import re
import signal
import socket
import subprocess
import sys
import urllib.error
import urllib.request

import pytest

from support import files
from support.browser import ROOT, served
from support.tables import xy
from treelab import DecisionTreeRegressor, __version__, cross_validate_pruning
from treelab.cli import main


@pytest.fixture
def players(tmp_path):
    X, y = xy("hitters")
    rows = (
        f"P{n};{a:g};{b:g};{c!r}".replace(".", ",")
        for n, (a, b, c) in enumerate(zip(X["Years"], X["Hits"], y.tolist(), strict=True))
    )
    (path := tmp_path / "players.csv").write_text(
        "\n".join(["Name;Years;Hits;Pay", *rows, "Q;3;4;"])
    )
    return str(path)


def test_the_command_the_wheel_and_the_citation_give_one_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"treelab {__version__}\n"
    assert list((ROOT / "dist").glob(f"treelab_edu-{__version__}-*.whl"))
    assert f"\nversion: {__version__}\n" in (ROOT / "CITATION.cff").read_text()


def test_fit_writes_a_date_response_as_dates(tmp_path, capsys):
    rows = (
        f"{n % 20 + 0.5},2024-{'03' if n % 20 < 10 else '07'}-{10 + n // 20}" for n in range(60)
    )
    (path := tmp_path / "bloom.csv").write_text("\n".join(["frost,bloom", *rows]))
    main(["fit", str(path), "--target", "bloom"])
    printed = capsys.readouterr().out
    assert "frost < 10: predict 2024-03-11, n = 30" in printed
    assert "mean squared error, in days squared:" in printed


def test_fit_prints_the_notes_the_pruned_tree_and_its_error(players, capsys):
    main(["fit", players, "--target", "Pay", "--max-depth", "3"])
    printed = capsys.readouterr().out
    curve = cross_validate_pruning(
        DecisionTreeRegressor(max_depth=3), *xy("hitters"), random_state=1
    )
    assert printed.startswith(
        "Note: Left out 1 of 264 rows, which have no 'Pay'.\nNote: Left out column 'Name': identifier."
    )
    assert curve.best_estimator.export_text() in printed
    assert f"10-fold CV mean squared error: {curve.cv_error.min():.4g}" in printed


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--target", "pai"], "Did you mean 'Pay'"),
        (["--target", "Name"], "264 classes"),
        (["--target", "Pay", "--max-depth", "0"], "--max-depth must be"),
        (["--target", "Pay", "--kind", "Hits", "colour"], "must be one of"),
        ([], "required: --target"),
    ],
)
def test_bad_input_gets_one_line_and_a_failing_status(players, options, cause, capsys):
    with pytest.raises(SystemExit) as end:
        main(["fit", players, *options])
    said = capsys.readouterr().err or end.value.code
    assert end.value.code
    assert cause in said
    assert len(said.splitlines()) == 1


def test_export_renews_its_own_files_and_never_overwrites_others(tmp_path):
    (tmp_path / "grades.csv").write_text("mine")
    main(["export", str(tmp_path)])
    (tmp_path / "embed.js").unlink()
    main(["export", str(tmp_path)])
    assert (tmp_path / "embed.js").exists()

    (tmp_path / "index.html").write_text("my course")
    (tmp_path / "embed.js").unlink()
    with pytest.raises(SystemExit, match=r"index\.html was not written by treelab export"):
        main(["export", str(tmp_path)])
    assert [(tmp_path / name).read_text() for name in ("grades.csv", "index.html")] == [
        "mine",
        "my course",
    ]
    assert not (tmp_path / "embed.js").exists()
    licences = (tmp_path / "licences.txt").read_text()
    assert all(
        name in licences
        for name in (
            "Mozilla Public",
            "numpy 2.6.0",
            "PYTHON SOFTWARE",
            "lit-html",
            "ISLP",
            "Julian R Seward",  # of bzip2, inside Pyodide
            "SIL Open Font",
        )
    )


def test_serve_compresses_caches_and_serves_only_the_site():
    def fetch(path):
        return urllib.request.urlopen(
            urllib.request.Request(site + path, headers={"Accept-Encoding": "gzip"})
        )

    with served() as site:
        assert site.startswith("http://127.0.0.1:")
        with fetch("") as page:
            assert "max-age=0" in page.headers["Cache-Control"]
            script = (
                gzip.decompress(page.read())
                .decode()
                .split('modulepreload" href="')[1]
                .split('"')[0]
            )
        with fetch(script) as asset:
            assert "immutable" in asset.headers["Cache-Control"]
        for path in ("../pyproject.toml", "%2e%2e/pyproject.toml", "assets/", "treelab/cli.py"):
            with pytest.raises(urllib.error.HTTPError, match="404"):
                fetch(path)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stopped_server_leaves_no_copy_of_the_site(tmp_path, name):
    number = signal.Signals[name]
    with subprocess.Popen(
        [sys.executable, "-m", "treelab.cli", "serve", "--port", "0"],
        cwd=ROOT / "py",
        env={"TMPDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # a background job ignores some
    ) as server:
        server.stdout.readline()
        while_serving = list(tmp_path.iterdir())
        server.send_signal(number)
    assert len(while_serving) == 1
    assert not list(tmp_path.iterdir())


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SystemExit, match=f"Port {port} is in use"):
            main(["serve", "--port", str(port)])


def test_fit_drops_columns_and_switches_what_identical_rows_are(tmp_path, capsys):
    X, y = xy("diabetes")
    rows = [f"{a},{b},{c}\n" for a, b, c in zip(X["bmi"], X["s5"], y, strict=True)]
    (file := tmp_path / "thrice.csv").write_text("bmi,s5,y\n" + "".join(rows * 3))

    def fit(*options):
        main(["fit", str(file), "--target", "y", *options])
        printed = capsys.readouterr().out
        return printed, float(re.search(r"CV mean squared error: (\S+)", printed)[1])

    printed, error = fit()
    assert "884 of 1,326. They count as copies" in printed
    assert error > 3000
    assert fit("--copies", "no")[1] < 500
    assert "s5 <" in printed
    assert "s5" not in fit("--drop", "s5")[0]
    with pytest.raises(SystemExit, match=r"no column 'S5'\. Did you mean 's5'"):
        fit("--drop", "S5")


def test_fit_reads_the_sheet_or_by_the_separator_that_it_is_given(tmp_path, capsys):
    rows = [["dose", "pain"], *([n % 9 + 0.5, "ab"[n % 9 > 3]] for n in range(30))]
    (tmp_path / "book").write_bytes(files.ods({"Old": [["x", "y"]] + [[1, 2]] * 3, "New": rows}))
    (tmp_path / "text").write_bytes(files.csv(rows).replace(b",", b":"))
    for name, option in (("book", "--sheet=New"), ("text", "--separator=:")):
        main(["fit", str(tmp_path / name), "--target", "pain", option])
        assert "Rows: 30. Leaves: 2" in capsys.readouterr().out


def test_fit_can_be_told_the_encoding_and_that_there_is_a_header(tmp_path, capsys):
    (file := tmp_path / "towns.csv").write_bytes(
        ("1,2\n" + "Győr,a\nPécs,b\n" * 9).encode("cp1250")
    )
    options = ["--encoding", "cp1250", "--header", "yes", "--copies", "no"]
    main(["fit", str(file), "--target", "2", *options])
    assert "1 in {Pécs}: predict b" in (printed := capsys.readouterr().out)
    assert "Read as cp1250" in printed
