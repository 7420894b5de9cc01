"""Who won a game or match, and putting that right however late. The contest follows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from assistant.evening import announce, changes, forecast, results
from assistant.evening.commands.games import clear_the_board
from assistant.evening.contests import schedule
from assistant.evening.context import Context, Cue, Effects
from assistant.evening.pacing.glasses import unheard_glasses, whole_fleet
from assistant.evening.results import Win
from assistant.evening.state import EveningState, Game, Report, Side
from assistant.language.meanings import commands as said


def overturn(now: Context, told: said.Overturn) -> Effects:
    win = _meant(results.wins(now.state), told)
    if win is None:
        named = told.person or told.loser or now.book.text("nobody")
        raise now.refusal("no_result_for", person=named)
    winner, loser = (now.book.listed(side.people) for side in (win.winner, win.loser))
    if told.person in win.winner.people or told.loser in win.loser.people:
        raise now.refusal("reported_already", winner=winner, loser=loser)
    yield from _reversal(now, win)
    yield Cue.DROP_STALE
    yield now.say("overturned", winner=loser, loser=winner, where=_where(now, win))
    yield from (
        partial(_reopening, now.state, win.entry.contest),
        _own_places_back,
        announce.standings,
    )
    yield from (clear_the_board, partial(announce.up_next_if_changed, now.state))


def with_glasses(now: Context, report: Report) -> Report:
    """A fleet for each game that a side must have lost, beyond those on record."""
    state = now.state
    others = tuple(each for each in state.reports if each.one_game_of)
    match = schedule.match_of(replace(state, reports=others), report)
    won, lost = report.score or (match.wins_needed, 0)
    losses = {
        report.loser: 1 if report.one_game_of else won - match.wins_of(report.winner),
        report.winner: lost - match.wins_of(report.loser),
    }
    fleets = (whole_fleet(state, side, now.at_s) * count for side, count in losses.items())
    return replace(report, glasses=sum(fleets, ()))


def settle_result(now: Context, number: int, is_forfeit: bool) -> Effects:
    game = next((each for each in now.state.games if each.number == number), None)
    if game is None or game.winner is None:
        yield now.say("game_not_won", game=number)
    elif is_forfeit:
        yield from overturn(now, said.Overturn(game.winner_and_loser[1].caller, game=number))
    else:
        yield from (changes.ResultUpheld(number), now.say("result_stands"))


def _meant(wins: tuple[Win, ...], told: said.Overturn) -> Win | None:
    """The latest that fits. "The first game" of people who only reported is their first report."""
    people = {told.person, told.loser} - {None}
    fitting = [
        win
        for win in wins
        if people and people <= {*win.winner.people, *win.loser.people}
        if told.win in (None, win.id) and told.stage in (None, win.match.stage)
    ]
    if told.game:
        numbered = [win for win in fitting if win.game and win.game.number == told.game]
        fitting = numbered or [win for win in fitting if not win.game][told.game - 1 : told.game]
    return fitting[-1] if fitting else None


def who_won(now: Context, number: int | None) -> Effects:
    wins = results.wins(now.state)
    wins = tuple(win for win in wins if not number or (win.game and win.game.number == number))
    if not wins:
        raise now.refusal("game_not_won" if number else "series_unplayed", game=number)
    winner, loser = (now.book.listed(side.people) for side in (wins[-1].winner, wins[-1].loser))
    yield now.say("was_won", winner=winner, loser=loser, where=_where(now, wins[-1]))
    yield announce.standings


def _where(now: Context, win: Win) -> str:
    if win.game and (win.match.stage == "series" or win.match.best_of > 1):
        return now.book.text("in_game", game=win.game.number)
    return forecast.where(now, win.match)


def _reversal(now: Context, win: Win) -> Iterator[changes.Change]:
    """The glasses that were drunk unheard are the real loser's."""
    if isinstance(old := win.entry, Game):
        yield changes.GameOverturned(old.number)
        if unheard := [glass for glass in old.glasses if glass.shot_id is None]:
            loser = old.sides.index(old.winner_and_loser[0].side)
            yield from (changes.GlassAmended(glass, None) for glass in unheard)
            glasses = unheard_glasses(now.state, old, loser, unheard[0].at_s)
            yield from (changes.UnheardGlassCounted(old.number, glass) for glass in glasses)
        return
    new = replace(old, winner=old.loser, loser=old.winner, people=old.people[::-1], conceded=False)
    if old.glasses:
        sides = list(now.state.sides)
        for side, people in zip(old.sides, old.people, strict=True):
            sides[side] = Side(people)
        then = replace(now.state.as_in_contest(old.contest), sides=tuple(sides))
        new = with_glasses(replace(now.supposing(then), at_s=old.glasses[0].at_s), new)
    position = next(n for n, each in enumerate(now.state.reports) if each is old)
    yield changes.ReportAmended(position, new)


def _reopening(before: EveningState, number: int, now: Context) -> Effects:
    """Of the last contest, if this leaves it unfinished and the next has no result of its own."""
    state, reopened = now.state, changes.ContestReopened()
    is_fresh = all(each.entry.contest != state.contest for each in results.wins(state))
    if number == state.contest - 1 and is_fresh and state.contest_kind == "bracket":
        was_over = not schedule.playable_matches(before.as_in_contest(number))
        if was_over and schedule.playable_matches(now.after(reopened).state):
            yield reopened


def _own_places_back(now: Context) -> Effects:
    """For somebody who took another's place on being knocked out, and was not knocked out."""
    state = now.state
    for own in schedule.free_places(state) if state.contest_kind == "bracket" else ():
        person = state.sides[own].people[0]
        taken = state.side_of(person)
        if taken is None or taken not in state.draw:
            continue
        earlier = (past.sides[taken] for past in reversed(state.rosters) if taken < len(past.sides))
        holder = next((side for side in earlier if person not in side.people), None)
        if holder is None or {*holder.people} & ({*state.people} - {*state.sides[taken].people}):
            holder = replace(holder or state.sides[taken], left=True)
        yield from (changes.SideSet(own, Side((person,))), changes.SideSet(taken, holder))
        key = "own_place_back" if holder.left else "own_places_back"
        yield now.say(key, person=person, other=now.book.listed(holder.people))
        return
