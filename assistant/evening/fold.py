"""Applies changes to the state of an evening: the one way that it moves, live or from a journal."""

from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from itertools import groupby
from typing import TypeVar

from assistant.evening import changes as c
from assistant.evening.renaming import renamed
from assistant.evening.state import (
    ClosedContest,
    EveningState,
    Game,
    Glass,
    PastRoster,
    Reordering,
    Report,
    Seat,
    Side,
    Substitution,
)
from assistant.game.board import LARGEST_SIDE
from assistant.game.record import Record
from assistant.game.rules import Rules
from assistant.game.shots import Shot

_Item = TypeVar("_Item")


class MisfitError(ValueError):
    """A change that cannot follow those before it. Only a damaged journal holds one."""


def applied(state: EveningState, changes: Iterable[c.Change], at_s: float = 0.0) -> EveningState:
    for is_in_game, run in groupby(changes, lambda change: isinstance(change, c.GameChange)):
        if is_in_game:
            state = _in_game(run, state, at_s)
            continue
        for change in run:
            state = (
                _at_table(change, state, at_s)
                or _in_results(change, state)
                or _in_pacing(change, state)
                or _in_switches_and_seals(change, state)
            )
    return state


def _at_table(change: c.Change, state: EveningState, at_s: float) -> EveningState | None:
    match change:
        case c.CallsSet(calls):
            require(all(_on_board(call, state.rules_now) for call in calls))
            return replace(state, calls=calls)
        case c.EveningBegun(rules, sides, best_of, seed):
            require(not state.begun and len(sides) >= 2 and best_of > 0 and _playable(rules))
            require(all(side.people and not side.left for side in sides))
            return replace(
                state, rules=rules, sides=sides, best_of=best_of, seed=seed, began_s=at_s
            )
        case c.OpponentSeated(opponent):
            return replace(state, opponent=opponent)
        case c.RulesChosen(rules):
            require(_playable(rules))
            calls = state.calls if state.open_game else ()  # they may be off the new board
            shelved = (*state.shelved, (state.rules.pour, state.fillings))
            return replace(state, rules=rules, fillings=(), shelved=shelved, calls=calls)
        case c.SeriesSet(best_of, from_last_game, final_only):
            require(best_of > 0)
            if from_last_game and state.last_game:
                state = _with_last(state, replace(state.last_game, best_of=best_of))
            if final_only:
                return replace(state, final_best_of=best_of)
            return replace(state, best_of=best_of, final_best_of=None)
        case c.SideSet(number, side):
            return _with_side(state, number, side)
        case c.PersonRenamed(old, new):
            require(old in state.everyone and new not in state.people)
            return renamed(state, old, new)
        case c.GameOpened():
            return _opened(change, state)
    return None


def _in_results(change: c.Change, state: EveningState) -> EveningState | None:
    match change:
        case c.Drawn():
            return _drawn(change, state)
        case c.Reordered():
            return _reordered(change, state)
        case c.MatchReported(report):
            report = replace(report, after_game=state.last_ended)
            return replace(state, reports=(*state.reports, _with_people(report, state)))
        case c.ReportAmended(position, report):
            require(0 <= position < len(state.reports))
            reports = list(state.reports)
            report = replace(report, after_game=reports[position].after_game)
            reports[position] = _with_people(report, state)
            return replace(state, reports=tuple(reports))
        case c.GameOverturned(number):
            return _with_game(state, number, _overturned)
        case c.ResultUpheld(number):
            return _with_game(state, number, lambda game: replace(game, upheld=True))
        case c.ContestReopened():
            require(bool(state.closed))
            *closed, old = state.closed
            games = (replace(game, contest=min(game.contest, old.contest)) for game in state.games)
            state = replace(state, closed=tuple(closed), games=tuple(games))
            return replace(state, contest=old.contest, contest_kind=old.contest_kind, draw=old.draw)
        case c.ThirdPlaceAdded(contest):
            return replace(state, third_place_in=state.third_place_in | {contest})
    return None


def _in_pacing(change: c.Change, state: EveningState) -> EveningState | None:
    match change:
        case c.GlassSpilled(number, shot_id):
            return _with_game(state, number, lambda game: _spilled(game, shot_id))
        case c.UnheardGlassCounted(number, glass):
            require(any(g.number == number and g.winner is not None for g in state.games))
            return _with_game(state, number, lambda g: replace(g, glasses=(*g.glasses, glass)))
        case c.ExtraGlassCounted(glass):
            return replace(state, extra_glasses=(*state.extra_glasses, glass))
        case c.GlassAmended(old, new):
            return _with_glass(state, old, new)
        case c.Filled(filling):
            return replace(state, fillings=(*state.fillings, filling))
        case c.WaterSet(person, on):
            return replace(state, on_water=_toggled(state.on_water, person, on))
        case c.StandInSet(stand_in):
            return replace(state, stand_ins=(*state.stand_ins, stand_in))
        case c.Reminded(reminder):
            return replace(state, reminders=(*state.reminders, reminder))
        case c.Snoozed(until_s):
            return replace(state, snoozed_until_s=until_s)
    return None


