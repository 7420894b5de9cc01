"""What the labels for questions and commands come to."""

from functools import partial

from assistant import thresholds
from assistant.language.meanings import TYPES, game
from assistant.language.meanings import commands as said
from assistant.language.meanings.drinks import CountAll, ExtraGlass, ExtraRound, Fill, StatedPour
from assistant.language.meanings.first_aid import Worry
from assistant.language.meanings.replies import Unclear
from assistant.understanding.fillers.sentence import (
    NO_SQUARE,
    UNCLEAR,
    Filler,
    Guess,
    Role,
    Sentence,
)
from assistant.understanding.pours import reading as pours
from assistant.understanding.setup.reading import series_length
from assistant.understanding.signs.reading import is_harmless

_ABOUT_NOBODY = thresholds.WORRY / thresholds.WORRY_ABOUT_NOBODY


def plain(kind: str, sentence: Sentence) -> Guess | None:
    """For a label that is a key of grammars/, and whose meaning needs at most a person."""
    person = sentence.person()
    return Guess((TYPES[kind].of(kind, {"person": person} if person else {}),))


def worry(sentence: Sentence) -> Guess | None:
    if is_harmless(sentence.text, sentence.grammar):
        return None
    names_somebody = any(item.thing == "person" for item in sentence.items)
    is_about_somebody = names_somebody or sentence.addressed or sentence.says("a_sufferer")
    return Guess((Worry(),), 1.0 if is_about_somebody else _ABOUT_NOBODY)


def back_on(sentence: Sentence) -> Guess:
    """As in "turn them back on"."""
    switching_on = sentence.situation.switching_on
    return Guess(switching_on) if len(switching_on) == 1 else Guess((Unclear("which"),))


def for_each_person(kind: str, sentence: Sentence) -> Guess | None:
    people = _people_meant(sentence)
    each = (TYPES[kind].of(kind, {"person": person}) for person in people)
    return Guess(tuple(each)) if people else plain(kind, sentence)


def _people_meant(sentence: Sentence) -> list[str]:
    if sentence.says("everybody_but"):
        named = {item.value for item in sentence.items if item.thing == "person"}
        return [name for name in sentence.names if name not in named]
    return sentence.people()


def rule(topic: str, sentence: Sentence) -> Guess:
    return Guess((said.AskRule(topic, sentence.ship() if topic == "fleet" else None),))


def called(sentence: Sentence) -> Guess:
    square = sentence.square()
    return Guess((game.WasCalled(sentence.person(), square),)) if square else NO_SQUARE


def who_won(sentence: Sentence) -> Guess:
    return Guess((said.WhoWon(sentence.number("numbered_game", "game")),))


def result(winner: Role, loser: Role, sentence: Sentence, *, corrected: bool = False) -> Guess:
    """Of an earlier game, "Ben won the last one" is a correction. The last name counts."""
    last_first = (item.value for item in reversed(sentence.playing("main", "person")))
    main = next(last_first, sentence.person())
    others = (name for name in sentence.people("other") if name in sentence.names and name != main)
    named = {"main": main, "other": next(others, None)}
    people = {"person": named[winner], "loser": named[loser]}
    slots = {slot: person for slot, person in people.items() if person}
    if not slots:
        return UNCLEAR
    earlier = sentence.slots("numbered_game")
    if sentence.situation.has_results and (corrected or earlier or sentence.says("looking_back")):
        return Guess((said.Overturn.of("overturn", slots | earlier | sentence.slots("a_stage")),))
    return Guess(
        (said.ReportResult.of("report", slots | sentence.slots("match_score", "report_scope")),)
    )


def choose(sentence: Sentence) -> Guess:
    names = tuple(dict.fromkeys(sentence.spotted("a_game", "rules")))
    chosen: list[said.Command] = [said.ChooseRules(names)] if names else []
    if length := sentence.slots("series_length"):
        chosen.append(said.BestOf(series_length(length), sentence.slots("the_final").get("scope")))
    return Guess(tuple(chosen) or (Unclear("rules"),))


def play_next(sentence: Sentence) -> Guess:
    named = (*sentence.people("main"), *sentence.people("other"))
    people = [name for name in named if name in sentence.names]
    return Guess((said.PlayNext(*people[:2]),)) if people else UNCLEAR


def next_match(sentence: Sentence) -> Guess:
    person = sentence.person()
    is_personal = person or sentence.says("of_the_speaker")
    return Guess((said.NextMatch(person) if is_personal else said.Pairings(),))


def concede(sentence: Sentence) -> Guess:
    return Guess((said.Concede(sentence.person(), sentence.slots("report_scope").get("scope")),))


def give_hints(sentence: Sentence) -> Guess:
    """In "Mia doesn't need hints" the negation is the request. In "don't stop them" it is not."""
    is_negated, is_off = sentence.says("a_negation"), sentence.says("doing_without")
    request = said.GiveHints(sentence.person(), is_negated or is_off)
    return Guess((request,), stance="asserts" if is_negated and not is_off else None)


