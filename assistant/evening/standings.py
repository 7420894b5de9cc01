"""How a contest stands, in words."""

from assistant.evening import results
from assistant.evening.contests import schedule
from assistant.evening.contests.matches import Match
from assistant.evening.context import Context
from assistant.language.lines import Line
from assistant.language.words import spelled


def standing(now: Context) -> Line:
    state, contest = now.state, results.current(now.state)
    if contest.kind == "series":
        return of_match(now, contest.drawn[0].match)
    if contest.kind == "winner-stays-on":
        return _tally(now, contest)
    if contest.champion:
        return now.say_of(contest.champion.people, "champion")
    return now.say("still_in", sides=now.names(schedule.of(state).still_in()))


def of_match(now: Context, match: Match) -> Line:
    one, other = match.wins
    if match.winner is not None:
        people = now.state.sides[match.winner].people
        if match.wins_of(match.winner) < match.wins_needed:
            return now.say_of(people, "series_went_unscored")
        return now.say_of(people, "series_went", score=score(now, match.wins))
    if one == other:
        return now.say("series_level" if one else "series_unplayed", games=one)
    leader = now.state.sides[match.pair[one < other]]
    return now.say_of(leader.people, "series_leads", score=score(now, match.wins))


def score(now: Context, wins: tuple[int, int]) -> str:
    fewer, more = sorted(wins)
    return now.book.text("series_score", more=more, fewer=spelled(fewer) if fewer else "none")


def _tally(now: Context, contest: results.Contest) -> Line:
    book = now.book
    counts = [
        book.text("tally_entry", side=book.listed(entrant.people), wins=spelled(wins))
        for entrant, wins in results.tally(contest.winners)
    ]
    return now.say("tally_of_wins" if counts else "series_unplayed", counts=book.listed(counts))
