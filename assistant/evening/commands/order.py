"""Who plays when: asking about it, changing the order, and changing the kind of contest."""

from dataclasses import replace
from typing import assert_never

from assistant.evening import announce, changes, forecast, results
from assistant.evening.commands.games import open_game
from assistant.evening.contests import schedule
from assistant.evening.context import Context, Effects
from assistant.evening.state import ContestKind, EveningState
from assistant.language.meanings import commands as said


def obey(now: Context, command: said.OrderCommand) -> Effects:
    if gone := [person for person in command.slots.values() if person not in now.state.people]:
        yield now.say("not_here", person=gone[0])
        return
    named = (now.state.side_of(person) for person in command.slots.values())
    sides = tuple(dict.fromkeys(side for side in named if side is not None))
    match command:
        case said.Standings():
            yield from (announce.standings, _runner_up)
        case said.Pairings():
            yield from forecast.Outlook(now).pairings()
        case said.NextMatch():
            yield forecast.next_match_of((sides or now.state.present)[0])
        case said.PlayNext():
            yield from _play_next(now, sides)
        case said.SkipMatch():
            yield from _skip(now, sides)
        case said.WinnerStaysOn():
            yield from _change_contest(now, "winner-stays-on")
        case said.Knockout():
            yield from _change_contest(now, "bracket")
        case _:
            assert_never(command)


def _runner_up(now: Context) -> Effects:
    for result in results.current(now.state).results:
        if result.match.stage == "final" and result.match.has_begun and result.loser:
            yield now.say_of(result.loser.people, "runner_up")


def _play_next(now: Context, sides: tuple[int, ...]) -> Effects:
    state, due = now.state, schedule.playable_matches(now.state)
    match = next((each for each in due if {*sides} <= {*each.sides}), None)
    if match and match is due[0]:
        yield forecast.next_match_of(sides[0])
    elif not match and state.contest_kind == "bracket":
        yield now.say("cannot_go_next", sides=now.names(sides))
        yield from map(forecast.next_match_of, sides)
    else:
        sides = match.pair if match else sides
        one, other = now.name(sides[0]), now.name(sides[-1])
        key = "goes_next" if len(sides) == 1 else "go_next"
        yield now.say(key + "_after" * _is_under_way(state), one=one, other=other)
        yield from _move(now, changes.Reordered(sides))


def _skip(now: Context, sides: tuple[int, ...]) -> Effects:
    """In a bracket their whole match waits. In a queue only they do."""
    state, due = now.state, schedule.playable_matches(now.state)
    match = next((each for each in due if {*sides} <= {*each.sides}), None)
    is_queue = state.contest_kind == "winner-stays-on"
    if match and not (is_queue and sides):
        sides = match.pair
    if match and match is due[0] and _is_under_way(state):
        yield now.say("skip_too_late")
    elif not match and not is_queue:
        yield now.say("skip_no_match")
    elif len(state.present) == 2 or (len(due) == 1 and not is_queue):
        yield now.say("skip_nobody_else")
    else:
        yield now.say("skipped", sides=now.names(sides))
        yield from _move(now, changes.Reordered(sides, to_back=True))


def _move(now: Context, reordered: changes.Reordered) -> Effects:
    """A game that has had no shot makes way, and the new first pair's opens in its place."""
    game = now.state.open_game
    is_affected = game and (not reordered.to_back or {*game.sides} & {*reordered.sides})
    if game and is_affected and not game.record.shots:
        yield from (changes.GameWithdrawn(game.number), reordered, open_game)
    else:
        yield reordered
    yield announce.up_next_if_changed(now.state)


def _change_contest(now: Context, kind: ContestKind) -> Effects:
    state, name = now.state, "knockout" if kind == "bracket" else "queue"
    if state.contest_kind == kind and schedule.playable_matches(state):
        yield now.say(f"{name}_already")
        return
    order, game = _order_of_play(state), state.open_game
    if game and {*game.sides} != {*order[:2]}:
        yield changes.GameWithdrawn(game.number)
        game = None
    has_results = any(
        each.winner or any(each.match.wins) for each in results.current(state).results
    )
    drawn = schedule.drawn(state.contest + has_results, kind, order)
    yield replace(drawn, with_open_game=True)
    if kind == "winner-stays-on":
        yield changes.SeriesSet(1, from_last_game=game is not None)
    is_unfinished = state.contest_kind == "bracket" and bool(schedule.playable_matches(state))
    is_cut_short = has_results and is_unfinished
    yield now.say(f"{name}_from_now" + "_cut_short" * is_cut_short)
    yield lambda later: forecast.Outlook(later).pairings()


def _order_of_play(state: EveningState) -> list[int]:
    """Those at the board, or the last winner of a series, and then the rest as they have waited."""
    waiting = schedule.format_of(state).waiting_order(state)
    newcomers = [side for side in state.present if side not in waiting]
    staying = [side for match in schedule.playable_matches(state)[:1] for side in match.pair]
    if schedule.is_series(state) and not _is_under_way(state):
        winners = [win.entry.winning_side for win in results.wins(state)[-1:]]
        staying = [side for side in waiting if side in winners] or staying
    return list(dict.fromkeys((*staying, *newcomers, *waiting)))


def _is_under_way(state: EveningState) -> bool:
    return state.open_game is not None and bool(state.open_game.record.shots)
