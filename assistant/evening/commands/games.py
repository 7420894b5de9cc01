"""Opening, giving up, conceding and reporting games, and choosing the next."""

from assistant.errors import BattleshotsError
from assistant.evening import announce, bracket, changes, pacing
from assistant.evening.desk import Desk
from assistant.evening.glasses import whole_fleet
from assistant.evening.names import lacks_teams
from assistant.evening.state import Report
from assistant.game.rules import Rules
from assistant.language.meanings import Meaning
from assistant.language.words import spelled

_FAMILY_GAME = "classic"
_DRINKING_GAMES = frozenset({"battleshots", "beer-sea"})


def ready(desk: Desk, _meaning: Meaning) -> None:
    if not desk.state.open_game:
        desk.do(changes.UndoPointSet(), *bracket.opening(desk.state))
    if not desk.state.games[-1].record.shots:
        announce.opener(desk, desk.state.games[-1])
        if "paused" in desk.state.switches:
            desk.say("info", "resumed_paused")


def new_game(desk: Desk, _meaning: Meaning) -> None:
    game = desk.state.open_game
    given_up = game is not None and bool(game.record.shots)
    desk.do(changes.UndoPointSet())
    if game and given_up:
        desk.do(changes.GameEnded(game.number, "abandoned", None))
    if not desk.state.open_game:
        desk.do(*bracket.opening(desk.state))
    if "paused" in desk.state.switches:
        desk.do(changes.SwitchSet("paused", False), changes.SwitchSet("alert", False))
    desk.drop_stale = True
    desk.say("info", "new_game_undoable" if given_up else "new_game")
    pacing.warn_of_strength(desk)
    announce.opener(desk, desk.state.games[-1])


def choose_rules(desk: Desk, meaning: Meaning) -> None:
    try:
        rules = _rules_named(desk, str(meaning.text).split())
    except BattleshotsError as error:
        desk.say("info", "verbatim", text=error)
        return
    if lacks_teams(rules, desk.state.sides):
        desk.say("info", "needs_teams", title=rules.title)
        return
    before = desk.state
    desk.do(changes.UndoPointSet(), changes.RulesChosen(rules))
    if rules.drinking and rules.pour == before.rules.pour:  # the same glasses, so the same drink
        desk.do(*map(changes.Filled, before.fillings))
    if (game := before.open_game) and not game.record.shots:
        opened = changes.GameOpened(game.number, rules, game.seats, game.record.first)
        desk.do(changes.GameWithdrawn(game.number), opened)
    desk.say(
        "info", "rules_now" if desk.state.rules_now == rules else "rules_next", title=rules.title
    )
    pacing.warn_of_strength(desk)


def _rules_named(desk: Desk, names: list[str]) -> Rules:
    """At a family table "salvo" is classic salvo. Drink comes in only if it is asked for."""
    rules = desk.load_rules(",".join(names))
    if rules.drinking and not desk.state.rules.drinking and _DRINKING_GAMES.isdisjoint(names):
        return desk.load_rules(",".join([_FAMILY_GAME, *names]))
    return rules


def best_of(desk: Desk, meaning: Meaning) -> None:
    """Two sides can stretch a series that has just ended. In a bracket, a result stands."""
    state, games = desk.state, meaning.number or 0
    if games % 2 == 0:
        desk.say("info", "best_of_odd")
        return
    match = bracket.match_of(state, state.last_game) if state.last_game else None
    undecided = match is not None and match.winner is None
    if match and undecided and max(match.wins) > games // 2:
        desk.say("info", "best_of_late")
        return
    desk.do(changes.UndoPointSet(), changes.SeriesSet(games, undecided or len(state.draw) == 2))
    desk.say("info", "best_of", best_of=spelled(games))


def standings(desk: Desk, _meaning: Meaning) -> None:
    state = desk.state
    champion = bracket.champion(state)
    if len(state.draw) == 2 and state.last_game:
        announce.standing(desk, state.last_game)
    elif champion is not None:
        desk.say_of(state.sides[champion].people, "info", "champion")
    else:
        desk.say("info", "still_in", sides=desk.spoken_all(bracket.still_in(state)))


def concede(desk: Desk, meaning: Meaning) -> None:
    """The game that is on, or else the side's next one."""
    state, person = desk.state, meaning.names[0]
    side, game = state.side_of(person), bracket.with_next_game(state).games[-1]
    elsewhere = [match for match in bracket.playable_matches(state) if side in match.sides]
    if side is None or not (elsewhere or (state.open_game and side in game.sides)):
        desk.say("info", "no_match_for", person=person)
        return
    desk.do(changes.UndoPointSet())
    desk.say_of(state.sides[side].people, "info", "concedes")
    if side in game.sides:
        concede_here(desk, side)
    else:
        winner = next(other for other in elsewhere[0].sides if other not in (side, None))
        assert winner is not None
        _settle(desk, Report(state.contest, winner, side))


def concede_here(desk: Desk, side: int) -> None:
    if not desk.state.open_game:
        desk.do(*bracket.opening(desk.state))
    game = desk.state.games[-1]
    desk.do(changes.GameEnded(game.number, "conceded", 1 - game.sides.index(side)))
    desk.drop_stale = True
    announce.result(desk, desk.state.games[-1])


def report(desk: Desk, meaning: Meaning) -> None:
    """A whole match of a bracket, from another board. At this board it is one game."""
    state, (one, *_, other) = desk.state, meaning.names
    winner, loser = state.side_of(one), state.side_of(other)
    drawn = bracket.redraw(state)
    matches = bracket.playable_matches(bracket.with_next_game(state))
    if winner is None or loser is None or all({*m.sides} != {winner, loser} for m in matches):
        desk.say("info", "no_such_match", one=one, other=other)
        return
    desk.do(changes.UndoPointSet(), *drawn)
    game = state.open_game
    at_this_board = game is not None and {*game.sides} == {winner, loser}
    if len(desk.state.draw) == 2 or (game and at_this_board and game.record.shots):
        concede_here(desk, loser)
        return
    desk.say("info", "reported", winner=desk.spoken(winner), loser=desk.spoken(loser))
    glasses = whole_fleet(state, loser, desk.now_s)
    _settle(desk, Report(desk.state.contest, winner, loser, glasses))


def _settle(desk: Desk, result: Report) -> None:
    before, game = desk.state, desk.state.open_game
    if game and {*game.sides} == {result.winner, result.loser}:
        desk.do(changes.GameWithdrawn(game.number))
    desk.do(changes.MatchReported(result))
    if bracket.champion(desk.state) == result.winner:
        desk.say_of(desk.state.sides[result.winner].people, "winner", "wins_bracket")
    announce.up_next_if_changed(desk, before)