def _in_switches_and_seals(change: c.Change, state: EveningState) -> EveningState:
    match change:
        case c.SwitchSet(switch, on):
            return replace(state, switches=_toggled(state.switches, switch, on))
        case c.DeliverySet(delivery):
            require(delivery.is_possible)
            return replace(state, delivery=delivery)
        case c.EmergencyNumberSet(number):
            require(number.isdecimal())
            return replace(state, emergency_number=number)
        case c.HintsSet(person, on):
            return replace(state, hinted=_toggled(state.hinted, person, on))
        case c.GoodnightSaid() | c.GoodnightLapsed():
            return replace(state, said_goodnight=isinstance(change, c.GoodnightSaid))
        case c.FleetSealed(seal):
            require(0 <= seal.side < len(state.sides))
            return replace(state, seals=(*state.seals, seal))
        case c.FleetDiscarded(number):
            return replace(state, discarded=state.discarded | {number})
    raise NotImplementedError(change)


def _in_game(changes: Iterable[c.Change], state: EveningState, at_s: float) -> EveningState:
    """Most of a journal is these, so the state is made anew only once for a run of them."""
    games, calls, said_goodnight = list(state.games), state.calls, state.said_goodnight
    for change in changes:
        require(
            isinstance(change, c.GameChange) and bool(games) and games[-1].number == change.game
        )
        if isinstance(change, c.GameWithdrawn):
            require(not games.pop().record.shots)
        else:
            games[-1] = _changed(games[-1], change, at_s)
        calls = () if isinstance(change, c.GameWithdrawn | c.GameEnded) else calls
        said_goodnight &= not isinstance(change, c.ShotAdded)
    return replace(state, games=tuple(games), calls=calls, said_goodnight=said_goodnight)


def _changed(game: Game, change: c.Change, at_s: float) -> Game:
    shots = game.record.shots
    match change:
        case c.ShotAdded(position=position, shot=shot):
            require(_on_board(shot, game.record.rules))
            others = [other for other in shots if other.id != shot.id]
            return _with_shots(game, [*others[:position], shot, *others[position:]])
        case c.ShotAmended(shot=shot):
            require(_on_board(shot, game.record.rules))
            return _with_shots(game, (shot if old.id == shot.id else old for old in shots))
        case c.ShotStruck(shot_id=shot_id):
            game = replace(game, spilled=game.spilled - {shot_id})
            return _with_shots(game, (shot for shot in shots if shot.id != shot_id))
        case c.AsSaidSet(said=said, dropped_ids=dropped_ids):
            require(all(each.square in game.record.rules.board for each in said if each.square))
            ids = {*dropped_ids, *(each.id for each in said)}
            stale = [each for each in game.as_said if each.id in ids]
            return replace(game, as_said=game.as_said.difference(stale).union(said))
        case c.TurnSet(first=first, handed_to=handed_to):
            require(first in (0, 1) and handed_to in (0, 1, None))
            return replace(game, record=replace(game.record, first=first, handed_to=handed_to))
        case c.FleetSetAside(seat=seat, on=on):
            return replace(game, set_aside=_toggled(game.set_aside, seat, on))
        case c.GlassCounted(glass=glass):
            glasses = {each.shot_id: each for each in (*game.glasses, glass)}
            return replace(game, glasses=tuple(glasses.values()))
        case c.GlassStruck(shot_id=shot_id):
            return replace(game, glasses=tuple(g for g in game.glasses if g.shot_id != shot_id))
        case c.GameEnded(ending=ending, winner=winner):
            require(winner in ((None,) if ending == "abandoned" else (0, 1)))
            return replace(game, ending=ending, winner=winner, ended_s=at_s)
        case c.GameReopened():
            return replace(game, ending=None, winner=None, ended_s=None)
    raise NotImplementedError(change)


def _with_side(state: EveningState, number: int, side: Side) -> EveningState:
    require(state.begun and 0 <= number <= len(state.sides) and bool(side.people))
    past = PastRoster(state.sides, len(state.games) - bool(state.open_game), len(state.reports))
    sides = (*state.sides[:number], side, *state.sides[number + 1 :])
    state = replace(state, sides=sides, rosters=(*state.rosters, past))
    require(len(state.present) >= 2)
    latest = {each.person: each for each in state.stand_ins}.values()
    state = replace(state, stand_ins=tuple(s for s in latest if s.drinker in state.people))
    game = state.open_game
    if not game or number not in game.sides:
        return state
    first, second = (_reseated(s, side) if s.side == number else s for s in game.seats)
    seat, relieved = game.sides.index(number), game.relieved
    people = game.seats[seat].people
    if game.record.shots and not {*people} <= {*side.people}:
        relieved += (Substitution(seat, people, len(game.record.shots)),)
    return _with_last(state, replace(game, seats=(first, second), relieved=relieved))


