"""Games and matches that end by word of mouth: conceded, or reported from another board."""

from dataclasses import replace
from functools import partial

from assistant.evening import announce, changes, results
from assistant.evening.commands import winners
from assistant.evening.commands.games import open_game
from assistant.evening.contests import schedule
from assistant.evening.contests.matches import Match
from assistant.evening.context import Context, Cue, Effects
from assistant.evening.fold import applied
from assistant.evening.pacing import reminders
from assistant.evening.pacing.glasses import unheard_glasses
from assistant.evening.standings import of_match, score
from assistant.evening.state import Ending, Game, Report
from assistant.language.meanings import commands as said
from assistant.language.words import spelled

_SHORTEST_GAME_S = 240


def concede(now: Context, person: str, whole_match: bool) -> Effects:
    """The game that is on, or else the side's next one."""
    state, side, game = now.state, now.state.side_of(person), schedule.next_game(now.state)
    if state.opponent and person != state.people[0]:
        raise now.refusal("solo_no_surrender")
    match = schedule.match_for(state, [side])
    rivals_wins = [match.wins_of(each) for each in match.pair if each != side] if match else []
    takes_more = match and rivals_wins[0] + 1 < match.wins_needed
    is_here = side in game.sides and (match or state.open_game)
    if side is not None and is_here and not (whole_match and takes_more):
        yield now.say_of(state.sides[side].people, "concedes")
        yield from _lose_here(now, side, "conceded")
    elif side is None or match is None:
        yield now.say("no_match_for", person=person)
    else:
        winner = next(each for each in match.pair if each != side)
        yield now.say_of(state.sides[side].people, "concedes_match", winner=now.name(winner))
        if is_here and game.record.shots:
            yield from _ending(now, game, side, "conceded")
        report = Report(state.contest, winner, side, conceded=True, match=match.number)
        yield lambda later: _settle(later, report)


def take_report(now: Context, told: said.ReportResult) -> Effects:
    """Two sides may have begun another series. A new bracket has no matches until it is drawn."""
    drawn = schedule.redraw(now.state) if schedule.is_series(now.state) else []
    state = applied(now.state, drawn)
    named = [state.side_of(person) for person in (told.person, told.loser) if person]
    match = schedule.match_for(state, named) if len({*named}) == len(named) > 0 else None
    if match is None or _is_told_again(now.supposing(state), match, told):
        yield from _about_the_past(now, told)
        return
    first, second = sorted(match.pair, key=lambda side: side != named[0])
    winner, loser = (first, second) if told.person else (second, first)
    wins = match.wins_of(winner), match.wins_of(loser)
    report = Report(state.contest, winner, loser, match=match.number)
    now = now.supposing(state)
    if _is_one_game(match, wins, told):
        yield from (*drawn, *_one_game(now, match, report))
    elif not told.score or _is_final_score(match, wins, told.score):
        yield from (*drawn, *_whole_match(now, match, replace(report, score=told.score)))
    else:
        yield now.say("score_misfit", best_of=spelled(match.best_of))
        yield of_match(now, match)


def _is_told_again(now: Context, match: Match, told: said.ReportResult) -> bool:
    """Just after her win, "Ana won" is about that, and not about her next game or match."""
    latest, is_series = results.wins(now.state)[-1:], match.stage == "series"
    if told.score or (now.state.open_game if is_series else match.entries or told.loser):
        return False
    for win in latest:
        entry, lost_it = win.entry, is_series and told.loser in win.loser.people
        at_s = entry.ended_s if isinstance(entry, Game) else entry.at_s
        was_reported = not isinstance(entry, Game) or entry.ending == "reported"
        if is_series and was_reported and at_s == now.at_s:  # a script tells of game after game
            return False
        if told.person in win.winner.people or lost_it:
            return at_s is None or now.at_s - at_s < _SHORTEST_GAME_S
    return False


def _about_the_past(now: Context, told: said.ReportResult) -> Effects:
    """A result of this contest that is told again, either way round."""
    state, people = now.state, {told.person, told.loser} - {None}
    wins = (win for win in results.wins(state) if win.entry.contest == state.contest)
    if any(people <= {*win.winner.people, *win.loser.people} for win in wins):
        yield from winners.overturn(now, said.Overturn(told.person, told.loser))
    elif told.person and told.loser:
        yield now.say("no_such_match", one=told.person, other=told.loser)
    else:
        yield now.say("no_match_for", person=told.person or told.loser or now.book.text("nobody"))


def _is_one_game(match: Match, wins: tuple[int, int], told: said.ReportResult) -> bool:
    """Unless the table says which, a match is told of whole only if none of it is on record."""
    if told.score:
        return told.score == (wins[0] + 1, wins[1])
    if told.scope and match.best_of > 1:
        return told.scope == "game"
    return match.has_begun or match.stage in ("series", "queue")


def _is_final_score(match: Match, wins: tuple[int, int], told: tuple[int, int]) -> bool:
    """It must decide the match, and take no game away from the loser."""
    return told[0] >= match.wins_needed and wins[1] <= told[1] < told[0]


def _one_game(now: Context, match: Match, report: Report) -> Effects:
    is_here = match.holds(schedule.next_game(now.state))
    key = "reported_game" if match.best_of > 1 else "reported"
    blanks = {"winner": now.name(report.winner), "loser": now.name(report.loser)}
    yield now.say(key, "winner" if is_here else "info", **blanks)
    if is_here:
        yield from _lose_here(now, report.loser, "reported")
    else:
        report = replace(report, one_game_of=match.best_of)
        yield from _settle(now, winners.with_glasses(now, report))


def _whole_match(now: Context, match: Match, report: Report) -> Effects:
    blanks = {"winner": now.name(report.winner), "loser": now.name(report.loser)}
    if report.score:
        yield now.say("reported_score", score=score(now, report.score), **blanks)
    else:
        yield now.say("reported_match" if match.best_of > 1 else "reported", **blanks)
    if (game := now.state.open_game) and match.holds(game) and game.record.shots:
        yield from _ending(now, game, report.loser, "reported")
        if not report.score and match.wins_of(report.winner) + 1 == match.wins_needed:
            yield from (Cue.DROP_STALE, announce.result)
            return
    yield lambda later: _settle(later, winners.with_glasses(later, report))


def _lose_here(now: Context, side: int, ending: Ending) -> Effects:
    game = schedule.next_game(now.state)
    yield from (open_game, *_ending(now, game, side, ending), Cue.DROP_STALE, announce.result)


def _ending(now: Context, game: Game, loser: int, ending: Ending) -> Effects:
    """A game that was played out cost its loser the whole fleet, however little of it was heard."""
    seat = game.sides.index(loser)
    yield changes.GameEnded(game.number, ending, 1 - seat)
    if ending == "reported":
        glasses = unheard_glasses(now.state, game, seat, now.at_s)
        yield from (changes.UnheardGlassCounted(game.number, glass) for glass in glasses)


def _settle(now: Context, report: Report) -> Effects:
    def news(later: Context) -> Effects:
        match = schedule.match_of(later.state, report)
        yield from (*announce.title(later, match), *announce.rest(later, match))
        if match.winner is None:
            yield of_match(later, match)

    game = now.state.open_game
    if game and {*game.sides} == {*report.sides}:
        yield changes.GameWithdrawn(game.number)
    yield from (changes.MatchReported(replace(report, at_s=now.at_s)), news)
    if not report.conceded:
        yield reminders.after_report
    yield partial(announce.up_next_if_changed, now.state)
