"""What the labels for questions and commands come to."""

from collections.abc import Sequence
from functools import partial

from assistant import thresholds
from assistant.language.meanings import TYPES, game
from assistant.language.meanings import commands as said
from assistant.language.meanings.drinks import (
    CountAll,
    ExtraGlass,
    ExtraRound,
    Fill,
    Spilled,
    StatedPour,
)
from assistant.language.meanings.first_aid import Worry
from assistant.language.meanings.replies import Unclear
from assistant.understanding.fillers.sentence import NO_SQUARE, UNCLEAR, Filler, Guess, Sentence
from assistant.understanding.pours import reading as pours
from assistant.understanding.setup.reading import series_length
from assistant.understanding.signs.reading import is_harmless

_ABOUT_NOBODY = thresholds.WORRY / thresholds.WORRY_ABOUT_NOBODY


def plain(kind: str, sentence: Sentence) -> Guess:
    """For a label that is a key of grammars/, and whose meaning needs at most a person."""
    return for_each_person(kind, [person] if (person := sentence.person()) else [])


def worry(sentence: Sentence) -> Guess | None:
    if is_harmless(sentence.text, sentence.grammar):
        return None
    names_somebody = any(item.thing == "person" for item in sentence.items)
    is_about_somebody = names_somebody or sentence.addressed or sentence.says("a_sufferer")
    return Guess(Worry(), certainty=1.0 if is_about_somebody else _ABOUT_NOBODY)


def back_on(sentence: Sentence) -> Guess:
    """As in "turn them back on"."""
    switching_on = sentence.situation.switching_on
    return Guess(*switching_on) if len(switching_on) == 1 else Guess(Unclear("which"))


def for_each_person(kind: str, people: Sequence[str]) -> Guess:
    """With nobody named it is for the speaker."""
    slots = [{"person": person} for person in people] or [{}]
    return Guess(*(TYPES[kind].of(kind, each) for each in slots))


def _drinkers(sentence: Sentence) -> list[str]:
    """Whoever is excepted from "everyone" has the other role."""
    excepted = sentence.people("other")
    return sentence.people() or [
        name for name in sentence.names if excepted and name not in excepted
    ]


def rule(topic: str, sentence: Sentence) -> Guess:
    return Guess(said.AskRule(topic, sentence.ship() if topic == "fleet" else None))


def called(sentence: Sentence) -> Guess:
    square = sentence.square()
    return Guess(game.WasCalled(sentence.person(), square)) if square else NO_SQUARE


def who_won(sentence: Sentence) -> Guess:
    return Guess(said.WhoWon(sentence.number("numbered_game", "game")))


def result(sentence: Sentence, *, corrected: bool = False) -> Guess:
    """Of an earlier game, "Ben won the last one" is a correction."""
    winner, loser = sentence.person(), sentence.person("other")
    slots = {"person": winner} if winner else {}
    slots |= {"loser": loser} if loser and loser != winner else {}
    if not slots:
        return UNCLEAR
    earlier = sentence.slots("numbered_game")
    if sentence.situation.has_results and (corrected or earlier or sentence.says("looking_back")):
        return Guess(said.Overturn.of("overturn", slots | earlier | sentence.slots("a_stage")))
    slots |= sentence.slots("match_score", "report_scope")
    return Guess(said.ReportResult.of("report", slots))


def choose(sentence: Sentence) -> Guess:
    names = tuple(dict.fromkeys(sentence.spotted("a_game", "rules")))
    chosen: list[said.Command] = [said.ChooseRules(names)] if names else []
    if length := sentence.slots("series_length"):
        chosen.append(said.BestOf(series_length(length), sentence.slots("the_final").get("scope")))
    return Guess(*chosen) if chosen else Guess(Unclear("rules"))


def play_next(sentence: Sentence) -> Guess:
    named = (*sentence.people("main"), *sentence.people("other"))
    people = [name for name in named if name in sentence.names]
    return Guess(said.PlayNext(*people[:2])) if people else UNCLEAR


def next_match(sentence: Sentence) -> Guess:
    person = sentence.person()
    is_personal = person or sentence.says("of_the_speaker")
    return Guess(said.NextMatch(person) if is_personal else said.Pairings())


def concede(sentence: Sentence) -> Guess:
    """At a table of two, "you win, Ana, I give up" says who."""
    rivals = [name for name in sentence.names if name != sentence.person()]
    loser = sentence.person("other") or (rivals[0] if len(rivals) == 1 else None)
    return Guess(said.Concede(loser, sentence.slots("report_scope").get("scope")))


def leave(sentence: Sentence) -> Guess:
    return for_each_person("leave", sentence.people("other"))


