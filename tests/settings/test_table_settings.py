import ctypes
from types import SimpleNamespace

import pytest

from assistant.errors import BattleshotsError
from assistant.settings import location
from assistant.settings.table_settings import load_emergency_number, load_preferences


@pytest.mark.parametrize(
    ("language", "units"),
    [("en_GB.UTF-8", "uk"), ("en_AU", "australia"), ("de_DE@euro", "uk"), ("C", "us")],
)
def test_the_units_follow_the_locale(monkeypatch, language, units):
    monkeypatch.setenv("LANG", language)
    assert load_preferences().units == units


@pytest.mark.parametrize(("locale_id", "units"), [(0x0809, "uk"), (0x0409, "us"), (0x1000, "us")])
def test_windows_has_a_locale_of_its_own(monkeypatch, locale_id, units):
    monkeypatch.delenv("LANG")
    kernel = SimpleNamespace(GetUserDefaultLCID=lambda: locale_id)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(location, "sys", SimpleNamespace(platform="win32"))
    assert load_preferences().units == units


@pytest.mark.parametrize(
    ("language", "settings", "number", "reason"),
    [
        ("en_US.UTF-8", "", None, "not been told"),
        ("nb_NO.UTF-8", "", None, "not been told"),
        ("nb_NO.UTF-8", 'region = "europe"', None, "not the ambulance"),
        ("de_CH.UTF-8", 'region = "europe"', None, "not the ambulance"),
        ("de_DE.UTF-8", 'region = "europe"', "112", "sets region"),
        ("en_US.UTF-8", 'region = "uk"', "999", "sets region"),
        ("en_US.UTF-8", 'region = "uk"\nemergency_number = 119', "119", "sets emergency_number"),
    ],
)
def test_an_emergency_number_is_never_guessed(
    monkeypatch, home, language, settings, number, reason
):
    monkeypatch.setenv("LANG", language)
    (home / "settings.toml").write_text(settings)
    assert load_preferences().emergency_number == number
    assert reason in load_emergency_number().reason


def test_own_settings_lie_over_the_shipped_ones(home):
    text = 'emergency_number = "000"\nnato = "Yes"\n[drinks]\nbeer = "4,5%"'
    (home / "settings.toml").write_text(text, "utf-16")
    preferences = load_preferences()
    assert (preferences.emergency_number, preferences.nato) == ("000", True)
    assert (preferences.drinks["beer"], preferences.drinks["wine"]) == (4.5, 12)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\nregion = "austrlia"', "line 2: region .* Did you mean australia?"),
        ("reminders = false", r"line 1: reminders belongs under \[pacing\]"),
        ("[pacing]\nwater_every_minutes = 0", "line 2: water_every_minutes .* nearest is 1"),
        ("[drinks]\nbear = 5", "line 2: bear is not a key. Did you mean beer?"),
    ],
)
def test_a_bad_setting_is_named(home, text, message):
    (home / "settings.toml").write_text(text)
    with pytest.raises(BattleshotsError, match=message):
        load_preferences()


def test_a_name_to_respell_may_be_in_curly_quotes(home):
    (home / "settings.toml").write_text(
        "[say_as]\r\n“Zoë” = 'zo ee'\r\n“Mary Jane O'Neil” = “em jay”\r\n", "utf-8-sig", newline=""
    )
    assert load_preferences().say_as == {"zoë": "zo ee", "mary_jane_o'neil": "em jay"}
