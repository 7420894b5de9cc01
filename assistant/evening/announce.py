"""What the host says as games open and close."""

from assistant.evening import bracket, pacing
from assistant.evening.desk import Desk
from assistant.evening.state import EveningState, Game
from assistant.language.words import spelled

_ROUNDS = ("up_final", "up_semi_final")


def welcome(desk: Desk) -> None:
    state = desk.state
    if len(state.sides) > 2:
        desk.say("info", "welcome_bracket", title=state.rules.title, sides=len(state.sides))
        _byes(desk, state)
    else:
        key = "welcome_series" if state.best_of > 1 else "welcome"
        one, other = map(desk.spoken, state.present)
        best_of = spelled(state.best_of)
        desk.say("info", key, title=state.rules.title, one=one, other=other, best_of=best_of)
    pacing.warn_of_strength(desk)
    up_next(desk)


def result(desk: Desk, game: Game) -> None:
    """All that follows a win: the standing, the refill, water, and who is next."""
    assert game.winner is not None
    state, winner, loser = desk.state, game.seats[game.winner], game.seats[1 - game.winner]
    match = bracket.match_of(state, game)
    if len(state.draw) > 2 and bracket.champion(state) is not None:
        desk.say_of(winner.people, "winner", "wins_bracket")
    elif game.best_of > 1 and max(match.wins) > game.best_of // 2:
        desk.say_of(winner.people, "winner", "wins_series", score=_score(desk, game))
    else:
        desk.say_of(winner.people, "winner", "wins")
        if match.winner is None:
            standing(desk, game)
    if game.record.rules.drinking and state.rules.drinking and not state.sides[loser.side].left:
        desk.say_of(loser.people, "info", "refills")
    pacing.remind_after_game(desk, game)
    pacing.warn_of_strength(desk)
    up_next(desk)


def standing(desk: Desk, game: Game) -> None:
    match = bracket.match_of(desk.state, game)
    one, other = match.wins
    if one == other:
        desk.say("info", "series_level" if one else "series_unplayed", games=one)
    else:
        key = "series_leads" if match.winner is None else "series_went"
        desk.say_of(game.seats[one < other].people, "info", key, score=_score(desk, game))


def up_next(desk: Desk) -> None:
    """Who plays and who opens: now, or once the table is ready."""
    now, state = desk.state, bracket.with_next_game(desk.state)
    game = state.games[-1]
    earlier = state.games[-2] if len(state.games) > 1 else None
    rematch = earlier and (earlier.contest, earlier.sides) == (game.contest, game.sides)
    if state.contest != now.contest and (len(state.draw) > 2 or state.best_of > 1):
        desk.say("info", "new_bracket" if len(state.draw) > 2 else "new_series")
        _byes(desk, state)
    if not rematch and (len(state.draw) > 2 or (earlier and earlier.sides != game.sides)):
        left = bracket.rounds_left(state, game) if len(state.draw) > 2 else len(_ROUNDS)
        one, other = map(desk.spoken, game.sides)
        desk.say("info", _ROUNDS[left] if left < len(_ROUNDS) else "up_next", one=one, other=other)
    opener(desk, game)
    if not now.open_game:
        desk.say("info", "when_ready" if game.number <= 2 else "when_ready_again")


def up_next_if_changed(desk: Desk, before: EveningState) -> None:
    was, now = (bracket.with_next_game(state).games[-1] for state in (before, desk.state))
    if (was.contest, was.sides) != (now.contest, now.sides):
        up_next(desk)


def opener(desk: Desk, game: Game) -> None:
    first, second = game.seats[game.record.first], game.seats[1 - game.record.first]
    if len(first.people) > 1 or len(second.people) > 1:
        desk.say("turn", "callers", first=first.caller, second=second.caller)
    else:
        desk.say("turn", "opens", side=first.caller)


def _byes(desk: Desk, state: EveningState) -> None:
    byes = [m.winner for m in bracket.rounds(state)[0] if None in m.sides and m.winner is not None]
    if byes:
        desk.say("info", "byes" if len(byes) > 1 else "bye", sides=desk.spoken_all(byes))


def _score(desk: Desk, game: Game) -> str:
    fewer, more = sorted(bracket.match_of(desk.state, game).wins)
    return desk.book.text("series_score", more=more, fewer=spelled(fewer) if fewer else "none")
