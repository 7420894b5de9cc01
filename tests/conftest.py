import gc
import os
import sys

import pytest

from tests.pulse import needs_pulse

os.environ["BATTLESHOTS_STRICT"] = "1"  # a fault that play would survive still fails its test
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in the command, before NumPy loads

SLOW_FILES = (
    "tests/app/test_cli.py",
    "tests/audio/test_echo.py",
    "tests/evening/test_manual.py",
    "tests/hearing/test_engines.py",
    "tests/host/test_invariants.py",
    "tests/journal/test_damage.py",
    "tests/understanding/test_speech.py",
)


def pytest_configure(config):
    # Many containers forbid bytecode beside the source, and compiling doubles each child's start.
    sys.pycache_prefix = os.environ["PYTHONPYCACHEPREFIX"] = str(config.rootpath / ".python_cache")
    sys.dont_write_bytecode = False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Grammars stay cached for the whole run, and the collector would walk them again and again.
    gc.set_threshold(100_000)
    config.addinivalue_line("markers", "slow: left out of the quick run")


@pytest.hookimpl(tryfirst=True)  # before -m looks at the marks
def pytest_collection_modifyitems(items):
    """A browser and a sound server are slow, and so is each seed of a random test but the first."""
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        needs_a_server = "browser" in item.fixturenames or needs_pulse.mark in item.iter_markers()
        if needs_a_server or parameters.get("seed", 0) != 0 or item.nodeid.startswith(SLOW_FILES):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes what a real table has saved, or depends on the machine's country."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("BATTLESHOTS_HOME", str(folder))
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.delenv("LC_TELEPHONE", raising=False)
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    return folder
