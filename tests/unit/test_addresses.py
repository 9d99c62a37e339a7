"""The addresses that `treelab serve` hands out."""

import signal
import webbrowser
from types import SimpleNamespace

import ifaddr
import pytest
import waitress

from treelab import cli
from treelab.commands.addresses import addresses_of


def with_adapters(monkeypatch, *numbers):
    adapters = [ifaddr.Adapter("eth", "eth", [ifaddr.IP(each, 24, "eth")]) for each in numbers]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    ("host", "names"),
    [
        ("0.0.0.0", ["192.168.1.7", "172.17.0.1"]),
        ("::", ["[fd00::7]"]),
        ("127.0.0.1", ["127.0.0.1"]),
        ("::1", ["[::1]"]),
        ("lectern.example.edu", ["lectern.example.edu"]),
    ],
)
def test_every_address_is_one_that_a_browser_can_dial(monkeypatch, host, names):
    version_6 = [(number, 0, 0) for number in ("::1", "fe80::1", "fd00::7")]
    with_adapters(monkeypatch, "127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.7", *version_6)
    assert addresses_of(host, 8000) == [f"http://{name}:8000/" for name in names]


def test_a_computer_on_no_network_still_has_an_address(monkeypatch):
    with_adapters(monkeypatch, "127.0.0.1")
    assert addresses_of("0.0.0.0", 8000) == ["http://localhost:8000/"]


def test_serve_prints_and_opens_the_networks_address(monkeypatch, capsys, tmp_path):
    with_adapters(monkeypatch, "10.0.0.5", "192.168.1.7")
    idle, opened = SimpleNamespace(effective_port=8123, run=lambda: None), []
    monkeypatch.setattr(waitress, "create_server", lambda *_, **__: idle)
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(cli, "site_folder", lambda: tmp_path)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    cli.main(["serve", "--host", "0.0.0.0", "--port", "0"])
    printed = capsys.readouterr().out
    assert opened == ["http://10.0.0.5:8123/"]
    assert "at http://10.0.0.5:8123/ " in printed
    assert "at http://192.168.1.7:8123/" in printed
