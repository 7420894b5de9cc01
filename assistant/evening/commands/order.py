"""Who plays when: changing the order or the kind of contest, and a match for third place."""

from functools import partial

from assistant.evening import announce, changes, forecast, results
from assistant.evening.commands.games import open_game
from assistant.evening.contests import schedule
from assistant.evening.context import Context, Effects
from assistant.evening.fold import applied
from assistant.evening.state import ContestKind, EveningState


def runner_up(now: Context) -> Effects:
    for result in results.current(now.state).results:
        if result.match.stage == "final" and result.match.has_begun and result.loser:
            yield now.say_of(result.loser.people, "runner_up")


def play_next(now: Context, sides: tuple[int, ...]) -> Effects:
    state, match = now.state, schedule.match_for(now.state, sides)
    if match and match == schedule.playable_matches(state)[0]:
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


def skip(now: Context, sides: tuple[int, ...]) -> Effects:
    """In a bracket their whole match waits. In a queue only they do."""
    state, due = now.state, schedule.playable_matches(now.state)
    match, is_queue = schedule.match_for(state, sides), state.contest_kind == "winner-stays-on"
    if match and not (is_queue and sides):
        sides = match.pair
    if match and match == due[0] and _is_under_way(state):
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
    yield partial(announce.up_next_if_changed, now.state)


def change_contest(now: Context, kind: ContestKind) -> Effects:
    state, name = now.state, "knockout" if kind == "bracket" else "queue"
    if state.contest_kind == kind and schedule.playable_matches(state):
        raise now.refusal(f"{name}_already")
    order, game = _order_of_play(state), state.open_game
    if game and {*game.sides} != {*order[:2]}:
        yield changes.GameWithdrawn(game.number)
        game = None
    has_results = results.current(state).has_results
    drawn = schedule.drawn(state.contest + has_results, kind, order)
    yield changes.Drawn(drawn.contest, drawn.draw, kind, with_open_game=True)
    if kind == "winner-stays-on":
        yield changes.SeriesSet(1, from_last_game=game is not None)
    is_unfinished = state.contest_kind == "bracket" and bool(schedule.playable_matches(state))
    is_cut_short = has_results and is_unfinished
    yield now.say(f"{name}_from_now" + "_cut_short" * is_cut_short)
    yield lambda later: forecast.Forecast(later).pairings()


def third_place(now: Context) -> Effects:
    """It goes before the final, unless that has had a shot."""
    state, game = now.state, now.state.open_game
    if state.contest_kind != "bracket" or sum(side is not None for side in state.draw) < 4:
        raise now.refusal("third_place_needs_four")
    changed: list[changes.Change] = []
    if state.contest not in state.third_place_in:
        changed.append(changes.ThirdPlaceAdded(state.contest))
    match = schedule.of(applied(state, changed)).matches[-1]
    if match.playable and game and not (game.record.shots or state.calls or match.holds(game)):
        changed.append(changes.GameWithdrawn(game.number))
    yield from changed
    if match.winner is not None:
        yield now.say_of(state.sides[match.winner].people, "third_place_taken")
    elif not match.playable:
        yield now.say("third_place_later")
    elif match.holds(schedule.next_game(applied(state, changed))):
        yield announce.up_next
    else:
        one, other = map(now.name, match.pair)
        yield now.say("third_place_after", one=one, other=other)


def _order_of_play(state: EveningState) -> list[int]:
    """Those at the board, or the last winner of a series, and then the rest as they have waited."""
    waiting = schedule.of(state).waiting_order
    newcomers = [side for side in state.present if side not in waiting]
    staying = [side for match in schedule.playable_matches(state)[:1] for side in match.pair]
    if schedule.is_series(state) and not _is_under_way(state):
        winners = [win.entry.winning_side for win in results.wins(state)[-1:]]
        staying = [side for side in waiting if side in winners] or staying
    return list(dict.fromkeys((*staying, *newcomers, *waiting)))


def _is_under_way(state: EveningState) -> bool:
    return state.open_game is not None and bool(state.open_game.record.shots)
