"""The network knows only which move is due. The rest of the game tips its labels here."""

from collections import defaultdict
from collections.abc import Mapping

from assistant.game.board import are_near
from assistant.language.meanings.drinks import StatedPour
from assistant.understanding.sentence import Sentence

_MOST_LABELS = 5
_UNLIKELY, _LIKELY = 0.25, 2.0
_OF_ABSTAINING = ("referee", "ref", "alcohol", "booze", "shots", "drinks", "drinking", "soft")
_OF_ONE_CALL = {
    "all_hit": "hit",
    "all_miss": "miss",
    "singled_hit": "hit",
    "singled_miss": "miss",
    "singled_sunk": "sunk",
}


def in_context(
    labels: Mapping[str, float], sentence: Sentence, pour: StatedPour | None
) -> dict[str, float]:
    """The likeliest labels, as probabilities. Those that come to the same here are added up."""
    weights: dict[str, float] = defaultdict(float)
    for label in sorted(labels, key=labels.__getitem__, reverse=True)[:_MOST_LABELS]:
        meant = _of_moves(label, sentence) or _of_the_evening(label, sentence, pour) or label
        weights[meant] += labels[label] * _fit(label, sentence)
    return {label: weight / sum(weights.values()) for label, weight in weights.items()}


def _of_moves(label: str, sentence: Sentence) -> str | None:
    game, squares = sentence.situation, sentence.squares()
    if label.startswith("singled") and squares and not {*squares} <= {*game.waiting}:
        return "call"
    if label in ("fix_hit", "fix_miss") and len(game.waiting) > 1 and {*squares} & {*game.waiting}:
        return label.replace("fix", "singled")
    if label in _OF_ONE_CALL and len(game.waiting) == 1:
        return _OF_ONE_CALL[label]
    if label == "tally" and not game.salvo and sentence.words[-1] in ("hit", "miss"):
        return sentence.words[-1]
    if label == "hit" and len(game.waiting) > 1 and sentence.words[0] == "one":
        return "tally"
    if label in ("hit", "miss") and game.due == "call" and game.under_way and sentence.has(label):
        return f"fix_{label}"
    if label == "add" and sentence.words[-1] in ("hit", "miss", "missed"):
        return "add_hit" if sentence.words[-1] == "hit" else "add_miss"
    if label == "fix_half" and sentence.square_in_halves():
        return "fix_square" if sentence.has("no", "not", "said", "wrong", "meant") else "call"
    return "fix_square" if label == "objection" and squares else None


def _of_the_evening(label: str, sentence: Sentence, pour: StatedPour | None) -> str | None:
    game = sentence.situation
    if sentence.is_only("a_hush"):  # it costs nothing if it was talk
        return "stop"
    if label in ("fill", "unclear", "count") and not pour and sentence.says("asks_the_pour"):
        return "ask_pour"
    if (
        label == "talk"
        and sentence.words[0] == "pour"
        and pour
        and (pour.size or pour.size_factor != 1)
    ):
        return "fill"
    if label == "on_water" and pour and pour.drink not in (None, "water"):
        return None if sentence.has("no", "not", "isn't", "off", "enough", "done") else "fill"
    if label == "on_water" and not pour and not sentence.has(*_OF_ABSTAINING):
        return "talk"
    if label == "overturn" and not game.has_results:
        return "report"
    if label == "opens" and game.under_way:
        return "went_first"
    if label in ("went_first", "my_turn") and not game.fired and sentence.person():
        return "opens"
    return None


def _fit(label: str, sentence: Sentence) -> float:
    game, square = sentence.situation, sentence.square()
    if label == "fix_square" and square and not sentence.other_square():
        # One that changes both the letter and the row may as well be the next call.
        is_near = are_near(square, game.waiting[-1] if game.waiting else game.last_square)
        return _LIKELY if is_near or game.waiting else _UNLIKELY
    is_unlikely = (
        (label == "tally" and len(game.waiting) < 2)
        or (label == "talk" and game.asked_which_hit)
        or (label.startswith("add") and square in game.fired)
        or (label == "my_turn" and sentence.has("was"))
    )
    return _UNLIKELY if is_unlikely else 1.0
