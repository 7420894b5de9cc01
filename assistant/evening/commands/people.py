"""Joining, leaving, stepping in and changing a name, in the middle of an evening."""

from dataclasses import replace
from functools import partial

from assistant.evening import announce, forecast, names
from assistant.evening.changes import GameEnded, GameReopened, GameWithdrawn, PersonRenamed, SideSet
from assistant.evening.commands.games import clear_the_board
from assistant.evening.contests import schedule
from assistant.evening.context import Context, Effects
from assistant.evening.state import EveningState, Side


def free_to_step_in(state: EveningState) -> tuple[str, ...]:
    """Those who have gone, are out of the bracket, or are only waiting in the queue."""
    playing = schedule.of(state).still_in()
    if state.contest_kind != "bracket":
        playing = playing[:2]
    if len(state.present) == 2:
        playing = list(state.present)
    return tuple(person for person in state.everyone if state.side_of(person) not in playing)


def places_to_fill(state: EveningState) -> list[int]:
    """The sides that have left and could be taken over, even in the middle of their game."""
    free = schedule.free_places(state)
    return [side for side in range(len(state.sides)) if side in free or _left_a_game(state, side)]


def join(now: Context, team: int | None, known: str | None, typed: str | None) -> Effects:
    person = _newcomer(now, known, typed)
    return _join_alone(now, person) if team is None else _join_team(now, team, person)


def _join_team(now: Context, team: int, person: str) -> Effects:
    if len(people := now.state.sides[team].people) >= names.LARGEST_TEAM:
        raise now.refusal("team_full", most=names.LARGEST_TEAM)
    yield SideSet(team, Side((*people, person)))
    yield now.say("joins_team", person=person, side=now.name(team))


def _join_alone(now: Context, person: str) -> Effects:
    state, contest = now.state, schedule.of(now.state)
    if len(state.present) >= names.MOST_SIDES:
        raise now.refusal("joins_full", most=names.MOST_SIDES)
    has_places = state.contest_kind == "bracket" and contest.champion() is None
    if has_places and (places := schedule.free_places(state)):
        own = (side for side in places if person in state.sides[side].people)
        yield from _fill_place(now, next(own, places[0]), person)
        return
    side = len(state.sides)
    admission = contest.admission(side)
    yield from (SideSet(side, Side((person,))), *admission)
    if admission:
        yield now.say("joins", person=person)
        yield forecast.next_match_of(side)
    else:
        yield now.say("joins_later", person=person)
        if all(each in state.draw for each in state.present):  # or else it has been said
            yield now.say("joins_sooner").spared(1)


def substitute(now: Context, leaver: str, known: str | None, typed: str | None) -> Effects:
    state = now.state
    side, own = _place_of(state, leaver), state.side_of(known) if known else None
    if side is None and known and own is not None and known not in free_to_step_in(state):
        raise now.refusal("already_here", person=known)
    if side is None:
        raise now.refusal("place_gone", person=leaver)
    if known and own is not None and own != side and known in free_to_step_in(state):
        person = known
        yield SideSet(own, _without(state.sides[own], person))
    else:
        person = _newcomer(now, known, typed)
    people = state.sides[side].people
    if state.sides[side].left:
        yield from _fill_place(now, side, person)
    elif leaver not in people:
        yield from _join_team(now, side, person)
    else:
        yield SideSet(side, Side(tuple(person if each == leaver else each for each in people)))
        yield now.say("substituted", person=person, other=leaver)


def _fill_place(now: Context, side: int, person: str) -> Effects:
    """A game that was forfeited by leaving goes on."""
    state = now.state
    if _left_a_game(state, side):
        yield GameReopened(state.games[-1].number)
    yield SideSet(side, Side((person,)))
    key = "is_back" if person in state.sides[side].people else "substituted"
    yield now.say(key, person=person, other=now.name(side))
    yield from (clear_the_board, forecast.next_match_of(side))


def _place_of(state: EveningState, person: str) -> int | None:
    """Their side or, if they have gone, the last one that they had while it can still be filled."""
    rosters = (state.sides, *(past.sides for past in reversed(state.rosters)))
    held = (
        n for sides in rosters for n, s in enumerate(sides) if person in s.people and not s.left
    )
    side = next(held, None)
    if side is None or person in state.people:
        return side
    if state.sides[side].left:
        return side if side in places_to_fill(state) else None
    last_line_up = next(sides[side] for sides in rosters if person in sides[side].people)
    return side if len(state.sides[side].people) < len(last_line_up.people) else None


def _left_a_game(state: EveningState, side: int) -> bool:
    """Whether it went home in the middle of the last game, with nothing played since."""
    game = state.last_game
    if not (game and game.ending == "conceded" and side in game.sides and state.sides[side].left):
        return False
    before = next(past for past in reversed(state.rosters) if not past.sides[side].left)
    return (before.games, before.reports) == (len(state.games) - 1, len(state.reports))


def leave(now: Context, person: str) -> Effects:
    """A side's last person takes it out of the contest, and gives up its game."""
    state, side, game = now.state, now.side_of(person), now.state.open_game
    remaining = _without(state.sides[side], person)
    if remaining.left and len(state.present) == 2:
        raise now.refusal("left_alone", person=person)
    yield SideSet(side, remaining)
    if not remaining.left:
        yield now.say("left", person=person)
    elif game and side in game.sides and game.record.shots:
        yield now.say("left_a_game", person=person)
        yield from (GameEnded(game.number, "conceded", 1 - game.sides.index(side)), announce.result)
    else:
        yield now.say("left", person=person)
        if game and side in game.sides:
            yield GameWithdrawn(game.number)
        yield from (partial(announce.walkovers, state), partial(announce.up_next_if_changed, state))


def rename(now: Context, person: str, typed: str | None) -> Effects:
    if not typed:
        raise now.refusal("no_new_name", person=person)
    name, others = names.clean_name(typed), (p for p in now.state.everyone if p != person)
    if taken := person if name == person else names.same_name(name, others):
        raise now.refusal("already_here", person=taken)
    yield from (PersonRenamed(person, name), now.say("renamed", old=person, new=name))


def _newcomer(now: Context, known: str | None, typed: str | None) -> str:
    """With no name given, a colour."""
    everyone = now.state.everyone
    colours = (name for name in names.DEFAULT_NAMES if not names.same_name(name, everyone))
    name = known or (names.clean_name(typed) if typed else next(colours, None))
    if name is None:
        raise now.refusal("no_stand_in")
    if here := names.same_name(name, now.state.people):
        raise now.refusal("already_here", person=here)
    return names.same_name(name, everyone) or name


def smallest_team(state: EveningState) -> int | None:
    sizes = {side: len(state.sides[side].people) for side in state.present}
    return min(sizes, key=sizes.__getitem__) if max(sizes.values()) > 1 else None


def _without(side: Side, person: str) -> Side:
    """A side that has left keeps its name, for the bracket to show."""
    people = tuple(each for each in side.people if each != person)
    return Side(people) if people else replace(side, left=True)
