"""A bracket: winners go through, and losers are out. Two sides are a bracket of one match."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.evening.changes import Change, Drawn
from assistant.evening.contests import waiting
from assistant.evening.contests.matches import Match, Stage, entries_of_contest, scored
from assistant.evening.state import EveningState

_STAGES: dict[int, Stage] = {2: "final", 4: "semi_final", 8: "quarter_final"}
"""By the places in the round."""


def draw_of(sides: Sequence[int]) -> tuple[int | None, ...]:
    """Those listed first play first, and the rest get byes."""
    places = 1 << (len(sides) - 1).bit_length()
    playing = 2 * len(sides) - places
    return (*sides[:playing], *(place for side in sides[playing:] for place in (side, None)))


def matches(state: EveningState) -> list[Match]:
    """Round by round, and then the match for third place if the table has asked for one."""
    entries, places, found = entries_of_contest(state), state.draw, list[Match]()
    for number in range(1, len(state.draw).bit_length()):
        stage = _STAGES.get(len(places), "round") if len(state.draw) > 2 else "series"
        best_of = (stage == "final" and state.final_best_of) or state.best_of
        pairs = zip(places[::2], places[1::2], strict=True)
        pairings = (_with_bye(Match(pair, stage, best_of, number)) for pair in pairs)
        found += (this_round := [scored(state, match, entries) for match in pairings])
        places = tuple(match.winner for match in this_round)
    if state.contest in state.third_place_in and len(state.draw) > 2:
        one, other = (match.loser for match in found if match.stage == "semi_final")
        third = Match((one, other), "third_place", state.best_of, found[-1].round)
        found.append(scored(state, third, entries))
    return found


def waiting_order(state: EveningState) -> list[int]:
    return waiting.waiting_order(state, matches(state), stays_on=lambda _: False)


def playable_matches(state: EveningState) -> list[Match]:
    """Those who have waited longest come first."""
    order, playable = waiting_order(state), [match for match in matches(state) if match.playable]
    playable.sort(key=lambda match: max(map(order.index, match.pair)))
    if [match.stage for match in playable] == ["final", "third_place"]:
        moved = [{*each.sides} for each in state.reorderings if each.contest == state.contest]
        if not playable[0].entries and all({*match.pair} not in moved for match in playable):
            playable.reverse()  # the final ends the night, unless it has begun or the table says
    return playable


def still_in(state: EveningState) -> list[int]:
    out = {match.loser for match in matches(state)}
    return [side for side in state.present if side in state.draw and side not in out]


def champion(state: EveningState) -> int | None:
    return next((m.winner for m in matches(state) if m.stage in ("series", "final")), None)


def admission(state: EveningState, side: int) -> list[Change]:
    """A newcomer takes a bye whose holder has not played yet."""
    played = {each for entry in entries_of_contest(state) for each in entry.sides}
    unplayed = set(still_in(state)) - played if champion(state) is None else set()
    for place, drawn in enumerate(state.draw):
        if drawn is None and state.draw[place - 1] in unplayed:
            return [Drawn(state.contest, (*state.draw[:place], side, *state.draw[place + 1 :]))]
    return []


def _with_bye(match: Match) -> Match:
    is_bye = match.round == 1 and len(match.pair) == 1
    return replace(match, winner=match.pair[0], decision="bye") if is_bye else match