def join(sentence: Sentence) -> Guess:
    return Guess(tuple(said.Join(*each) for each in _newcomers(sentence)))


def join_team(sentence: Sentence) -> Guess:
    teammate = sentence.person("other")
    joining = (
        said.JoinTeam(known, teammate, new) for known, new in _newcomers(sentence) if teammate
    )
    return Guess(tuple(joining)) if teammate else UNCLEAR


def substitute(sentence: Sentence) -> Guess:
    (known, new), leaver = _newcomers(sentence)[0], sentence.person("other")
    return Guess((said.Substitute(known, leaver, new),)) if leaver else UNCLEAR


def rename_person(sentence: Sentence) -> Guess:
    """A name may be so rare that the network takes it for no name, but it still comes last."""
    player = next((item.value for item in sentence.playing("main", "person")), None)
    words = [item for item in sentence.items if item.words]
    is_linked = len(words) > 1 and sentence.grammar.spotter("a_new_name").is_in(words[-2].words)
    names = sentence.strangers() or ([words[-1].written] if is_linked else [])
    return Guess((said.RenamePerson(player, names[-1] if names else None),))


def _newcomers(sentence: Sentence) -> list[tuple[str | None, str | None]]:
    """Each as somebody who has played tonight, or else by a new name. With neither, "someone"."""
    known = [(item.value, None) for item in sentence.playing("main", "person")]
    words = (item for item in sentence.items[1:] if item.shown not in sentence.grammar.words)
    capitalised = [
        item.written for item in words if item.thing == "word" and item.written.istitle()
    ]
    new = [(None, name) for name in sentence.strangers() or capitalised[: not known]]
    return [*known, *new] or [(None, None)]


def fill(sentence: Sentence) -> Guess:
    if fills := _fills(sentence):
        return Guess(fills)
    has_a_pour = pours.any_pour(sentence.text, sentence.grammar.wordings, tuple(sentence.names))
    return Guess((Unclear("glasses" if has_a_pour else "pour"),))


def on_water(sentence: Sentence) -> Guess | None:
    """The network hardly tells "Cy is on wine" from "Cy is on water"."""
    fills = _fills(sentence)
    is_a_pour = any(each.pour.drink not in (None, "water") for each in fills)
    return (
        Guess(fills)
        if is_a_pour and not sentence.says("abstaining")
        else for_each_person("on_water", sentence)
    )


def off_water(sentence: Sentence) -> Guess | None:
    """As in "Ben's back on vodka"."""
    pours = (each for each in _fills(sentence) if each.alone and each.pour.drink != "water")
    return (back := for_each_person("off_water", sentence)) and Guess((*back.meanings, *pours))


def extra_glass(sentence: Sentence) -> Guess:
    """Several people each have it. Only everybody, or people by name, can be counted for."""
    number, pour = pours.servings(sentence.text, sentence.grammar.wordings, tuple(sentence.names))
    if vague := next(sentence.grammar.spotter("an_unknown_amount").spots(sentence.words), None):
        pour = StatedPour(unreadable=" ".join(sentence.words[vague.start : vague.end]))
    if pour == StatedPour() and not sentence.says("a_plain_glass"):  # such as "a negroni"
        return Guess((Unclear("pour"),))
    is_everyone, people = sentence.says("everyone"), _people_meant(sentence)
    if is_everyone and not people:
        return Guess((ExtraRound(number, pour),))
    if sentence.says("unnamed_drinkers") and not is_everyone and len(people) < 2:
        return Guess((ExtraRound(number, pour, unnamed=True),))
    glasses = tuple(ExtraGlass(person, number, pour) for person in people)
    return Guess(glasses or (ExtraGlass(None, number, pour),))


def count(sentence: Sentence) -> Guess | None:
    is_everyone = sentence.says("everyone") and not _people_meant(sentence)
    return Guess((CountAll(),)) if is_everyone else for_each_person("count", sentence)


def _fills(sentence: Sentence) -> tuple[Fill, ...]:
    return pours.fills(sentence.text, sentence.grammar.wordings, sentence.grammar.vocabulary)


_TOPICS = ("board", "fleet", "placing", "touching", "one_shot", "repeats", "naming", "no_mines")
FILLERS: dict[str, Filler] = {
    "unclear": lambda _: UNCLEAR,
    **{f"rule_{topic}": partial(rule, topic) for topic in (*_TOPICS, "forfeits", "goal")},
    "leave": partial(for_each_person, "leave"),
    **{each.__name__: each for each in (called, worry, back_on, who_won, choose, give_hints)},
    **{each.__name__: each for each in (play_next, next_match, concede)},
    "report": partial(result, "main", "other"),
    "lost": partial(result, "other", "main"),
    "overturn": partial(result, "main", "other", corrected=True),
    **{each.__name__: each for each in (fill, on_water, off_water, extra_glass, count)},
    **{each.__name__: each for each in (join, join_team, substitute, rename_person)},
}
