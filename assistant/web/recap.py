"""What an evening came to, as plain data. It holds nothing about drink, so it is safe to share."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import datetime

from assistant.evening import highlights, labels, results, seals, views
from assistant.evening.contests import schedule
from assistant.evening.state import EveningState, Game
from assistant.game.shots import Shot
from assistant.web.game_view import View, game_view

FORMAT = "battleshots-recap-1"


def recap_view(state: EveningState, started: datetime) -> View:
    played = results.played(state)
    of_the_night = highlights.shot_of_the_night(played)
    champion, drawn = results.champion(state), results.contests(state)
    titles, shown = labels.titles(drawn), [each for each in drawn if each.results] or drawn
    contests = [_contest(each, titles[each.number]) for each in shown]
    games = [_game(state, game, titles[game.contest]) for game in played]
    return {
        "format": FORMAT,
        "title": (played[0].record.rules if played else state.rules).title,
        "started": started.isoformat(timespec="seconds"),
        "champion": champion and champion.name,
        "accuracy": _evening_accuracy(played),
        "luckiest": of_the_night and _luckiest(of_the_night[0]),
        "series": [series for contest in contests for series in contest["series"]],
        "bracket": next((each["bracket"] for each in reversed(contests) if each["bracket"]), []),
        "contests": contests,
        "games": games,
    }


def _game(state: EveningState, game: Game, title: str) -> View:
    drawn = game_view(game.record, seals.revealed_fleets(state, game))
    return {
        "number": game.number,
        "where": labels.full_heading(title, labels.heading(schedule.match_of(state, game), game)),
        "practice": game.practice,
        "sides": game.names,
        "labels": [results.entrant_in(game, seat).label for seat in (0, 1)],
        "fired_by": [game.fired_by(position) for position in range(len(game.record.shots))],
        "winner": game.winner,
        "ending": game.ending,
        "accuracy": _accuracy(((game.names[s.side], s) for s in game.record.shots), game.names),
        "luckiest": _luckiest(game),
        **_admirals_proof(state, game, drawn["fleets"]),
        **drawn,
    }


def _admirals_proof(state: EveningState, game: Game, fleets: Sequence[View | None]) -> View:
    """Its proof is kept back until the game is over, since that holds the fleet."""
    if not state.opponent:
        return {"revealed": None, "seal": None, "note": None}
    seat = game.sides.index(seals.ADMIRAL_SIDE)
    fleet, revealed = seals.fleet_of(state, game, seat), fleets[1 - seat]
    return {
        "revealed": revealed,
        "seal": fleet and fleet.hash,
        "note": revealed and fleet and fleet.proof,
    }


def _luckiest(game: Game) -> View | None:
    if not (hit := highlights.luckiest_hit(game.record)):
        return None
    return {
        "game": game.number,
        "shot": hit.position + 1,
        "by": game.fired_by(hit.position),
        "square": game.record.shots[hit.position].square,
        "chance": hit.chance,
    }


def _accuracy(shots: Iterable[tuple[str, Shot]], sides: Iterable[str]) -> list[View]:
    """In the order of `sides`. Repeats, and shots whose answer was lost, are left out."""
    struck: dict[str, list[bool]] = {name: [] for name in sides}
    for name, shot in shots:
        if shot.result and not shot.wasted:
            struck.setdefault(name, []).append(shot.struck)
    return [{"side": name, "shots": len(each), "hits": sum(each)} for name, each in struck.items()]


def _evening_accuracy(games: Sequence[Game]) -> list[View]:
    """A shot counts for those who fired it, whoever stepped in later."""
    shots = ((g.fired_by(n), shot) for g in games for n, shot in enumerate(g.record.shots))
    return _accuracy(shots, (name for game in games for name in game.names))


def _contest(contest: results.Contest, title: str) -> View:
    third_place = views.third_place_view(contest)
    tally = results.tally(contest.winners) if contest.kind == "winner-stays-on" else []
    return {
        "kind": contest.kind,
        "title": title or labels.KINDS[contest.kind],
        "champion": contest.champion and contest.champion.name,
        "series": [_series(result, title) for result in contest.results],
        "bracket": [[*map(asdict, matches)] for matches in views.bracket_view(contest)],
        "third_place": third_place and asdict(third_place),
        "tally": [{"side": entrant.name, "wins": count} for entrant, count in tally],
    }


def _series(result: results.MatchResult, title: str) -> View:
    match = result.match
    return {
        "round": labels.heading(match),
        "where": labels.full_heading(title, labels.heading(match)),
        "sides": [entrant.label for entrant in result.entrants if entrant],
        "wins": match.wins,
        "best_of": match.best_of,
        "games": [game.number for game in result.games],
        "winner": result.entrants.index(result.winner) if result.winner else None,
        "decision": match.decision,
    }
