"""A table's own settings over the shipped ones."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant import places
from assistant.evening.pacing.measures import UNITS
from assistant.evening.preferences import Preferences
from assistant.settings import remembered
from assistant.settings.document import ANY_KEY, Document, Schema
from assistant.settings.location import locale_country
from assistant.settings.values import choice, count, flag, number, strength, text

_REGIONS = {
    "us": ("us", "911"),
    "uk": ("uk", "999"),
    "australia": ("australia", "000"),
    "europe": ("uk", "112"),
}
_EUROPE = (
    "at be bg ch cy cz de dk ee es fi fr gr hr hu ie is it lt lu lv mt nl no pl pt ro se si sk"
)
_COUNTRIES = {"us": "us", "ca": "us", "gb": "uk", "au": "australia"}
_COUNTRIES |= dict.fromkeys(_EUROPE.split(), "europe")
_WITH_OWN_AMBULANCE_NUMBER = ("no", "ch")
"""It is 113 in Norway, where 112 is the police, and 144 in Switzerland."""
_MINUTES, _DRINKS = number(1, 600), number(0.5, 20)
_SCHEMA: Schema = {
    "region": choice(*_REGIONS, "auto"),
    "units": choice(*UNITS),
    "emergency_number": text(20),
    "nato": flag,
    "say_as": {ANY_KEY: text(60)},
    "pacing": {
        "reminders": flag,
        **dict.fromkeys(("water_every_minutes", "food_every_minutes", "snooze_minutes"), _MINUTES),
        **dict.fromkeys(("break_after_us_drinks", "strong_fleet_us_drinks"), _DRINKS),
        "losing_streak": count(2, 20),
    },
    "drinks": {ANY_KEY: strength},
}


@dataclass(frozen=True)
class NumberToCall:
    number: str | None
    """None where the referee must say "your emergency number"."""
    reason: str
    """Why, as a clause for `doctor` to show."""


def settings_file() -> Path:
    return places.home() / "settings.toml"


def load_preferences() -> Preferences:
    settings = _settings()
    pacing, region = settings["pacing"], settings["region"]
    if region == "auto":
        region = _COUNTRIES.get(locale_country(), "us")
    return Preferences(
        units=settings.get("units", _REGIONS[region][0]),
        emergency_number=_emergency_number(settings).number,
        nato=settings["nato"],
        say_as={name.strip(): sound for name, sound in settings["say_as"].items() if name.strip()},
        water_every_s=60 * pacing.pop("water_every_minutes"),
        food_every_s=60 * pacing.pop("food_every_minutes"),
        snooze_s=60 * pacing.pop("snooze_minutes"),
        drinks=settings["drinks"],
        **pacing,
    )


def load_emergency_number() -> NumberToCall:
    """The number that the referee will name, if any, and why."""
    return _emergency_number(_settings())


def _settings() -> dict[str, Any]:
    settings = Document(places.shipped("config") / "settings.toml", _SCHEMA).values
    if os.path.isfile(file := settings_file()):  # noqa: PTH113 (never raises)
        schema = _SCHEMA | {"drinks": dict.fromkeys(settings["drinks"], strength)}
        for key, value in Document(file, schema).values.items():
            settings[key] = settings[key] | value if isinstance(value, dict) else value
    return settings


def _emergency_number(settings: dict[str, Any]) -> NumberToCall:
    """Never a guess: neither a locale nor a time zone proves where the table is."""
    if chosen := settings.get("emergency_number"):
        return NumberToCall(chosen, "settings.toml sets emergency_number")
    if said := remembered.emergency_number():
        return NumberToCall(said, "the table has said so")
    if (region := settings["region"]) == "auto":
        return NumberToCall(None, "it has not been told the number")
    if region == "europe" and locale_country() in _WITH_OWN_AMBULANCE_NUMBER:
        return NumberToCall(None, "112 is not the ambulance in the locale's country")
    return NumberToCall(_REGIONS[region][1], f'settings.toml sets region to "{region}"')
