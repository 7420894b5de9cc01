"""The shipped rule sets as the page offers them: one game, and any extras on top."""

from functools import cache, lru_cache
from typing import Any

from assistant.game.rules import Rules
from assistant.settings.layers import Layer, read_layer
from assistant.settings.rule_files import load_rules, shipped_rule_sets


@lru_cache(maxsize=4)
def rule_sets_view(rules: Rules, solo: bool) -> dict[str, Any]:
    """No game is `chosen` where the board, fleet or pour came from a file of the table's own."""
    games: list[dict[str, Any]] = []
    extras: list[dict[str, Any]] = []
    for name, layer, game in _shipped():
        entry = {"name": name, "title": layer.title, "about": layer.about}
        if game:
            chosen = _essentials(game, solo) == _essentials(rules, solo)
            games.append({**entry, "chosen": chosen, "drinking": game.drinking})
        elif not (solo and "teams" in layer.values):
            chosen = all(getattr(rules, key) == value for key, value in layer.values.items())
            extras.append({**entry, "chosen": chosen, "drinking": "mines" in layer.values})
    return {"title": rules.title, "games": games, "extras": extras}


def _essentials(rules: Rules, solo: bool) -> tuple[object, ...]:
    """A solo game is its rule set with nothing in the glasses."""
    if solo:
        return rules.board, [(ship.name, ship.length) for ship in rules.fleet]
    return rules.board, rules.fleet, rules.pour


@cache
def _shipped() -> list[tuple[str, Layer, Rules | None]]:
    """Whatever brings a fleet is a game."""
    layers = ((name, read_layer(file)) for name, file in shipped_rule_sets().items())
    return [(n, layer, load_rules(n) if "ships" in layer.values else None) for n, layer in layers]
