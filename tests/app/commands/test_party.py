import re
import subprocess
from types import SimpleNamespace

from assistant.app import cli, playing


def test_with_no_network_it_serves_the_laptop_and_says_why(monkeypatch, capsys):
    opened = []
    monkeypatch.setattr("ifaddr.get_adapters", list)
    monkeypatch.setattr(playing, "lines_and_taps", lambda _: [])
    launcher = SimpleNamespace(
        DEVNULL=subprocess.DEVNULL, Popen=lambda c, **_: opened.append(c[-1])
    )
    monkeypatch.setattr("assistant.app.screens.subprocess", launcher)
    assert cli.main(["party", "--text", "--port", "0"]) == 0
    told = capsys.readouterr().err
    assert told.startswith("Phones cannot join. This computer is on no local network.")
    assert opened == re.findall(r"Scoreboard: (http://127.0.0.1:\d+/)\n", told) != []

    assert cli.main(["party", "--text", "--port", "0", "--no-browser"]) == 0
    assert len(opened) == 1
