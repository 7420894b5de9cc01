"""A bracket: winners go through, and losers are out. Two sides are a bracket of one match."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.evening.changes import Change, Drawn
from assistant.evening.contests.format import ContestFormat
from assistant.evening.contests.matches import Match, MatchStage, scored

_STAGES: dict[int, MatchStage] = {2: "final", 4: "semi_final", 8: "quarter_final"}
"""By the places in the round."""


class Bracket(ContestFormat):
    @staticmethod
    def draw_of(sides: Sequence[int]) -> tuple[int | None, ...]:
        """Those listed first play first, and the rest get byes."""
        places = 1 << (len(sides) - 1).bit_length()
        playing = 2 * len(sides) - places
        return (*sides[:playing], *(place for side in sides[playing:] for place in (side, None)))

    def _matches(self) -> list[Match]:
        """Round by round, and then the match for third place if the table has asked for one."""
        state, places, found = self.state, self.state.draw, list[Match]()
        for number in range(1, len(state.draw).bit_length()):
            stage = _STAGES.get(len(places), "round") if len(state.draw) > 2 else "series"
            best_of = (stage == "final" and state.final_best_of) or state.best_of
            pairs = zip(places[::2], places[1::2], strict=True)
            pairings = (_with_bye(Match(pair, stage, best_of, number)) for pair in pairs)
            found += (this_round := [scored(state, match, self.entries) for match in pairings])
            places = tuple(match.winner for match in this_round)
        if state.contest in state.third_place_in and len(state.draw) > 2:
            one, other = (match.loser for match in found if match.stage == "semi_final")
            third = Match((one, other), "third_place", state.best_of, found[-1].round)
            found.append(scored(state, third, self.entries))
        return found

    def champion(self) -> int | None:
        return next((m.winner for m in self.matches if m.stage in ("series", "final")), None)

    def playable_matches(self) -> list[Match]:
        """Those who have waited longest come first."""
        state, playable = self.state, [match for match in self.matches if match.playable]
        playable.sort(key=lambda match: max(map(self.waiting_order.index, match.pair)))
        if [match.stage for match in playable] == ["final", "third_place"]:
            moved = [{*each.sides} for each in state.reorderings if each.contest == state.contest]
            if not playable[0].entries and all({*match.pair} not in moved for match in playable):
                playable.reverse()  # the final ends the night, unless it has begun or is moved up
        return playable

    def still_in(self) -> list[int]:
        out = {match.loser for match in self.matches}
        return [side for side in self.state.present if side in self.state.draw and side not in out]

    def admission(self, side: int) -> list[Change]:
        """A newcomer takes a bye whose holder has not played yet."""
        draw, played = self.state.draw, {each for _, sides in self.entries for each in sides}
        unplayed = set(self.still_in()) - played if self.champion() is None else set()
        for place, drawn in enumerate(draw):
            if drawn is None and draw[place - 1] in unplayed:
                return [Drawn(self.state.contest, (*draw[:place], side, *draw[place + 1 :]))]
        return []


def _with_bye(match: Match) -> Match:
    is_bye = match.round == 1 and len(match.pair) == 1
    return replace(match, winner=match.pair[0], decision="bye") if is_bye else match