def _drawn(change: c.Drawn, state: EveningState) -> EveningState:
    contest, draw, kind = change.contest, change.draw, change.kind
    drawn = [side for side in draw if side is not None]
    require(len(draw).bit_count() == 1 if kind == "bracket" else None not in draw)
    require(len(set(drawn)) == len(drawn) >= 2)
    require(all(0 <= side < len(state.sides) for side in drawn))
    if state.draw and contest != state.contest:
        closed = ClosedContest(*(getattr(state, each.name) for each in fields(ClosedContest)))
        state = replace(state, closed=(*state.closed, closed))
    if change.with_open_game and (game := state.open_game):
        state = _with_last(state, replace(game, contest=contest, match=int(kind != "bracket")))
    return replace(state, contest=contest, contest_kind=kind, draw=draw)


def _reordered(change: c.Reordered, state: EveningState) -> EveningState:
    """Those who are moved up wait for the game that is on. Those moved back go before its loser."""
    require(1 <= len(change.sides) <= 2 and {*change.sides} <= {*state.draw})
    game = None if change.to_back else state.open_game
    after = game.number if game else state.last_ended
    moved = Reordering(state.contest, change.sides, change.to_back, after, len(state.reports))
    return replace(state, reorderings=(*state.reorderings, moved))


def _opened(change: c.GameOpened, state: EveningState) -> EveningState:
    require(not state.last_game or change.game > state.last_game.number)
    require(_playable(change.rules) and change.first in (0, 1))
    require(all(s.side in state.draw and s.caller in s.people for s in change.seats))
    record = Record(change.rules, change.first)
    best_of = change.best_of or state.best_of
    game = Game(change.game, state.contest, best_of, change.seats, record, match=change.match)
    return replace(state, games=(*state.games, game), calls=(), said_goodnight=False)


def _overturned(game: Game) -> Game:
    require(game.winner is not None)
    return replace(game, ending="reported", winner=int(not game.winner))


def _spilled(game: Game, shot_id: int) -> Game:
    glasses = tuple(glass for glass in game.glasses if glass.shot_id != shot_id)
    return replace(game, glasses=glasses, spilled=game.spilled | {shot_id})


def _with_glass(state: EveningState, old: Glass, new: Glass | None) -> EveningState:
    """Equal glasses are interchangeable, so the first will do."""

    def amended(glasses: tuple[Glass, ...]) -> tuple[Glass, ...]:
        at = glasses.index(old)
        return (*glasses[:at], *([new] if new else []), *glasses[at + 1 :])

    for game in state.games:
        if old in game.glasses:
            return _with_game(state, game.number, lambda g: replace(g, glasses=amended(g.glasses)))
    reports = list(state.reports)
    for position, report in enumerate(reports):
        if old in report.glasses:
            reports[position] = replace(report, glasses=amended(report.glasses))
            return replace(state, reports=tuple(reports))
    require(old in state.extra_glasses)
    return replace(state, extra_glasses=amended(state.extra_glasses))


def _with_game(state: EveningState, number: int, change: Callable[[Game], Game]) -> EveningState:
    games = (change(game) if game.number == number else game for game in state.games)
    return replace(state, games=tuple(games))


def _with_people(report: Report, state: EveningState) -> Report:
    sides = report.winner, report.loser
    require(all(0 <= side < len(state.sides) for side in sides))
    return replace(report, people=report.people or tuple(state.sides[s].people for s in sides))


def _with_last(state: EveningState, game: Game) -> EveningState:
    return replace(state, games=(*state.games[:-1], game))


def _with_shots(game: Game, shots: Iterable[Shot]) -> Game:
    return replace(game, record=replace(game.record, shots=tuple(shots)))


def _on_board(shot: Shot, rules: Rules) -> bool:
    return shot.side in (0, 1) and (shot.square is None or shot.square in rules.board)


def _reseated(seat: Seat, side: Side) -> Seat:
    """A substitute takes over the role of the person whose place they take."""
    place = min(seat.people.index(seat.caller), len(side.people) - 1)
    caller = seat.caller if seat.caller in side.people else side.people[place]
    return Seat(seat.side, side.people, caller)


def _toggled(items: frozenset[_Item], item: _Item, on: bool) -> frozenset[_Item]:
    return items | {item} if on else items - {item}


def _playable(rules: Rules) -> bool:
    sides = (rules.board.columns, rules.board.rows)
    return (
        all(1 <= side <= LARGEST_SIDE for side in sides)
        and all(1 <= ship.length <= max(sides) for ship in rules.fleet)
        and 0 < rules.fleet_squares <= len(rules.board.squares)
    )


def require(condition: bool) -> None:
    if not condition:
        raise MisfitError
