"""Finds signs of illness anywhere in a sentence, by the patterns of grammars/signs.toml.

The grammar must match every word, and nobody words an emergency as a manual would. So a sign
counts whatever stands around it, and only the words that touch it can speak against it.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import get_args

from assistant.language.grammar import Grammar
from assistant.language.meanings.first_aid import (
    Age,
    Condition,
    CountBeat,
    DangerSigns,
    Emergency,
    FirstAid,
    FollowUp,
    Vomiting,
    Worry,
)
from assistant.language.meanings.replies import Finding
from assistant.language.names import names_like
from assistant.language.spotting import PartMatch
from assistant.understanding.signs.simplifier import PEOPLE, SimpleWord, simplified

_ALARMS = frozenset(
    {
        *("not_breathing", "breathing_badly", "unresponsive"),
        *("seizure", "choking", "poisoned", "illness"),
    }
)
_GOOD_SIGNS = ("awake", "breathing")
_SIGNS = (*sorted(_ALARMS), *_GOOD_SIGNS, "vomiting", "asleep", "swallowed", "worry")
_AT_THE_SCENE: dict[str, FirstAid | Finding] = {
    "scene_poor_breath": Condition(breathing="badly"),
    "scene_guidance": Emergency(),
    "scene_count": CountBeat(),
    "scene_no": Finding("no"),
    "scene_yes": Finding("yes"),
}
_FOLLOW_UPS = {
    "scene_stopped": FollowUp("stopped"),
    "scene_unclear": FollowUp("unclear"),
}
_PREFIXES = ("shows_", "tells_")
_VERB_WITHIN = 3
"""Words before its sign."""


class _Doubt(IntEnum):
    NONE = 0
    WORTH_ASKING = 1
    HARMLESS = 2


def signs_in(text: str, grammar: Grammar) -> Sequence[FirstAid | Finding]:
    """What the sentence says of somebody's health. An unclear name gives one for each person."""
    report = _HealthReport(text, grammar)
    is_at_the_scene = "condition" in grammar.vocabulary.expecting
    sure, possible = report.signs(_Doubt.NONE), report.signs(_Doubt.WORTH_ASKING)
    if is_at_the_scene:  # nobody is joking any more
        sure = possible
    if _is_alarm(sure):
        return [report.emergency(Emergency, sure)]
    if report.says("a_folk_remedy") and not report.says("a_story"):
        return [DangerSigns()]
    if "vomiting" in sure:
        name = report.subject(sure["vomiting"]).name
        players = names_like(name, grammar.vocabulary.names) if name else []
        return [Vomiting(player) for player in players] or [Vomiting(None, name or None)]
    if is_at_the_scene:
        return _news(report, sure)
    if _is_alarm(possible) or {"swallowed", "worry"} <= possible.keys():
        return [Worry(report.emergency(Emergency, possible))]
    return [Worry()] if possible.keys() & {"worry", "vomiting"} else []


def is_harmless(text: str, grammar: Grammar) -> bool:
    """For a sentence in which nothing was spotted: whether the patterns know why not."""
    report = _HealthReport(text, grammar)
    is_talk = any(map(report.says, ("a_story", "a_jest", "of_the_game")))
    was_passed_over = any(sign != "swallowed" for sign, _ in report.mentions())
    return was_passed_over or (is_talk and not report.says("in_earnest"))


def _is_alarm(signs: dict[str, PartMatch]) -> bool:
    return not _ALARMS.isdisjoint(signs) or {"vomiting", "asleep"} <= signs.keys()


def _news(report: "_HealthReport", signs: dict[str, PartMatch]) -> list[FirstAid | Finding]:
    is_doubted = report.says("a_doubt")
    # Good news can stop the compressions, so it counts only when nothing in it is negative.
    is_good = not signs.keys().isdisjoint(_GOOD_SIGNS) and not is_doubted
    if "swallowed" in signs and not (is_good or report.says("a_relief")):
        return [report.emergency(Condition, {"swallowed": signs["swallowed"]})]
    if report.says("an_age"):
        return [report.emergency(Condition, {})]
    for part, meaning in _AT_THE_SCENE.items():
        if report.says(part):
            return [meaning]
    if is_good:
        return [report.emergency(Condition, signs)]
    if report.says("a_relief") and not is_doubted:
        return [FollowUp("better")]
    for part, follow_up in _FOLLOW_UPS.items():
        if report.says(part):
            return [follow_up]
    return [FollowUp("unclear")] if "worry" in signs else []


