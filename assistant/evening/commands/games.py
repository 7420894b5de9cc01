"""Opening and giving up games, and choosing the rules, the length of a match and who gets hints."""

from functools import partial

from assistant.evening import announce, changes
from assistant.evening.contests import schedule
from assistant.evening.context import Context, Cue, Effects
from assistant.evening.fold import applied
from assistant.evening.names import lacks_teams
from assistant.evening.pacing import reminders
from assistant.evening.plan import usual_best_of
from assistant.evening.state import EveningState
from assistant.game.rules import Rules
from assistant.language.words import spelled

_FAMILY_GAME = "classic"
_DRINKING_GAMES = frozenset({"battleshots", "beer-sea"})


def open_game(now: Context) -> Effects:
    """The next one, unless one is on."""
    if not now.state.open_game:
        yield from schedule.opening(now.state)


def clear_the_board(now: Context) -> Effects:
    """Of a game that a change of results, places or order has paired wrongly, or opened wrongly."""
    state, game = now.state, now.state.open_game
    if not game:
        return
    is_due = any(match.holds(game) for match in schedule.playable_matches(state))
    if game.record.shots:
        if not is_due and schedule.is_series(state) and len(state.present) == 2:
            yield changes.Drawn(state.contest + 1, state.present, with_open_game=True)
        elif not is_due:
            yield changes.GameEnded(game.number, "abandoned", None)
        return
    withdrawn = changes.GameWithdrawn(game.number)
    cleared = applied(state, [withdrawn])
    if not (is_due and state.calls and schedule.next_game(cleared).sides == game.sides):
        yield from (withdrawn, *(schedule.opening(cleared) if is_due else ()))


def ready(now: Context) -> Effects:
    if now.state.open_game and now.state.open_game.record.shots:
        return
    yield from (open_game, partial(announce.opening, now.state))
    if "paused" in now.state.switches:
        yield now.say("resumed_paused")


def new_game(now: Context) -> Effects:
    game = now.state.open_game
    given_up = game is not None and bool(game.record.shots)
    if game and given_up:
        yield changes.GameEnded(game.number, "abandoned", None)
    yield from (open_game, changes.SwitchSet("paused", False), changes.SwitchSet("alert", False))
    yield from (Cue.DROP_STALE, now.say("new_game_undoable" if given_up else "new_game"))
    yield from (reminders.warn_of_strength, partial(announce.opening, now.state))


def choose_rules(now: Context, names: tuple[str, ...]) -> Effects:
    state, game, rules = now.state, now.state.open_game, rules_named(now, names)
    if lacks_teams(rules, state.sides):
        raise now.refusal("needs_teams", title=rules.title)
    yield changes.RulesChosen(rules)
    fillings = dict((*state.shelved, (state.rules.pour, state.fillings)))
    yield from map(changes.Filled, fillings.get(rules.pour, ()))  # the same glasses, the same drink
    if length := _usual_length(state, rules):
        yield changes.SeriesSet(length, from_last_game=False)
    if game and not game.record.shots:
        yield changes.GameWithdrawn(game.number)
        yield lambda later: schedule.opening(later.state, game.sides[game.record.first])
    must_wait = game and game.record.shots and game.record.rules != rules
    yield now.say("rules_next" if must_wait else "rules_now", title=rules.title)
    if must_wait and rules.hints and not state.rules_now.hints:
        yield from give_hints(now, None, on=True)
    yield reminders.warn_of_strength


def rules_named(now: Context, names: tuple[str, ...]) -> Rules:
    """At a family table "salvo" is classic salvo. Drink comes in only if it is asked for."""
    rules = now.load_rules(",".join(names))
    if rules.drinking and not now.state.rules.drinking and _DRINKING_GAMES.isdisjoint(names):
        return now.load_rules(",".join([_FAMILY_GAME, *names]))
    return rules


def _usual_length(state: EveningState, rules: Rules) -> int | None:
    """The new game's, unless the table has chosen its own or is in the middle of a match."""
    sides, contest = len(state.present), state.contest_kind
    old, new = (usual_best_of(each, sides, contest) for each in (state.rules, rules))
    is_under_way = any(match.has_begun for match in schedule.playable_matches(state))
    return new if state.best_of == old != new and not is_under_way else None


def best_of(now: Context, games: int, final_only: bool) -> Effects:
    """A series or a final that has just ended can be stretched. Any other result stands."""
    state, game = now.state, now.state.last_game
    is_series = schedule.is_series(state)
    final_only &= not is_series
    match = schedule.match_of(state, game) if game and game.contest == state.contest else None
    if match and final_only and match.stage != "final":
        match = None
    undecided = match is not None and match.winner is None
    if games % 2 == 0:
        yield now.say("best_of_odd")
    elif final_only and state.contest_kind != "bracket":
        yield now.say("no_final")
    elif match and undecided and max(match.wins) > games // 2:
        yield now.say("best_of_late")
    else:
        covers_last = match is not None and (undecided or is_series or final_only)
        yield changes.SeriesSet(games, covers_last, final_only)
        key = "best_of_final" if final_only else "best_of" if is_series else "best_of_matches"
        yield now.say(key, best_of=spelled(games))


def give_hints(now: Context, person: str | None, on: bool) -> Effects:
    people = (person,) if person else now.state.people
    if not on and now.state.rules_now.hints:
        raise now.refusal("hints_in_rules")
    yield from (changes.HintsSet(each, on) for each in people)
    yield now.say("hints_on" if on else "hints_off", who=person or now.book.text("everybody"))
