"""Alcohol in the measures that people know. These are counts, never levels in anyone's blood."""

from assistant.game.rules import Pour

_ETHANOL_G_PER_ML = 0.789

UNITS = {"us": 14 / _ETHANOL_G_PER_ML, "uk": 10.0, "australia": 10 / _ETHANOL_G_PER_ML}
"""Millilitres of alcohol in one standard drink."""
SIZES_ML = {
    "us": {"ml": 1, "shot": 44, "pint": 473, "can": 355, "wine glass": 150},
    "uk": {"ml": 1, "shot": 25, "pint": 568, "can": 440, "wine glass": 175},
    "australia": {"ml": 1, "shot": 30, "pint": 570, "can": 375, "wine glass": 150},
}
SERVED_IN = {
    **dict.fromkeys(("light_beer", "beer", "strong_beer", "cider", "hard_seltzer"), "can"),
    **dict.fromkeys(("wine", "mixed", "fortified"), "wine glass"),
}
"""What "a beer" or "a wine" is, away from the board. Any other drink is a shot."""
USUAL_DRINK = {"pint": "beer", "shot": "spirits"}
"""What "a pint" or "a double" holds, away from the board."""
SMALLEST_GLASS_ML, LARGEST_GLASS_ML = 1, 1000
"""The one limit, whether a size is said, typed, tapped or written in a file."""


def alcohol_ml(pour: Pour) -> float:
    return pour.glass_ml * pour.abv_percent / 100


def drinks(alcohol_ml: float, units: str = "us") -> float:
    """To one decimal, so that four US shots (3.968) reach a limit of 4."""
    return round(alcohol_ml / UNITS[units], 1)
