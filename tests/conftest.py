import os

import pytest

os.environ["BATTLESHOTS_STRICT"] = "1"  # a fault that play would survive still fails its test


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes what a real table has saved, or depends on the machine's country."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("BATTLESHOTS_HOME", str(folder))
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.delenv("LC_TELEPHONE", raising=False)
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    return folder
