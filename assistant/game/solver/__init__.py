"""The working parts of the fleet solver. Other packages use `game/possible_fleets.py`."""
