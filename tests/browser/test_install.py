"""Installing into an empty environment, away from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv

import pip
import pytest

from support.browser import ROOT, served


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


@pytest.fixture
def environment(tmp_path):
    """Return a new environment's programs, and options that hide the checkout and Node from them."""
    venv.create(tmp_path / "env", symlinks=True)
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    (packages / "pip").symlink_to(pip.__path__[0])  # installing it would take seconds
    programs = tmp_path / "env/bin"
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    (programs / "sh").symlink_to(shutil.which("sh"))  # a notebook's %pip runs in a shell
    return programs, {
        "cwd": tmp_path,
        "env": variables | {"PATH": str(programs), "PIP_COMPILE": "no"},
    }


@pytest.fixture
def repository(tmp_path):
    """Return a git repository of the files as they are now."""
    listed = run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT, check=True)
    for name in listed.stdout.splitlines():
        if (ROOT / name).is_file():
            (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, tmp_path / "source" / name)
    for step in ("runtime", "brotli"):  # the build has just made these from the same files
        for made in ROOT.glob(f".cache/{step}-*"):
            shutil.copytree(made, tmp_path / "source" / made.relative_to(ROOT))
    without_settings = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}  # such as signing or hooks
    for step in (
        ["init"],
        ["add", "--force", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "All"],
    ):
        run("git", *step, cwd=tmp_path / "source", env=without_settings, check=True)
    return tmp_path / "source"


def check_installed(student, programs, options):
    assert (
        run(
            programs / "python",
            "-c",
            "import treelab; print(len(treelab.load_dataset('oj')))",
            **options,
        ).stdout
        == "1070\n"
    )
    assert run(programs / "treelab", "export", "site", **options).returncode == 0
    assert (options["cwd"] / "site/embed.js").exists()
    with served([programs / "treelab"], **options) as student.site:
        student.open().checked()


def test_a_wheel_carries_the_site_and_needs_only_python(newcomer, environment, tmp_path):
    programs, options = environment
    run(
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "-t",
        "wheel",
        "-d",
        tmp_path,
        cwd=ROOT,
        check=True,
    )
    run(
        programs / "python",
        "-m",
        "pip",
        "install",
        next(tmp_path.glob("*.whl")),
        check=True,
        **options,
    )
    check_installed(newcomer, programs, options)


@pytest.mark.slow
def test_an_exported_notebook_and_script_run_where_the_library_is_not_installed(
    newcomer, environment, tmp_path
):
    programs, options = environment
    requests = []
    newcomer.page.context.on("request", lambda request: requests.append(request.url))
    newcomer.open().lab.evaluate(
        """(lab, text) => { const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          document.dispatchEvent(new ClipboardEvent("paste", { clipboardData })); }""",
        "Größe\tsay ''' \\N{x}\tprice\r\n"
        + "".join(f"{n % 7}.5\t{'ab'[n % 2]}\t{n % 7 + 9 * (n % 2)}\r\n" for n in range(14)),
    )
    newcomer.use_table().press("Export")
    rules = newcomer.download("The tree as rules", "Text").decode()
    script = newcomer.download("This lab as code", "Script").decode()
    notebook = json.loads(newcomer.download("This lab as code", "Notebook"))
    notebook["cells"][-1]["source"] += "\nprint(tree.export_text())"
    (tmp_path / "lab.ipynb").write_text(json.dumps(notebook))
    (tmp_path / "lab.py").write_text(script + "print(tree.export_text())", encoding="utf-8")
    assert not any("treelab_edu" in url for url in requests)

    run(programs / "python", "-m", "pip", "install", "nbclient", "ipykernel", check=True, **options)
    assert "No module named 'treelab'" in run(programs / "python", "lab.py", **options).stderr
    executed = run(programs / "jupyter", "execute", "--inplace", "lab.ipynb", **options)
    assert executed.returncode == 0, executed.stderr
    outputs = json.loads((tmp_path / "lab.ipynb").read_text())["cells"][-1]["outputs"]
    printed = "".join(line for output in outputs for line in output["text"])
    assert printed.endswith(rules)
    assert "say ''' \\N{x}" in rules
    assert not list(programs.parent.rglob("embed.js"))

    run(
        programs / "python", "-m", "pip", "uninstall", "--yes", "treelab-edu", check=True, **options
    )
    command = re.search(r"python -m pip install \S+", script)[0]
    assert newcomer.site in command
    run(*command.split(), check=True, **options)
    assert run(programs / "python", "lab.py", **options).stdout == printed


@pytest.mark.slow
def test_a_git_url_installs_and_says_so_if_node_is_missing(newcomer, environment, repository):
    programs, options = environment
    without_node = run(programs / "python", "-m", "pip", "install", repository, **options)
    assert without_node.returncode
    assert "needs Node 20 or later" in without_node.stderr
    with_node = options["env"] | {"PATH": os.environ["PATH"]}
    installed = run(
        programs / "python", "-m", "pip", "install", f"git+{repository.as_uri()}", env=with_node
    )
    assert installed.returncode == 0, installed.stderr
    check_installed(newcomer, programs, options)
