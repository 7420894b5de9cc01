"""How screens and the recap name a contest, a round and a game."""

from collections import Counter
from collections.abc import Sequence

from assistant.evening.contests.matches import Match, MatchStage
from assistant.evening.results import Contest
from assistant.evening.state import Game

KINDS = {"series": "Series", "bracket": "Bracket", "winner-stays-on": "Winner stays on"}
_STAGES: dict[MatchStage, str] = {
    "series": "",
    "round": "Round {round}",
    "quarter_final": "Quarter-final",
    "semi_final": "Semi-final",
    "final": "Final",
    "third_place": "Third place",
    "queue": "Match {number}",
}


def titles(contests: Sequence[Contest]) -> dict[int, str]:
    """By number, such as "Bracket 2". An evening's only contest needs none."""
    played = Counter(contest.kind for contest in contests if contest.results)
    seen, found = Counter[str](), {}
    for contest in contests:
        seen[contest.kind] += bool(contest.results)
        place = f" {seen[contest.kind]}" if played[contest.kind] > 1 else ""
        found[contest.number] = KINDS[contest.kind] + place if played.total() > 1 else ""
    return found


def heading(match: Match, game: Game | None = None) -> str:
    """Such as "Final, game 2". Two sides number their games through the evening."""
    stage = _STAGES[match.stage].format(round=match.round, number=match.number)
    if game and not stage:
        return f"Game {game.number}"
    if game and match.best_of > 1:
        earlier = match.entries[: match.entries.index(game)]
        return f"{stage}, game {1 + sum(each.winning_side is not None for each in earlier)}"
    return stage


def full_heading(title: str, heading: str) -> str:
    """Such as "Bracket 2, final"."""
    return f"{title}, {heading.lower()}" if title and heading else title or heading
