import pytest


@pytest.fixture(autouse=True)
def in_the_us(home):
    (home / "settings.toml").write_text('region = "us"')
