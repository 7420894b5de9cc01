"""Joining, leaving and stepping in, in the middle of an evening."""

from dataclasses import replace

from assistant.errors import BattleshotsError
from assistant.evening import announce, bracket, names
from assistant.evening.changes import Drawn, GameEnded, GameWithdrawn, SideSet, UndoPointSet
from assistant.evening.desk import Desk
from assistant.evening.state import EveningState, Side
from assistant.language.meanings import Meaning


def join(desk: Desk, meaning: Meaning) -> None:
    """On the team that is named, on the smallest team, or else as a side of their own."""
    state = desk.state
    has_host = meaning.kind == "join_team"
    if has_host and meaning.names[-1] not in state.people:
        desk.say("info", "not_here", person=meaning.names[-1])
        return
    person = _newcomer(desk, meaning, meaning.names[:-1] if has_host else meaning.names)
    if person is None:
        return
    team = state.side_of(meaning.names[-1]) if has_host else _smallest_team(state)
    if team is None:
        _join_alone(desk, person)
    elif len(state.sides[team].people) >= names.LARGEST_TEAM:
        desk.say("info", "team_full", most=names.LARGEST_TEAM)
    else:
        desk.say("info", "joins_team", person=person, side=desk.spoken(team))
        desk.do(UndoPointSet(), SideSet(team, Side((*state.sides[team].people, person))))


def substitute(desk: Desk, meaning: Meaning) -> None:
    """Someone whose side is out of the bracket is free to step in elsewhere."""
    state, leaver = desk.state, meaning.names[-1]
    side = state.side_of(leaver)
    if side is None:
        desk.say("info", "not_here", person=leaver)
        return
    person = meaning.names[0] if len(meaning.names) > 1 else None
    own = state.side_of(person) if person else None
    moves = own not in (None, side, *bracket.still_in(state)) and len(state.present) > 2
    person = person if moves else _newcomer(desk, meaning, meaning.names[:-1])
    if person is None:
        return
    desk.do(UndoPointSet())
    if moves and own is not None:
        desk.do(SideSet(own, _without(state.sides[own], person)))
    people = (person if each == leaver else each for each in state.sides[side].people)
    desk.do(SideSet(side, Side(tuple(people))))
    desk.say("info", "substituted", person=person, other=leaver)


def leave(desk: Desk, meaning: Meaning) -> None:
    """A side's last person takes it out of the bracket, and gives up its game."""
    state, person = desk.state, meaning.names[0]
    side = state.side_of(person)
    if side is None:
        desk.say("info", "not_here", person=person)
        return
    remaining = _without(state.sides[side], person)
    if remaining.left and len(state.present) == 2:
        desk.say("info", "left_alone", person=person)
        return
    desk.do(UndoPointSet(), SideSet(side, remaining))
    desk.say("info", "left", person=person)
    if remaining.left:
        _forfeit(desk, state, side)


def _forfeit(desk: Desk, before: EveningState, side: int) -> None:
    game = before.open_game
    if game and side in game.sides and game.record.shots:
        desk.do(GameEnded(game.number, "conceded", 1 - game.sides.index(side)))
        announce.result(desk, desk.state.games[-1])
        return
    if game and side in game.sides:
        desk.do(GameWithdrawn(game.number))
    matches = (match for match in bracket.playable_matches(before) if side in match.sides)
    for rival in (s for match in matches for s in match.sides if s is not None and s != side):
        if bracket.champion(desk.state) == rival:
            desk.say_of(desk.state.sides[rival].people, "winner", "walkover")
        else:
            desk.say_of(desk.state.sides[rival].people, "info", "goes_through")
    announce.up_next_if_changed(desk, before)


def _join_alone(desk: Desk, person: str) -> None:
    state, side = desk.state, Side((person,))
    if len(state.present) >= names.MOST_SIDES:
        desk.say("info", "joins_full", most=names.MOST_SIDES)
        return
    desk.do(UndoPointSet(), SideSet(len(state.sides), side))
    if (place := _open_bye(state)) is not None:
        draw = (*state.draw[:place], len(state.sides), *state.draw[place + 1 :])
        desk.do(Drawn(state.contest, draw))
    desk.say("info", "joins_later" if place is None else "joins_bracket", person=person)
    announce.up_next_if_changed(desk, state)


def _open_bye(state: EveningState) -> int | None:
    """A place in the draw whose holder of the bye has not played yet."""
    played = {side for game in state.games if game.contest == state.contest for side in game.sides}
    played |= {s for r in state.reports if r.contest == state.contest for s in (r.winner, r.loser)}
    byes = (place for place, side in enumerate(state.draw) if side is None)
    waiting = set(bracket.still_in(state)) - played if bracket.champion(state) is None else set()
    return next((place for place in byes if state.draw[place - 1] in waiting), None)


def _newcomer(desk: Desk, meaning: Meaning, known: tuple[str, ...]) -> str | None:
    """None, with the reason said, if this cannot be someone new to the roster."""
    everyone = desk.state.everyone
    try:
        name = known[0] if known else names.clean_name(meaning.text) if meaning.text else None
    except BattleshotsError as error:
        desk.say("info", "verbatim", text=error)
        return None
    name = name or next((n for n in names.STAND_INS if not names.same_name(n, everyone)), None)
    if name is None:
        desk.say("info", "no_stand_in")
    elif here := names.same_name(name, desk.state.people):
        desk.say("info", "already_here", person=here)
    else:
        return names.same_name(name, everyone) or name
    return None


def _smallest_team(state: EveningState) -> int | None:
    sizes = {side: len(state.sides[side].people) for side in state.present}
    return min(sizes, key=sizes.__getitem__) if max(sizes.values()) > 1 else None


def _without(side: Side, person: str) -> Side:
    """A side that has left keeps its name, for the bracket to show."""
    people = tuple(each for each in side.people if each != person)
    return Side(people) if people else replace(side, left=True)
