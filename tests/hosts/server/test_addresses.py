import socket
from types import SimpleNamespace

import psutil
import pytest

from tendice_edu.cli import main
from tendice_edu.hosts.server import addresses


def test_the_class_is_told_the_real_network_and_not_a_virtual_one(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20", "eth0": "10.0.0.4"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "eth0") for n in cards})
    assert addresses.addresses_of("0.0.0.0", 8866) == addresses.Addresses(
        "http://127.0.0.1:8866", "http://192.168.1.20:8866", ("http://172.17.0.1:8866",)
    )


def test_the_next_usual_port_is_taken_when_one_is_busy(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        monkeypatch.setattr(addresses, "USUAL_PORTS", [busy.getsockname()[1], 0])
        (listening,) = addresses.listen("127.0.0.1", None)
        with listening:
            assert listening.getsockname() != busy.getsockname()


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 2
    assert f"Port {port} is in use" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--port", "70000"], "from 0 to 65535"),
        (["--port", "web"], "from 0 to 65535"),
        (["--seats", "0"], "from 1 to 1000"),
        (["--host", " "], "The host is empty"),
        (["--host", "a..b"], "not an address of this computer"),
        (["--language", "xx"], "no language"),
        (["--hub"], "Only JupyterHub"),
    ],
)
def test_bad_options_are_refused(options, message, capsys, monkeypatch):
    monkeypatch.delenv("JUPYTERHUB_USER", raising=False)
    assert main(["serve", *options]) == 2
    assert message in capsys.readouterr().err
