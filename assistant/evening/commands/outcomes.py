"""Games and matches that end by word of mouth: conceded, or reported from another board."""

from dataclasses import replace
from typing import assert_never

from assistant.evening import announce, changes, results
from assistant.evening.commands import winners
from assistant.evening.commands.games import open_game
from assistant.evening.contests import schedule
from assistant.evening.contests.matches import Match
from assistant.evening.fold import applied
from assistant.evening.moment import Cue, Effects, Moment
from assistant.evening.pacing import reminders
from assistant.evening.standings import of_match, score
from assistant.evening.state import Ending, EveningState, Report
from assistant.language.meanings import commands as said
from assistant.language.words import spelled


def obey(now: Moment, command: said.OutcomeCommand) -> Effects:
    match command:
        case said.Concede(person):
            return _concede(now, str(person))
        case said.Report():
            return _report(now, command)
        case _:
            assert_never(command)


def _concede(now: Moment, person: str) -> Effects:
    """The game that is on, or else the side's next one."""
    state, side, game = now.state, now.state.side_of(person), schedule.next_game(now.state)
    match = next((m for m in schedule.playable_matches(state) if side in m.sides), None)
    if side is not None and side in game.sides and (match or state.open_game):
        yield now.say_of(state.sides[side].people, "concedes")
        yield from _lose_here(now, side, "conceded")
    elif side is None or match is None:
        yield now.say("no_match_for", person=person)
    else:
        winner = next(each for each in match.pair if each != side)
        yield now.say_of(state.sides[side].people, "concedes_match", winner=now.name(winner))
        yield from _settle(now, Report(state.contest, winner, side, conceded=True))


def _report(now: Moment, told: said.Report) -> Effects:
    """Two sides may have begun another series. A new bracket has no matches until it is drawn."""
    drawn = schedule.redraw(now.state) if schedule.is_series(now.state) else []
    state = applied(now.state, drawn)
    named = [state.side_of(person) for person in (told.person, told.loser) if person]
    due = (m for m in schedule.playable_matches(state) if {*named} <= {*m.sides})
    match = next(due, None) if len({*named}) == len(named) > 0 else None
    if match is None or _is_told_again(state, match, told):
        yield from _about_the_past(now, told)
        return
    first, second = sorted(match.pair, key=lambda side: side != named[0])
    winner, loser = (first, second) if told.person else (second, first)
    wins = match.wins_of(winner), match.wins_of(loser)
    report = Report(state.contest, winner, loser, match=match.number)
    now = replace(now, state=state)
    if _is_one_game(match, wins, told):
        yield from (*drawn, *_one_game(now, match, report))
    elif not told.score or _is_final_score(match, wins, told.score):
        yield from (*drawn, *_whole_match(now, match, replace(report, score=told.score)))
    else:
        yield now.say("score_misfit", best_of=spelled(match.best_of))
        yield of_match(now, match)


def _is_told_again(state: EveningState, match: Match, told: said.Report) -> bool:
    """Just after her win, "Ana won" is about that, and not about her next match."""
    if match.stage == "series" or match.entries or told.loser:
        return False
    return any(told.person in win.winner.people for win in results.wins(state)[-1:])


def _about_the_past(now: Moment, told: said.Report) -> Effects:
    """A result of this contest that is told again, either way round."""
    state, people = now.state, {told.person, told.loser} - {None}
    wins = (win for win in results.wins(state) if win.entry.contest == state.contest)
    if any(people <= {*win.winner.people, *win.loser.people} for win in wins):
        yield from winners.overturn(now, said.Overturn(told.person, told.loser))
    elif told.person and told.loser:
        yield now.say("no_such_match", one=told.person, other=told.loser)
    else:
        yield now.say("no_match_for", person=told.person or told.loser or now.book.text("nobody"))


def _is_one_game(match: Match, wins: tuple[int, int], told: said.Report) -> bool:
    """Unless the table says which, a match is told of whole only if none of it is on record."""
    if told.score:
        return told.score == (wins[0] + 1, wins[1])
    if told.scope and match.best_of > 1:
        return told.scope == "game"
    return match.has_begun or match.stage in ("series", "queue")


def _is_final_score(match: Match, wins: tuple[int, int], told: tuple[int, int]) -> bool:
    """It must decide the match, and take no game away from the loser."""
    return told[0] >= match.wins_needed and wins[1] <= told[1] < told[0]


def _one_game(now: Moment, match: Match, report: Report) -> Effects:
    is_here = match.holds(schedule.next_game(now.state))
    key = "reported_game" if match.best_of > 1 else "reported"
    blanks = {"winner": now.name(report.winner), "loser": now.name(report.loser)}
    yield now.say(key, "winner" if is_here else "info", **blanks)
    if is_here:
        yield from _lose_here(now, report.loser, "reported")
    else:
        report = replace(report, one_game_of=match.best_of)
        yield from _settle(now, winners.with_glasses(now, report))


def _whole_match(now: Moment, match: Match, report: Report) -> Effects:
    blanks = {"winner": now.name(report.winner), "loser": now.name(report.loser)}
    if report.score:
        yield now.say("reported_score", score=score(now, report.score), **blanks)
    else:
        yield now.say("reported_match" if match.best_of > 1 else "reported", **blanks)
    if (game := now.state.open_game) and match.holds(game) and game.record.shots:
        yield changes.GameEnded(game.number, "reported", game.sides.index(report.winner))
        if not report.score and match.wins_of(report.winner) + 1 == match.wins_needed:
            yield from (Cue.DROP_STALE, announce.result)
            return
    yield lambda later: _settle(later, winners.with_glasses(later, report))


def _lose_here(now: Moment, side: int, ending: Ending) -> Effects:
    game = schedule.next_game(now.state)
    yield open_game
    yield changes.GameEnded(game.number, ending, 1 - game.sides.index(side))
    yield from (Cue.DROP_STALE, announce.result)


def _settle(now: Moment, report: Report) -> Effects:
    def news(later: Moment) -> Effects:
        match = schedule.match_of(later.state, report)
        yield from (*announce.title(later, match), *announce.rest(later, match))
        if match.winner is None:
            yield of_match(later, match)

    game = now.state.open_game
    if game and {*game.sides} == {*report.sides}:
        yield changes.GameWithdrawn(game.number)
    yield from (changes.MatchReported(report), news)
    if not report.conceded:
        yield reminders.after_report
    yield announce.up_next_if_changed(now.state)