def give_hints(sentence: Sentence) -> Guess:
    """In "Mia doesn't need hints" the negation is the request. In "don't stop them" it is not."""
    is_negated, is_off = sentence.says("a_negation"), sentence.says("doing_without")
    request = said.GiveHints(sentence.person(), is_negated or is_off)
    return Guess(request, stance="asserts" if is_negated and (not is_off) else None)


def join(sentence: Sentence) -> Guess:
    return Guess(*(said.Join(*each) for each in _newcomers(sentence)))


def join_team(sentence: Sentence) -> Guess:
    if not (teammate := sentence.person("other")):
        return UNCLEAR
    return Guess(*(said.JoinTeam(known, teammate, new) for known, new in _newcomers(sentence)))


def substitute(sentence: Sentence) -> Guess:
    (known, new), leaver = _newcomers(sentence)[0], sentence.person("other")
    return Guess(said.Substitute(known, leaver, new)) if leaver else UNCLEAR


def rename_person(sentence: Sentence) -> Guess:
    player = next((item.value for item in sentence.playing("main", "person")), None)
    return Guess(said.RenamePerson(player, next(reversed(sentence.strangers()), None)))


def _newcomers(sentence: Sentence) -> list[tuple[str | None, str | None]]:
    """Each as somebody who has played tonight, or else by a new name. With neither, "someone"."""
    known = [(item.value, None) for item in sentence.playing("main", "person")]
    return [*known, *((None, name) for name in sentence.strangers())] or [(None, None)]


def fill(sentence: Sentence) -> Guess:
    """The network hardly tells "Ben had a 500 ml cider" from "Ben has 50 ml of cider"."""
    fills = _fills(sentence)
    if sentence.says("had_a_drink") and not any(each.recount or each.ship for each in fills):
        return extra_glass(sentence)
    if fills:
        return Guess(*fills)
    has_a_pour = pours.any_pour(sentence.text, sentence.grammar.wordings, tuple(sentence.names))
    return Guess(Unclear("glasses" if has_a_pour else "pour"))


def on_water(sentence: Sentence) -> Guess:
    """The network hardly tells "Cy is on wine" from "Cy is on water"."""
    fills = _fills(sentence)
    has_alcohol = any(each.pour.drink not in (None, "water") for each in fills)
    if has_alcohol and not (sentence.says("abstaining") or sentence.people("other")):
        return Guess(*fills)
    return for_each_person("on_water", _drinkers(sentence))


def off_water(sentence: Sentence) -> Guess:
    """As in "Ben's back on vodka"."""
    fills = (each for each in _fills(sentence) if each.alone and each.pour.drink != "water")
    return Guess(*for_each_person("off_water", sentence.people()).meanings, *fills)


def extra_glass(sentence: Sentence) -> Guess:
    """Several people each have it. Only everybody, or people by name, can be counted for."""
    if sentence.says("not_had"):
        return Guess(Spilled(sentence.person()))
    had = pours.servings(sentence.text, sentence.grammar.wordings, tuple(sentence.names))
    if vague := next(sentence.grammar.spotter("an_unknown_amount").spots(sentence.words), None):
        had = [(1, StatedPour(unreadable=" ".join(sentence.words[vague.start : vague.end])))]
    if had[0][1] == StatedPour() and not sentence.says("a_plain_glass"):  # such as "a negroni"
        return Guess(Unclear("pour"))
    is_everyone, people = sentence.says("everyone"), _drinkers(sentence)
    if is_everyone and not people:
        return Guess(*(ExtraRound(*each) for each in had))
    if sentence.says("unnamed_drinkers") and not is_everyone and len(people) < 2:
        return Guess(*(ExtraRound(*each, unnamed=True) for each in had))
    return Guess(*(ExtraGlass(person, *each) for person in people or (None,) for each in had))


def count(sentence: Sentence) -> Guess:
    is_everyone = sentence.says("everyone") and not sentence.people()
    return Guess(CountAll()) if is_everyone else for_each_person("count", sentence.people())


def _fills(sentence: Sentence) -> tuple[Fill, ...]:
    return pours.fills(sentence.text, sentence.grammar.wordings, sentence.grammar.vocabulary)


_TOPICS = ("board", "fleet", "placing", "touching", "one_shot", "repeats", "naming", "no_mines")
FILLERS: dict[str, Filler] = {
    "unclear": lambda _: UNCLEAR,
    **{f"rule_{topic}": partial(rule, topic) for topic in (*_TOPICS, "forfeits", "goal")},
    **{each.__name__: each for each in (called, worry, back_on, who_won, choose, give_hints)},
    **{each.__name__: each for each in (play_next, next_match, concede, leave)},
    "report": result,
    "overturn": partial(result, corrected=True),
    **{each.__name__: each for each in (fill, on_water, off_water, extra_glass, count)},
    **{each.__name__: each for each in (join, join_team, substitute, rename_person)},
}
