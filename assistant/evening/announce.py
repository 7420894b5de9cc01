"""What the host says as games open and close."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.evening.changes import GoodnightLapsed
from assistant.evening.contests import schedule
from assistant.evening.contests.matches import Match
from assistant.evening.context import Context, Effects
from assistant.evening.pacing import reminders
from assistant.evening.standings import of_match, score, standing
from assistant.evening.state import EveningState, Game
from assistant.language.lines import Line
from assistant.language.words import spelled

_BILLINGS = {"semi_final": "up_semi_final", "final": "up_final", "third_place": "up_third_place"}


def welcome(now: Context) -> Effects:
    state, title = now.state, now.state.rules.title
    if schedule.is_series(state):
        key = "welcome_series" if state.best_of > 1 else "welcome"
        one, other = map(now.name, state.present)
        yield now.say(key, title=title, one=one, other=other, best_of=spelled(state.best_of))
    else:
        key = "welcome_bracket" if state.contest_kind == "bracket" else "welcome_queue"
        yield from (now.say(key, title=title, sides=len(state.sides)), *_byes(now))
    yield from (now.say("sealed", side=now.name(seal.side)).shown_only for seal in state.seals)
    yield reminders.warn_of_strength
    yield from (*_pairing(now, state), *_rivalry(now), _opener(now))


def welcome_back(now: Context) -> Effects:
    if now.state.said_goodnight:
        yield GoodnightLapsed()
    yield now.say("welcome_back", title=now.state.rules_now.title)
    if game := now.state.open_game:
        one, other = map(now.name, game.sides)
        shots = len(game.record.shots)
        yield now.say("resumed_game", game=game.number, one=one, other=other, shots=shots)
    else:
        yield standings


def standings(now: Context) -> Effects:
    yield standing(now)


def result(now: Context) -> Effects:
    """All that follows the last game: who won, the water round, and what is next."""
    game = now.state.games[-1]
    if lines := _outcome(now, game, schedule.match_of(now.state, game)):
        yield _joined(*lines)
    yield from (reminders.after_game, reminders.warn_of_strength, up_next)


def title(now: Context, match: Match) -> Iterator[Line]:
    """What a match has won beyond itself. A semi-final can too, if the other finalist has left."""
    state, winner = now.state, match.winner
    if winner is None:
        return
    people = state.sides[winner].people
    if match.stage == "third_place":
        yield now.say_of(people, "wins_third_place", "winner")
    elif match.stage == "series" and match.best_of > 1 and match.decision != "walkover":
        key = "wins_series" if max(match.wins) >= match.wins_needed else "wins_series_unscored"
        yield replace(
            now.say_of(people, key, "winner", score=score(now, match.wins)), effect="finale"
        )
    elif match.stage != "series" and schedule.of(state).champion() == winner:
        key = "wins_bracket" if match.stage == "final" else "wins_bracket_early"
        yield replace(now.say_of(people, key, "winner"), effect="finale")


def rest(now: Context, match: Match) -> Iterator[Line]:
    """That the winner leaves the board, after three wins running."""
    state, winner = now.state, match.winner
    if match.stage != "queue" or winner is None or winner in schedule.next_game(state).sides:
        return
    if not schedule.of(state).stays_on(match):
        yield now.say_of(state.sides[winner].people, "rests")


def walkovers(before: EveningState, now: Context) -> Effects:
    due, contest = [m.sides for m in schedule.playable_matches(before)], schedule.of(now.state)
    for match in contest.matches:
        if match.sides in due and match.winner is not None:
            people = now.state.sides[match.winner].people
            is_last = match.winner == contest.champion() or match.stage in ("third_place", "queue")
            key = "walkover" if is_last else "goes_through"
            yield now.say_of(people, key, "winner" if is_last else "info")


def up_next(now: Context) -> Effects:
    """Who plays and who opens. Nobody has asked for another contest, so it is only offered."""
    state = schedule.with_next_game(now.state)
    is_series = schedule.is_series(state)
    if state.contest != now.state.contest and (state.best_of > 1 or not is_series):
        yield now.say("new_series" if is_series else "new_bracket", "turn")
        return
    pairing = list(_pairing(now, state))
    # At a table the first shot opens a game. The admiral waits to be told.
    ready = [now.say("when_ready")] if state.opponent and not now.state.open_game else []
    yield replace(_joined(*pairing, _opener(now, after_pairing=bool(pairing)), *ready), kind="turn")


def up_next_if_changed(before: EveningState, now: Context) -> Effects:
    was, game = (schedule.next_game(state) for state in (before, now.state))
    if (was.contest, {*was.sides}) != (game.contest, {*game.sides}):
        yield up_next


def opening(before: EveningState, now: Context) -> Effects:
    """For a game that has just opened."""
    yield from new_draw(before, now)
    if not before.open_game:
        yield from _rivalry(now)
    yield _opener(now)


def new_draw(before: EveningState, now: Context) -> Effects:
    """Any other pairing has been announced before its game opens."""
    if now.state.contest != before.contest:
        yield from (*_byes(now), *_pairing(now, now.state))


def _outcome(now: Context, game: Game, match: Match) -> list[Line]:
    winner, loser = game.winner_and_loser
    lines = list(title(now, match))
    if not lines and game.ending != "reported":  # a report has just been read back
        key = "wins" if game.ending == "won" else "wins_unfought"
        lines.append(now.say_of(winner.people, key, "winner"))
    if game.practice:
        lines.append(now.say("was_practice"))
    elif match.winner is None and match.wins_of(winner.side) > match.wins_of(loser.side):
        lines.append(now.say_of(winner.people, "winner_leads", score=score(now, match.wins)))
    elif match.winner is None:
        lines.append(of_match(now, match))
    elif game.best_of > 1 and match.stage != "series" and match.decision != "walkover":
        lines.append(now.say("match_went", score=score(now, match.wins)))
    is_admiral = now.state.opponent and loser.side == now.state.present[-1]
    if not (game.record.rules.drinking or is_admiral or now.state.sides[loser.side].left):
        lines.append(now.say("kind_word", side=now.book.listed(loser.people)))
    return [*lines, *rest(now, match)]


def _opener(now: Context, after_pairing: bool = False) -> Line:
    """The flourish is kept for when the game really opens."""
    game, later = schedule.next_game(now.state), "_next" * (not now.state.open_game)
    first, second = game.seats[game.record.first], game.seats[1 - game.record.first]
    if len(first.people) > 1 or len(second.people) > 1:
        return now.say(f"callers{later}", "turn", first=first.caller, second=second.caller)
    return now.say(
        "opens_new_pairing" if after_pairing else f"opens{later}", "turn", side=first.caller
    )


def _pairing(now: Context, state: EveningState) -> Iterator[Line]:
    """`state` is as it will be with the next game open."""
    *earlier, game = state.games
    match = schedule.match_of(state, game)
    is_rematch = earlier and {*earlier[-1].sides} == {*game.sides}
    if match.stage == "series" and (is_rematch or not earlier):
        return
    if not (is_rematch and earlier[-1] in match.entries):
        one, other = map(now.name, game.sides)
        yield now.say(_BILLINGS.get(match.stage, "up_next"), one=one, other=other)


def _rivalry(now: Context) -> Iterator[Line]:
    """Once an evening, for the sides of the game that has just opened."""
    *earlier, game = now.state.games
    one, other = now.rivalries.score(*game.names)
    ahead, behind = game.seats[one < other].people, game.seats[one >= other].people
    fewer, more = (spelled(wins) if wins else "none" for wins in sorted((one, other)))
    if (one or other) and all({*each.names} != {*game.names} for each in earlier):
        key = "rivals_level" if one == other else "rivals"
        yield now.say_of(ahead, key, other=now.book.listed(behind), more=more, fewer=fewer)


def _byes(now: Context) -> Iterator[Line]:
    byes = [match.pair[0] for match in schedule.of(now.state).matches if match.decision == "bye"]
    if byes:
        yield now.say("byes" if len(byes) > 1 else "bye", sides=now.names(byes))


def _joined(first: Line, *others: Line) -> Line:
    """Sentences that make one piece of news."""
    return replace(first, fragments=sum((line.fragments for line in others), first.fragments))
