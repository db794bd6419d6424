import socket
from types import SimpleNamespace

import psutil

from cautious.cli import dashboard, main
from cautious.ui import server


def test_serving_others_prints_their_address_and_opens_our_own(monkeypatch, capsys):
    cards = {"lo": "127.0.0.1", "wifi": "192.168.1.23", "unplugged": "10.0.0.2"}
    addresses = {k: [SimpleNamespace(family=socket.AF_INET, address=v)] for k, v in cards.items()}
    stats = {name: SimpleNamespace(isup=name != "unplugged") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(dashboard, "_free_port", lambda host, port: 8502)
    flags = []
    monkeypatch.setattr(server, "run", lambda given, opens_on_sample: flags.extend(given))
    assert main(["--host", "0.0.0.0"]) == 0
    urls = [word for word in capsys.readouterr().out.split() if word.startswith("http")]
    assert urls == ["http://192.168.1.23:8502"]
    given = dict(zip(flags[::2], flags[1::2], strict=True))
    assert (given["--browser.serverAddress"], given["--server.port"]) == ("localhost", "8502")