class _HealthReport:
    def __init__(self, text: str, grammar: Grammar) -> None:
        self._words = [SimpleWord("."), *simplified(text, grammar), SimpleWord(".")]
        self._spots = grammar.wordings.spotter("signs").all_spots([w.text for w in self._words])

    def says(self, part: str) -> bool:
        return bool(self._spots[part])

    def mentions(self) -> Iterator[tuple[str, PartMatch]]:
        for sign in _SIGNS:
            if sign == "swallowed" and self.says("nothing_solid"):
                continue
            for prefix in _PREFIXES:
                for spot in self._spots[prefix + sign]:
                    is_only_poor = sign == "not_breathing" and self._precedes("a_manner", spot)
                    yield "breathing_badly" if is_only_poor else sign, spot

    def signs(self, most_doubt: _Doubt) -> dict[str, PartMatch]:
        mentions = self.mentions()
        return {sign: spot for sign, spot in mentions if self._doubt(sign, spot) <= most_doubt}

    def emergency(self, kind: type[Emergency], signs: dict[str, PartMatch]) -> Emergency:
        slots = dict.fromkeys(signs, "yes")
        if {"vomiting", "asleep"} <= signs.keys():
            slots["unresponsive"] = "yes"
        told = (spot.slots["told_age"] for spot in self._spots["an_age"])
        subjects = (self.subject(spot).text for spot in signs.values())
        slots["age"] = next((each for each in (*told, *subjects) if each in get_args(Age)), "")
        return kind.of(kind.kinds[0], slots)

    def subject(self, sign: PartMatch) -> SimpleWord:
        """The last person before the sign's end. A pronoun stands for whoever came before it."""
        people = (word for word in reversed(self._words[: sign.end]) if word.text in PEOPLE)
        return next((word for word in people if not word.is_pronoun), SimpleWord("someone"))

    def _doubt(self, sign: str, spot: PartMatch) -> int:
        """Urgent words take one step of doubt away, though not from a sign that is denied."""
        if self._is_denied(spot):
            return _Doubt.HARMLESS
        if sign == "swallowed":  # it raises no alarm, and only explains one
            return _Doubt.NONE
        return self._usual_doubt(sign, spot) - self.says("in_earnest")

    def _is_denied(self, spot: PartMatch) -> bool:
        if self._names_its_subject(spot):
            return self._follows("before_anybody", spot)
        return self._follows("before_no_sign", spot)

    def _usual_doubt(self, sign: str, spot: PartMatch) -> _Doubt:
        nearby = self._words[max(spot.start - _VERB_WITHIN, 0) : spot.end]
        is_present = any(word.is_present for word in nearby)
        could_be_anything = spot.part.startswith("shows_") and not self._names_its_subject(spot)
        if self._overlaps("no_sign", spot):
            return _Doubt.HARMLESS
        if not is_present and self._overlaps("a_colour_as_name", spot):
            return _Doubt.WORTH_ASKING if self._words[spot.start].is_pronoun else _Doubt.HARMLESS
        if could_be_anything and self._follows("before_a_thing", spot):
            return _Doubt.HARMLESS
        if could_be_anything and self._follows("before_a_hedge", spot):
            return _Doubt.WORTH_ASKING if is_present else _Doubt.HARMLESS
        if not is_present and (
            self._follows("before_a_story", spot) or self._precedes("after_a_story", spot)
        ):
            return _Doubt.HARMLESS
        if not is_present and self._precedes("after_a_flinch", spot):
            return _Doubt.HARMLESS if sign == "worry" else _Doubt.WORTH_ASKING
        is_laughed_at = self.says("a_jest") and sign != "vomiting"
        is_told_lightly = not is_present and (
            is_laughed_at or self._precedes("after_an_idiom", spot)
        )
        may_go_on = self._overlaps("a_weak_sign", spot) and not self._precedes("a_break", spot)
        is_idiom = is_told_lightly or may_go_on or self._overlaps("an_idiom", spot)
        return _Doubt.WORTH_ASKING if is_idiom else _Doubt.NONE

    def _names_its_subject(self, spot: PartMatch) -> bool:
        return self._words[spot.start].text in PEOPLE

    def _follows(self, part: str, sign: PartMatch) -> bool:
        def ends_there(part: str) -> bool:
            return any(spot.end == sign.start for spot in self._spots[part])

        return ends_there(part) and not ends_there("before_a_sign")

    def _precedes(self, part: str, sign: PartMatch) -> bool:
        return any(spot.start == sign.end for spot in self._spots[part])

    def _overlaps(self, part: str, sign: PartMatch) -> bool:
        """Whether it covers the sign's last word, and does not run on into the next clause."""
        covers = any(spot.start < sign.end <= spot.end for spot in self._spots[part])
        return covers and not self._precedes("a_new_clause", sign)
