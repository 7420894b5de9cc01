"""Answers to what the table asks about the game. None of them changes it."""

from assistant.admiral.odds import hit_odds
from assistant.language.lines import Line
from assistant.language.meanings import Meaning
from assistant.referee.narrator import Narrator
from assistant.tracker.stories import Story


def whose_turn(narrator: Narrator, story: Story, _meaning: Meaning, _speaker: int | None) -> Line:
    squares = [call.likeliest for call in story.calls if call.likeliest]
    if story.record.winner is not None:
        return narrator.info("game_over")
    if not squares:
        return narrator.turn(story.record)
    return narrator.book.line(
        "turn",
        "turn_waiting",
        caller=narrator.cast.caller(story.caller),
        squares=narrator.book.listed(squares),
        side=narrator.cast.name(1 - story.caller),
    )


def score(narrator: Narrator, story: Story, _meaning: Meaning, _speaker: int | None) -> Line:
    record = story.record
    first, second = (
        narrator.book.fragments(
            "score",
            side=narrator.cast.name(side),
            ships=record.ships_left(side),
            hits=sum(shot.struck for shot in record.shots_by(side)),
        )
        for side in (0, 1)
    )
    return Line("info", first + second)


def was_called(narrator: Narrator, story: Story, meaning: Meaning, speaker: int | None) -> Line:
    side = narrator.cast.side_of(meaning.names[0]) if meaning.names else speaker
    if meaning.names and side is None:
        return narrator.info("not_playing", person=meaning.names[0])
    side = story.side_to_call if side is None else side
    if shot := story.record.shot_at(side, str(meaning.square)):
        return narrator.info("called", **narrator.about(shot))
    if side == story.caller and any(call.likeliest == meaning.square for call in story.calls):
        return whose_turn(narrator, story, meaning, speaker)
    return narrator.info("not_called", side=narrator.cast.name(side), square=meaning.square)


def hint(narrator: Narrator, story: Story, _meaning: Meaning, _speaker: int | None) -> Line:
    if not story.record.rules.hints:
        return narrator.info("no_hints")
    odds = hit_odds(story.record, story.side_to_call)
    open_squares = [s for s in odds if all(call.likeliest != s for call in story.calls)]
    if story.record.winner is not None or not open_squares:
        return narrator.info("game_over")
    square = max(open_squares, key=odds.__getitem__)
    return narrator.info("hint", square=square, percent=round(100 * odds[square]))


KINDS = {"turn": whose_turn, "score": score, "called": was_called, "hint": hint}
