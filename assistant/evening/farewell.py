"""What the host says when the table says goodnight."""

from assistant.evening import highlights, results
from assistant.evening.context import Context, Effects
from assistant.evening.standings import standing
from assistant.language.lines import Line
from assistant.language.words import spelled


def goodnight(now: Context) -> Effects:
    state = now.state
    yield now.say("night_ends")
    yield from (line.spared(1) for line in _champion(now))
    if found := highlights.shot_of_the_night(state.games):
        game, position = found
        blanks = {"square": game.record.shots[position].square, "game": spelled(game.number)}
        side = now.book.listed(game.fired_by(position).split("+"))
        key = "night_shot_in" if len(results.played(state)) > 1 else "night_shot"
        yield now.say(key, side=side, **blanks).spared(2)
    drinking = state.drinking or any(glass.alcohol_ml for glass in state.glasses)
    if drinking or not state.opponent:
        yield now.say(
            "night_water" if drinking else "night_family", "pacing" if drinking else "info"
        )
    if state.begun and now.recap_path:
        yield now.say("night_recap")
    yield now.say("goodnight_solo" if state.opponent else "goodnight")
    if state.begun and now.recap_path:
        yield now.say("night_recap_at", path=now.recap_path).shown_only


def _champion(now: Context) -> list[Line]:
    """With none, it says how the latest contest with a result stands."""
    if champion := results.champion(now.state):
        return [now.say_of(champion.people, "night_champion")]
    for contest in reversed(results.contests(now.state)):
        if contest.has_results:
            then = now.supposing(now.state.as_in_contest(contest.number))
            return [now.say("night_undecided"), standing(then)]
    return []
