"""A match for third place, and the end of the evening."""

from typing import assert_never

from assistant.evening import announce, changes, farewell
from assistant.evening.contests import schedule
from assistant.evening.context import Context, Cue, Effects
from assistant.evening.fold import applied
from assistant.language.meanings import commands as said


def obey(now: Context, command: said.Occasion) -> Effects:
    match command:
        case said.ThirdPlace():
            yield from _third_place(now)
        case said.Goodnight():
            yield from (changes.GoodnightSaid(), Cue.DROP_STALE, farewell.goodnight)
        case _:
            assert_never(command)


def _third_place(now: Context) -> Effects:
    """It goes before the final, unless that has had a shot."""
    state, game = now.state, now.state.open_game
    if state.contest_kind != "bracket" or sum(side is not None for side in state.draw) < 4:
        yield now.say("third_place_needs_four")
        return
    if state.contest not in state.third_place_in:
        yield (added := changes.ThirdPlaceAdded(state.contest))
        state = applied(state, [added])
    match = schedule.matches(state)[-1]
    if match.winner is not None:
        yield now.say_of(state.sides[match.winner].people, "third_place_taken")
        return
    if not match.playable:
        yield now.say("third_place_later")
        return
    if game and not game.record.shots and not state.calls and not match.holds(game):
        yield (withdrawn := changes.GameWithdrawn(game.number))
        state = applied(state, [withdrawn])
    if match.holds(schedule.next_game(state)):
        yield announce.up_next
    else:
        one, other = map(now.name, match.pair)
        yield now.say("third_place_after", one=one, other=other)
